"""Who is shown the code, and when."""

import re
from html import unescape

from tests.rigs.programs import in_python
from tests.rigs.puzzles import SMALL
from tests.rigs.trio import Trio, lesson_named
from tracetable.language.language import ENGLISH
from tracetable.views.web.table_page import parts_of
from tracetable.views.web.whiteboard import WHITEBOARD
from tracetable_engine.game import Mode

FRONT = "/teacher/whiteboard/code"


def seated(table, name):
    trio = Trio()
    trio.table = table
    table.begin(lesson_named(name), Mode.PREDICT)
    return trio


async def statuses(client, link):
    joint = "&" if "?" in link else "?"
    asks = ["", f"{joint}at=1", f"{joint}as=python", f"{joint}as=scratch"]
    return {(await client.get(link + ask)).status for ask in asks}


def test_pupils_see_it_only_while_their_lesson_is_finished(at_the_door):
    async def visit(door):
        tablet, link, trio = door.visitor(), f"{door.link}/code", seated(door.table, "ant-short")
        trio.play_until(step=4, question="to")
        assert await statuses(tablet, link) == {409} and not parts_of(door.table, ENGLISH)["code"]
        trio.finish()
        assert await statuses(tablet, link) == {200} and parts_of(door.table, ENGLISH)["code"]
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

        (its,) = door.guard.visits.values()
        its.only_the_whiteboard = True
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
        for query in ("lesson=practice&as=python", "lesson=ant&as=c", "lesson=none&as=python"):
            assert (await teacher.get(f"/teacher/code?{query}")).status == 404

    at_the_door(visit)
