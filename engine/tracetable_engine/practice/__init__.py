"""Practice: every seat tries every button, and then the table shows its signals.

Its state is the number of exercises that are done.
"""

from tracetable_engine.activity import Activity, Question
from tracetable_engine.board import ALL_CELLS, SIDE
from tracetable_engine.picture import Mark, Picture, Signal

SEATS = 3
SHAPES = ("star", "square", "heart")
BUTTONS = ("step", "next", "prev", "back", "pause", "pass")  # pass leads on to the next seat
EXERCISES = (*BUTTONS * SEATS, *Signal)
WANTED = {"next": SHAPES[0], "prev": SHAPES[-1]}  # each is one press of that button away


def ask(done: int) -> Question | None:
    if done == len(EXERCISES):
        return None
    exercise, step, signals_seen = EXERCISES[done], done + 1, done - len(BUTTONS) * SEATS
    if signals_seen >= 0:  # the roles move on first, so that the trio meets a swap too
        about = {"signal": exercise}
        return Question(step, "player", "look", ("seen",), "seen", about, done, 1, signals_seen)
    choices = SHAPES if exercise in WANTED else (exercise,)
    button = None if exercise in (*WANTED, "step") else exercise
    right, turn = WANTED.get(exercise, exercise), done // len(BUTTONS)
    return Question(step, "player", exercise, choices, right, leg=done, turn=turn, button=button)


def picture(done: int) -> Picture:
    """Draw the practice: a column for each seat, which fills up as the seat tries its buttons."""
    tried = [divmod(n, len(BUTTONS)) for n in range(min(done, len(BUTTONS) * SEATS))]
    marks = {
        ALL_CELLS[(exercise + 1) * SIDE + 1 + 2 * seat]: Mark.COUNTED for seat, exercise in tried
    }
    signal = EXERCISES[done] if done < len(EXERCISES) else None
    return Picture(marks, card=SHAPES, signal=signal if isinstance(signal, Signal) else None)


PRACTICE = Activity(
    name="practice",
    roles=("player",),
    questions={name: lamp for lamp, name in enumerate([*BUTTONS, "look"])},
    read=lambda _: None,
    write=lambda _: {},
    start=lambda _: 0,
    ask=ask,
    answer=lambda done, _: done + 1,
    picture=picture,
    describe=lambda done: {"done": done},
    key=lambda _: {"tasks": list(EXERCISES)},
)
