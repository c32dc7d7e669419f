"""A process that solves one puzzle: the lesson's text goes in, and its last line is the verdict."""

import json
import sys
from collections.abc import Callable
from time import monotonic

from tracetable_engine.activity import Progress
from tracetable_engine.lesson import read_lesson


def now_and_then(
    tell: Progress, seconds: float, clock: Callable[[], float] = monotonic
) -> Progress:
    """Passes progress on only so often, and so not at all for quick work."""
    due = clock() + seconds

    def progress(done: float) -> None:
        nonlocal due
        if clock() >= due:
            tell(done)
            due = clock() + seconds

    return progress


if __name__ == "__main__":
    lesson = read_lesson(json.load(sys.stdin), "puzzle")
    # Printing fails once the asker has gone, so this process never outlives it for long.
    print(json.dumps(lesson.trials(now_and_then(lambda done: print(done, flush=True), 0.5))))
