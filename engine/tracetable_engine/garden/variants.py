"""The same track turned or mirrored, with a lap more or fewer, and other shapes and colours."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from tracetable_engine.activity import by_the_rules
from tracetable_engine.board import Heading
from tracetable_engine.garden import rules
from tracetable_engine.garden.track import COLOURS, ROADS, SHAPES, Plot, Track
from tracetable_engine.varying import Move, Variation, shuffled

ROW_OF_LAPS = 7
ARROWS = {plot.to: symbol for symbol, plot in ROADS.items() if plot.to}


class DriveSummary(NamedTuple):
    """What a drive by the rules is like."""

    asked: set[str]
    ways: set[Heading]  # that the driver answers
    events: set[object]  # each different thing that happens at a gate, and how each car ends
    laps: int


def others(track: Track) -> Iterator[Track]:
    run = _run(track)
    # Looks that are not asked for are in no answer, so a racing car stays a yellow star.
    shapes = range(len(SHAPES) if "shape" in run.asked else 1)
    colours = range(len(COLOURS) if "colour" in run.asked else 1)
    changes = shuffled(product(_moves(track, run), _races(track, run), shapes, colours))
    for move, race, shape, colour in changes:
        if move != Move(0) or race is not track or shape or colour:
            yield _moved(_restyled(race, shape, colour), move)


def _run(track: Track) -> DriveSummary:
    drive = rules.start(track)
    asked, ways, events = set[str](), set[Heading](), set[object]()
    for question, after in by_the_rules(drive, rules.ask, rules.answer):
        asked.add(question.name)
        if question.name == "way":
            ways.add(Heading(str(question.right)))
        elif question.name == "gate" and (car := drive.asked_about):
            needed = track.plots[car.cell].laps
            is_close = needed is not None and car.laps in (needed - 1, needed)
            events.add((car.id, car.cell, car.look, question.right, is_close))
        drive = after
    events |= {(car.id, car.cell, car.look, car.status) for car in drive.cars}
    return DriveSummary(asked, ways, events, max(car.laps for car in drive.cars))


def _moves(track: Track, run: DriveSummary) -> list[Move]:
    """One for each way of changing the driver's answers. Row 1 stays clear if it was."""
    lowest = min(1, *(cell.row for cell in track.symbols))
    moves: dict[tuple[Heading, ...], Move] = {}
    for mirrored, quarters in product((False, True), range(4)):
        if slides := Move(quarters, mirrored).slides(track.symbols, lowest):
            move = min(slides, key=lambda it: abs(it.east) + abs(it.north))
            moves.setdefault(tuple(map(move.heading, sorted(run.ways))), move)
    return list(moves.values())


def _races(track: Track, run: DriveSummary) -> Iterator[Track]:
    """The track, and those with a lap more or fewer in which all the same things happen."""
    yield track
    gates = {symbol: plot.laps for symbol, plot in track.legend.items() if plot.laps}
    for more in (-1, 1):
        changed = {it: replace(track.legend[it], laps=laps + more) for it, laps in gates.items()}
        race = replace(track, legend={**track.legend, **changed})
        its = _run(race)
        is_alike = its.events == run.events and abs(its.laps - run.laps) <= run.laps / 3
        if is_alike and its.laps != run.laps and its.laps <= max(run.laps, ROW_OF_LAPS):
            yield race


def _restyled(track: Track, shapes_on: int, colours_on: int) -> Track:
    if not (shapes_on or colours_on):
        return track
    new = _moved_on(SHAPES, shapes_on) | _moved_on(COLOURS, colours_on)
    legend = {
        symbol: replace(it, shape=it.shape and new[it.shape], colour=it.colour and new[it.colour])
        for symbol, it in track.legend.items()
    }
    cars = tuple(  # a car's name often tells its looks
        car._replace(id=f"car {number}", shape=new[car.shape], colour=new[car.colour])
        for number, car in enumerate(track.cars, 1)
    )
    return replace(track, legend=legend, cars=cars)


def _moved_on(names: tuple[str, ...], by: int) -> dict[str, str]:
    return dict(zip(names, names[by:] + names[:by], strict=True))


def _moved(track: Track, move: Move) -> Track:
    roads = {symbol: ARROWS[move.heading(to)] for to, symbol in ARROWS.items()}
    roads |= {"-": "|", "|": "-"} if move.quarters % 2 else {}
    return replace(
        track,
        symbols={move.cell(cell): roads.get(it, it) for cell, it in track.symbols.items()},
        legend={it: _moved_plot(plot, move) for it, plot in track.legend.items()} | ROADS,
        cars=tuple(
            car._replace(cell=move.cell(car.cell), heading=move.heading(car.heading))
            for car in track.cars
        ),
    )


def _moved_plot(plot: Plot, move: Move) -> Plot:
    return replace(
        plot,
        to=plot.to and move.heading(plot.to),
        otherwise=plot.otherwise and move.heading(plot.otherwise),
        target=plot.target and move.cell(plot.target),
    )


VARIATION = Variation(others)
