"""The lessons that can be played: the built-in ones, and the teacher's in the data folder.

A teacher's puzzle is among them once it is known to have a solution.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tracetable_engine
from tracetable.machine.files import cause_of, looks_like_a_path, read_bytes
from tracetable.store import course
from tracetable.store.lesson_files import lesson_files, lesson_id, save, without_ending
from tracetable.store.verdicts import Verdicts
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused, suggest
from tracetable_engine.reading.text import plain_name, read_saved
from tracetable_engine.units import Week

FOLDER = Path(tracetable_engine.__file__).parent / "lessons"
# In teaching order, which is also their order in the teacher's menu.
BUILT_IN = (
    *("ant", "ant-short", "ant-shadows", "ant-edge", "flowchart", "flowchart-gentle"),
    *("build-a-car", "race-track", *(f"garden-{level}" for level in range(16, 24))),
)
# Every other file there is on the menu's second page, and gives way to a teacher's of its name.
NEWER = tuple(sorted({path.stem for path in FOLDER.glob("*.toml")}.difference(BUILT_IN)))
PRACTICE = "practice"
FROM_HUB = "from-hub"  # the folder in which a joined table keeps the lessons that it was sent
CHECKING = "checking that this puzzle can be solved. It will be listed as soon as that is known."


class Opened(NamedTuple):
    lesson: Lesson
    warnings: list[str]  # about how its file was saved


class Unsaved(NamedTuple):
    text: str
    fault: str


class BeingChecked(Refused):
    """Not yet, at least."""


class Library:
    def __init__(self, data: Path | None = None, verdicts: Verdicts | None = None) -> None:
        self.data, self.verdicts = data, verdicts or Verdicts(data)
        self._paths: dict[str, Path] = {}
        self._clashes: dict[Path, str] = {}
        self._read: dict[Path, tuple[int, Opened | Refused]] = {}
        self._unsaved: dict[Path, Unsaved] = {}  # from the hub, and held in memory instead
        self._beside: Path | None = None  # the folder of the last lesson given by its path
        self.look_again()

    def look_again(self) -> None:
        built_in = {name: FOLDER / f"{name}.toml" for name in BUILT_IN}
        paths, clashes = dict(built_in), {}
        folders = [self.data / FROM_HUB, self.data / "lessons", self.data] if self.data else []
        files = [path for folder in folders for path in lesson_files(folder)]
        for path in [*files, *self._unsaved]:
            if paths.setdefault(lesson_id(path), path) != path:
                clashes[path] = f"{path}: another lesson has this name. Rename the file."
        newer = {name: FOLDER / f"{name}.toml" for name in NEWER if name not in paths}
        self._paths, self._clashes = built_in | newer | paths, clashes
        there = {p: read for p, read in dict(self._read).items() if read[0] or p in self._unsaved}
        self._read = {path: read for path, read in there.items() if read[0] == _modified(path)}

    @property
    def faults(self) -> dict[Path, str]:
        """Why a file that has been looked at is not listed, or is not on the disk."""
        unsaved = {path: its.fault for path, its in dict(self._unsaved).items()}
        return self._clashes | unsaved | {path: str(why) for path, why in self._refusals().items()}

    @property
    def being_checked(self) -> list[Path]:
        return [path for path, why in self._refusals().items() if isinstance(why, BeingChecked)]

    def all(self) -> list[Lesson]:
        """Slow the first time, as it reads every file."""
        return [*self._unshadowed(), *self.own()]

    def read_so_far(self) -> list[Lesson]:
        """The same, but for any of the teacher's that have yet to be read."""
        return [*self._unshadowed(), *self._own_at_hand()]

    def own(self) -> list[Lesson]:
        """The teacher's."""
        names = filter(self.own_file, list(self._paths))
        return [lesson for name in names if (lesson := self.get(name))]

    def first(self) -> Lesson:
        """What a new table starts on."""
        return self.find(BUILT_IN[0])

    def at_hand(self) -> list[Lesson]:
        """The menu's first page. Those that have not been read are left off, as a press waits."""
        return [*filter(None, map(self.get, BUILT_IN)), *self._own_at_hand()]

    def grouped(self, lessons: list[Lesson]) -> dict[str, list[Lesson]]:
        """Under headings, for a list to pick from: the teacher's own, each week's, and the rest."""
        left = {lesson.id: lesson for lesson in lessons}
        groups = {"Your own": [left.pop(name) for name in list(left) if self.own_file(name)]}
        for week in course.weeks():
            groups[week.name] = [left.pop(name) for name in week.route if name in left]
        for week in course.weeks():  # the others go with the first week that has a use for them
            groups[week.name] += [left.pop(name) for name in week.every_lesson if name in left]
        groups["In no week"] = list(left.values())
        return {heading: some for heading, some in groups.items() if some}

    def built_in(self) -> list[Lesson]:
        return [self._playable(FOLDER / f"{name}.toml") for name in built_in_names()]

    def newer(self) -> list[Lesson]:
        """Those on the menu's second page that are in no week of the course."""
        in_a_week = course.lesson_names()
        names = (name for name in NEWER if name not in in_a_week and not self.own_file(name))
        return list(map(self.find, names))

    def weeks(self) -> tuple[Week, ...]:
        return course.weeks()

    def own_file(self, name: str) -> Path | None:
        """Where a teacher's lesson is kept. A built-in one has no such file."""
        path = self._paths.get(name)
        return None if path and path.parent == FOLDER else path

    def own_chain(self, lesson: Lesson | None) -> list[Lesson]:
        """This lesson and those that `next` leads to, for as long as they are the teacher's."""
        chain: dict[str, Lesson] = {}
        while lesson and self.own_file(lesson.id) and lesson.id not in chain:
            chain[lesson.id], name = lesson, lesson.next
            lesson = self.read(name) if self.is_checking(name) else self.get(name)
        return list(chain.values())

    def keep(self, path: Path, text: str, *, keep_the_old: bool = True) -> None:
        """Write a lesson's file. Slow: it waits for the disk."""
        save(path, text, keep_the_old=keep_the_old)
        self._unsaved.pop(path, None)
        self._read_again(path)

    def keep_from_hub(self, name: str, text: str) -> None:
        """If the disk fails it raises OSError, but the lesson can be played for now."""
        assert self.data
        file = f"{name}.toml"
        if Path(file).name != file:
            raise ValueError("its name is a path")
        path = self.data / FROM_HUB / file
        try:
            self.keep(path, text, keep_the_old=False)
        except OSError as error:
            mend = "It can be played until this table restarts. Make room, and set it again."
            fault = f"{path}: the hub's lesson could not be saved ({cause_of(error)}). {mend}"
            self._unsaved[path] = Unsaved(text, fault)
            self._read_again(path)
            raise

    def has(self, name: str) -> bool:
        return plain_name(name) in self._paths

    def get(self, name: str) -> Lesson | None:
        """The lesson with this name, if there is one and it can be played now."""
        path = self._named(name)
        return self.read(name) if path and not self._refusal(path) else None

    def is_checking(self, name: str) -> bool:
        path = self._named(name)
        return isinstance(path and self._refusal(path), BeingChecked)

    def read(self, name: str) -> Lesson | None:
        """The lesson with this name, even if it is a puzzle that may have no solution."""
        path = self._named(name)
        found = path and self._opened(path)
        return found.lesson if isinstance(found, Opened) else None

    def find(self, name: str) -> Lesson:
        """The lesson with this name or at this path, or a refusal that says why not."""
        return self._playable(self.path_of(name))

    def wait_for(self, name: str, say: Callable[[str], object]) -> Lesson:
        """The same, once any check has ended. For a program that has yet to start."""
        path = self.path_of(name)
        found = self._opened(path)
        if isinstance(found, Opened) and isinstance(self._refusal(path), BeingChecked):
            say(f"{path}: checking that this puzzle can be solved…")
            self.verdicts.wait_for(found.lesson)
        return self._playable(path)

    def warnings(self, name: str) -> list[str]:
        """What a teacher should know about how a listed lesson's file was saved."""
        path = self._paths.get(name)
        found = path and self._opened(path)
        return found.warnings if isinstance(found, Opened) else []

    def path_of(self, name: str) -> Path:
        if plain_name(name) in self._paths:
            return self._paths[plain_name(name)]
        if looks_like_a_path(name):
            self._beside = Path(name).parent
            return Path(name)
        mend = suggest(plain_name(name), self._paths)
        raise Refused(name, f"no lesson or file has this name. {mend}")

    def _unshadowed(self) -> list[Lesson]:
        names = (name for name in built_in_names() if not self.own_file(name))
        return [lesson for name in names if (lesson := self.get(name))]

    def _own_at_hand(self) -> list[Lesson]:
        read = [name for name, path in self._paths.items() if path in self._read]
        return [lesson for name in filter(self.own_file, read) if (lesson := self.get(name))]

    def _named(self, name: str) -> Path | None:
        path = self._paths.get(without_ending(name))
        gives_way = path is None or (path.parent == FOLDER and path.stem in NEWER)
        if gives_way and name and self._beside:
            siblings = {lesson_id(path): path for path in lesson_files(self._beside)}
            return siblings.get(without_ending(name), path)
        return path

    def _read_again(self, path: Path) -> None:
        self._read.pop(path, None)  # its time may not have changed
        self.look_again()
        self._refusal(path)

    def _opened(self, path: Path) -> Opened | Refused:
        if not (read := self._read.get(path)):
            modified, unsaved = _modified(path), self._unsaved.get(path)
            try:
                read = modified, open_lesson(path, unsaved.text.encode() if unsaved else None)
            except Refused as refusal:
                read = modified, refusal
            self._read[path] = read
        return read[1]

    def _playable(self, path: Path) -> Lesson:
        found = self._refusal(path) or self._opened(path)
        if isinstance(found, Refused):
            raise found.with_traceback(None)
        return found.lesson

    def _refusals(self) -> dict[Path, Refused]:
        return {path: why for path in list(self._read) if (why := self._refusal(path))}

    def _refusal(self, path: Path) -> Refused | None:
        if isinstance(found := self._opened(path), Refused):
            return found
        if not (solver := found.lesson.solver) or path.parent == FOLDER:
            return None
        try:
            trials = self.verdicts.of(found.lesson)
        except OSError as error:
            cause = f"this puzzle could not be checked ({cause_of(error)})"
            return Refused(str(path), f"{cause}. Close other programs, and try again in a minute.")
        if trials is None:
            return BeingChecked(str(path), CHECKING)
        return None if trials.solutions else Refused(str(path), solver.unsolvable)


def built_in_names() -> list[str]:
    """The first release's, the one that teaches the buttons, and then in the course's order."""
    of_the_course = (name for name in course.lesson_names() if name in NEWER)
    return list(dict.fromkeys([*BUILT_IN, PRACTICE, *of_the_course, *NEWER]))


def _modified(path: Path) -> int:
    with suppress(OSError):  # reading it will say what is wrong
        return path.stat().st_mtime_ns
    return 0


def open_lesson(path: Path, contents: bytes | None = None) -> Opened:
    name, source = lesson_id(path), str(path)
    saved = read_bytes(path) if contents is None else contents
    return Opened(*read_saved(saved, source, lambda text: read_lesson(text, name, source)))
