"""Changing a track a tile at a time. A new one is laid from the car onwards, to each open end."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from tracetable_engine.board import ALL_CELLS, CELLS, HEADINGS, SIDE, Cell, Heading
from tracetable_engine.garden import lesson
from tracetable_engine.garden.map import symbol_for
from tracetable_engine.garden.roads import moves
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.stretches import Stretches
from tracetable_engine.garden.track import ROADS, Status, Track
from tracetable_engine.reading.faults import either
from tracetable_engine.reading.section import Section
from tracetable_engine.search import Judge
from tracetable_engine.workshop import (
    TRY,
    Offer,
    Part,
    Said,
    Workshop,
    from_the_card,
    from_the_grid,
)

TOOLS = ("tile", TRY)
GROUND = frozenset(ALL_CELLS[SIDE:-SIDE])  # row 1 is for the laps, and row 7 for the plates
ARROWS = {str(plot.to): symbol for symbol, plot in ROADS.items() if plot.to}


class GardenWorkshop(Workshop[Track, Drive]):
    limits = "They have rows 2 to 6 and seven kinds of tile, and no teleports or crossing roads."

    def read(self, file: Section) -> Track:
        track = lesson.read(file, has_goals=True)
        if track.slots:
            file.fault("map", "a slot (?) is for a puzzle with a tray. Put a tile or a road there.")
        used = [symbol for symbol in track.symbols.values() if symbol not in ROADS]
        unused = [symbol for symbol in track.legend if symbol not in (*ROADS, *used)]
        return replace(track, spare=tuple(sorted([*used, *unused], key=list(track.legend).index)))

    def has_missed(self, state: Drive, *, over: bool) -> bool:
        return over and not state.track.goal_is_met(state.cars)

    def moment(self, state: Drive) -> Hashable:
        """Return what decides the rest of the drive. Laps count only as far as some gate cares."""
        if state.waiting or any(goal.status is Status.LOOPING for goal in state.track.goals):
            return None
        most = max(plot.laps or 0 for plot in state.track.plots.values())
        return tuple(car._replace(laps=min(car.laps, most), visits=b"") for car in state.cars)

    def plain(self, setup: Track) -> Track:
        legend = {
            s: plot for s, plot in setup.legend.items() if s in (*ROADS, *setup.symbols.values())
        }
        return Track(setup.symbols, legend, setup.cars, setup.max_visits)

    def parts(self, setup: Track) -> Mapping[str, Part]:
        option, forms = partial(symbol_for, known=setup.legend), either(setup.legend)
        return {
            str(cell): Part(symbol, cell, option, forms) for cell, symbol in setup.symbols.items()
        }

    def changed(self, setup: Track, part: str, option: str) -> Track:
        return replace(setup, symbols={**setup.symbols, CELLS[part]: option})

    def quick_judge(self, setup: Track, open_parts: Iterable[str]) -> Judge:
        stretches = Stretches(setup, open_parts)
        return lambda tiles: not stretches.first_miss(tiles)

    def blank(self, example: Track) -> Track:
        starts = {car.cell: example.symbols[car.cell] for car in example.cars}
        return replace(example, symbols=starts, ground=GROUND | starts.keys())

    def edit(self, draft: Track, said: Said) -> Offer | Track:
        end = _open_end(draft)
        match said:
            case () if end:
                return _laying(draft, *end)
            case ():
                return from_the_card("part", TOOLS if _laid(draft) else (TRY,))
            case (choice,) if end:
                return self.changed(draft, str(end[0]), ARROWS.get(choice, choice))
            case (_,):
                return from_the_grid("place", _laid(draft))
            case (_, cell):
                return _laying(draft, CELLS[cell])
        return self.changed(draft, said[1], ARROWS.get(said[2], said[2]))

    def towards(self, draft: Track, example: Track) -> Said:
        wanted = {cell: str(way) for cell, way in sorted(moves(example))}
        wanted |= {cell: symbol for cell, symbol in example.symbols.items() if symbol not in ROADS}
        if end := _open_end(draft):
            return (wanted.get(end[0], ""),)
        for name, cell in _laid(draft).items():
            if draft.symbols[cell] not in (*ROADS, wanted.get(cell)):
                return "tile", name, ""  # any road will do, to free a tile that is needed elsewhere
        for name, cell in _laid(draft).items():
            if (choice := wanted.get(cell)) and draft.symbols[cell] != ARROWS.get(choice, choice):
                return "tile", name, choice
        return ()


def tiles_of(track: Track) -> tuple[str, ...]:
    """Return the kinds of tile that a trio can make a track from, in the order of their numbers."""
    return tuple(
        dict.fromkeys(symbol for symbol in track.spare if not track.legend[symbol].target)
    )[:SIDE]


def _laid(draft: Track) -> dict[str, Cell]:
    starts = {car.cell for car in draft.cars}
    return {str(cell): cell for cell in draft.symbols if cell not in starts}


def _open_end(draft: Track) -> tuple[Cell, Heading] | None:
    """Return the grass that a car would reach, and its heading, trying the latest road first."""
    order = list(draft.symbols)
    for cell, way in sorted(moves(draft), key=lambda move: (-order.index(move[0]), move[1])):
        if (ahead := cell.neighbour(way)) and ahead in draft.ground - draft.symbols.keys():
            return ahead, way
    return None


def _laying(draft: Track, cell: Cell, coming: Heading | None = None) -> Offer:
    """Offer what to lay on a cell: a road, by the way that it leads, or an unused tile."""
    ways = [
        heading
        for heading in HEADINGS
        if cell.neighbour(heading) in draft.ground and heading.turned(2) != coming
    ]
    free = Counter(draft.spare) - Counter(
        symbol for c, symbol in draft.symbols.items() if c != cell
    )
    tiles = tiles_of(draft)
    return Offer("lay", (*ways, *filter(free.get, tiles)), card=tiles, cell=cell, origin=coming)
