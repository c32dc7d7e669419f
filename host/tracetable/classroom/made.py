"""What a class's trios have made. It is read from their games, so no later order can lose it."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from tracetable.activities.folders import presentation_of
from tracetable.language.language import Language
from tracetable.language.messages import Text, _
from tracetable.store.journal.records import UNPLAYABLE, load_sitting
from tracetable.table.passed_on import Origin
from tracetable.table.sitting import Sitting
from tracetable_engine.game import Phase, apply
from tracetable_engine.lesson import Lesson, read_lesson
from tracetable_engine.tasks.make import Make

# Only a Make lesson asks what to change before it asks anything else.
BEGUN_BY_BUILDING = """
    SELECT desk, game FROM records AS opening WHERE kind = 'open' AND class = :class
    AND coalesce(:lesson, json_extract(body, '$.lesson')) = json_extract(body, '$.lesson')
    AND coalesce(:game, game) = game AND json_extract(body, '$.text') LIKE '%task%'
    AND (SELECT json_extract(body, '$.role') FROM records
         WHERE game = opening.game AND +kind = 'answer' ORDER BY id LIMIT 1) = 'builder'
    GROUP BY desk, game ORDER BY min(id) DESC"""
STORY = _("{table} made this. Lay it out, or fetch their pieces. Then trace it.")


class Made(NamedTuple):
    table: str  # its number
    game: str
    task: Lesson  # the Make lesson
    setup: Any

    @property
    def origin(self) -> Origin:
        return Origin(self.task.id, self.table)

    @property
    def plain(self) -> Lesson:
        """Enough to draw it."""
        return replace(self.task, activity=self.task.traced, setup=self.setup, task=None)

    def to_trace(self, table: Text, language: Language, **more: str) -> Lesson:
        """Under the name of the table that made it, with `more` keys."""
        from tracetable_engine.writing import write_toml

        traced, whose = self.task.traced, presentation_of(self.task).workshop.whose
        title, story = (language.say(it.filled(table=table)) for it in (whose, STORY))
        keys = {"activity": traced.name, "title": title, "story": story, "next": self.task.next}
        said = {key: value for key, value in (keys | more).items() if value}
        return read_lesson(write_toml(said | traced.write(self.setup)), self.origin.name)


def made_by(
    db: sqlite3.Connection, class_number: int, lesson: str | None = None, game: str | None = None
) -> list[Made]:
    """The latest first: all of them, or those of one lesson or one game."""
    found, wanted = [], {"class": class_number, "lesson": lesson, "game": game}
    for desk, id in db.execute(BEGUN_BY_BUILDING, wanted).fetchall():
        with suppress(*UNPLAYABLE):
            if (sitting := load_sitting(db, desk, id)) and (setup := _last_proved(sitting)):
                found.append(Made(desk, id, sitting.opening.lesson, setup))
    return found


def _last_proved(sitting: Sitting) -> Any:
    """It stays made, even if the trio then presses back."""
    game, proved = sitting.opening, None
    if isinstance(task := game.lesson.task, Make):
        for event in sitting.events:
            if (game := apply(game, event)).stage is Phase.DONE:
                proved = task.workshop.plain(game.setup)
    return proved
