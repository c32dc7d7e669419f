"""A table's place in the class: its number, and how the console reaches it."""

from collections.abc import Sequence
from typing import Protocol

from tracetable.classroom.attention import Labels
from tracetable.classroom.orders import Order, Reply, Verb
from tracetable.store.journal.journal import Journal
from tracetable.table.table import Table


class Station(Protocol):
    number: str
    kind: str  # in the teacher's words, such as "virtual"
    absence: str | None  # why its lights and buttons cannot be reached, if they cannot
    warnings: Sequence[str]  # about its own disk, if it has one

    @property
    def table(self) -> Table | None: ...

    @property
    def game_id(self) -> str | None: ...

    @property
    def flags(self) -> list[str]: ...

    async def obey(self, order: Order, game: str | None) -> Reply | None:
        """Carry the order out if that game still stands. None if the table was not reached."""


class LocalStation:
    """A table whose game is in this process."""

    def __init__(self, number: str, table: Table, kind: str, journal: Journal) -> None:
        self._journal = journal
        self.number, self.table, self.kind = number, table, kind
        self.absence: str | None = None
        self.warnings: Sequence[str] = ()
        self._labels = Labels()

    @property
    def game_id(self) -> str:
        return self.table.sitting.id

    @property
    def flags(self) -> list[str]:
        return ["hand up"] * self.table.game.paused + self._labels.of(self.table.sitting)

    async def obey(self, order: Order, game: str | None) -> Reply:
        return self.carry_out(order, game)

    def carry_out(self, order: Order, game: str | None) -> Reply:
        changed = game in (None, self.game_id) and self._change(order)
        return Reply(self.game_id, changed)

    def _change(self, order: Order) -> bool:
        table, game = self.table, self.table.game
        match order.verb:
            case Verb.RESET:
                return table.reset()
            case Verb.UNDO if order.back_to:
                return table.bring_back(self._journal.game(self.number, order.back_to))
            case Verb.HOLD | Verb.RELEASE:
                return table.hold(order.verb is Verb.HOLD)
            case Verb.SET:
                lesson, mode = order.lesson or game.lesson, order.mode or game.mode
                week = order.week
                begun = table.start_week(week, mode) if week else table.set_lesson(lesson, mode)
                return table.set_seats(order.seats or game.seats) or begun
        return False  # a class is changed for the whole room, by `Classes.seat`
