"""How an activity's program can be changed, and judged against a goal. Mend and Make need it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from tracetable_engine.board import Cell, Origin
from tracetable_engine.reading.section import Section

Setup = TypeVar("Setup")
State = TypeVar("State")
TRY = "try"  # the choice that ends the changing
RUN = "run"  # the choice to watch the program run, with nothing asked and nothing changed
MORE = "more"  # the choice that turns a page of choices, and uses up no turn
Said = tuple[str, ...]  # the answers so far towards one change


class Part(NamedTuple):
    """Something that a Mend lesson may let its trio change."""

    now: str
    cell: Cell | None  # where it lies on the grid, if it does
    option: Callable[[str], str | None]  # what a teacher typed, in its one form, if it is one
    forms: str  # what she may type


@dataclass(frozen=True)
class Offer:
    """One question on the way to a change. A choice lies on the grid, the compass or the card."""

    name: str
    choices: tuple[str, ...]
    places: Mapping[str, Cell] = field(default_factory=dict)
    card: tuple[str, ...] = ()  # in the order of their numbers, even those not on offer now
    cell: Cell | None = None  # what is being changed
    now: str = ""  # the choice that would leave it as it is
    changes_to_go: int = 0  # before it may be tried
    origin: Origin | None = None


def from_the_card(
    name: str, choices: tuple[str, ...], cell: Cell | None = None, origin: Origin | None = None
) -> Offer:
    return Offer(name, choices, card=choices, cell=cell, origin=origin)


def from_the_grid(
    name: str, places: Mapping[str, Cell], cell: Cell | None = None, origin: Origin | None = None
) -> Offer:
    return Offer(name, tuple(places), places, cell=cell, origin=origin)


class Workshop(ABC, Generic[Setup, State]):
    @abstractmethod
    def read(self, file: Section) -> Setup:
        """Read a program and its goal.

        It need not end, and its layout stays put whatever is changed.
        """

    @abstractmethod
    def has_missed(self, state: State, *, over: bool) -> bool:
        """Whether the trio can already see that this run does not meet the goal."""

    def moment(self, state: State) -> Hashable:
        """Return what decides the rest of the run, or None.

        If a value comes twice, the run never ends.
        """
        return None

    @abstractmethod
    def plain(self, setup: Setup) -> Setup:
        """Return the setup as that of a lesson to trace."""

    # Mend

    @abstractmethod
    def parts(self, setup: Setup) -> Mapping[str, Part]: ...

    @abstractmethod
    def changed(self, setup: Setup, part: str, option: str) -> Setup: ...

    def parts_met(self, setup: Setup, state: State) -> Iterable[str]:
        """The parts that may decide a run's next answer. The fewer, the quicker Mend's search."""
        return self.parts(setup)

    def quick_judge(
        self, setup: Setup, open_parts: Iterable[str]
    ) -> Callable[[Mapping[str, str]], bool] | None:
        """A `search.Judge` for an activity whose runs are too long to try question by question."""
        return None

    # Make

    def with_a_goal(self, example: Setup, run: Iterable[State]) -> Setup:
        """Return the example with a goal that its own run meets, if it needs one and has none."""
        return example

    @abstractmethod
    def blank(self, example: Setup) -> Setup: ...

    @abstractmethod
    def edit(self, draft: Setup, said: Said) -> Offer | Setup:
        """Return the next question, or the changed draft once the trio has chosen enough."""

    @abstractmethod
    def towards(self, draft: Setup, example: Setup) -> Said:
        """Return a change that brings the draft nearer to the example, or () once they match."""

    def at_speed(self, draft: Setup) -> Sequence[State]:
        """Return the moments of the first round, its end the last, if `edit` offers `RUN`."""
        return ()

    limits: str  # tells a teacher what pupils can make
