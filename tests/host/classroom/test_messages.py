"""What the class link takes from the wire, and what it refuses."""

import json
import tomllib
from dataclasses import fields

import pytest

from tests.rigs.school import wire
from tests.rigs.trio import ROOT
from tracetable.classroom.network.messages import VERSION, OtherVersion, pack, unpack
from tracetable.store.journal.records import Record, event_in
from tracetable_engine.events import Event

RECORD = ["r-1", "c", "1", "g", "answer", None, 0, '{"step":1}', "f", "v", 5]
SEAT = {"language": "ar", "voice": True, "switch": 3}
ASSIGNMENT = {"class_id": "c", "start": {}, "paused": False, "change": {"seats": [1, 3]}}
ASSIGNMENT |= {"needs": {"language": "fr", "seats": [SEAT] * 3, "large": True}}
ASSIGNMENT |= {"neighbours": {"number": 2, "highest": 9, "challenge": {"lesson": "a", "text": ""}}}
SAID = {
    "hub": {"online": True},
    "status": {"online": True, "seconds": 1.0, "game": "g", "flags": ["stuck"]},
    "assignment": {"revision": 7, "name": "Fenêtre 🐜", "assignment": ASSIGNMENT}
    | {"classes": [{"id": "c", "number": 2, "shelf": "archived"}]},
    "want": {"after": "r-1"},
    "records": {"after": "", "records": [RECORD]},
    "lesson": {"name": "mine", "text": 'activity = "ant"'},
}


def test_the_links_version_is_the_packages():
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] == VERSION


@pytest.mark.parametrize("kind", SAID)
def test_a_message_is_written_as_it_is_read(kind):
    written = json.loads(pack(unpack(kind, wire(**SAID[kind]))))
    assert written.items() >= SAID[kind].items()


@pytest.mark.parametrize("version", [1, "9.0.0"])
@pytest.mark.parametrize("kind", [*SAID, "reply"])
def test_a_message_of_another_version_is_not_read(kind, version):
    assert unpack(kind, json.dumps({"v": version, "online": [{}]}).encode()) == OtherVersion()


@pytest.mark.parametrize("kind", SAID)
def test_a_message_with_a_wrong_part_is_refused_by_that_parts_name(kind):
    whole = {"v": VERSION, **SAID[kind]}
    for name in whole:
        with pytest.raises(ValueError, match=name):
            unpack(kind, json.dumps(whole | {name: [{}]}).encode())


def with_a_record(**values):
    return "records", {"records": [Record(*RECORD)._replace(**values)]}


def assigning(**values):
    return "assignment", {"assignment": ASSIGNMENT | values}


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("assignment", {"name": "\ud800"}),
        ("status", {"seconds": float("nan")}),
        assigning(change={"seats": [4]}),
        assigning(needs={"seats": []}),
        assigning(needs={"language": '"><b>'}),
        assigning(needs={"seats": [{}, {}, {"switch": -1}]}),
        ("records", {"records": [RECORD[:5]]}),
        with_a_record(at=2**63),
        with_a_record(tick=2**63),
        with_a_record(desk="x"),
        with_a_record(body="[]"),
        with_a_record(body='{"choice":"\\udc00"}'),
    ],
)
def test_what_a_journal_or_a_table_could_not_take_is_refused(kind, change):
    with pytest.raises(ValueError):
        unpack(kind, wire(**SAID[kind] | change))


def test_deep_nesting_is_refused_even_under_an_unknown_key():
    with pytest.raises(ValueError):
        unpack("hub", wire(online=True)[:-1] + b',"x":' + b"[" * 400_000 + b"]" * 400_000 + b"}")


def test_a_record_holds_everything_that_an_event_can():
    values = {field.name: field.name for field in fields(Event)[1:]} | {"step": 1, "seat": 2}
    record = Record(*RECORD)._replace(body=json.dumps(values))
    assert event_in(record) == Event("answer", **values)
