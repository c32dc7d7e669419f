"""The garden's roads, plots and cars, with the lap count on row 1 where that row is free."""

from tracetable_engine.board import ALL_CELLS, SIDE, Cell
from tracetable_engine.garden.rules import VERDICTS, Drive, lap_choices
from tracetable_engine.garden.track import COLOURS, SHAPES, Car, Kind, Status, Track
from tracetable_engine.picture import Mark, Mood, Picture, Token

MARKS = {
    Kind.ROAD: Mark.PATH,
    Kind.MERGE: Mark.PATH,
    Kind.LAP_COUNTER: Mark.ACTION,
    Kind.TRANSFORM: Mark.TRANSFORM,
    Kind.GATE: Mark.DECISION,
    Kind.EXIT_GATE: Mark.DECISION,
    Kind.TELEPORT: Mark.TELEPORT,
    Kind.FINISH: Mark.FINISH,
    Kind.SLOT: Mark.SLOT,
}
MOODS = {
    Status.FINISHED: Mood.HAPPY,
    Status.LOOPING: Mood.SPINNING,
    Status.WITHERED: Mood.WILTED,
    Status.LOST: Mood.WILTED,
}
LAP_ROW = ALL_CELLS[:SIDE]


def picture(drive: Drive) -> Picture:
    track, asked = drive.track, drive.asked_about
    shown = asked or next((c for c in drive.cars if c.status is Status.RUNNING), drive.cars[0])
    marks = {cell: MARKS[plot.kind] for cell, plot in track.plots.items()}
    if drive.build and drive.build.slot:
        return _building(track, marks, drive.build.slot)
    if shows_laps(track):
        marks |= _lap_count(track, shown)
    tokens = tuple(
        Token(car.cell, car.colour, _mood(car, asked), drive.trails[n] if drive.trails else ())
        for n, car in enumerate(drive.cars)
    )
    cards = {
        "gate": VERDICTS,
        "shape": SHAPES,
        "colour": COLOURS,
        "laps": lap_choices(shown.laps),
    }
    card = cards.get(drive.waiting[0][1], ()) if drive.waiting else ()
    heading = None if drive.over else shown.heading
    cheer = any(car.status is Status.FINISHED for car in drive.cars)
    if drive.build:
        cheer = track.goal_is_met(drive.cars)
    return Picture(marks, tokens, heading, card=card, spare_row=spare_row(track), cheer=cheer)


def _building(track: Track, marks: dict[Cell, Mark], slot: Cell) -> Picture:
    """The tray lies along row 1, so that a table with no choice strip can show it too."""
    tiles = tuple(dict.fromkeys(track.tray))
    places = dict(zip(tiles, LAP_ROW, strict=False)) if shows_laps(track) else {}
    marks |= {cell: MARKS[track.legend[tile].kind] for tile, cell in places.items()}
    cars = (Token(car.cell, car.colour, Mood.WAITING) for car in track.cars)
    tokens = (*cars, Token(slot, "slot"))
    return Picture(marks, tokens, places=places, card=tiles, spare_row=spare_row(track))


def _mood(car: Car, asked: Car | None) -> Mood:
    return MOODS.get(car.status) or (Mood.ACTIVE if asked in (None, car) else Mood.WAITING)


def shows_laps(track: Track) -> bool:
    return not any(cell in track.symbols for cell in LAP_ROW)


def _lap_count(track: Track, car: Car) -> dict[Cell, Mark]:
    wanted = {plot.laps for plot in track.plots.values()}
    marks = {cell: Mark.TARGET for laps, cell in enumerate(LAP_ROW, 1) if laps in wanted}
    return marks | dict.fromkeys(LAP_ROW[: car.laps], Mark.COUNTED)


def spare_row(track: Track) -> int:
    """The emptiest row above the lap count."""
    rows = [cell.row for cell in track.symbols]
    return min(range(1, SIDE), key=rows.count)
