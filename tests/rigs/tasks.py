"""The sample lesson of each task and activity, and a trio that plays any lesson to its end."""

from pathlib import Path

from tracetable.device.buttons import push
from tracetable.store.library import open_lesson
from tracetable_engine.demonstration import right_press

FOLDER = Path(__file__).parent.parent / "engine" / "tasks"
SAMPLES = {path.stem: open_lesson(path).lesson for path in sorted(FOLDER.glob("*.toml"))}


def finish(table):
    trials = table.game.lesson.trials() if table.game.lesson.solver else None
    while press := right_press(table.game, trials):
        push(table, press)
