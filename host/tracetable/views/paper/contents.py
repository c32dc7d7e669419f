"""What goes on each PDF. Messages and parts in it are said and drawn when it is typeset."""

from dataclasses import asdict

from tracetable.activities.common.drawing import board
from tracetable.activities.common.telling import story
from tracetable.activities.folders import presentation_of
from tracetable.language.language import Language
from tracetable.language.messages import _, sentences
from tracetable.store.library import BUILT_IN, NEWER
from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson


def for_pupils(lesson: Lesson, language: Language) -> Json:
    shown = presentation_of(lesson)
    words, sheet = shown.words, shown.sheet(lesson.setup)
    cards = [*lesson.activity.roles] * (3 if len(lesson.activity.roles) == 1 else 1)
    roles = [
        [*words.role(role), sentences([_("Starts at seat {seat}.", seat=seat), sheet.swap])]
        for seat, role in enumerate(cards, 1)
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
            "buttons": _(
                "At a table with lights: when your seat’s light is on, choose with the ◀ ▶ "
                "buttons, and answer with the big button. The picture card shows the rest."
            ),
        },
        "story": sentences([story(lesson), sheet.start]),
        "hints": lesson.notes.hints,
        "closing": words.closing,  # a lesson's own questions often give its ending away
        "rule": words.rule,
        "board": board(language, lesson, lesson.activity.start(lesson.setup), paper=True),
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
        "newer": NEWER,
        "slips": [slip._asdict() for slip in shown.slips.values()],
    }
