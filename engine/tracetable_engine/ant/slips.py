"""Wrong rules that pupils often follow on the ant walk."""

from tracetable_engine.activity import Question
from tracetable_engine.ant.rules import QUARTERS, Ant
from tracetable_engine.board import Heading


def slip(ant: Ant, question: Question, choice: str) -> str | None:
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
