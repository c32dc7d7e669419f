"""The teacher's key to an ant walk: a row for each step."""

from tracetable.activities.common.key import Key
from tracetable_engine.lesson import Lesson

HEADINGS = ["step", "cell", "colour", "turn", "heading", "becomes", "to"]


def key(lesson: Lesson) -> Key:
    run = lesson.key()
    end = run["end"]
    ending = "It stops at the edge, on" if end["status"] == "boundary" else "It ends on"
    notes = [
        f"{ending} {end['cell']}, facing {end['heading']}.",
        f"Black squares: {', '.join(end['black']) or 'none'}.",
    ]
    return Key(HEADINGS, [[str(step[name]) for name in HEADINGS] for step in run["steps"]], notes)
