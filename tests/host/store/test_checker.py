import sys

import pytest

from tests.rigs.puzzles import SMALL
from tests.rigs.trio import Trio, lesson_named
from tests.rigs.waiting import until
from tracetable.device.lights.paint import paint
from tracetable.device.lights.palette import WHITE
from tracetable.machine import worker
from tracetable.store.library import Library
from tracetable.store.verdicts import Checker, Verdicts
from tracetable.table.menu import Item

HEARTS = lesson_named(SMALL)
VERDICT = (6, 3, {"B4": "-", "C4": "H"})
BEFORE = 'activity = "ant"\nsteps = 1\nnext = "hearts"\n'


class Unhurried(Verdicts):
    """Its checks end when the test says so."""

    ended = False

    def of(self, lesson):
        return super().of(lesson) if self.ended else None


@pytest.fixture
def no_solving_here(monkeypatch):
    monkeypatch.setattr("tracetable_engine.garden.solver.solutions", pytest.fail)


@pytest.mark.parametrize(
    "damage",
    [lambda kept: kept[:9], lambda kept: kept.replace(b"[6, 3", b"[6, 0"), lambda _: b"\xff\0\n\0"],
    ids=["cut off", "another number", "rubbish"],
)
def test_a_damaged_verdict_is_found_again(damage, tmp_path, no_solving_here):
    Verdicts(tmp_path).keep(HEARTS, VERDICT)
    (checker := Checker(tmp_path)).ask(HEARTS)
    assert checker.of(HEARTS) == VERDICT
    (file,) = (tmp_path / "verdicts").iterdir()
    file.write_bytes(damage(kept := file.read_bytes()))
    assert Checker(tmp_path).wait_for(HEARTS) == VERDICT
    assert file.read_bytes() == kept


def test_a_verdict_that_cannot_be_stored_is_still_given(tmp_path, no_solving_here):
    (tmp_path / "verdicts").write_text("in the way")
    assert Checker(tmp_path).wait_for(HEARTS) == VERDICT


def test_a_check_that_fails_is_told_of_and_tried_again(data, monkeypatch, no_solving_here):
    library, working = Library(data, Checker(data)), worker.COMMAND
    monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", "raise MemoryError"])
    library.keep_from_hub("hearts", SMALL)
    until(lambda: "could not be checked" in "".join(library.faults.values()))
    monkeypatch.setattr(worker, "COMMAND", working)
    library.reload()  # as opening the list of lessons does
    assert until(lambda: library.get("hearts")) == HEARTS and library.faults == {}


def test_a_hub_sends_a_next_lesson_that_it_is_still_checking(data):
    library = Library(data, Unhurried(data))
    for name, text in {"before": BEFORE, "hearts": SMALL}.items():
        library.keep(data / "lessons" / f"{name}.toml", text)
    assert [lesson.id for lesson in library.own_chain("before")] == ["before", "hearts"]


@pytest.mark.parametrize("lamps", [True, False])
def test_the_caption_and_lights_say_that_next_is_being_checked(lamps, data):
    def lights():
        return paint(trio.table, trio.game.picture, lamps=lamps)

    def says_to_press(scene):
        return WHITE in {*scene.rest}.union(*scene.loops.values())

    trio, verdicts, told = Trio(BEFORE), Unhurried(data), []
    trio.table.library = library = Library(data, verdicts)
    library.keep_from_hub("hearts", SMALL)
    trio.finish()
    assert "Checking next puzzle…" in trio.looks["caption"]
    assert trio.press("1 step") == "ignored" and "Not ready yet." in trio.looks["caption"]
    waiting = lights()
    trio.press("teacher")
    assert HEARTS not in trio.table.menu.lessons_at(Item.MORE)[0]
    trio.press("back")

    verdicts.ended = True
    trio.table.watch(told.append)
    trio.table.was_checked(lesson_named("garden-18"))
    trio.table.was_checked(HEARTS)
    assert len(told) == 1 and "Press ● to go on" in " ".join(trio.looks["caption"])
    assert not says_to_press(waiting) and says_to_press(lights())
    assert (trio.press("1 step"), trio.sees["lesson"]) == ("accepted", "hearts")
