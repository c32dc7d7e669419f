"""What pupils are told of where they are, on the page and in the caption."""

import re
from types import SimpleNamespace

import pytest
from markupsafe import Markup

from tests.rigs.trio import ROOT, Trio, lesson_named
from tracetable.table import switching
from tracetable.views.web.pupils.table_page import parts_of
from tracetable_engine.lesson import read_lesson

PARTY = (ROOT / "tests/host/views/story-and-goal.toml").read_text()


def html(trio, part):
    return parts_of(trio.table)[part]


def page(trio, part="question"):
    return Markup(html(trio, part).replace("<", " <")).striptags()


def caption(trio):
    return " ".join(trio.looks["caption"] + trio.looks["caption_next"])


def idle(trio):
    return re.findall(r'data-press="(\w+)" aria-disabled="true"', html(trio, "buttons"))


@pytest.mark.parametrize(
    ("lesson", "said"),
    [
        ("ant", "Step 2 of 8"),
        ("ant-edge", "Step 2 of 99"),  # that it stops after 35 is for them to find
        ("flowchart", "Run 1 of 6, step 2"),
        ("race-track", "Level 2 of 10 · Step 1"),
        ("practice", "Step 2 of 22"),
    ],
)
def test_the_step_is_counted_and_no_count_gives_an_answer_away(lesson, said):
    assert f">{said}<" in html(Trio(lesson).play_until(step=2), "question")


def test_the_last_level_says_that_it_is():
    trio = Trio("garden-22").finish()
    assert "Level 9 of 10" in page(trio) and "last" not in page(trio) + caption(trio)
    trio.press("1 step")
    assert "Level 10, the last" in page(trio)
    trio.finish()
    assert "That was the last level." in page(trio) and "That was the last level." in caption(trio)


@pytest.mark.parametrize("after_b", ["a", "b", "being-checked"])
def test_lessons_with_no_end_in_sight_have_no_levels(after_b):
    texts = {"a": 'activity = "ant"\nnext = "b"', "b": f'activity = "ant"\nnext = "{after_b}"'}
    lessons = {name: read_lesson(text, name) for name, text in texts.items()}
    library = SimpleNamespace(get=lessons.get, is_checking=lambda name: name == "being-checked")
    table = Trio().table
    table.library = library
    switching.begin(table, lessons["a"], table.game.mode)
    assert table.level is None


@pytest.mark.parametrize("seats", [(1, 2, 3), (1, 3), (2,)])
def test_a_swap_says_who_gives_which_role_to_whom(seats):
    trio = Trio(seats=seats)
    before, after = trio.game, trio.play_until(phase="swap").game
    moves = [(before.seat_of(r), r, after.seat_of(r)) for r in before.lesson.activity.roles]
    told = re.findall(r"Seat (\d), give “(\w+)” to seat (\d)", page(trio))
    assert sorted(told) == sorted((str(a), role, str(b)) for a, role, b in moves if a != b)
    assert ("Take over from seat 3." in caption(trio)) == (len(seats) > 1)


def test_wrong_choices_stay_marked_until_the_question_is_answered():
    trio = Trio().play_until(question="heading")
    trio.say("north", "east")
    trio.press("pause", "pause")
    assert re.findall(r'missed" data-press="say (\w+)', html(trio, "choices")) == ["north", "east"]
    trio.say("west")
    assert "✗" not in page(trio, "choices") + page(trio)


def test_praise_goes_to_the_seat_that_answered_and_hides_no_role():
    trio = Trio().play_until(question="heading")
    assert page(trio, "seats") == "1 reader ✓ right! 2 updater your turn 3 recorder"
    assert "You say what changes." in page(trio) and "✓" not in page(trio)


def test_after_a_pass_the_seat_helps_and_keeps_its_one_role():
    trio = Trio()
    trio.press("pass")
    assert "Seat 2, help the reader" in page(trio) and "2 updater" in page(trio, "seats")
    assert trio.looks["caption"][0] == "Seat 2 helps, step 1"


