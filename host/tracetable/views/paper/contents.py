"""What goes on each PDF. Messages and parts in it are said and drawn when it is typeset."""

from dataclasses import asdict

from tracetable.activities.common.drawing import board
from tracetable.activities.common.telling import story
from tracetable.activities.folders import presentation_of
from tracetable.language.language import Language
from tracetable.language.messages import _, sentences
from tracetable.store.library import BUILT_IN
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson


def _board(language: Language, lesson: Lesson, setup: object) -> str:
    return board(language, lesson, lesson.activity.start(setup), paper=True)


def for_pupils(lesson: Lesson, language: Language) -> Json:
    shown = presentation_of(lesson)
    words, sheet = shown.words, shown.sheet(lesson.setup)
    roles = [
        [*words.role(role), sentences([_("Starts at seat {seat}.", seat=seat), sheet.swap])]
        for seat, role in enumerate(lesson.activity.roles, 1)
    ]
    return {
        "say": {
            "log": _("{title}: our trace", title=lesson.title),
            "cut_out": _("{title}: cut these out", title=lesson.title),
            "talk": _("Talk about it"),
            "tray": _("Tray"),
            "tokens": _("Tokens"),
            "tiles": _("What the tiles do"),
            "hints": _("Hints"),
        },
        "story": sentences([story(lesson), sheet.start]),
        "hints": lesson.notes.hints,
        "closing": words.closing,  # a lesson's own questions often give its ending away
        "rule": words.rule,
        "board": _board(language, lesson, lesson.setup),
        "roles": roles,
        "log": {"columns": sheet.columns, "lines": sheet.lines, "narrow": sheet.narrow},
        "tokens": sheet.tokens,
        "numbers": list(sheet.numbers),
        "tray": sheet.tray,
        "legend": sheet.legend,
    }


def for_the_teacher(lesson: Lesson) -> Json:
    shown = presentation_of(lesson)
    sheet = shown.sheet(lesson.setup)
    return {
        "notes": asdict(lesson.notes),
        "rule": shown.words.rule,
        "swap": sheet.swap,
        "end": shown.words.closing,
        "roles": [shown.words.role(role).name for role in lesson.activity.roles],
        "key": shown.key(lesson)._asdict(),
        "names": sheet.names,
        "menu": BUILT_IN,
        "slips": [slip._asdict() for slip in shown.slips.values()],
    }


def for_the_lights(lesson: Lesson, language: Language, pitch: float) -> Json:
    """The overlay, and the card's labels: one for each question lamp, and rows for the choices."""
    sheet = presentation_of(lesson).sheet(lesson.setup)
    how = _(
        "For pixels {pitch} mm apart. "
        "Use tracing paper, cut on the outline, and tape the pieces edge to edge."
    )
    gaps = {"piece": "{piece}", "pieces": "{pieces}"}  # left for Typst, which does the tiling
    return {
        "say": {
            "overlay": _("overlay, piece {piece} of {pieces}", **gaps),
            "card": _("question card, piece {piece} of {pieces}", **gaps),
            "how": how.filled(pitch=f"{pitch:g}"),
        },
        "pitch": pitch,
        "board": _board(language, lesson, sheet.overlay or lesson.setup),
        "questions": [*[*sheet.questions, *[""] * 5][:5], _("swap cards"), _("done")],
        "choices": sheet.choices,
        "tray": list(dict.fromkeys(sheet.tray)),
    }
