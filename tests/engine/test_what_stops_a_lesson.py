"""A lesson that cannot work says why, and names the cell or the box."""

from unittest.mock import Mock

import pytest

from tests.rigs.puzzles import SMALL, UNSOLVABLE
from tests.rigs.trio import LIBRARY, lesson_named
from tracetable.store.check import findings
from tracetable_engine.garden import solver
from tracetable_engine.reading.faults import Refused

RACE, SORTING = (lesson_named(name).text for name in ("race-track", "garden-21"))


def warnings(text):
    return findings(lesson_named(text), LIBRARY)["warnings"]


def test_no_built_in_lesson_is_warned_of():
    assert {it.id: said for it in LIBRARY.all() if (said := warnings(it.text))} == {}


@pytest.mark.parametrize("corner", "+-|L")
def test_a_corner_that_a_car_cannot_take_is_warned_of_at_its_cell(corner):
    said = warnings(RACE.replace(". > - - - v .", f". > - - - {corner} ."))
    assert said[0].startswith("A car going east cannot take the corner on F6")


def test_a_slot_on_a_corner_is_warned_of_only_if_no_tile_turns_the_car():
    bend = SMALL.replace("- ? ? F . . .\n. . . . . . .", "- ? ? . . . .\n. . F . . . .")
    assert "corner on C4" in warnings(bend)[1]
    assert warnings(bend.replace('["-",', '["v",')) == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (UNSOLVABLE, '"car" from A4 can end at a finish, but never as a square.'),
        (SMALL.replace("? F", "? -"), "never ends at a finish. It ends out of road on D4."),
        (SMALL.replace('goal = { shape = "heart"', "goal = { laps = 2"), "with a lap count of 2."),
        (
            SORTING.replace('cell = "F3"', 'cell = "D3"'),
            'meet the goal of "winner", "circle", the blue star "blue" from A5 can end at a finish,'
            " but never on D3.",
        ),
    ],
    ids=["shape", "ending", "laps", "third car"],
)
def test_a_puzzle_with_no_solution_says_what_stops_it(text, why):
    verdict, obstacle = warnings(text)
    assert "cannot be played" in verdict and obstacle.endswith(why)


def test_the_commonest_ending_is_named_first_even_if_its_cars_meet_fewer_slots():
    turning = SMALL.replace("? F", "? -").replace('["-", "S", "H"]', '["-", "^", "v", "v"]')
    _, obstacle = warnings(turning)
    assert obstacle.endswith("out of road on B4, or out of road on C4.")


def test_saying_so_takes_no_second_search(monkeypatch):
    monkeypatch.setattr(solver, "search", search := Mock(wraps=solver.search))
    assert len(warnings(UNSOLVABLE.replace("square", "triangle"))) == 2
    assert search.call_count == 1


def faults(boxes):
    with pytest.raises(Refused) as refusal:
        lesson_named(f'activity = "flowchart"\nstarts = [1, 2]\nfirst = "a"\n[boxes]\n{boxes}')
    return [fault.message for fault in refusal.value.faults]


@pytest.mark.parametrize("says", ["n + 2", "n - 1", "n * n", "n * 999"])
def test_a_loop_with_no_way_out_is_told_so_once(says):
    (fault,) = faults(f'a = {{ do = "{says}", next = "a" }}')
    assert 'comes back to the box "A" for ever, and no arrow leaves that loop' in fault


def test_a_loop_whose_test_never_leads_out_is_not_one_that_only_goes_too_high():
    boxes = 'a = { test = "n > 0", yes = "b", no = "stop" }\nb = { do = "n + 2", next = "a" }'
    (fault,) = faults(boxes)
    assert "never stops" in fault and 'the test "A" (n > 0) leads out' in fault
    too_high = faults(boxes.replace("n > 0", "n < 999"))
    assert 'the box "B" takes n to 21. Keep n within 0 to 20' in too_high[0]


def test_a_walk_with_no_step_is_warned_of():
    (said,) = warnings('activity = "ant"\nstart = "A1"')
    assert said.startswith("The ant takes no step: on A1")
    assert warnings('activity = "ant"\nstart = "B1"') == []
