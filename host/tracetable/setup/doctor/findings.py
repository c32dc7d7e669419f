"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    SOUND = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str
    mend: str = ""

    def __str__(self) -> str:
        return f"{self.verdict:<6} {self.text}" + (f"\n{'':<6} {self.mend}" if self.mend else "")


def sound(text: str) -> Finding:
    return Finding(Verdict.SOUND, text)


def note(text: str, advice: str = "") -> Finding:
    return Finding(Verdict.NOTE, text, advice)


def fault(cause: str, mend: str) -> Finding:
    return Finding(Verdict.FAULT, cause, mend)


def any_fault(findings: list[Finding]) -> bool:
    return any(finding.verdict is Verdict.FAULT for finding in findings)
