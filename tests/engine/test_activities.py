import json

import pytest

from tests.rigs.trio import CASES, Trio, lesson_named

GARDEN = """activity = "garden"
max_visits = 2
map = \"\"\"
.......
.......
.......
{row}
.......
.......
.......
\"\"\"
cars = [{{ start = "A4", heading = "east" }}]
[plots]
F = {{ type = "finish" }}
{plots}
"""


def car_after(row, plots=""):
    return lesson_named(GARDEN.format(row=row, plots=plots)).key()["cars"][0]


@pytest.mark.parametrize("case", sorted(path.stem for path in CASES.glob("*.toml")))
def test_the_key_of_each_case(case):
    assert lesson_named((CASES / f"{case}.toml").read_text()).key() == json.loads(
        (CASES / f"{case}.json").read_text()
    )


def test_the_ant_turns_at_the_edge_but_neither_flips_nor_moves():
    trio = Trio("ant-in-a-corner")
    trio.say("white", "left", "west")
    assert trio.sees["phase"] == "done"
    assert trio.sees["state"] == {"cell": "A1", "heading": "west", "black": []}


def test_an_ant_may_only_be_moved_to_a_neighbour_on_the_board():
    trio = Trio('activity = "ant"\nstart = "A1"\nheading = "east"').play_until(question="to")
    assert trio.sees["choices"] == ["A2", "B1"]


def test_the_shadows_give_right_turns_practice():
    assert [step["turn"] for step in lesson_named("ant-shadows").key()["steps"]].count("right") >= 3


def test_a_flowchart_asks_each_role_in_turn():
    trio, asked = Trio("flowchart-gentle"), []
    for choice in ["test", "no", "done", "subtract", "3", "done", "stop"]:
        asked.append((trio.sees["step"], trio.sees["role"], trio.sees["question"]))
        assert trio.say(choice) == "accepted"
    assert asked == [
        *[(1, "reader", "box"), (1, "checker", "branch"), (1, "checker", "log")],
        *[(2, "reader", "box"), (2, "mover", "value"), (2, "checker", "log")],
        (3, "reader", "box"),
    ]
    assert trio.sees["state"] == {"start": 5, "box": "start", "value": 5, "outputs": [3]}


@pytest.mark.parametrize(
    ("lesson", "line"), [("flowchart", range(1, 8)), ("flowchart-doubling", range(21))]
)
def test_the_number_line_is_as_long_as_the_lesson_needs(lesson, line):
    assert Trio(lesson).play_until(question="value").sees["choices"] == [str(n) for n in line]


def test_the_race_takes_five_laps():
    (car,) = Trio("race-track").finish().sees["state"]["cars"]
    assert (car["status"], car["laps"]) == ("finished", 5)


def test_a_car_that_leaves_the_board_is_lost_where_it_stands():
    car = car_after("-------")
    assert (car["status"], car["cell"]) == ("lost", "G4")


def test_a_looping_car_does_not_get_the_plot():
    car = car_after(">L<....", 'L = { type = "lap-counter" }')
    assert (car["status"], car["cell"], car["laps"]) == ("looping", "B4", 2)


def test_teleports_that_lead_to_each_other_end_in_looping():
    plots = 'T = { type = "teleport", target = "C4" }\nU = { type = "teleport", target = "B4" }'
    car = car_after("-TU....", plots)
    assert (car["status"], car["path"]) == ("looping", ["B4", "C4", "B4", "C4", "B4"])


def test_a_teleport_can_turn_the_car_and_its_target_acts():
    plots = 'T = { type = "teleport", target = "E4", to = "west" }\nL = { type = "lap-counter" }'
    car = car_after("-T.FL..", plots)
    assert (car["path"], car["laps"], car["status"]) == (["B4", "E4", "D4"], 1, "finished")


def test_a_gate_wants_all_that_it_names():
    gate = 'G = {{ type = "gate", shape = "circle", colour = "{}" }}'
    assert car_after("-GF....", gate.format("green"))["status"] == "finished"
    assert car_after("-GF....", gate.format("red"))["status"] == "withered"


def test_cars_roll_together_and_halt_while_one_is_asked_about():
    trio = Trio("garden-three-gates")
    trio.say("go")
    assert [car["cell"] for car in trio.sees["state"]["cars"]] == ["B5", "C4", "B3", "B3"]
    assert trio.game.position.question.about["car"] == "bounced"
