"""The lessons that can be played: the built-in ones, and the teacher's in the data folder."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tracetable_engine
from tracetable.machine.files import looks_like_a_path, read_bytes, write_privately
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused, suggest
from tracetable_engine.reading.text import plain_name, read_saved

FOLDER = Path(tracetable_engine.__file__).parent / "lessons"
# In teaching order, which is also their order in the teacher's menu.
BUILT_IN = (
    *("ant", "ant-short", "ant-shadows", "ant-edge", "flowchart", "flowchart-gentle"),
    *("build-a-car", "race-track", *(f"garden-{level}" for level in range(16, 24))),
)
# These are on the menu's second page, and give way to a teacher's lesson with the same name.
NEWER = ("practice",)
ENDINGS = (".toml", ".toml.txt")  # Notepad adds .txt unasked
FROM_HUB = "from-hub"  # the folder in which a joined table keeps the lessons that it was sent


class Opened(NamedTuple):
    lesson: Lesson
    warnings: list[str]  # about how its file was saved


class Library:
    def __init__(self, data: Path | None = None) -> None:
        self.data = data
        self.faults: dict[Path, str] = {}  # why a file in the data folder is not listed
        self._paths: dict[str, Path] = {}
        self._read: dict[Path, tuple[int, Opened | Refused]] = {}
        self._beside: Path | None = None  # the folder of the last lesson given by its path
        self.look_again()

    def look_again(self) -> None:
        built_in = {name: FOLDER / f"{name}.toml" for name in BUILT_IN}
        paths, faults = dict(built_in), {}
        for folder in [self.data / FROM_HUB, self.data / "lessons", self.data] if self.data else []:
            for path in _lesson_files(folder):
                if paths.setdefault(lesson_id(path), path) != path:
                    faults[path] = f"{path}: another lesson has this name. Rename the file."
        newer = {name: FOLDER / f"{name}.toml" for name in NEWER if name not in paths}
        self._paths, self.faults = built_in | newer | paths, faults
        self._read = {p: read for p, read in dict(self._read).items() if read[0] == _modified(p)}

    def all(self) -> list[Lesson]:
        return [lesson for name in list(self._paths) if (lesson := self.get(name))]

    def first(self) -> Lesson:
        """What a new table starts on."""
        return self.find(BUILT_IN[0])

    def at_hand(self) -> list[Lesson]:
        """The menu's first page. Those that need solving first are left off, as a press waits."""
        own = [name for name, path in self._paths.items() if path in self._read]
        quick = [*BUILT_IN, *filter(self.own_file, own)]
        return [lesson for name in quick if (lesson := self.get(name))]

    def built_in(self) -> list[Lesson]:
        return [self._playable(FOLDER / f"{name}.toml").lesson for name in (*BUILT_IN, *NEWER)]

    def newer(self) -> list[Lesson]:
        """The menu's second page."""
        return [self.find(name) for name in NEWER if not self.own_file(name)]

    def own_file(self, name: str) -> Path | None:
        """Where a teacher's lesson is kept. A built-in one has no such file."""
        path = self._paths.get(name)
        return None if path and path.parent == FOLDER else path

    def own_chain(self, lesson: Lesson | None) -> list[Lesson]:
        """This lesson and those that `next` leads to, for as long as they are the teacher's."""
        chain: dict[str, Lesson] = {}
        while lesson and self.own_file(lesson.id) and lesson.id not in chain:
            chain[lesson.id] = lesson
            lesson = self.get(lesson.next)
        return list(chain.values())

    def keep_from_hub(self, name: str, text: str) -> None:
        """Slow: it waits for the disk, and solves a puzzle now so that no press has to."""
        assert self.data
        file = f"{name}.toml"
        if Path(file).name != file:
            raise ValueError("its name is a path")
        write_privately(self.data / FROM_HUB / file, text)
        self.look_again()
        self.get(name)

    def has(self, name: str) -> bool:
        return plain_name(name) in self._paths

    def get(self, name: str) -> Lesson | None:
        """The lesson with this name, if there is one and it can be played."""
        path = self._paths.get(_without_ending(name))
        if path is None and name and self._beside:
            siblings = {lesson_id(path): path for path in _lesson_files(self._beside)}
            path = siblings.get(_without_ending(name))
        try:
            return self._playable(path).lesson if path else None
        except Refused as refusal:
            assert path
            self.faults[path] = str(refusal)
            return None

    def find(self, name: str) -> Lesson:
        """The lesson with this name or at this path, or a refusal that says why not."""
        return self._playable(self.path_of(name)).lesson

    def warnings(self, name: str) -> list[str]:
        """What a teacher should know about how a listed lesson's file was saved."""
        path = self._paths.get(name)
        read = self._read.get(path) if path else None
        return read[1].warnings if read and isinstance(read[1], Opened) else []

    def path_of(self, name: str) -> Path:
        if plain_name(name) in self._paths:
            return self._paths[plain_name(name)]
        if looks_like_a_path(name):
            self._beside = Path(name).parent
            return Path(name)
        mend = suggest(plain_name(name), self._paths)
        raise Refused(name, f"no lesson or file has this name. {mend}")

    def _playable(self, path: Path) -> Opened:
        if path not in self._read:
            self._read[path] = _modified(path), _tried(path)
        if isinstance(found := self._read[path][1], Refused):
            raise found.with_traceback(None)
        return found


def _tried(path: Path) -> Opened | Refused:
    """Slow for a large puzzle, so the outcome is kept either way."""
    try:
        opened = open_lesson(path)
    except Refused as refusal:
        return refusal
    lesson = opened.lesson
    if path.parent != FOLDER and (why := lesson.activity.unplayable(lesson.setup)):
        return Refused(str(path), why)
    return opened


def _modified(path: Path) -> int:
    with suppress(OSError):  # reading it will say what is wrong
        return path.stat().st_mtime_ns
    return 0


def open_lesson(path: Path) -> Opened:
    name, source = lesson_id(path), str(path)
    return Opened(*read_saved(read_bytes(path), source, lambda t: read_lesson(t, name, source)))


def lesson_id(path: Path) -> str:
    return _without_ending(path.name) or "lesson"


def _without_ending(name: str) -> str:
    return plain_name(name).removesuffix(".txt").removesuffix(".toml")


def _lesson_files(folder: Path) -> list[Path]:
    try:
        named = [path for path in folder.iterdir() if path.name.lower().endswith(ENDINGS)]
    except OSError:
        return []
    return sorted(p for p in named if p.name != "profile.toml" and not p.name.startswith("."))
