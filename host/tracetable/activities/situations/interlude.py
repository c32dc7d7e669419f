"""A table between an answer and the next question, when there is nothing to press."""

from typing import NamedTuple

from tracetable.activities import prompts
from tracetable.activities.common.words import NOW_TRACE
from tracetable.activities.situations.forms import Caption, Prompt
from tracetable.language.messages import Text, _, sentences
from tracetable_engine.interlude import Showing, Still
from tracetable_engine.lesson import Lesson

NO_PRESS = _("No need to press")


class Lingering(NamedTuple):
    """One still of an interlude: the picks, a round that the table runs, or a result."""

    lesson: Lesson
    still: Still

    def prompt(self) -> Prompt:
        headline, lines, last = self._words()
        return Prompt(headline, sentences([*lines, last]))

    def caption(self) -> Caption:
        headline, lines, last = self._words()
        showing, words = self.still.showing, prompts.words_of(self.lesson)
        if words.has_long_outcomes and self.still.prediction and showing is Showing.RESULT:
            headline, lines = _("End of the run"), [headline]  # the picks have been shown already
        return Caption(headline, lines, last or NO_PRESS)

    def _words(self) -> tuple[Text, list[Text], Text]:
        """Return a headline, some lines, and a last word."""
        lesson, (showing, state, prediction) = self
        words = prompts.words_of(lesson)
        if showing is Showing.RUNNING:
            picks = prompts.picks(lesson, prediction) if prediction else []
            return _("The table runs it."), picks, ""
        if not prediction:
            headline, detail = words.interlude(state)
            return (
                _("The table ran this one.") if showing is Showing.UNASKED else headline,
                [detail],
                "",
            )
        picks, question = prompts.picks(lesson, prediction), prediction.question
        if showing is Showing.PICKS:
            return _("The picks are in."), picks, "" if prediction.was_foreseen else NOW_TRACE
        result = words.label(lesson.setup, question, str(question.right))
        last = _("You all saw it coming!") if prediction.was_foreseen else prompts.TALK
        return _("Result: {choice}", choice=result), picks, last
