"""A garden in Think mode: the cars drive in turn, and each seat predicts how one of them ends.

A pixel shows one thing, so a round asks about one: the car's cell, laps, colour or shape.
A car that never stops has no last lap or look, so it is asked about its cell.
"""

from dataclasses import replace

from tracetable_engine.activity import NEVER, Forecast, Question, Rounds
from tracetable_engine.board import CELLS, SIDE, Cell
from tracetable_engine.garden import picture as pictures
from tracetable_engine.garden import rules, slips
from tracetable_engine.garden.roads import moves
from tracetable_engine.garden.rolling import roll
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.shelves import shelves
from tracetable_engine.garden.track import COLOURS, SHAPES, Car, Fail, Kind, Plot, Status, Track
from tracetable_engine.outcomes import FEWEST, MOST
from tracetable_engine.picture import Picture


def forecast(drive: Drive, _may_be_broken: bool) -> Forecast:
    track, car = drive.track, drive.cars[drive.turn]
    end, met = _end(track, car)
    wrong = {rule: _end(track, car, rule)[0] for rule in slips.RULES if rule in met}
    goal = track.goals[drive.turn] if track.goals else None
    missed = ["cell"] if end.status is Status.LOOPING else goal.unmet(end) if goal else []
    asking = _most_telling(track, end, [*wrong.values()], missed)
    tempting: dict[str, str | None] = {}
    for rule, other in wrong.items():
        tempting.setdefault(_outcome(other, asking), rule)
    if goal and (wanted := getattr(goal, asking)) is not None:
        tempting.setdefault(str(wanted))
    possible = _possible(track, asking, end, [*wrong.values()])
    if asking == "cell":
        possible, tempting = [*possible, NEVER], {NEVER: None} | tempting
    about = {"asking": asking, "car": car.id, "look": car.look, "cell": str(car.cell)}
    origin = car.laps if asking == "laps" else None
    return Forecast(_outcome(end, asking), tempting, possible, about, origin)


def _end(track: Track, first: Car, followed: str = "") -> tuple[Car, set[str | None]]:
    """Return how a car ends if this wrong rule is followed, and the rules that it meets."""
    car, met = first, set[str | None]()

    def answer_to(name: str, plot: Plot, car: Car, let_through: bool) -> str:
        wrong, rule = slips.temptation(name, plot, car, first, let_through)
        met.add(rule)
        return wrong if rule == followed else rules.right_answer(name, plot, car, let_through)

    while car.status is Status.RUNNING:
        (car,) = roll(track, (car,)).cars
        car = rules.answered(car, track.plots[car.cell], answer_to)
    return car, met


def _outcome(car: Car, asking: str) -> str:
    return NEVER if car.status is Status.LOOPING else str(getattr(car, asking))


def _most_telling(track: Track, end: Car, wrong: list[Car], missed: list[str]) -> str:
    """Return what to ask about: what misses the goal, or else what most wrong rules get wrong."""
    changing = {name for plot in track.plots.values() for name in plot.questions}
    askable = [name for name in ("laps", "cell", "colour", "shape") if name in {*changing, "cell"}]
    for name in missed:
        if (name := "cell" if name == "status" else name) in askable:
            return name
    ends = [car for car in wrong if car.status is not Status.LOOPING]
    return max(askable, key=lambda name: len({_outcome(car, name) for car in [end, *ends]}))


def _possible(track: Track, asking: str, end: Car, wrong: list[Car]) -> list[str]:
    if asking == "laps":
        top = max(SIDE, -(-end.laps // SIDE) * SIDE)
        return [str(laps) for laps in range(0 if top == SIDE else top - SIDE + 1, top + 1)]
    if asking != "cell":
        return [*(COLOURS if asking == "colour" else SHAPES)]
    cells = {car.cell for car in [end, *wrong] if car.status is not Status.LOOPING}
    cells |= _places_to_end(track)
    tiles = [cell for cell, plot in track.plots.items() if plot.questions]
    for more, enough in ((tiles, MOST), ([*track.plots, *CELLS.values()], FEWEST - 1)):
        for cell in more:
            cells |= {cell} if len(cells) < enough else set()
    return [str(cell) for cell in sorted(cells)]


def _places_to_end(track: Track) -> set[Cell]:
    """Return the finishes, the gates that stop a car, and the cells where a road runs out."""
    return {cell for cell, way in moves(track) if cell.neighbour(way) not in track.plots} | {
        cell
        for cell, plot in track.plots.items()
        if plot.kind is Kind.FINISH or (plot.kind is Kind.GATE and plot.fail is Fail.BLOCK)
    }


def picture(drive: Drive, question: Question) -> Picture:
    """Draw the outcomes in their places. No laps at all is the cell that the car starts on."""
    asking, row = question.about["asking"], shelves(drive.plan).laps
    ends = set(question.choices) - {NEVER}
    board = pictures.picture(replace(drive, trails=(), entered=()), asking)
    if asking == "cell":
        return replace(board, places={name: CELLS[name] for name in sorted(ends)})
    if asking == "laps" and row:
        places = {laps: row[(int(laps) - 1) % SIDE] for laps in sorted(ends)}
        return replace(board, places=places | {"0": CELLS[question.about["cell"]]})
    return replace(board, card=tuple(sorted(ends, key=int))) if asking == "laps" else board


def is_foregone(drive: Drive, question: Question) -> bool:
    """Whether this asks the way out of a gate that has only one."""
    car = drive.asked_about
    return question.name == "way" and bool(car and drive.track.plots[car.cell].fail is Fail.BLOCK)


ROUNDS = Rounds[Track, Drive](
    forecast, picture, is_foregone, lambda track: replace(track, one_at_a_time=True)
)
