"""A teacher builds a week of her own, and sends it to a colleague."""

from playwright.sync_api import expect

from tests.rigs.accessibility import assert_accessible
from tests.rigs.browsing import press
from tests.rigs.own_course import own_weeks, titles, write_lesson, write_unit
from tracetable.store.course import BUILT_IN_COURSE
from tracetable.store.library import Library
from tracetable_engine.unit_writing import week_data


def test_a_week_is_built_started_shared_removed_and_put_back(console, server, data, tmp_path):
    write_lesson(data)
    console.goto(f"{server.address}/teacher/course")
    console.get_by_role("link", name="New week").click()
    console.get_by_label("Title").fill("<b>Ants</b>")
    press(console, "Save week")
    expect(console.get_by_role("alert")).to_contain_text("Pick at least one lesson")
    for lesson in ("flowchart", "ant", "mine"):
        console.get_by_label("Add a lesson").select_option(lesson)
    press(console, "Move Mine earlier")
    console.get_by_role("button", name="Drop").first.click()
    console.get_by_label("How Mine is played").select_option("steps")
    assert_accessible(console)

    console.context.clear_cookies()  # as Lock does, from any tab
    console.locator("[name=pin]").fill(server.pin)
    console.keyboard.press("Enter")
    expect(console.get_by_text("your draft from before")).to_be_visible()
    press(console, "Save week")
    expect(console.get_by_role("status")).to_contain_text("“<b>Ants</b>” is saved")
    (week,) = own_weeks(Library(data))
    assert (week.lessons, week.step_by_step) == (("mine", "ant"), ("mine",))
    assert_accessible(console)
    console.get_by_role("link", name="Choose its tables").click()
    console.get_by_role("checkbox", name="Table 2", exact=True).check()
    press(console, "Set")
    expect(console.locator("#weeks")).to_contain_text("Table 2 My weeks, week 1: <b>Ants</b>")
    (card,) = console.locator(".card", has_text="Mine").all()
    expect(card).to_contain_text("1 of 2 · step by step")
    expect(card).to_contain_text("Not begun")

    console.goto(f"{server.address}/teacher/course")
    console.locator(".week summary", has_text="More").click()
    with console.expect_download() as download:
        console.get_by_role("link", name="Download for a colleague").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    press(console, "Remove My weeks, week 1")
    press(console, "Undo")
    console.wait_for_load_state()  # Playwright would choose a file on a page that is not yet shown
    console.get_by_label("Upload a colleague’s file").set_input_files(file)
    expect(console.get_by_text("is here already")).to_be_visible()
    assert own_weeks(Library(data)) == [week]


def test_a_copy_has_the_whole_plan_and_two_tabs_lose_nothing(console, server, data):
    write_unit(data)
    ours = BUILT_IN_COURSE.weeks[0]
    console.goto(f"{server.address}/teacher/course")
    console.get_by_role("link", name=f"Copy {ours.label}").click()
    expect(console.get_by_label("Add a lesson")).to_be_in_viewport(ratio=1)
    for move, warnings in (("later", 1), ("earlier", 0)):
        press(console, f"Move Ant walk {move}")
        expect(console.get_by_text("The lessons have changed")).to_have_count(warnings)
    press(console, "Save week")
    console.get_by_role("link", name="Edit Spring term, week 3").click()
    copy = own_weeks(Library(data))[-1]
    assert week_data(copy) == week_data(ours) | {"id": copy.id}

    other = console.context.new_page()
    other.goto(f"{server.address}/teacher/course/edit?week={copy.id}")
    for page, title in ((other, "One"), (console, "Two")):
        page.get_by_label("Title").fill(title)
        press(page, "Save week")
        expect(other.get_by_role("status")).to_contain_text("“One” is saved")
    press(console, "Keep both")
    expect(console.get_by_role("status")).to_contain_text("“Two” is saved")
    assert titles(Library(data)) == [["Walks", "Sums", "One", "Two"]]
