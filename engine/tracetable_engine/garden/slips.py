"""Wrong rules that pupils often follow in the garden."""

from tracetable_engine.activity import Question
from tracetable_engine.garden.rules import Drive, way_out
from tracetable_engine.garden.track import Car, Fail, Plot


def slip(drive: Drive, question: Question, choice: str) -> str | None:
    """The name of the wrong rule that would give this wrong answer, if one is known."""
    if (car := drive.asked_about) is None:
        return None
    plot = drive.track.plots[car.cell]
    match question.name:
        case "gate":
            return _at_a_gate(plot, car, drive.track.cars[drive.waiting[0][0]], choice == "pass")
        case "way" if plot.fail is not Fail.BLOCK:
            return (
                "takes-the-other-way"
                if choice == way_out(plot, car, not drive.let_through)
                else None
            )
        case "laps" if choice == str(car.laps):
            return "forgets-to-count"
        case "shape" | "colour" if choice == getattr(car, question.name):
            return "misses-the-transform"
    return None


def _at_a_gate(gate: Plot, car: Car, first: Car, said_pass: bool) -> str | None:
    if gate.lets_through(car._replace(shape=first.shape, colour=first.colour)) == said_pass:
        return "before-the-transform"
    miscounted = car._replace(laps=car.laps + (1 if said_pass else -1))
    if gate.laps and gate.lets_through(miscounted) == said_pass:
        return "a-lap-early" if said_pass else "a-lap-late"
    return None


RULES = (
    *("a-lap-early", "a-lap-late", "before-the-transform"),
    *("takes-the-other-way", "misses-the-transform", "forgets-to-count"),
)
