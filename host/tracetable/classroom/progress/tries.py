"""A class's games replayed, to find its first try at each question.

A question is asked once in a game, however often Back, a miss or a review returns to it. It counts
only if it has a concept, was checked, could have been answered wrongly, and did not come with
its right answer already chosen. In Think mode each seat's prediction is a try, once all are shown.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tracetable.activities.common.presentation import Concept
from tracetable.activities.folders import presentation_of
from tracetable.classroom.attention import is_guessing
from tracetable.classroom.progress.predictions import Pick, picks_revealed
from tracetable.classroom.visits import number_visits
from tracetable.store.journal.games import Entry, PlayedGame, Visit, played_games
from tracetable.store.journal.records import UNPLAYABLE, replayed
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
        results = [try_.was_right for try_ in tries]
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
    first: Entry  # of its answers
    last: Entry
    visit: int = 0
    answers: int = 0
    is_done: bool = False
    found: bool | None = None  # whether the trio caught the slip, if it finished a Find
    tries: list[Try] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)


def concept_of(lesson: Lesson, question: Question) -> Concept | None:
    can_be_wrong = question.right is not None and len(question.choices) > 1
    counts = can_be_wrong and question.claim != question.right  # Find gives most answers away
    return presentation_of(lesson).concepts.get(question.name) if counts else None


def telling_picks(plays: Iterable[Play]) -> list[Pick]:
    """Return the picks of these plays. Those of a guessed game say nothing of any wrong rule."""
    return [
        pick._replace(slip=None, tempting=frozenset()) if play.was_guessed else pick
        for play in plays
        for pick in play.picks
    ]


def plays_of(db: sqlite3.Connection, class_id: str) -> tuple[list[Play], int]:
    """Return a class's plays in order of visit, and how many answers were too damaged to count."""
    plays, damaged = list[Play](), 0
    for game in played_games(db, class_id):
        parts = _replay(game) if game.answers else []
        damaged += game.damaged + len(game.answers) - sum(play.answers for play in parts)
        plays += parts
    visits = number_visits(answer for play in plays for answer in (play.first, play.last))
    for play in plays:
        play.visit = visits[play.last.visit]
    return sorted(plays, key=lambda play: (play.visit, play.last.row)), damaged


def _replay(played: PlayedGame) -> list[Play]:
    """Replay a game as far as any damage allows, giving a `Play` for each visit."""
    if not played.opening:
        return []
    parts: dict[Visit, Play] = {}
    met: set[tuple[int, str]] = set()
    with suppress(*UNPLAYABLE):
        game = played.opening.game()
        guessed = is_guessing([entry.event for entry in played.entries])
        about = played.game, played.desk, game.lesson, game.mode is not Mode.STEP, guessed
        for entry in played.entries:
            event = entry.event
            question, game = game.position.question, replayed(game, event)
            if not (event.is_answer and question):
                continue
            is_first = (question.step, question.name) not in met
            met.add((question.step, question.name))
            if entry.is_shared:
                continue
            play = parts.setdefault(entry.visit, Play(*about, entry, entry))
            play.last, play.answers = entry, play.answers + 1
            if game.stage is Phase.DONE and not play.is_done:
                play.is_done, play.found = True, game.found
            play.picks += (picks := picks_revealed(game))
            play.tries += [Try(question, it.concept, it.was_right) for it in picks if it.concept]
            if is_first and play.is_checked and (concept := concept_of(game.lesson, question)):
                play.tries.append(Try(question, concept, not event.is_wrong))
    return list(parts.values())
