"""Who is shown the code, and when."""

import asyncio
import re
from dataclasses import replace
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pdfplumber
import pytest

from tests.rigs.made_up import english_in, in_disguise, made_up
from tests.rigs.programs import in_python, result_by_the_key
from tests.rigs.puzzles import SMALL
from tests.rigs.trio import LIBRARY, ROOT, Trio, lesson_named
from tests.rigs.waiting import until
from tracetable.activities.folders import examples
from tracetable.language.language import ENGLISH
from tracetable.machine.job_queue import QUEUE, Job, Lane
from tracetable.table import switching
from tracetable.views.code.blocks import blocks
from tracetable.views.code.giving_away import is_given_away
from tracetable.views.code.replay import Replay
from tracetable.views.web.pupils.table_page import parts_of
from tracetable.views.web.pupils.whiteboard import WHITEBOARD
from tracetable_engine.game import Mode
from tracetable_engine.variants import variant

FRONT = "/teacher/whiteboard/code"


def task(name):
    return str(ROOT / "tests" / "engine" / "tasks" / f"{name}.toml")


def seated(table, name):
    trio = Trio()
    trio.table = table
    switching.begin(table, lesson_named(name), Mode.PREDICT)
    return trio


async def statuses(client, link):
    joint = "&" if "?" in link else "?"
    asks = ["", f"{joint}at=1", f"{joint}as=python", f"{joint}as=scratch"]
    return {(await client.get(link + ask)).status for ask in asks}


def test_pupils_see_it_only_while_their_lesson_is_finished(at_the_door):
    async def visit(door):
        tablet, link, trio = door.visitor(), f"{door.link}/code", seated(door.table, "ant-short")
        trio.play_until(step=4, question="to")
        assert await statuses(tablet, link) == {409} and not parts_of(door.table)["code"]
        trio.finish()
        assert await statuses(tablet, link) == {200} and parts_of(door.table)["code"]
        here = unescape(re.search('data-here="(.*?)"', await (await tablet.get(link)).text())[1])
        moment = await (await tablet.get(f"{here}&at=6")).json()
        assert (moment["line"], moment["result"]) == ("print", ["C4"])
        for bad in ("-1", "9999", "x", "²"):
            assert (await tablet.get(f"{here}&at={bad}")).status == 404
        door.table.hold(True)
        assert await statuses(tablet, link) == {409}
        door.table.hold(False)
        trio.press("back")
        assert await statuses(tablet, link) == {409}
        seated(door.table, "flowchart").finish()
        assert await statuses(tablet, here) == {409}  # a page of the game before
        seated(door.table, "practice").finish()
        assert await statuses(tablet, link) == {409}

    at_the_door(visit)


def test_it_is_the_program_that_the_trio_laid_and_not_the_first_solution(at_the_door):
    async def visit(door):
        trio = seated(door.table, SMALL)
        trio.say("S", "H")
        trio.finish()
        python = await (await door.visitor().get(f"{door.link}/code?as=python")).text()
        assert python.index('car.shape = "star"') < python.index('car.shape = "heart"')

    at_the_door(visit)


def test_the_teacher_shows_a_tables_run_once_no_other_table_is_still_at_it(at_the_door):
    async def visit(door):
        teacher, link = door.visitor(), f"{FRONT}?table=1"
        await door.sign_in(teacher)
        assert await statuses(teacher, link) == await statuses(teacher, f"{FRONT}?table=x") == {409}
        seated(door.table, "ant-short").finish()
        slower = seated(door.room.add_table("2", "virtual").table, "ant-short")
        slower.play_until(step=2)
        assert await statuses(teacher, link) == {409}
        assert "away to Table 2" in await (await teacher.get(link)).text()
        assert await statuses(teacher, f"{link}&sure=yes") == {200}

        (browser,) = door.guard.sessions.values()
        browser.only_the_whiteboard = True
        assert await statuses(teacher, f"{link}&sure=yes") == {409}
        slower.finish()
        seated(door.table, "flowchart").play_until(step=2)  # the first table has pressed on
        assert await statuses(teacher, link) == {200}
        assert "LEFT_OF" in await (await teacher.get(link)).text()

        own = seated(door.site._app[WHITEBOARD], "flowchart")
        assert await statuses(teacher, FRONT) == {409}
        own.finish()
        assert await statuses(teacher, FRONT) == {200}

    at_the_door(visit)


def test_the_lessons_page_has_the_files(at_the_door):
    async def visit(door):
        teacher = door.visitor()
        await door.sign_in(teacher)
        reply = await teacher.get("/teacher/code?lesson=race-track&as=python")
        assert 'filename="Race-track-program.py"' in reply.headers["Content-Disposition"]
        assert in_python(await reply.text()) == ["5 yellow star"]
        reply = await teacher.get("/teacher/code?lesson=flowchart&variant=2&as=python")
        runs = variant(lesson_named("flowchart"), 2).key()["runs"]
        assert in_python(await reply.text()) == [str(run["output"]) for run in runs]
        assert (await teacher.get("/teacher/code?lesson=ant&as=python&variant=-1")).status == 404
        for query in ("lesson=practice&as=python", "lesson=ant&as=c", "lesson=none&as=python"):
            assert (await teacher.get(f"/teacher/code?{query}")).status == 404

    at_the_door(visit)


def at_work(lesson):
    trio = Trio()
    switching.begin(trio.table, lesson, Mode.PREDICT)
    return trio.play_until(step=2)


