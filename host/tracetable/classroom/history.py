"""Gives the teacher's orders, and takes any of them back.

An order is entered in the register in one transaction with all that it does to this process's
tables. Only then are other Pis told, so a power cut can leave none of them changed without a trace.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from tracetable.classroom.neighbours import its_own_variant
from tracetable.classroom.orders import Order, Verb, new_id
from tracetable.classroom.outcome import Outcome, named
from tracetable.classroom.station import LocalStation, Station
from tracetable.store.course import week_called
from tracetable.store.journal.register import Given, Place
from tracetable.table.table import Table
from tracetable_engine.game import Mode, Phase
from tracetable_engine.lesson import read_lesson

if TYPE_CHECKING:
    from tracetable.classroom.room import Room

Orders = dict[str, tuple[Order, str | None]]  # for each table, with the game that it is meant for
DONE = {Verb.RESET: "reset", Verb.SET: "changed", Verb.HOLD: "paused", Verb.RELEASE: "carrying on"}


class History:
    def __init__(self, room: "Room") -> None:
        self._room, self._journal = room, room.journal
        self.outcome: Outcome | None = None
        self.under_way = 0  # orders that other Pis have yet to answer
        if (given := self.latest) and given.waiting:
            self.outcome = Outcome(_done(given), given.id, unreached=[*given.waiting])
            self.outcome.cut_short = f"{'Undo: ' * given.is_undone}{given.words}"

    @property
    def latest(self) -> Given | None:
        return self._journal.register.order(self._journal.register.latest)

    @property
    def listed(self) -> list[Given]:
        """Those that can be undone or redone while this class is playing, the newest first."""
        register = self._journal.register
        return [its for its in reversed(register.history) if its.class_number == register.playing]

    def outcome_in_words(self) -> str:
        return self.outcome.in_words(self.named) if self.outcome else ""

    def named(self, numbers: list[str]) -> str:
        return named(numbers, self._room.settings.name_of, len(self._room.stations))

    def to_turn(self, id: str, *, redo: bool) -> Given | None:
        """That order, unless it has been undone, or redone, already."""
        return next((its for its in self.listed if (its.id, its.is_undone) == (id, redo)), None)

    def cut_off_by(self, order: Order, number: str | None = None) -> list[str]:
        """The tables that would leave a game half played, if they were set to this."""
        return [
            station.number
            for station in self._stations_for(number)
            if (table := station.table) and table.sitting.answered
            if table.game.stage is not Phase.DONE
            if _is_another_game(self._for_one_table(order, station.number), table)
        ]

    def moved_by(self, given: Given) -> list[str]:
        """The tables whose answers would leave the table if this were undone or redone."""
        goes_to = given.after if given.is_undone else given.before
        return [
            station.number
            for station in self._room.in_order()
            if (place := goes_to.get(station.number)) and not place.seats
            if station.game_id != place.game and station.table and station.table.sitting.answered
        ]

    def played_since(self, given: Given) -> list[str]:
        """Those whose game is newer than the order. One that an Undo brought back may be idle."""
        history = self._journal.register.history
        so_far = history[: history.index(given) + 1]
        older = {place.game for its in so_far for place in its.before.values()}
        return [n for n in self.moved_by(given) if self._room.stations[n].game_id not in older]

    async def give(self, order: Order, number: str | None = None) -> None:
        """A reset, a lesson or a pause, to one table or to all."""
        stations, outcome = self._stations_for(number), Outcome(DONE[order.verb])
        if order.verb in (Verb.HOLD, Verb.RELEASE):
            with self._journal.together():
                self._room.keep_held([its.number for its in stations], order.verb is Verb.HOLD)
                others = self._here({its.number: (order, None) for its in stations}, outcome)
            return await self._elsewhere(others, outcome)
        given = Given(
            new_id(),
            order.verb,
            self._words(order, number),
            self._journal.register.playing,
            lesson=order.lesson.id if order.lesson else "",
            varied=order.varied,
            mode=order.mode or "",
            seats=order.seats or (),
            week=order.week.id if order.week else "",
            before={its.number: _place(its, order.seats) for its in stations},
        )
        starts = None if number else order
        return await self._carry_out(given, list(given.before), outcome, starts)

    async def pass_on(self, lessons: dict[str, tuple[str, str]], unfinished: list[str]) -> None:
        """Sets each of these tables to a lesson of its own, given by its name and text."""
        before = {number: _place(self._room.stations[number], None) for number in lessons}
        words, playing = f"Pass on to {self.named([*lessons])}", self._journal.register.playing
        given = Given(new_id(), Verb.SET, words, playing, before=before, passed=lessons)
        await self._carry_out(given, [*lessons], Outcome("given another’s", unfinished=unfinished))

    async def change_class(self, number: int) -> None:
        await self._tell_of_the_class(self.begin_class(number))

    def begin_class(self, number: int, undoing: Given | None = None) -> Outcome:
        """The part that needs no waiting. Other Pis follow by themselves, a moment later."""
        register, classes = self._journal.register, self._room.classes
        name = register.numbered(number).name
        self.outcome = outcome = Outcome(f"ready for {name}")
        given = Given(new_id(), Verb.NEW_CLASS, f"Change to {name}", number)
        if undoing:
            given = replace(undoing, class_number=number, turns=undoing.turns + 1)
        with self._journal.together():
            outcome.changed = classes.seat(number)
            if number != register.playing:
                others = tuple(its for its in register.history if not its.other_class)
                self._journal.keep(replace(self._journal.register, history=others))
                self._enter(replace(given, other_class=register.playing))
        return outcome

    async def undo(self, id: str, *, redo: bool = False) -> None:
        """Whatever the tables have done since, which Redo brings back. Twice is as once."""
        if given := self.to_turn(id, redo=redo):
            now = {
                number: _place(station, given.before[number].seats)
                for number, station in self._stations_of(given).items()
                if station.game_id
            }
            if redo:
                await self._turn(replace(given, before=given.before | now))
            else:
                await self._turn(replace(given, after=given.after | now))

    async def take_back_the_latest(self) -> None:
        """Even an undo. A table that has begun another game since is left alone."""
        if self.latest in self.listed and self.latest:
            await self._turn(self.latest)

    async def retry(self) -> None:
        """The same order, still meant for the games that it was meant for."""
        outcome = self.outcome
        if outcome and (given := self._journal.register.order(outcome.given or "")):
            numbers, outcome.unreached, outcome.cut_short = outcome.unreached, [], ""
            await self._carry_out(given, numbers, outcome)

    async def _turn(self, given: Given) -> None:
        if given.other_class:
            await self._tell_of_the_class(self.begin_class(given.other_class, given))
        else:
            given = replace(given, turns=given.turns + 1)
            await self._carry_out(given, list(given.before), Outcome(_done(given)))

    async def _carry_out(
        self, given: Given, numbers: list[str], outcome: Outcome, starts: Order | None = None
    ) -> None:
        stations, outcome.given = self._stations_of(given), given.id
        orders = {n: self._order_for(given, n) for n in numbers if n in stations}
        with self._journal.together():
            if starts:
                self._room.classes.start_on(starts.lesson, starts.mode, starts.week)
            others = self._here(orders, outcome)
            self._enter(self._settled(given, outcome, waiting=others))
        await self._elsewhere(others, outcome)
        entered = self._journal.register.order(given.id)
        if others and entered and entered.turns == given.turns:
            self._enter(self._settled(entered, outcome, waiting=outcome.unreached))

    def _order_for(self, given: Given, number: str) -> tuple[Order, str | None]:
        """With the game that it is meant for."""
        id, before, after = f"{given.id}-{given.turns}", given.before[number], given.after
        if not given.turns:
            lesson, mode = self._room.library.get(given.lesson), given.mode and Mode(given.mode)
            if number in given.passed:
                name, text = given.passed[number]
                lesson = read_lesson(text, name)
            seats, week = given.seats or None, week_called(given.week)
            order = Order(Verb(given.verb), lesson, mode or None, seats, id=id, week=week)
            order = self._for_one_table(replace(order, varied=given.varied), number)
            return order, before.game or None
        leaves, goes_to = after.get(number, before), before
        if not given.is_undone:
            leaves, goes_to = goes_to, leaves
        if goes_to.seats:
            return Order(Verb.SET, seats=goes_to.seats, id=id), None
        return Order(Verb.UNDO, back_to=goes_to.game, id=id), leaves.game or None

    def _for_one_table(self, order: Order, number: str) -> Order:
        station, library = self._room.stations[number], self._room.library
        varied = its_own_variant(station, order.lesson, library) if order.varied else None
        return replace(order, lesson=varied or order.lesson, varied=False)

    def _settled(self, given: Given, outcome: Outcome, waiting: Iterable[str]) -> Given:
        """A new order keeps only the tables that it changed, or may have."""
        given = replace(given, waiting=tuple(waiting))
        given = replace(
            given, passed={n: it for n, it in given.passed.items() if n in given.waiting}
        )
        if given.turns:
            return given
        stations = self._stations_of(given)
        changed = (number for number in outcome.changed if number in stations)
        now = {number: Place(stations[number].game_id or "", given.seats) for number in changed}
        after = now | given.after
        before = {n: its for n, its in given.before.items() if n in after or n in given.waiting}
        for number, place in after.items():
            if place.game != before[number].game:
                before[number], after[number] = Place(before[number].game), Place(place.game)
        return replace(given, before=before, after=after)

    def _enter(self, given: Given) -> None:
        register = self._journal.register
        if given.before or given.other_class:
            self._journal.keep(replace(register.with_order(given), latest=given.id))
        elif register.order(given.id):
            history = tuple(its for its in register.history if its.id != given.id)
            latest = history[-1].id if history else ""
            self._journal.keep(replace(register, history=history, latest=latest))

    async def _tell_of_the_class(self, outcome: Outcome) -> None:
        order = self._room.classes.order_to_follow()
        others = [n for n, its in self._room.stations.items() if not isinstance(its, LocalStation)]
        await self._elsewhere(dict.fromkeys(others, (order, None)), outcome)

    def _here(self, orders: Orders, outcome: Outcome) -> Orders:
        """Gives back those that are for other Pis."""
        others = {}
        for number, (order, game) in orders.items():
            if isinstance(station := self._room.stations[number], LocalStation):
                outcome.note(number, game, station.carry_out(order, game))
            else:
                others[number] = order, game
        return others

    async def _elsewhere(self, orders: Orders, outcome: Outcome) -> None:
        stations = [self._room.stations[number] for number in orders]
        self.under_way += 1
        try:
            if orders:
                await asyncio.wrap_future(self._journal.writer.saved())
            replies = await asyncio.gather(*(its.obey(*orders[its.number]) for its in stations))
        finally:
            self.under_way -= 1
        for (number, (_, game)), reply in zip(orders.items(), replies, strict=True):
            outcome.note(number, game, reply)
        self.outcome = outcome

    def _stations_for(self, number: str | None) -> list[Station]:
        return [self._room.stations[number]] if number else self._room.in_order()

    def _stations_of(self, given: Given) -> dict[str, Station]:
        return {n: self._room.stations[n] for n in given.before if n in self._room.stations}

    def _words(self, order: Order, number: str | None) -> str:
        tables = self._room.settings.name_of(number) if number else "all tables"
        if order.verb is Verb.RESET:
            return f"Reset {tables}"
        wanted = [order.lesson.title] if order.lesson else []
        if order.week:
            wanted = [f"unit {order.week.unit}, week {order.week.number}"]
        wanted += ["a variant each"] if order.varied else []
        wanted += [f"{order.mode.title()} mode"] if order.mode else []
        wanted += [f"seats {', '.join(map(str, order.seats))}"] if order.seats else []
        return f"Set {tables} to {', '.join(wanted)}"


def _place(station: Station, with_seats: object) -> Place:
    """Another Pi's seats take a replay to find, so they are asked for only if they may change."""
    table = station.table if with_seats else None
    return Place(station.game_id or "", table.game.seats if table else ())


def _is_another_game(order: Order, table: Table) -> bool:
    game = table.game
    mode = order.mode if order.mode in table.modes else game.mode
    if order.week:
        return mode is not game.mode or not table.is_going_through(order.week.id)
    return not table.is_playing(order.lesson or game.lesson, mode or game.mode)


def _done(given: Given) -> str:
    return "put back" if given.turns else DONE[Verb(given.verb)]
