"""What a class's report counts, which visit it falls in, and what it advises."""

import shutil
import signal
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.rigs.habits import at_random, careful, holding, one_along, play
from tests.rigs.progress import School, tally
from tests.rigs.school import tap
from tests.rigs.server import Server
from tests.rigs.trio import LIBRARY, ROOT, tracetable, views
from tracetable.activities.common.presentation import Concept
from tracetable.activities.folders import presentation
from tracetable.classroom.progress.predictions import concepts_of_rounds
from tracetable.classroom.progress.report import report_on
from tracetable.classroom.progress.visits import Mark, number_visits
from tracetable.classroom.visits import LONGEST_BREAK
from tracetable.cli import main
from tracetable.store.journal import database
from tracetable.store.journal.register import read_register
from tracetable.store.settings import load_settings
from tracetable.store.summaries import Summaries
from tracetable.table import switching
from tracetable_engine.game import Mode
from tracetable_engine.registry import ACTIVITIES


def test_each_group_of_a_mixed_class_has_advice_from_its_own_unit(data):
    school = School(data, tables="123")
    school.change_to("Oak")
    units = [LIBRARY.course.unit_numbered(number) for number in (2, 1, 1)]
    for trio, unit in zip(school.trios, units, strict=True):
        switching.start_week(trio.table, unit.weeks[1], Mode.PREDICT)
        trio.finish()
    older, younger, *_ = school.report()["teach_next"]
    school.stop()
    assert older["reason"].startswith("For Table 1. ")
    assert younger["reason"].startswith("For Tables 2 and 3. ")
    assert [older["lesson"], younger["lesson"]] == [unit.weeks[1].lessons[1] for unit in units[:2]]


def test_a_question_is_asked_once_however_often_it_is_missed_or_gone_back_to(school):
    trio = school.begin("ant")
    trio.say("black", "black", "white", "left")
    trio.press("back")
    trio.say("right", "left")
    (table,) = school.report()["tables"]
    assert table["concepts"] == {
        "remembering state": {"asked": 1, "right_first_time": 0},
        "testing a condition": {"asked": 1, "right_first_time": 1},
    }


def test_a_review_asks_nothing_anew_and_one_slip_is_one_wrong_answer(school):
    trio = school.begin("ant-short", "trace")
    trio.say("black")
    trio.play_until(phase="review").finish()
    assert tally(school.report()) == (19, 20)


def test_what_cannot_be_wrong_or_was_not_checked_is_in_no_figure(school):
    school.begin("practice").finish()
    school.begin("ant-short", "step").finish()
    puzzle = school.begin("garden-18")
    puzzle.say(puzzle.sees["choices"][0])
    report = school.report()
    assert (report["asked"], report["not_checked"], report["concepts"]) == (0, 20, {})
    done = {"practice": "done", "ant-short": "done, not checked", "garden-18": "begun"}
    assert report["tables"][0]["lessons"] == done
    flowchart = school.begin("flowchart").finish().game
    asked = [question for question, _ in flowchart.answers() if question.name != "log"]
    assert tally(school.report()) == (len(asked), len(asked))


def test_every_question_that_can_be_wrong_has_a_concept():
    without = {
        name: set(ACTIVITIES[name].questions) ^ set(presentation(name).concepts)
        for name in ("ant", "flowchart", "garden")
    }
    assert without == {"ant": set(), "flowchart": {"log"}, "garden": {"drive"}}


def test_a_guessed_game_counts_and_is_named_but_makes_no_question_hard(school):
    list(play(school.begin("ant"), at_random))
    school.begin("ant", table=2).play_until(step=2).say("black")
    report = school.report()
    assert [table["guessed_games"] for table in report["tables"]] == [1, 0]
    assert report["asked"] - report["right_first_time"] > 10
    assert [(hard["step"], hard["question"], tally(hard)) for hard in report["hardest"]] == [
        (2, "What colour is the ant’s square?", (0, 1))
    ]


def test_a_damaged_game_counts_as_far_as_it_goes(school):
    school.begin("ant-short").finish()
    school.alter("DELETE FROM records WHERE body ->> 'step' = 3")
    assert (school.report()["asked"], school.report()["damaged"]) == (10, 5)


def test_two_tables_with_one_name_are_told_apart(school):
    school.room.settings.names |= {"1": "Window", "2": "Window", "3": "Door"}
    for trio in school.trios:
        trio.say("white")
    assert [table["table"] for table in school.report()["tables"]] == [
        "Window (1)",
        "Window (2)",
        "Door",
    ]


def test_a_new_class_never_takes_a_name_that_the_teacher_has_given(school):
    school.room.classes.rename(school.id_of("Oak"), "Class 2")
    assert school.room.classes.add().name == "Class 2 (new)"


def test_a_class_that_comes_back_is_on_a_new_visit_even_in_the_same_game(school):
    school.trios[0].say("white")
    for name in ("Ash", "Oak"):  # by mistake: nobody plays
        school.change_to(name)
    school.trios[0].say("left")
    school.change_to("Ash")
    school.trios[1].say("white")
    school.change_to("Oak")
    school.room.classes.delete(school.id_of("Ash"))
    school.trios[0].say("west")
    assert school.visits == [2, 1]


def test_a_stop_ends_a_visit_and_a_power_cut_does_only_if_a_new_game_follows(school):
    school.trios[0].say("white")
    school.lose_power()
    school.start()
    school.trios[0].say("left")
    school.trios[1].say("white")
    assert school.visits == [3]
    school.start()
    school.start()
    school.trios[0].say("west")
    school.lose_power()
    school.start()
    school.begin("ant-short").say("white", "left")
    assert school.visits == [3, 1, 2]


