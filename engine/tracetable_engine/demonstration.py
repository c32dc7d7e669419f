"""The presses of a trio that makes no mistake, for a lesson that plays by itself."""

from tracetable_engine.game import Game, Phase
from tracetable_engine.presses import Action, Press


def right_press(game: Game) -> Press | None:
    """The next one, or None when the game is done."""
    question = game.position.question
    if game.paused:
        return Press(Action.PAUSE)
    if game.phase in (Phase.SWAP, Phase.REVIEW):
        return Press(Action.STEP, game.seat)
    if question is None:
        return None
    choice = question.right or game.lesson.activity.advice(game.lesson.setup, question)
    # What is advised may have been used up by hand. The goal is then missed, and mended next round.
    return Press(
        Action.SAY, game.seat, choice if choice in question.choices else question.choices[0]
    )
