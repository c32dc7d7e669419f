"""The tasks on paper: the activity's own sheet, with what each task adds to it."""

from collections.abc import Sequence
from dataclasses import replace

from tracetable.activities.common.presentation import Presentation
from tracetable.activities.common.sheet import MORE_LINES, Form, Sheet
from tracetable.activities.common.telling import first_setup, trace_of
from tracetable.language.messages import Text, _, sentences
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.find import Find
from tracetable_engine.tasks.mend import Mend

FINDING = _(
    "This is the other team’s trace. Check it a line at a time, moving the pieces as you go. "
    "Tick each line that is right, and stop at the first that is wrong."
)
MENDING = _("Trace it as it is, and stop when it misses the goal or starts to repeat itself.")
MAKING = _("Take turns to add to it. Then predict, and trace it to prove that it works.")
FOUND = [_("The first wrong step"), _("They said"), _("It should be"), _("Their wrong rule")]
TRIES = [_("What we changed"), _("We predict: will it work?"), _("Did it?")]
MOST_TRIES = 3
LINES_TO_MAKE = 20  # whatever the example's length


def sheet(traced: Presentation, lesson: Lesson) -> Sheet:
    program = first_setup(lesson)
    plain = replace(traced.sheet(program), closing="")
    if isinstance(lesson.task, Find):
        answers = [(it, str(it.claim or it.right)) for it in lesson.task.their_run(program)]
        headings, rows = trace_of(lesson, answers)
        theirs = Form("", [*headings, _("right?")], [[*row, ""] for row in rows])
        forms = [theirs, _blank(_("What we found"), FOUND, 1)]
        return replace(plain, writing=FINDING, forms=forms, traces=(), starts=())
    tries = _blank(_("Our tries"), TRIES, MOST_TRIES)
    if isinstance(lesson.task, Mend):
        options = (option for its in lesson.task.options.values() for option in its)
        return replace(
            plain,
            writing=sentences([plain.writing, MENDING]),
            traces=[_("As it is"), _("With our change")],
            forms=[tries],
            has_a_list=True,
            starts=(),
            tray=traced.workshop.tray(program, list(options)),
        )
    return replace(
        plain,
        start=sentences([plain.start, traced.workshop.on_paper, MAKING]),
        writing=sentences([plain.writing, "" if plain.lines else MORE_LINES]),
        lines=plain.lines or LINES_TO_MAKE,
        forms=[tries],
        tray=traced.workshop.tray(program, None),
    )


def _blank(heading: Text, columns: Sequence[Text], lines: int) -> Form:
    return Form(heading, columns, [[""] * len(columns)] * lines)
