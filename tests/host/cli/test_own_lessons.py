from itertools import count

import pytest

from tests.rigs.trio import CASES, tracetable, views
from tracetable.cli.commands.lessons import progress_bar, throttled


@pytest.mark.parametrize("kind", ["ant", "flowchart", "garden", "puzzle"])
def test_a_new_lesson_runs_and_is_never_overwritten(kind, tmp_path):
    file = tmp_path / "mine.toml"
    assert tracetable("new", kind, file).returncode == 0
    assert views(tracetable("check", file, "--json"))[0]["warnings"] == []
    file.write_text("my work")
    assert (tracetable("new", kind, file).returncode, file.read_text()) == (2, "my work")


def test_lessons_in_the_data_folder_appear_and_a_faulty_one_is_named(data):
    tracetable("new", "ant", data / "lessons" / "Year 5.toml")
    (data / "lessons" / "broken.toml").write_text('activity = "aunt"')
    (data / "year-5.toml").write_text('activity = "ant"')
    done = tracetable("lessons", "--json")
    mine = {"id": "year-5", "activity": "ant", "title": "My ant walk", "task": "trace"}
    assert views(done)[0][-1] == mine
    assert "broken.toml, line 1" in done.stderr and "Rename" in done.stderr
    assert views(tracetable("play", "year 5", "--json"))[0]["state"]["cell"] == "C3"


def test_a_teachers_lesson_takes_the_place_of_a_built_in_one_with_its_name(data):
    tracetable("new", "ant", data / "lessons" / "ant.toml")
    done = tracetable("lessons", "--json")
    assert [row["title"] for row in views(done)[0] if row["id"] == "ant"] == ["My ant walk"]
    assert not done.stderr
    assert views(tracetable("play", "ant", "--json"))[0]["state"]["cell"] == "C3"


def test_check_counts_a_puzzles_solutions():
    (found,) = views(tracetable("check", "garden-18", "--json"))
    assert (found["arrangements"], found["solutions"]) == (2, 1)


def test_check_warns_of_no_finish_and_of_needing_a_screen(tmp_path):
    assert "No car finishes" in tracetable("check", CASES / "garden-no-counter.toml").stdout
    long = tmp_path / "long.toml"
    long.write_text((CASES / "garden-five-laps.toml").read_text().replace("laps = 5", "laps = 9"))
    assert "needs a screen" in tracetable("check", long).stdout


def test_a_puzzle_with_no_solution_is_reported_and_not_played(tmp_path):
    file = tmp_path / "hard.toml"
    tracetable("new", "puzzle", file)
    file.write_text(file.read_text().replace('goal = { shape = "heart"', 'goal = { shape = "star"'))
    assert views(tracetable("check", file, "--json"))[0]["solutions"] == 0
    assert tracetable("play", file).returncode == 2


def test_long_work_shows_a_progress_bar_and_quick_work_none(capsys):
    progress = throttled(progress_bar, 2, clock=count().__next__)
    progress(0.1)
    assert capsys.readouterr().err == ""
    for done in (0.2, 0.3, 0.5):
        progress(done)
    first, second = capsys.readouterr().err.splitlines()
    assert first.endswith("] 20%") and second.endswith(f"[{'#' * 15}{' ' * 15}] 50%")
