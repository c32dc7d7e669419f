"""The things that an installer can do, and doing a list of them."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracetable.machine.files import write_whole
from tracetable.setup.install.places import SYSTEM, under

Runner = Callable[[Sequence[str]], None]


class InstallError(OSError):
    """The message gives the cause and the mend."""


@dataclass(frozen=True)
class Write:
    place: Path
    content: bytes
    mode: int = 0o644

    def __str__(self) -> str:
        return f"write {self.place}"


@dataclass(frozen=True)
class Remove:
    place: Path

    def __str__(self) -> str:
        return f"remove {self.place}"


@dataclass(frozen=True)
class RunCommand:
    command: Sequence[str]
    mend: str = "Mend what it says above, and run the same command again."

    def __str__(self) -> str:
        return f"run {shlex.join(self.command)}"


Step = Write | Remove | RunCommand


def runner_for(root: Path) -> Runner | None:
    """Commands act on this machine, so a folder that stands for another Pi gets none."""
    return run_here if root == SYSTEM else None


def run_here(command: Sequence[str]) -> None:
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(command, check=True, env=unattended)


def carry_out(
    steps: Iterable[Step], root: Path, runner: Runner | None, say: Callable[[str], None]
) -> None:
    """Stops at the first step that fails. Without a runner, commands are only listed."""
    umask = os.umask(0o022)  # whatever root's own is, the table's user must be able to read
    try:
        for step in steps:
            say(f"would {step}" if isinstance(step, RunCommand) and not runner else str(step))
            _take(step, root, runner)
    finally:
        os.umask(umask)


def _take(step: Step, root: Path, runner: Runner | None) -> None:
    try:
        if isinstance(step, Write):
            write_whole(under(root, step.place), step.content, step.mode)
        elif isinstance(step, Remove):
            _remove(under(root, step.place))
        elif runner:
            runner(step.command)
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error.strerror if isinstance(error, OSError) else f"status {error.returncode}"
        disk = "See that the SD card is neither full nor read-only, and try again."
        mend = step.mend if isinstance(step, RunCommand) else disk
        raise InstallError(f"Could not {step} ({cause}). {mend}") from None


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
