"""A finished run beside its code, a moment at a time."""

from itertools import islice

from tracetable.activities.common.drawing import board
from tracetable.activities.common.telling import words_of
from tracetable.activities.folders import program_of
from tracetable.language.language import Language
from tracetable.language.messages import _
from tracetable_engine.activity import Json
from tracetable_engine.game import Game

MOST_MOMENTS = 2000  # over half an hour of watching


class Replay:
    """A game ends only when every answer that stands is right, so its run is the rules' own."""

    def __init__(self, game: Game) -> None:
        self.lesson = game.lesson.as_traced(game.setup)
        self.program = program_of(self.lesson)
        self.moments = list(islice(self.program.replay(), MOST_MOMENTS))

    def at(self, number: int, language: Language) -> Json:
        moment, words = self.moments[number], words_of(self.lesson)
        told = {"asked": "", "answer": ""}
        if (question := moment.question) and question.right and question.choices[1:]:
            answer = words.label(self.lesson.setup, question, question.right)
            told["asked"] = language.say(words.asking(question))
            told["answer"] = language.say(_("You said: {choice}.", choice=answer))
        return told | {
            "line": moment.line,
            "board": board(language, self.lesson, moment.state),
            "summary": language.say(words.summary(moment.state)),
            "result": [it.prints for it in self.moments[: number + 1] if it.prints is not None],
        }
