"""The garden's roads, plots and cars, and the shelves on its grass."""

from collections import Counter
from dataclasses import replace

from tracetable_engine.board import SIDE, Cell
from tracetable_engine.garden.rules import VERDICTS, Build, Drive, lap_choices
from tracetable_engine.garden.shelves import LAP_ROW, shelves
from tracetable_engine.garden.track import COLOURS, SHAPES, Car, Kind, Status, Track
from tracetable_engine.picture import Mark, Mood, Picture, Token

AFTER_THE_VERDICTS = ("",) * len(VERDICTS)  # which have the first lamps of the choice strip


def picture(drive: Drive, asking: str = "") -> Picture:
    """Draw a drive. `asking` is the question whose choices to place, if not the drive's own."""
    build, shelf = drive.build, shelves(drive.plan)
    marks = {
        cell: Mark.SLOT if plot.kind is Kind.SLOT else Mark.PIECE
        for cell, plot in drive.track.plots.items()
    }
    marks |= dict.fromkeys([*shelf.plates, *shelf.paints.values()], Mark.PIECE)
    if build:
        marks |= {shelf.tray[tile]: Mark.PIECE for tile in unused(build) if tile in shelf.tray}
        marks |= _tile_just_laid(build) if drive.parked else {}
    board = Picture(marks, _cars(drive), spare_row=shelf.spare_row)
    if build and build.picking:
        return replace(board, places=build.laid)
    if build and build.slot:
        return _building(board, build, build.slot)
    return _driving(board, drive, asking or (drive.waiting[0][1] if drive.waiting else ""))


def _in_question(drive: Drive) -> int | None:
    """Return the number of the car that the trio is at, if it is at one."""
    if drive.waiting:
        return drive.waiting[0][0]
    return drive.turn if drive.track.one_at_a_time and not drive.over else None


def _cars(drive: Drive) -> tuple[Token, ...]:
    colours = [car.colour for car in drive.cars]
    waiting = drive.build and (drive.build.slot or drive.build.picking)
    return tuple(
        Token(
            car.cell,
            car.colour,
            Mood.WAITING if waiting else _mood(drive, n),
            drive.trails[n] if drive.trails else (),
            alike=colours[:n].count(car.colour),
        )
        for n, car in enumerate(drive.cars)
    )


def _mood(drive: Drive, number: int) -> Mood:
    car, goals = drive.cars[number], drive.track.goals
    if car.status is Status.RUNNING:
        return Mood.ACTIVE if _in_question(drive) in (None, number) else Mood.WAITING
    if car.status is Status.LOOPING:
        return Mood.SPINNING
    ended_well = not goals[number].unmet(car) if goals else car.status is Status.FINISHED
    return Mood.HAPPY if ended_well else Mood.WILTED


def unused(build: Build) -> Counter[str]:
    """The tiles that are in no slot."""
    return Counter(build.plan.tray) - Counter(build.layout)


def taken_from(build: Build, slot: Cell) -> Cell | None:
    """Where the tile just chosen for this slot lay: on the shelf, in another slot, or in this."""
    at, was = build.plan.slots.index(slot), build.layout_before
    tile = build.layout[at]
    had_it = (n for n in range(len(was)) if was[n] == tile and (n == at or build.layout[n] != tile))
    return next((build.plan.slots[n] for n in had_it), shelves(build.plan).tray.get(tile))


def _tile_just_laid(build: Build) -> dict[Cell, Mark]:
    """Every cell that a tile came to or left, when the latest was chosen."""
    tray, was, now = shelves(build.plan).tray, build.layout_before, build.layout
    slots = zip(build.plan.slots, now, was + ("",) * len(now), strict=False)
    moved = (Counter(now) - Counter(was)) + (Counter(was) - Counter(now))
    on_the_shelf = [tray[tile] for tile in moved if tile in tray]
    return dict.fromkeys([*on_the_shelf, *(at for at, new, old in slots if new != old)], Mark.LAY)


def _building(board: Picture, build: Build, slot: Cell) -> Picture:
    """Draw a puzzle being built.

    A tile is chosen where it lies: in this slot, or else on the shelf, or in another slot.
    """
    tray, laid = shelves(build.plan).tray, list(zip(build.layout, build.plan.slots, strict=False))
    places = dict(laid[0 if build.alone else build.filled :])
    places |= {tile: tray[tile] for tile in unused(build) if tile in tray}
    places |= dict(laid[build.filled : build.filled + 1])
    return replace(board, tokens=(*board.tokens, Token(slot, "slot")), places=places)


def _driving(board: Picture, drive: Drive, name: str) -> Picture:
    shelf, running = shelves(drive.plan), [c for c in drive.cars if c.status is Status.RUNNING]
    shown = drive.counted_car
    meant = _in_question(drive) is not None or len(running) == 1  # which car the compass is for
    laps = {n: shelf.laps[(int(n) - 1) % SIDE] for n in lap_choices(shown.laps) if shelf.laps}
    colours = () if shelf.paints else AFTER_THE_VERDICTS + COLOURS
    finished = any(car.status is Status.FINISHED for car in drive.cars)
    return replace(
        board,
        marks={**board.marks, **_lap_count(drive, shown), **_plates(drive)},
        heading=shown.heading if meant and name != "way" else None,
        places={"laps": laps, "colour": shelf.paints}.get(name, {}),
        card={"gate": VERDICTS, "shape": AFTER_THE_VERDICTS + SHAPES, "colour": colours}.get(
            name, ()
        ),
        cheer=drive.track.goal_is_met(drive.cars) if drive.build else finished,
    )


def _plates(drive: Drive) -> dict[Cell, Mark]:
    """Mark the plates: which car is asked about, and at the end which have met their goals."""
    plates = shelves(drive.plan).plates
    if drive.over:
        ends = zip(plates, drive.track.goals, drive.cars, strict=False)
        return {
            plate: Mark.MISSED if goal.unmet(car) else Mark.MET
            for plate, goal, car in ends
            if car.status is not Status.RUNNING
        }
    number = _in_question(drive)
    return {plates[number]: Mark.POINTED} if number is not None and plates[1:] else {}


def shows_laps(track: Track) -> bool:
    return not any(cell in track.symbols for cell in LAP_ROW)


def _lap_count(drive: Drive, car: Car) -> dict[Cell, Mark]:
    """Mark the car's count of laps. Past the end of the row, it begins again."""
    row = shelves(drive.plan).laps
    return {row[(car.laps - 1) % SIDE]: Mark.COUNTED} if row and car.laps else {}


def spare_row(track: Track) -> int:
    return shelves(track).spare_row
