"""The languages on offer: the built-in ones, and those that a school keeps in its data folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tracetable.language.language import ENGLISH, Language
from tracetable_engine.reading.faults import Refused, suggest

BUILT_IN = Path(__file__).with_name("catalogues")
FOLDER = "languages"  # in the data folder


def code_of(name: str) -> str:
    return name.strip().lower().replace("_", "-")


@dataclass(frozen=True)
class Languages:
    data: Path | None = None
    usual: str = ENGLISH.code  # for a class that has not been given one

    @cached_property
    def _by_code(self) -> dict[str, Language]:
        files: dict[str, tuple[Path, ...]] = {ENGLISH.code: ()}
        for folder in [BUILT_IN, *([self.data / FOLDER] if self.data else [])]:
            for file in sorted(folder.glob("[!.]*.po")):
                code = code_of(file.stem)
                files[code] = (*files.get(code, ()), file)
        return {code: Language(code, paths) for code, paths in files.items()}

    def all(self) -> list[Language]:
        return list(self._by_code.values())

    def get(self, code: str) -> Language:
        """Return the language with this code.

        One that this computer has no catalogue for still works for lessons that carry their own
        translations.
        """
        code = code_of(code) or self.usual
        return self._by_code.get(code) or Language(code)

    def notices(self) -> list[str]:
        """Read the school's own catalogues, and return a notice for each that has faults."""
        said = []
        for language in self.all():
            if faults := language.faults_in(self.data / FOLDER) if self.data else []:
                more = f" It has {len(faults) - 1} more, which `tracetable languages` lists."
                said.append(f"{faults[0]}{more if faults[1:] else ''} Then restart TraceTable.")
        return said

    def find(self, code: str) -> Language:
        if found := self._by_code.get(code_of(code)):
            return found
        raise Refused(code, f"no language has this code. {suggest(code, self._by_code)}")
