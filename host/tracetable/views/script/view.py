"""A table as a script sees it. The right answer is never in this view."""

from tracetable.device.lights.paint import paint, picture_of
from tracetable.device.lights.palette import css
from tracetable.table.table import Table
from tracetable_engine.activity import Json
from tracetable_engine.board import SIDE
from tracetable_engine.game import Phase
from tracetable_engine.presses import Outcome


def view(table: Table, press: Outcome | None = None) -> Json:
    game, shown = table.game, table.game.shown
    stage, question = game.stage, shown.question
    latest = question or (shown.before and shown.before.question)
    asked = question if stage in (Phase.PLAYING, Phase.BUILDING) else None
    slip = question if stage is Phase.REVIEW else None
    rest = paint(table, picture_of(game)).rest
    return {
        "lesson": game.lesson.id,
        "mode": game.mode,
        "phase": table.phase,
        "press": press,
        "step": latest.step if latest else 1,
        "seat": game.seat,
        "seats": list(game.seats),
        "role": question.role if question and stage is not Phase.SWAP else None,
        "question": asked and asked.name,
        "choices": list(asked.choices) if asked else [],
        "choice": game.choice,
        "mistake": slip and {"step": slip.step, "question": slip.name},
        "menu": table.menu and table.menu.item,
        "state": game.lesson.activity.describe(shown.state),
        "grid": [
            [css(colour) for colour in rest[row * SIDE : (row + 1) * SIDE]]
            for row in reversed(range(SIDE))
        ],
    }
