"""The tasks of the practice, in order. Its state is how many of them are done."""

from tracetable_engine.activity import Question
from tracetable_engine.board import ALL_CELLS, SIDE
from tracetable_engine.picture import Mark, Picture, Signal

SEATS = 3
SHAPES = ("star", "square", "heart")
BUTTONS = ("step", "next", "prev", "back", "pause", "pass")  # pass leads on to the next seat
TASKS = (*BUTTONS * SEATS, *Signal)
WANTED = {"next": SHAPES[0], "prev": SHAPES[-1]}  # each is one press of that button away


def ask(done: int) -> Question | None:
    if done == len(TASKS):
        return None
    task, step, signals_seen = TASKS[done], done + 1, done - len(BUTTONS) * SEATS
    if signals_seen >= 0:  # the roles move on first, so that the trio meets a swap too
        about = {"signal": task}
        return Question(step, "player", "look", ("seen",), "seen", about, done, 1, signals_seen)
    choices = SHAPES if task in WANTED else (task,)
    button = None if task in (*WANTED, "step") else task
    right, turn = WANTED.get(task, task), done // len(BUTTONS)
    return Question(step, "player", task, choices, right, leg=done, turn=turn, button=button)


def picture(done: int) -> Picture:
    """A column for each seat fills up as it tries its buttons."""
    tried = [divmod(n, len(BUTTONS)) for n in range(min(done, len(BUTTONS) * SEATS))]
    marks = {ALL_CELLS[(task + 1) * SIDE + 1 + 2 * seat]: Mark.COUNTED for seat, task in tried}
    signal = TASKS[done] if done < len(TASKS) else None
    return Picture(marks, card=SHAPES, signal=signal if isinstance(signal, Signal) else None)
