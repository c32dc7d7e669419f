"""A fourth activity needs only its own functions and a place in the registry."""

from tests.rigs.trio import Trio
from tracetable.views.script.pipe import as_words
from tracetable.views.web.table_page import _parts
from tracetable_engine.activity import Activity, Question
from tracetable_engine.board import ALL_CELLS
from tracetable_engine.picture import Mark, Picture
from tracetable_engine.registry import ACTIVITIES

COUNTING = Activity(
    name="counting",
    roles=("counter",),
    questions={"next": 0},
    read=lambda file: file.number("to", 1, 3),
    write=lambda to: {"to": to},
    start=lambda to: (0, to),
    ask=lambda s: (
        Question(s[0] + 1, "counter", "next", ("1", "2", "3"), str(s[0] + 1))
        if s[0] < s[1]
        else None
    ),
    answer=lambda s, choice: (int(choice), s[1]),
    picture=lambda s: Picture(dict.fromkeys(ALL_CELLS[: s[0]], Mark.COUNTED)),
    describe=lambda s: {"count": s[0]},
    key=lambda to: {"counts": list(range(1, to + 1))},
)


def test_a_new_activity_plays_everywhere(monkeypatch):
    monkeypatch.setitem(ACTIVITIES, "counting", COUNTING)
    trio = Trio('activity = "counting"\nto = 3', "trace")
    trio.say("1")
    assert "next?" in as_words(trio.table, None) and "say 2" in _parts(trio.table)["choices"]
    trio.say("3")
    assert trio.sees["mistake"] == {"step": 2, "question": "next"}
    assert trio.finish().sees["grid"][6][:4].count("#000000") == 1
