"""Wrong rules that pupils often follow in the garden."""

from tracetable_engine.activity import Question
from tracetable_engine.garden.rules import Drive


def slip(drive: Drive, question: Question, choice: str) -> str | None:
    car = drive.asked_about
    if car is None or question.name != "gate":
        return None
    gate, said_pass = drive.track.plots[car.cell], choice == "pass"
    first = drive.track.cars[drive.waiting[0][0]]
    if gate.lets_through(car._replace(shape=first.shape, colour=first.colour)) == said_pass:
        return "before-the-transform"
    miscounted = car._replace(laps=car.laps + (1 if said_pass else -1))
    if gate.laps and gate.lets_through(miscounted) == said_pass:
        return "a-lap-early" if said_pass else "a-lap-late"
    return None
