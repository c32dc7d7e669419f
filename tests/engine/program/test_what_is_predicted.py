"""Of a program that both draws and prints, the seats predict the half that takes thought."""

import pytest

from tests.engine.program.corpus import CODE, text_of
from tests.rigs.trio import Trio

TOTAL = CODE["total"] + "\nlight(2, 5)"
WALL = 'n = int(input())\nfor x in range(1, n):\n    light(x, 1)\nprint("done")'


@pytest.mark.parametrize(
    ("code", "inputs", "right"),
    [
        (CODE["stairs"], [2, 3], "B1 C2"),
        (WALL, [3, 4], "A1 B1"),
        (WALL, [3], "A1 B1"),
        (TOTAL, [3, 4], "6"),
        (TOTAL, [3], "6"),
    ],
)
def test_it_is_the_half_that_varies_and_the_other_is_on_no_board(code, inputs, right):
    prediction = Trio(text_of(code, inputs=inputs), "think").game.picking
    assert prediction.question.right == right
    views = [board.view for board in prediction.boards.values()]
    assert len(views) >= 5 and any(it.lit for it in views) != any(it.printed for it in views)


def test_in_mend_it_is_the_half_that_is_wrong_before_the_change_and_after_it():
    goals = [{"lit": ["B1", "C2"], "printed": 6}, {"lit": ["B1", "C2", "D3"], "printed": 9}]
    changes = {"line-4": ["print(n * 3)"]}
    text = text_of(CODE["stairs"], task="mend", inputs=[2, 3], goal=goals, changes=changes)
    trio = Trio(text, "think")
    assert trio.game.picking.question.right == "4"
    trio.say("4", "4", "4", "mend", "line-4", "print(n * 3)", "try")
    assert trio.game.picking.question.right == "6"
