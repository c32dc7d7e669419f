"""A trio sets what it made as a challenge, and the next table plays it."""

import asyncio

import pytest
from rich.console import Console

from tests.rigs.network import Network
from tests.rigs.school import sitting_of
from tests.rigs.server import Page, Server
from tests.rigs.tasks import finish
from tests.rigs.trio import LIBRARY, Trio
from tests.rigs.waiting import until
from tests.rigs.warm import WARM
from tracetable.classroom.challenges import deal, keep_dealing
from tracetable.language.language import ENGLISH
from tracetable.store.course import BUILT_IN_COURSE
from tracetable.table import switching
from tracetable.views.terminal.screen import screen
from tracetable.views.web.pupils.table_page import parts_of, tap
from tracetable.views.web.teacher.cards import Cards
from tracetable_engine.game import Mode
from tracetable_hardware.panel import DARK

MAKE, SHORT = LIBRARY.find("flowchart-make-sums"), LIBRARY.find("ant-short")
WEEK = next(week for week in BUILT_IN_COURSE.weeks if MAKE.id in week.lessons)


def play(trio, lesson, mode=Mode.THINK):
    switching.begin(trio.table, lesson, mode)
    finish(trio.table)


def challenge(trio):
    """Gives the id of the game that was set."""
    play(trio, MAKE)
    assert trio.press("pass") == "accepted"
    return trio.table.sitting.id


def offered(trio):
    """The id of the game whose program this trio would go on to."""
    return (lesson := trio.table.challenge) and lesson.made_by.game


def dealt(school):
    asyncio.run(deal(school.room))
    return [offered(trio) for trio in school.trios]


@pytest.fixture
def school(school):
    """Every trio has finished a lesson."""
    for trio in school.trios:
        play(trio, SHORT)
    return school


def test_the_next_table_predicts_what_was_made_and_then_goes_on_as_it_would_have(school):
    maker, taker, _ = school.trios
    play(taker, LIBRARY.find("race-track"))
    following, game = taker.table.next_name, challenge(maker)
    assert dealt(school) == [None, game, None]
    assert "Table 1" in " ".join(taker.looks["caption"] + taker.looks["caption_next"])
    assert "Table 1" in "".join(parts_of(taker.table).values())
    cards = map(Cards(school.room).html, school.room.in_order())
    assert ["challenge waiting" in card for card in cards] == [False, True, False]
    taker.press("1 step")
    assert taker.game.lesson.made_by.game == game and taker.game.mode is Mode.THINK
    assert taker.game.lesson.setup == MAKE.traced.workshop.plain(maker.game.setup)
    finish(taker.table)
    assert taker.table.next_lesson.id == following
    assert dealt(school) == [None, None, None]


def test_the_page_the_caption_and_the_terminal_offer_it_once_and_the_console_is_told(school):
    maker = school.trios[0]
    assert "Challenge" not in parts_of(maker.table)["choices"]
    play(maker, MAKE)
    assert "Challenge the next table" in parts_of(maker.table)["choices"]
    assert "challenge" in " ".join(maker.looks["caption"] + maker.looks["caption_next"])
    with (console := Console(width=100)).capture() as terminal:
        console.print(screen(maker.table, DARK, None, ENGLISH))
    assert "Press p to challenge the next table." in terminal.get()
    assert tap(maker.table, {"turn": maker.table.sitting.turn, "press": "pass"}) == "accepted"
    assert "Challenge the next table" not in parts_of(maker.table)["choices"]
    assert "The next table gets it after their lesson." in " ".join(maker.looks["caption"])
    assert "Has set a challenge" in Cards(school.room).html(school.room.stations["1"])
    assert maker.press("pass") == "ignored"


def test_a_lone_table_has_nobody_to_challenge(computer):
    for trio in (Trio(), *computer("pi").trios):
        play(trio, MAKE)
        assert "Challenge" not in parts_of(trio.table)["choices"]
        assert trio.press("pass") == "ignored"


def test_a_pass_while_making_is_no_challenge_and_back_does_not_withdraw_one(school):
    maker = school.trios[0]
    switching.begin(maker.table, MAKE, Mode.PREDICT)
    assert maker.press("pass") == "accepted"
    finish(maker.table)
    assert dealt(school) == [None, None, None]
    assert maker.press("pass", "back") == "accepted"
    finish(maker.table)
    assert not maker.table.may_set_a_challenge
    assert dealt(school) == [None, maker.table.sitting.id, None]


def test_it_goes_round_the_room_past_a_table_that_the_class_does_not_use(computer):
    school = computer("laptop", "1234")
    play(school.trios[1], SHORT)
    game = challenge(school.trios[2])
    assert dealt(school) == [None, game, None, None]


