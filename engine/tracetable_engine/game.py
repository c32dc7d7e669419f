"""One trio's game, and every way in which an event changes it.

A game is its opening (`new_game`) with events applied in order (`apply`), so a stored list of
events rebuilds it. `presses` decides which events a button gives. Each position links to the one
before, which makes `back`, the review and the trace so far cheap however long the game is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Any

from tracetable_engine.activity import Question
from tracetable_engine.events import Event, Happening
from tracetable_engine.lesson import Lesson

ALL_SEATS = (1, 2, 3)
ANSWERS_BEFORE_REVIEW = 15


class Mode(StrEnum):
    STEP = auto()
    PREDICT = auto()
    TRACE = auto()


class Phase(StrEnum):
    BUILDING = auto()
    PLAYING = auto()
    SWAP = auto()
    REVIEW = auto()
    PAUSED = auto()
    MENU = auto()
    DONE = auto()


@dataclass(frozen=True)
class Position:
    state: Any
    question: Question | None
    passes: int = 0  # how many seats along the Pass button has moved this question
    given: str | None = None  # the answer that led here
    before: "Position | None" = field(default=None, compare=False, repr=False)
    slip: "Position | None" = field(default=None, compare=False, repr=False)  # the first one
    answers_since_slip: int = 0

    @property
    def answered(self) -> Question | None:
        """The question whose answer led here, if one did."""
        return self.before.question if self.before and self.given is not None else None


@dataclass(frozen=True)
class Game:
    lesson: Lesson
    mode: Mode
    seats: tuple[int, ...]
    position: Position
    rotation: int = 0  # how often the roles had moved on before this game
    choice: str | None = None
    swapping: tuple[int, ...] = ()  # the seats that have yet to take their new cards
    paused: bool = False

    @property
    def phase(self) -> Phase:
        return Phase.PAUSED if self.paused else self.stage

    @cached_property
    def stage(self) -> Phase:
        """The phase, ignoring any pause."""
        question = self.position.question
        if self.swapping:
            return Phase.SWAP
        if _review_is_due(self.position):
            return Phase.REVIEW
        if question is None:
            return Phase.DONE
        return Phase.BUILDING if question.right is None else Phase.PLAYING

    @cached_property
    def shown(self) -> Position:
        """The position that the table shows. In a review, that is the first wrong step."""
        slip = self.position.slip
        return slip.before if slip and slip.before and self.stage is Phase.REVIEW else self.position

    @property
    def setup(self) -> Any:
        """The program, with any changes that the trio has made in Mend or Make."""
        return self.lesson.activity.draft_of(self.shown.state) or self.lesson.setup

    @property
    def seat(self) -> int | None:
        """The seat that the table waits for."""
        if self.swapping:
            return self.swapping[0]
        question = self.shown.question
        if question is None:
            return None
        if question.turn is None:
            return self.seat_of(question.role, self.shown.passes)
        return self.seats[(question.turn + self.shown.passes) % len(self.seats)]

    def seat_of(self, role: str, passes: int = 0) -> int:
        """Return the seat that has a role.

        Roles are dealt over the seats in use, and move on one seat at each rotation. `passes` is
        how many times the Pass button has moved the question on.
        """
        latest = self.shown.question or (self.shown.before and self.shown.before.question)
        rotation = self.rotation + (latest.rotation if latest else 0)
        place = self.lesson.activity.roles.index(role) + rotation + passes
        return self.seats[place % len(self.seats)]

    @property
    def was_right(self) -> bool:
        """Whether the latest answer was checked, out of several, and so is known to be right."""
        asked = self.position.answered
        return bool(self.mode is Mode.PREDICT and asked and asked.right and asked.choices[1:])

    @property
    def can_change(self) -> bool:
        """Whether the trio may leave off, to change a part of what it has built."""
        is_asking = self.stage in (Phase.PLAYING, Phase.BUILDING)
        return is_asking and self.lesson.activity.rebuild(self.position.state) is not None

    @property
    def interlude(self) -> Any:
        """The state to linger on after the latest answer, if there is one."""
        before = self.position.before
        return before and self.lesson.activity.interlude(before.state, self.position.state)

    def answers(self) -> Iterator[tuple[Question, str]]:
        """The answers that stand, the latest first."""
        position = self.shown
        while (before := position.before) and before.question and position.given is not None:
            yield before.question, position.given
            position = before


def new_game(
    lesson: Lesson, mode: Mode, seats: tuple[int, ...] = ALL_SEATS, rotation: int = 0
) -> Game:
    """Begin a game. One that follows another has a `rotation`, and begins with a swap."""
    state = lesson.activity.start(lesson.setup)
    position = Position(state, lesson.activity.ask(state))
    return Game(lesson, mode, seats, position, rotation, swapping=seats if rotation else ())


def apply(game: Game, event: Event) -> Game:
    position = game.position
    match event.kind:
        case Happening.ANSWER:
            return _answered(game, event)
        case Happening.MISS:
            return replace(game, choice=None)
        case Happening.CHOOSE:
            return replace(game, choice=event.choice)
        case Happening.PASS:
            return _moved(game, replace(position, passes=position.passes + 1))
        case Happening.BACK:
            return _moved(game, undone(game) or position)
        case Happening.RETRY:
            return _moved(game, game.shown)
        case Happening.CHANGE:
            activity = game.lesson.activity
            state = activity.rebuild(position.state) or position.state
            return _moved(
                game, Position(state, activity.ask(state), before=position, slip=position.slip)
            )
        case Happening.SWAP:
            return replace(game, swapping=game.swapping[1:])
        case Happening.PAUSE | Happening.RESUME:
            return replace(game, paused=event.kind is Happening.PAUSE)
        case Happening.SEATS:
            seats = tuple(int(seat) for seat in str(event.choice).split(","))
            return replace(game, seats=seats, swapping=seats if game.swapping else ())


def _moved(game: Game, position: Position) -> Game:
    return replace(game, position=position, choice=None)


def _answered(game: Game, event: Event) -> Game:
    before, activity = game.position, game.lesson.activity
    state = activity.answer(before.state, str(event.choice))
    after = Position(state, activity.ask(state), given=event.choice, before=before)
    if before.slip:
        after = replace(after, slip=before.slip, answers_since_slip=before.answers_since_slip + 1)
    elif event.is_wrong:
        after = replace(after, slip=after)
    swap = _follows_a_swap(after) and not after.slip
    return replace(game, position=after, choice=None, swapping=game.seats if swap else ())


def _questions_round(position: Position) -> tuple[Question, Question] | None:
    """The question just answered and the one now asked, if there are both."""
    earlier = position.before and position.before.question
    return (earlier, position.question) if earlier and position.question else None


def _follows_a_swap(position: Position) -> bool:
    pair = _questions_round(position)
    return pair is not None and pair[0].rotation != pair[1].rotation


def _review_is_due(position: Position) -> bool:
    if position.slip is None:
        return False
    pair = _questions_round(position)
    at_checkpoint = pair is None or pair[0].leg != pair[1].leg
    return at_checkpoint or position.answers_since_slip >= ANSWERS_BEFORE_REVIEW


def continues_a_part(position: Position) -> bool:
    """Whether this question goes with the one before it, as one role's part of one step."""
    pair = _questions_round(position)
    if pair is None or None in (pair[0].right, pair[1].right):
        return False
    return (pair[0].step, pair[0].role) == (pair[1].step, pair[1].role)


def undone(game: Game) -> Position | None:
    """The position before the last press that answered, or None if `back` may not go there."""
    position = game.position
    if game.swapping or (_follows_a_swap(position) and not position.slip):
        return None
    earlier = position.before
    while earlier and game.mode is Mode.STEP and continues_a_part(earlier):
        earlier = earlier.before
    return earlier
