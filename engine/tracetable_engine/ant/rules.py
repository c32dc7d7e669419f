"""The ant's walk: its questions, its board, and the wrong rules that pupils follow.

One step is five questions: colour, turn, heading, becomes, to.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracetable_engine.activity import Json, Question, by_the_rules
from tracetable_engine.ant.lesson import TURNS, Walk
from tracetable_engine.board import ALL_CELLS, CELLS, HEADINGS, STRIDES, Cell, Heading, Origin
from tracetable_engine.picture import Mark, Mood, Picture, Token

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
    left: frozenset[Cell] = frozenset()  # the squares that it has turned on and left

    @property
    def black_met(self) -> int:
        """How many of the squares that began black it has turned on."""
        return len(self.left & self.walk.black)

    @property
    def colour(self) -> str:
        return "black" if self.cell in self.black else "white"

    @property
    def at_boundary(self) -> bool:
        """Whether the ant has just turned to face off the board."""
        return len(self.said) == 3 and self.cell.neighbour(self.heading) is None


def start(walk: Walk) -> Ant:
    return Ant(walk, walk.start, walk.heading, walk.black)


def ask(ant: Ant) -> Question | None:
    if ant.step > ant.walk.steps or ant.at_boundary:
        return None
    about = {"cell": str(ant.cell)}
    leg = (ant.step - 1) // STEPS_TO_A_ROTATION
    origins: dict[str, Origin] = {"heading": ant.heading, "to": ant.cell}

    def question(role: str, name: str, choices: tuple[str, ...], right: str) -> Question:
        origin = origins.get(name)
        return Question(ant.step, role, name, choices, right, about, leg, leg, origin=origin)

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
            return replace(
                ant, said=(), cell=CELLS[to], step=ant.step + 1, left=ant.left | {ant.cell}
            )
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


ALL_WHITE = dict.fromkeys(ALL_CELLS, Mark.WHITE)


def picture(ant: Ant) -> Picture:
    return Picture(
        marks=ALL_WHITE | dict.fromkeys(ant.black, Mark.BLACK),
        tokens=(Token(ant.cell, ant.colour, Mood.CLEAR),),
        heading=ant.heading,
        places=CELLS,
        card=COLOURS + TURNS,
    )


def slip(ant: Ant, question: Question, choice: str) -> str | None:
    """The name of the wrong rule that would give this wrong answer, if one is known."""
    match question.name:
        case "colour" if (ant.cell in ant.black) != (ant.cell in ant.walk.black):
            return "forgets-the-change"
        case "becomes":
            return "forgets-the-change"
        case "turn" if ant.heading is Heading.SOUTH:
            return "own-left"
        case "turn":
            return "forgets-the-change" if ant.colour == "black" else "turns-the-other-way"
        case "heading" if choice == {"left": "west", "right": "east"}[ant.said[1]]:
            return "own-left" if ant.heading is Heading.SOUTH else "left-is-west"
        case "to" if choice == str(ant.cell.neighbour(ant.heading.turned(-QUARTERS[ant.said[1]]))):
            return "moves-before-turning"
    return None


def long_walk(steps: int) -> list[tuple[int, int]]:
    """The square that each step flips on a board with no edge, as (east, north) of the start.

    After some 10,000 steps, the ant builds a highway.
    """
    here, heading = (0, 0), Heading.NORTH
    black: set[tuple[int, int]] = set()
    flipped = []
    for _ in range(steps):
        heading = heading.turned(QUARTERS[TURN_ON["black" if here in black else "white"]])
        black ^= {here}
        flipped.append(here)
        east, north = STRIDES[heading]
        here = here[0] + east, here[1] + north
    return flipped
