"""The wire's version 1, written out by hand so that no change to a shape can carry it along."""

import json
from dataclasses import fields

import pytest

from tests.rigs.school import wire
from tracetable.classroom.network.messages import pack, unpack
from tracetable.classroom.network.rows import record_from
from tracetable_engine.events import Event

ROW = [1, "g", 1, "answer", 0, '{"step":1}']
SEAT = {"language": "ar", "voice": True, "switch": 3}
LEAST = {
    "status": {"online": True, "journal": "j", "game": "g", "clock": 1.0}
    | {"flags": ["stuck"], "held": False},
    "want": {"journal": "j", "after": 0, "name": "1"},
    "order": {"id": "a", "game": "g", "by": 2.5, "verb": "set"},
    "reply": {"id": "a", "game": "g", "changed": False},
}
SAID = {
    "hub": {"online": True},
    "status": LEAST["status"]
    | {"activities": ["ant"], "warnings": ["The disk is full."], "class_number": 2}
    | {"course": "a digest", "languages": ["en", "ar"]},
    "want": {"journal": "j", "after": 2**62, "name": "Fenêtre 🐜"}
    | {"classes": [[2, "Oak", "an id", "archived"]]}
    | {"needs": {"2": {"language": "fr", "seats": [SEAT] * 3, "large": True}}},
    "records": {"journal": "j", "after": 0, "upto": 1, "records": [ROW]},
    "lesson": {"name": "mine", "text": 'activity = "ant"'},
    "order": LEAST["order"]
    | {"lesson": "mine", "text": "…", "mode": "step", "seats": [1, 3], "class_number": None}
    | {"back_to": "f", "week": "1.2", "hush": 0.03},
    "reply": LEAST["reply"] | {"saved": False},
}


@pytest.mark.parametrize("kind", SAID)
def test_a_message_is_written_as_it_is_read_and_a_later_releases_key_is_passed_over(kind):
    message = unpack(kind, wire(**SAID[kind], later={"any": ["thing"]}))
    assert json.loads(pack(message)) == {"v": 1, **SAID[kind]}


@pytest.mark.parametrize("kind", SAID)
def test_a_message_with_a_part_missing_or_wrong_is_refused_by_that_parts_name(kind):
    whole = {"v": 1, **SAID[kind]}
    for name in whole:
        with pytest.raises(ValueError, match=name):
            unpack(kind, json.dumps(whole | {name: [{}]}).encode())
    for name in ["v", *LEAST.get(kind, SAID[kind])]:
        with pytest.raises(ValueError, match=name):
            unpack(kind, json.dumps({k: v for k, v in whole.items() if k != name}).encode())


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("want", {"name": "\ud800"}),
        ("want", {"name": "\udc00"}),
        ("want", {"after": 2**63}),
        ("status", {"clock": float("nan")}),
        ("order", {"verb": "explode"}),
        ("order", {"class_number": 2**63}),
        ("records", {"records": [ROW[:-1]]}),
        ("records", {"records": [[-1, *ROW[1:]]]}),
        ("records", {"records": [[*ROW[:4], 2**36, ROW[5]]]}),
    ],
)
def test_what_a_journal_or_a_clock_could_not_take_is_refused(kind, change):
    with pytest.raises(ValueError):
        unpack(kind, wire(**SAID[kind] | change))


def test_deep_nesting_is_refused_even_under_an_unknown_key():
    with pytest.raises(ValueError):
        unpack("hub", b'{"v":1,"online":true,"later":' + b"[" * 400_000 + b"]" * 400_000 + b"}")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("gossip", "{}"),
        ("answer", "[]"),
        ("answer", '{"later":1}'),
        ("answer", '{"step":-1}'),
        ("answer", '{"choice":"\\udc00"}'),
        ("open", '{"lesson":"ant"}'),
        ("current", '{"previous":null}'),
    ],
)
def test_a_record_that_could_not_be_replayed_is_refused(kind, body):
    with pytest.raises(ValueError):
        record_from((1, "g", 1, kind, 0, body), "2", "j")


def test_the_hub_takes_everything_that_an_event_can_hold():
    body = json.dumps({field.name: None for field in fields(Event) if field.name != "kind"})
    assert record_from((1, "g", 1, "answer", 0, body), "2", "j").body == body
