"""The lessons that can be played, by name."""

from pathlib import Path

import tracetable_engine
from tracetable.files import looks_like_a_path, read_text
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.reading.faults import Refused, suggest
from tracetable_engine.reading.text import plain_name

FOLDER = Path(tracetable_engine.__file__).parent / "lessons"
# In teaching order, which is also their order in the teacher's menu.
BUILT_IN = (
    *("ant", "ant-short", "ant-shadows", "ant-edge"),
    *("flowchart", "flowchart-gentle", "race-track"),
)


class Library:
    def __init__(self) -> None:
        self._paths = {name: FOLDER / f"{name}.toml" for name in BUILT_IN}
        self._lessons: dict[str, Lesson] = {}

    def all(self) -> list[Lesson]:
        return [self.find(name) for name in self._paths]

    def get(self, name: str) -> Lesson | None:
        return self.find(name) if plain_name(name) in self._paths else None

    def find(self, name: str) -> Lesson:
        """The lesson with this name, or in the file at this path."""
        id = plain_name(name)
        if id in self._paths:
            if id not in self._lessons:
                self._lessons[id] = read_lesson(read_text(self._paths[id]), id)
            return self._lessons[id]
        if looks_like_a_path(name):
            return read_lesson(read_text(Path(name)), Path(name).stem, name)
        raise Refused(name, f"no lesson or file has this name. {suggest(id, self._paths)}")
