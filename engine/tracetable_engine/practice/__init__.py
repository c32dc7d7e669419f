"""Practice: every seat tries every button, and then the table shows its signals.

Its state is the number of exercises that are done.
"""

from tracetable_engine.activity import Activity, Question
from tracetable_engine.picture import Picture, Signal

SEATS = 3
SHAPES = LEFT, RIGHT = ("star", "heart")
BUTTONS = ("step", "next", "prev", "back", "pause", "pass")  # pass leads on to the next seat
EXERCISES = (*BUTTONS * SEATS, *Signal)
WANTED = {"next": RIGHT, "prev": LEFT, Signal.WRONG: RIGHT}


def ask(done: int) -> Question | None:
    if done == len(EXERCISES):
        return None
    exercise, step, signals_seen = EXERCISES[done], done + 1, done - len(BUTTONS) * SEATS
    right = WANTED.get(exercise, exercise if signals_seen < 0 else "seen")
    choices = SHAPES if exercise in WANTED else (right,)
    if signals_seen >= 0:  # the roles move on first, so that the trio meets a swap too
        about = {"signal": exercise}
        return Question(step, "player", "look", choices, right, about, done, 1, signals_seen)
    button = None if exercise in (*WANTED, "step") else exercise
    turn = done // len(BUTTONS)
    return Question(step, "player", exercise, choices, right, leg=done, turn=turn, button=button)


def picture(done: int) -> Picture:
    exercise = EXERCISES[done] if done < len(EXERCISES) else None
    signal = exercise if isinstance(exercise, Signal) else None
    return Picture({}, card=SHAPES, wrong=LEFT if signal is Signal.WRONG else "", signal=signal)


PRACTICE = Activity(
    name="practice",
    roles=("player",),
    questions={name: lamp for lamp, name in enumerate(BUTTONS)} | {"look": 0},
    read=lambda _: None,
    write=lambda _: {},
    start=lambda _: 0,
    ask=ask,
    answer=lambda done, _: done + 1,
    picture=picture,
    describe=lambda done: {"done": done},
    key=lambda _: {"tasks": list(EXERCISES)},
)