def test_back_and_pass_look_live_only_when_they_are():
    trio = Trio("ant", "trace")
    assert idle(trio) == ["back"]
    trio.say("black")
    assert idle(trio) == []
    assert idle(trio.play_until(phase="review")) == ["back", "pass"]
    assert idle(trio.finish()) == ["pass"]
    assert idle(Trio("practice").play_until(question="back")) == []


@pytest.mark.parametrize(
    ("lesson", "first", "both"),
    [
        ("ant", "colour", "What colour is the ant’s square.*Which way does the ant turn"),
        ("ant", "heading", "Which way does it face now.*What colour does .* become"),
        ("flowchart", "branch", r"Is n less than 4\? Write .*line 1"),
    ],
)
def test_step_mode_asks_all_that_one_press_answers(lesson, first, both):
    trio = Trio(lesson, "step").play_until(question=first)
    assert re.search(both, page(trio))
    assert re.search(both.replace(".*", "(?s:.*)"), caption(trio))
    assert not re.search(both, page(Trio(lesson).play_until(question=first)))


def test_step_mode_does_not_let_on_that_the_ant_is_about_to_face_the_edge():
    trio = Trio("ant-in-a-corner", "step")
    while trio.game.seat:
        last = page(trio)
        trio.press(f"{trio.game.seat} step")
    assert "become" in last and "The ant has reached the edge" in page(trio)


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("n <= 3", "Is n less than or equal to 3?"),
        ("2 > n", "Is 2 greater than n?"),
        ("n >= 3", "Is n greater than or equal to 3?"),
        ("n = 3", "Is n equal to 3?"),
        ("n != 3", "Is n different from 3?"),
    ],
)
def test_every_sign_is_asked_in_words(test, said):
    text = lesson_named("flowchart").text.replace("n < 4", test)
    text = text.replace('next = "test"', 'next = "stop"').replace("1, 2, 3, 4, 5, 6", "2")
    assert said in page(Trio(text).play_until(question="branch"))


def test_it_says_what_to_write_on_which_line():
    trio = Trio("flowchart").play_until(question="log")
    assert "line 1 of your trace. Write the start (1), the box (n < 4? yes) and n (1)" in page(trio)
    assert "line 2 of your trace" in page(Trio().play_until(step=2, question="to"))


def test_the_chart_is_still_there_for_the_closing_questions():
    assert re.search(
        r"n < 4\? .* 4 1 3 2 4 3 3 4 4 5 5 6", page(Trio("flowchart").finish(), "board")
    )


def test_the_goal_is_always_beside_the_story_and_a_miss_stays_while_they_mend():
    trio, both = Trio(PARTY), "A seed wants to get to the party. Goal: .* as a star"
    assert re.search(both, page(trio)) and not page(trio, "story")
    trio.say("H")
    reason = trio.play_until(question="mend") and page(trio).partition("? ")[2]
    for press in ("1 say mend", "change"):
        trio.press(press)
        assert "heart" in reason and reason in page(trio) and "reason" in html(trio, "question")
        assert re.search(both, page(trio, "story"))


def test_a_wrong_code_stays_in_its_box_and_a_last_slash_does_no_harm(at_the_door):
    async def visit(door):
        client = door.visitor()
        assert (await client.get(f"{door.link}/")).url.path == door.link
        for path in ('/?code="AB', '/t/"AB/'):
            assert 'value="&#34;AB"' in await (await client.get(path)).text()

    at_the_door(visit)


def test_a_traced_round_ends_with_no_tick_beside_the_picks_and_a_talk_that_waits_for_them():
    trio = Trio("program-race-track", "think")
    question = trio.game.position.question
    trio.say(question.right, question.right, min({*question.choices} - {question.right}))
    trio.play_until(phase="swap")
    result = parts_of(trio.table, trio.game.interlude[-1])
    assert "Result:" in result["question"] and "✓" not in result["seats"]
    assert "Talk: why was that?" in page(trio) and "Talk: why was that?" in caption(trio)
    assert "Talk" not in page(trio.play_until(phase="playing"))