@pytest.mark.parametrize("name", ["ant-find", "flowchart-mend", "garden-make"])
def test_a_tasks_code_waits_for_a_table_that_is_at_the_task_or_at_its_program(name):
    done = Trio(task(name)).finish().game
    assert is_given_away(done, at_work(done.lesson).table)
    passed_on = done.lesson.as_traced(done.lesson.traced.workshop.plain(done.setup))
    assert is_given_away(done, at_work(replace(passed_on, id="theirs")).table)
    assert not is_given_away(done, Trio(task(name)).finish().table)


def test_it_waits_for_a_trio_that_is_about_to_begin_but_not_for_a_spare_table_or_a_variant():
    done = Trio("flowchart").finish().game
    assert not is_given_away(done, Trio("flowchart").table)
    assert not is_given_away(done, at_work(variant(done.lesson, 2)).table)
    next_door = Trio("ant-short").finish().table
    switching.begin(next_door, done.lesson, Mode.PREDICT)
    assert is_given_away(done, next_door)


def test_it_waits_for_a_table_that_has_yet_to_come_to_it_in_the_week():
    week = LIBRARY.weeks()[-1]
    first, second = (Trio(name).finish().game for name in week.lessons[:2])
    slower = Trio()
    switching.start_week(slower.table, week, Mode.PREDICT)
    slower.finish()
    assert is_given_away(second, slower.table) and not is_given_away(first, slower.table)


def test_a_mend_has_its_code_from_before_and_after_but_neither_until_it_is_mended(at_the_door):
    async def visit(door):
        tablet, link = door.visitor(), f"{door.link}/code"
        trio = seated(door.table, task("ant-mend")).play_until(question="part")
        assert await statuses(tablet, link) == await statuses(tablet, f"{link}?unmended=y") == {409}
        trio.finish()
        for query, setup in (("", trio.game.setup), ("&unmended=y", trio.game.lesson.setup)):
            python = await (await tablet.get(f"{link}?as=python{query}")).text()
            assert in_python(python) == result_by_the_key(trio.game.lesson.traced, setup)
        assert trio.game.setup != trio.game.lesson.setup

    at_the_door(visit)


def told(replay, language=ENGLISH):
    moments = (replay.at(n, language) for n in range(len(replay.moments)))
    return [f"{it['asked']} {it['answer']}" for it in moments]


@pytest.mark.parametrize("name", [it.id for it in LIBRARY.all() if it.kind == "find"])
def test_a_finds_replay_is_the_right_run_and_points_out_the_slip(name):
    game = Trio(name).finish().game
    replay, slip = Replay(game), game.lesson.key()["slip"]
    lines = told(replay)
    [number] = (n for n, line in enumerate(lines) if "The other team said" in line)
    question = replay.moments[number].question
    assert (question.name, question.right) == (slip["question"], slip["right"])
    assert not any("You said" in line for line in lines)


@pytest.mark.parametrize("name", ["ant-find", "flowchart-mend", "garden-make"])
def test_the_blocks_and_the_replay_are_all_in_the_pupils_language(name):
    def words(piece):
        if isinstance(piece, str):
            return piece
        if isinstance(piece, dict):
            piece = [piece.get(key, "") for key in ("parts", "note", "mouths", "else")]
        return " ".join(map(words, piece))

    trio = Trio()
    switching.begin(trio.table, in_disguise(lesson_named(task(name))), Mode.PREDICT)
    replay = Replay(trio.finish().game)
    drawn = blocks(replay.program, made_up())
    said = words([drawn["scripts"], drawn["lists"], told(replay, made_up())])
    assert english_in(said) == {"result"}  # the list's name in every language


async def pages_in(reply):
    return [page.extract_text() for page in pdfplumber.open(BytesIO(await reply.read())).pages]


def test_a_trio_takes_its_program_home_and_the_teacher_has_them_all(at_the_door):
    async def visit(door):
        tablet, teacher, link = door.visitor(), door.visitor(), f"{door.link}/code"
        await door.sign_in(teacher)
        trio = seated(door.table, str(examples()["program-make"]))
        whole_class = f"/teacher/made/home.%s?lesson={trio.game.lesson.id}"
        assert (await tablet.get(f"{link}?as=page")).status == 409
        assert (await teacher.get(whole_class % "pdf")).status == 422
        trio.finish()
        seated(door.room.add_table("2", "virtual").table, str(examples()["program-make"])).finish()
        door.room.settings.names["2"] = "../<Owls>"
        lines = [line.strip() for line in trio.game.setup.lines]
        assert await statuses(tablet, link) == {200}
        (page,) = await pages_in(await tablet.get(f"{link}?as=page"))
        assert "Table 1" in page and all(line in page for line in lines)

        assert "Print the pages" in await (await teacher.get("/teacher/made")).text()
        pages = await pages_in(await teacher.get(whole_class % "pdf"))
        assert ["../<Owls>" in page for page in pages] == [False] * 3 + [True] * 3
        files = ZipFile(BytesIO(await (await teacher.get(whole_class % "zip")).read()))
        assert files.namelist() == ["Table 1.py", "Table 1.sb3", "Owls.py", "Owls.sb3"]
        assert trio.game.setup.code in files.read("Owls.py").decode()

    at_the_door(visit)


def test_the_job_of_a_page_that_nobody_waited_for_ends_with_the_server(at_the_door):
    async def visit(door):
        seated(door.table, str(examples()["program-make"])).finish()
        async with QUEUE.turn_of(ahead := Job("Printing a unit", Lane.HEAVY)):
            asking = asyncio.create_task(door.visitor().get(f"{door.link}/code?as=page"))
            await asyncio.to_thread(until, lambda: QUEUE.jobs[1:])
            asking.cancel()
            await door.site._runner.cleanup()
            assert QUEUE.jobs == (ahead,)

    at_the_door(visit)
