"""Reads the texts that the engine stores for a run's outcome back into what pupils are shown."""

from tracetable_engine.activity import NEVER, OUTCOME, Question
from tracetable_engine.board import CELLS
from tracetable_engine.program.goals import Lit
from tracetable_engine.program.results import ERROR, NOTHING, Shows
from tracetable_engine.program.values import COLOURS


def watched_in(question: Question) -> Shows:
    return Shows(int(question.about["watched"]))


def picture_of(question: Question, choice: str) -> Lit | None:
    """Return the picture that a choice stands for, if it stands for one."""
    is_of_pictures = question.name == OUTCOME and watched_in(question) is Shows.PICTURE
    if not is_of_pictures or choice in (NEVER, ERROR):
        return None
    named = (it.partition(":") for it in choice.split() if it != NOTHING)
    return tuple((CELLS[cell], colour or COLOURS[0]) for cell, _, colour in named)


def lines_in(output: str) -> list[str]:
    return [] if output == NOTHING else output.split(" / ")
