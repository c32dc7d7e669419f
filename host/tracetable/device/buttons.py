"""What a real button stands for. One that would do nothing just now may stand for something else.

A script's words never change their meaning, so these have words of their own: `lay`, `more`,
`change` and `another`.
"""

from tracetable.activities.laying import laying_steps
from tracetable.table.menu import PAGE_TURNERS
from tracetable.table.table import Table, along_the_tray
from tracetable_engine.game import Phase
from tracetable_engine.presses import Action, Press
from tracetable_engine.script import read_press
from tracetable_hardware.panel import Button

PRESSES = {button: press for button in Button if (press := read_press(button))}


def meaning(button: Button, table: Table, *, can_choose: bool = True) -> Press:
    press = PRESSES[button]
    if table.laying is not None:
        return _in_the_guide(press, table)
    if table.menu:
        onwards = table.menu.item in PAGE_TURNERS and button in (Button.STEP_3, Button.NEXT_3)
        return Press(Action.MORE) if onwards or button is Button.PASS else press
    if button is Button.BACK and table.game.paused and table.game.can_change and not table.held:
        return Press(Action.CHANGE)
    if button is Button.PASS and table.offers_another:
        return Press(Action.ANOTHER)
    if button is Button.BACK:
        press = going_back(table)
    if button is Button.BACK and is_yet_to_lay(table):
        return Press(Action.LAY)
    only_steps = not (can_choose and table.can_choose)
    if press.action is Action.STEP and table.phase is Phase.BUILDING and only_steps:
        return along_the_tray(table.game, press)
    return press


def going_back(table: Table) -> Press:
    """In a review it is to the wrong step. Undoing the last answer would seem to jump forwards."""
    in_review = table.phase is Phase.REVIEW
    return Press(Action.STEP, table.game.seat) if in_review else Press(Action.BACK)


def is_yet_to_lay(table: Table) -> bool:
    """Whether there is no answer to take back, and a board of pieces to put out."""
    untouched = table.game.position.before is None and table.phase is not Phase.PAUSED
    return untouched and len(laying_steps(table.game)) > 1


def _in_the_guide(press: Press, table: Table) -> Press:
    if press.seat is None:
        return press
    more_to_lay = (table.laying or 0) + 1 < len(laying_steps(table.game))
    return Press(Action.LAY if more_to_lay and press.action is not Action.PREV else Action.BACK)
