"""The teacher's key to a task: the run that works, with what the trio is to find or change."""

from tracetable.activities.common.key import Key
from tracetable.activities.common.presentation import Presentation
from tracetable.language.language import ENGLISH
from tracetable_engine.lesson import Lesson
from tracetable_engine.tasks.find import Find
from tracetable_engine.tasks.mend import Mend


def key(shown: Presentation, lesson: Lesson) -> Key:
    plain = shown.key(lesson.as_traced(lesson.solved()))
    return plain._replace(notes=[_note(shown, lesson), *plain.notes])


def _note(shown: Presentation, lesson: Lesson) -> str:
    say, setup, workshop = ENGLISH.say, lesson.setup, shown.workshop
    if isinstance(lesson.task, Find):
        trap = lesson.task.trap_in(setup)
        asked, answers = trap.question, (trap.choice, str(trap.question.right))
        said, right = (say(shown.words.label(setup, asked, it)) for it in answers)
        where = f"The slip is at step {asked.number}: “{say(shown.words.checking(asked))}”"
        why = f"Their team {shown.slips[trap.slip].rule}."
        return f"{where} They said {said}, and it is {right}. {why}"
    if isinstance(lesson.task, Mend):
        changes = [
            f"{say(workshop.part(setup, part))} to {say(workshop.option(setup, part, option))}"
            for part, option in lesson.key()["solution"].items()
        ]
        return f"One way to mend it: change {', and '.join(changes)}. The key is of that run."
    return "The key is of one example. Each trio’s own will differ, and the table checks it."
