"""Wrong rules that pupils often follow in the garden."""

from tracetable_engine.activity import Question
from tracetable_engine.garden.rules import Drive, way_out
from tracetable_engine.garden.track import Car, Fail, Plot


def slip(drive: Drive, question: Question, choice: str) -> str | None:
    """The name of the wrong rule that would give this wrong answer, if one is known."""
    if (car := drive.asked_about) is None:
        return None
    plot, first = drive.track.plots[car.cell], drive.track.cars[drive.waiting[0][0]]
    wrong, rule = temptation(question.name, plot, car, first, drive.let_through)
    return rule if choice == wrong else None


def temptation(
    name: str, plot: Plot, car: Car, first: Car, let_through: bool
) -> tuple[str, str | None]:
    """Return the likeliest wrong answer to a plot's question, and any wrong rule that gives it.

    `first` is the car as it set off.
    """
    match name:
        case "gate":
            says_pass = not plot.lets_through(car)
            return "pass" if says_pass else "fail", _at_a_gate(plot, car, first, says_pass)
        case "way" if plot.fail is Fail.BLOCK:
            return "", None
        case "way":
            return way_out(plot, car, not let_through), "takes-the-other-way"
        case "laps":
            return str(car.laps), "forgets-to-count"
    return getattr(car, name), "misses-the-transform"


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
