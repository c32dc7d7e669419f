"""A table as a script sees it. The right answer is never in this view."""

from tracetable.activities import prompts
from tracetable.activities.situations import caption_of, interlude_caption
from tracetable.activities.situations.forms import Caption
from tracetable.device.caption.pages import pages
from tracetable.device.lights.interlude import paint_still
from tracetable.device.lights.paint import paint
from tracetable.device.lights.palette import css
from tracetable.device.lights.scene import Scene
from tracetable.language.language import ENGLISH, Language
from tracetable.table.interlude import stills_after
from tracetable.table.table import Table
from tracetable_engine.activity import Json
from tracetable_engine.board import SIDE
from tracetable_engine.game import Phase
from tracetable_engine.presses import Outcome
from tracetable_hardware.panel import CHOICE_STRIP, COMPASS, QUESTION_STRIP, SEAT_LAMPS

LAMPS = {
    "question": QUESTION_STRIP,
    "choice": CHOICE_STRIP,
    "compass": COMPASS,
    "seats": SEAT_LAMPS,
}


def view(table: Table, press: Outcome | None = None) -> Json:
    """Return the state of a table's game as JSON."""
    game, shown = table.game, table.game.shown
    stage, question = game.stage, shown.question
    latest = question or (shown.before and shown.before.question)
    asked = question if stage in (Phase.PLAYING, Phase.BUILDING) else None
    slip = question if stage is Phase.REVIEW else None
    picks = game.predictions
    return {
        "lesson": game.lesson.id,
        "variant": game.lesson.variant,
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
        "predictions": picks and {str(seat): pick for seat, pick in sorted(picks.picks.items())},
        "found": game.found,
        "menu": table.menu and table.menu.item,
        "state": game.lesson.activity.describe(shown.state),
    }


def looks(table: Table, language: Language = ENGLISH) -> Json:
    """Return what the real table shows at rest after its latest change, and any interlude."""
    game, lesson = table.game, table.game.lesson
    scene = paint(table, game.picture, lamps=table.can_choose)
    stills = [
        _shown(paint_still(lesson, still), interlude_caption(lesson, still), language)
        for still in stills_after(game, table.latest)
    ]
    theirs = prompts.words_of(lesson).tabulated(prompts.their_rows(game))[1]
    return _shown(scene, caption_of(table, table.latest.ignored), language) | {
        "interlude": stills[-1] if stills else None,
        "interludes": stills,
        "their_trace": [[language.say(cell) for cell in row] for row in theirs],
    }


def _shown(scene: Scene, caption: Caption, language: Language) -> Json:
    first, *second = pages(caption, language)
    later = [line for page in second for line in page.lines]
    return lights(scene) | {"caption": list(first.lines), "caption_next": later}


def lights(scene: Scene) -> Json:
    colours = list(map(css, scene.rest))
    return {
        "grid": [colours[row * SIDE : (row + 1) * SIDE] for row in reversed(range(SIDE))],
        "lamps": {name: colours[lamps.start : lamps.stop] for name, lamps in LAMPS.items()},
    }
