"""One step of the ant, as five questions: colour, turn, heading, becomes, to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracetable_engine.activity import Json, Question, by_the_rules
from tracetable_engine.ant.lesson import TURNS as TURNS
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.board import CELLS, HEADINGS, Cell, Heading

COLOURS = ("white", "black")
TURN_ON = {"white": "left", "black": "right"}
QUARTERS = {"left": -1, "right": 1}
OTHER = {"white": "black", "black": "white"}
STEPS_TO_A_ROTATION = 3


@dataclass(frozen=True)
class Ant:
    walk: Walk
    cell: Cell
    heading: Heading
    black: frozenset[Cell]
    step: int = 1
    said: tuple[str, ...] = ()  # the trio's answers so far in this step

    @property
    def colour(self) -> str:
        return "black" if self.cell in self.black else "white"

    @property
    def at_boundary(self) -> bool:
        """Whether it has just turned to face off the board."""
        return len(self.said) == 3 and self.cell.neighbour(self.heading) is None


def start(walk: Walk) -> Ant:
    return Ant(walk, walk.start, walk.heading, walk.black)


def ask(ant: Ant) -> Question | None:
    if ant.step > ant.walk.steps or ant.at_boundary:
        return None
    about = {"cell": str(ant.cell)}
    leg = (ant.step - 1) // STEPS_TO_A_ROTATION

    def question(role: str, name: str, choices: tuple[str, ...], right: str) -> Question:
        return Question(ant.step, role, name, choices, right, about, leg=leg, rotation=leg)

    match ant.said:
        case ():
            return question("reader", "colour", COLOURS, ant.colour)
        case (colour,):
            return question("reader", "turn", TURNS, ant.walk.turn_on(colour))
        case (_, turn):
            about |= {"turn": turn, "heading": ant.heading.value}
            return question("updater", "heading", HEADINGS, ant.heading.turned(QUARTERS[turn]))
        case (colour, _, _):
            return question("updater", "becomes", COLOURS, OTHER[colour])
    neighbours = tuple(str(cell) for way in HEADINGS if (cell := ant.cell.neighbour(way)))
    return question("recorder", "to", neighbours, str(ant.cell.neighbour(ant.heading)))


def answer(ant: Ant, choice: str) -> Ant:
    said = (*ant.said, choice)
    match said:
        case (_, _, heading):
            return replace(ant, said=said, heading=Heading(heading))
        case (_, _, _, becomes):
            black = ant.black | {ant.cell} if becomes == "black" else ant.black - {ant.cell}
            return replace(ant, said=said, black=black)
        case (_, _, _, _, to):
            return replace(ant, said=(), cell=CELLS[to], step=ant.step + 1)
    return replace(ant, said=said)


def describe(ant: Ant) -> Json:
    black = [str(cell) for cell in sorted(ant.black)]
    return {"cell": str(ant.cell), "heading": ant.heading.value, "black": black}


def key(walk: Walk) -> Json:
    ant = start(walk)
    steps: dict[int, Json] = {}
    for question, after in by_the_rules(ant, ask, answer):
        row = steps.setdefault(question.step, {"step": question.step, "cell": str(ant.cell)})
        row[question.name] = str(question.right)
        ant = after
    return {
        "steps": [row for row in steps.values() if "to" in row],
        "end": {"status": "boundary" if ant.at_boundary else "done", **describe(ant)},
    }


def warnings(walk: Walk) -> Iterator[str]:
    if not key(walk)["steps"]:
        cause = f"The ant takes no step: on {walk.start} its first turn faces it off the board"
        yield f"{cause}. Start it on another square, or facing another way."