def test_two_from_one_table_come_in_turn(school):
    games, taker = [challenge(school.trios[0]) for _ in range(2)], school.trios[1]
    for game in games:
        assert dealt(school)[1] == game
        taker.press("1 step")
        finish(taker.table)
    assert dealt(school)[1] is None


def test_it_waits_until_a_trio_has_made_its_own_and_keeps_its_place_in_the_week(school):
    game, taker = challenge(school.trios[0]), school.trios[1]
    school.set("2", lesson=LIBRARY.find(WEEK.route[0]), week=WEEK)
    dealt(school)
    played = []
    for _ in range(len(WEEK.route) + 1):
        finish(taker.table)
        lesson = taker.game.lesson
        played.append(lesson.made_by.game if lesson.made_by else lesson.id)
        taker.press("1 step")
    after = WEEK.route.index(MAKE.id) + 1
    assert played == [*WEEK.route[:after], game, *WEEK.route[after:]]


def test_it_outlasts_a_restart_and_an_undo_and_is_for_its_own_class_alone(school):
    game = challenge(school.trios[0])
    school.start()
    assert school.trios[0].table.has_set_a_challenge
    assert dealt(school) == [None, game, None]
    school.undo(school.reset())
    assert dealt(school) == [None, game, None]
    school.change_to("Ash")
    play(school.trios[1], SHORT)
    assert offered(school.trios[1]) is None and dealt(school) == [None, None, None]
    school.change_to("Oak")
    assert dealt(school) == [None, game, None]


def test_a_room_that_is_started_again_shows_it_on_the_page_of_the_table_it_waits_for(school):
    async def go_on(server):
        async with server.client() as client:
            page = await Page.open(client, server.link(1))
            await page.until(lambda parts: "Table 3" in "".join(parts.values()))
            await page.tap("step")
            await page.shows("lesson", "Table 3")

    game = challenge(school.trios[2])
    school.stop()
    with Server(school.data, "--tables", 3, command=WARM) as server:
        asyncio.run(go_on(server))
        until(lambda: sitting_of(server).game.lesson.made_by)
        assert sitting_of(server).game.lesson.made_by.game == game


class Dealing(Network):
    """A hub that deals challenges by itself, as `tracetable run` does."""

    def _start_the_hub(self):
        super()._start_the_hub()
        self._dealing = asyncio.create_task(keep_dealing(self.classroom.room))

    def until(self, holds):
        async def waiting():
            async with asyncio.timeout(30):
                while not holds():
                    await asyncio.sleep(0.002)

        self.do(waiting)

    def close(self):
        self.do(self._dealing.cancel)
        super().close()


@pytest.fixture
def net(computer, monkeypatch):
    """The hub is table 1, and a Pi is table 2. Both have finished a lesson."""
    net = Dealing(hub := computer("hub"), monkeypatch)
    net.join(pi := computer("pi"))
    net.settle()
    for trio in (*hub.trios, *pi.trios):
        net.do(play, trio, SHORT)
    net.settle()
    yield net
    net.close()


def test_a_joined_pi_sets_one_while_it_is_cut_off(net):
    net.cut("2")
    net.restart("2")
    game = net.do(challenge, net.pis["2"].trios[0])
    net.plug_in("2")
    net.until(lambda: offered(net.classroom.trios[0]))
    assert offered(net.classroom.trios[0]) == game


def test_a_joined_pi_keeps_one_while_it_is_cut_off_and_plays_it_once(net):
    pi, game = net.pis["2"], net.do(challenge, net.classroom.trios[0])
    net.until(lambda: offered(pi.trios[0]))
    net.cut("2")
    net.restart("2")
    net.do(pi.trios[0].press, "1 step")
    assert pi.trios[0].game.lesson.made_by.game == game
    net.do(play, pi.trios[0], SHORT)
    assert offered(pi.trios[0]) is None
    net.plug_in("2")
    net.until(lambda: not net.classroom.room.assignment_of("2").neighbours.challenge)
    net.settle()
    assert offered(pi.trios[0]) is None


def test_a_change_of_class_and_back_deals_again(net):
    hub, trio = net.classroom, net.pis["2"].trios[0]
    first, game = hub.register.playing, net.do(challenge, hub.trios[0])
    net.until(lambda: offered(trio))
    net.do(hub.change_to, "Ash")
    net.settle()
    net.do(play, trio, SHORT)
    assert offered(trio) is None
    net.do(hub.room.history.change_class, first)
    net.until(lambda: offered(trio))
    assert offered(trio) == game