def test_a_laptop_that_is_left_running_has_visits_whatever_the_wall_clock_says(school):
    for seconds in (0, LONGEST_BREAK - 1, LONGEST_BREAK + 9, 2 * LONGEST_BREAK + 9):
        school.room.visits.clock = lambda now=seconds: now
        school.begin("ant").say("white")
    school.alter("UPDATE records SET at = abs(random() % 2000000000)")
    assert school.visits == [3, 1]


def test_a_game_that_goes_on_long_after_a_power_cut_is_a_new_visit(school):
    school.trios[0].say("white")
    school.lose_power()
    with closing(database.open_to_write(school.data / database.NAME)) as db, db:
        db.execute("UPDATE records SET at = at - ?", [LONGEST_BREAK])
    school.start()
    school.trios[0].say("left")
    assert school.visits == [1, 1]


def test_closing_the_window_ends_a_visit(data):
    def as_in_a_window():  # even if the tests themselves run under nohup
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    for answer in ("white", "left"):
        with Server(data, "--tables", 1, preexec_fn=as_in_a_window) as server:
            tap(server, f"say {answer}")
            server.process.send_signal(signal.SIGHUP)
            assert server.process.wait(30) == 0
    assert len(views(tracetable("report", "--json"))[0]["visits"]) == 2


@pytest.mark.parametrize(
    ("rows", "visits"),
    [
        pytest.param([(9, 18), (49, 58)], [1, 3], id="missed the second"),
        pytest.param([(49, 58)], [3], id="came only to the last"),
        pytest.param([(31, 32), (33, 38), (51, 58)], [1, 2, 3], id="the first came late"),
        pytest.param([(70, 71), (72, 73), (74, 75)], [1, 2, 3], id="imported afterwards"),
        pytest.param([(1, 2), (3, 4), (5, 6)], [1, 2, 3], id="imported beforehand"),
    ],
)
def test_another_pis_games_fall_in_the_visits_that_they_were_played_in(rows, visits):
    def answers(table, stretches):
        for visit, stretch in enumerate(stretches):
            yield from (Mark(row, table, (table, str(visit))) for row in stretch)

    found = number_visits([*answers("1", [(10, 15), (30, 35), (50, 55)]), *answers("2", rows)])
    assert [found[visit] for visit in sorted(found)] == [1, 2, 3, *visits]


def test_each_class_of_a_released_journal_is_one_visit(data):
    shutil.copytree(ROOT / "tests/released/7a25d81/data", data)
    with database.reading(data / database.NAME) as db:
        reports = [
            report_on(Summaries(db, class_.id), class_, load_settings(data))
            for class_ in read_register(db).listed
        ]
    assert [[visit["tables"] for visit in report["visits"]] for report in reports] == [[6], [6]]
    assert [(report["not_checked"], report["damaged"]) for report in reports] == [(19, 0), (6, 0)]


def advice(school):
    return {advice["lesson"]: advice["reason"] for advice in school.report()["teach_next"]}


def test_it_advises_the_weakest_concept_then_what_is_unfinished_then_what_is_next(school):
    assert list(advice(school)) == ["ant"]
    for table in (1, 2):
        list(play(school.begin("flowchart", table=table), holding(one_along("box"))))
    school.begin("ant", table=3).say("white")
    (weakest, why), *rest = advice(school).items()
    assert weakest == "flowchart-add-first" and "following a loop has been right first time" in why
    assert [lesson for lesson, _ in rest] == ["ant", "ant-own-left"]
    assert rest[0][1] == "Table 3 played it in the latest visit and did not finish."


def test_for_a_weak_concept_it_prefers_a_lesson_in_which_every_seat_predicts_it(school):
    for table in (1, 2):
        list(play(school.begin("flowchart", table=table), holding(one_along("box"))))
    weakest, why = next(iter(advice(school).items()))
    assert Concept.LOOP in concepts_of_rounds(LIBRARY.find(weakest))
    assert "In this lesson every seat predicts it" in why


def test_a_concept_is_weak_by_the_latest_visits_and_not_the_earliest(school):
    def visits(habit):
        for _ in range(3):
            list(play(school.begin("flowchart"), habit))
            school.start()
        return any("right first time least often" in why for why in advice(school).values())

    slipping = holding(one_along("box"))
    assert [visits(slipping), visits(careful(0)), visits(slipping)] == [True, False, True]


def test_it_calls_no_concept_weak_on_a_few_answers_or_on_none_that_were_checked(school):
    list(play(school.begin("ant-short"), careful(0.6)))
    ((lesson, why),) = advice(school).items()
    assert lesson == "ant" and why.startswith("It is the next lesson that no table has begun")
    school.begin("flowchart", "step").finish()
    assert "only in Step mode" in advice(school)["flowchart"]


def test_visits_outlast_a_backup_and_an_import_makes_none(school, tmp_path):
    def move(source, target):
        file = tmp_path / "backup.zip"
        for command in (["backup", file, "--data", source], ["import", file, "--data", target]):
            assert CliRunner().invoke(main, list(map(str, command))).exit_code == 0

    for answers in (["white"], ["white", "left"]):
        school.begin("ant").say(*answers)
        school.start()
    school.stop()
    move(school.data, tmp_path / "laptop")
    laptop = School(tmp_path / "laptop")
    laptop.change_to("Oak")
    assert laptop.visits == [1, 2]

    laptop.begin("ant-short").say("white")
    laptop.start()
    laptop.trios[0].say("left")  # so that the table's latest `current` is a visit's mark
    laptop.lose_power()
    school.start()
    school.begin("ant")
    school.stop()
    move(school.data, laptop.data)
    laptop.start()
    laptop.trios[0].say("west")
    assert laptop.visits == [1, 2, 1, 2]
    laptop.stop()
