"""The presses of a trio that makes no mistake, for a lesson that plays by itself."""

from tracetable_engine.activity import Trials
from tracetable_engine.game import Game, Phase
from tracetable_engine.presses import Action, Press


def right_press(game: Game, trials: Trials | None = None) -> Press | None:
    """The next one, or None when the game is done. Without its `trials`, a puzzle is solved."""
    question = game.position.question
    if game.paused:
        return Press(Action.PAUSE)
    if game.phase in (Phase.SWAP, Phase.REVIEW):
        return Press(Action.STEP, game.seat)
    if question is None:
        return None
    choice, solver = question.right, game.lesson.solver
    if solver and not choice:
        choice = solver.advice(trials or game.lesson.trials(), question)
    # What is advised may have been used up by hand. The goal is then missed, and mended next round.
    return Press(
        Action.SAY, game.seat, choice if choice in question.choices else question.choices[0]
    )
