"""A class's games replayed, to find its first try at each question.

A question is asked once in a game, however often Back, a miss or a review returns to it. It counts
only if it has a concept, was checked, could have been answered wrongly, and did not come with
its right answer already chosen.
"""

import sqlite3
from bisect import bisect
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tracetable.activities.common.concepts import Concept
from tracetable.activities.folders import presentation_of
from tracetable.classroom.attention import is_guessing
from tracetable.classroom.visits import visits_of
from tracetable.store.journal.answers import Answered, games_opened_by
from tracetable.store.journal.records import UNPLAYABLE, opened, replayed, visit_marks
from tracetable_engine.activity import Question
from tracetable_engine.game import Mode, Phase
from tracetable_engine.lesson import Lesson

FEW = 20  # answers. One more slip among fewer moves a figure by more than five points


class Try(NamedTuple):
    question: Question
    concept: Concept
    was_right: bool


class Tally(NamedTuple):
    asked: int
    right_first_time: int

    @classmethod
    def of(cls, tries: Iterable[Try]) -> "Tally":
        results = [its.was_right for its in tries]
        return cls(len(results), sum(results))

    @property
    def share(self) -> float:
        return self.right_first_time / self.asked


@dataclass
class Play:
    """One game at one table, or as much of it as fell in one visit."""

    game: str
    desk: str
    lesson: Lesson
    is_checked: bool
    was_guessed: bool
    last_id: int = 0  # of its answers
    visit: int = 0
    answers: int = 0
    is_done: bool = False
    tries: list[Try] = field(default_factory=list)


def concept_of(lesson: Lesson, question: Question) -> Concept | None:
    can_be_wrong = question.right is not None and len(question.choices) > 1
    counts = can_be_wrong and question.claim != question.right  # Find gives most answers away
    return presentation_of(lesson).concepts.get(question.name) if counts else None


def plays_of(db: sqlite3.Connection, class_number: int) -> tuple[list[Play], int]:
    """In the order of their visits, and how many answers were too damaged to count."""
    marks, plays, damaged = visit_marks(db, class_number), list[Play](), 0
    for game in games_opened_by(db, class_number):
        parts = _replay(game, marks.get(game.desk, [])) if game.answers else []
        damaged += game.damaged + len(game.answers) - sum(play.answers for play in parts)
        plays += parts
    visits = visits_of(marks, ((play.desk, play.last_id) for play in plays))
    for play in plays:
        play.visit = visits[play.last_id]
    return sorted(plays, key=lambda play: (play.visit, play.last_id)), damaged


def _replay(record: Answered, marks: list[int]) -> list[Play]:
    """As far as any damage allows."""
    parts: dict[int, Play] = {}
    met: set[tuple[int, str]] = set()
    with suppress(*UNPLAYABLE):
        game = opened(record.opening)
        guessed = is_guessing([entry.event for entry in record.entries])
        about = record.game, record.desk, game.lesson, game.mode is not Mode.STEP, guessed
        for id, _, event, is_copy in record.entries:
            question, game = game.position.question, replayed(game, event)
            if not (event.is_answer and question):
                continue
            is_first = (question.step, question.name) not in met
            met.add((question.step, question.name))
            if is_copy:
                continue
            play = parts.setdefault(bisect(marks, id), Play(*about))
            play.last_id, play.answers = id, play.answers + 1
            play.is_done |= game.stage is Phase.DONE
            if is_first and play.is_checked and (concept := concept_of(game.lesson, question)):
                play.tries.append(Try(question, concept, not event.is_wrong))
    return list(parts.values())
