"""Seats that predict in Think mode, each by a habit of its own. A habit is given the prediction."""

from tracetable.device.buttons import push
from tracetable_engine.demonstration import right_press


def rightly(picking):
    return picking.question.right


def wildly(picking):
    """Wrongly, and by no known rule if it can."""
    wrong = [it for it in picking.question.choices if it != picking.question.right]
    return min(wrong, key=lambda choice: bool(picking.slips.get(choice)))


def by_rule(slip):
    def habit(picking):
        fitting = (choice for choice, rule in picking.slips.items() if rule == slip)
        return next(fitting, picking.question.right)

    return habit


def predict(trio, *habits):
    """Play to the end, with no wrong step. Gives how many rounds were predicted."""
    picks = 0
    while press := right_press(game := trio.game):
        if game.picking and game.phase == "playing":
            trio.say((habits[game.seat - 1] if habits else rightly)(game.picking))
            picks += 1
        else:
            push(trio.table, press)
    return picks // len(game.seats)
