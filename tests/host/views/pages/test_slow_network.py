"""A page whose script is still on its way offers nothing that it would then lose."""

import pytest
from playwright.sync_api import expect


def open_without_its_script(page, link):
    """Return the function that lets the script arrive. Nearly every one imports `page.js`."""
    held = []
    page.route("**/shared/page.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/shared/page.js"):
        page.goto(link, wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    return lambda: held[0].continue_()


@pytest.mark.parametrize("path", ["", "/make", "/make?copy=garden-21", "/seats"])
def test_no_control_is_offered_before_it_works(console, server, path):
    controls = console.locator(":is(button, input, select, textarea):visible")
    let_it_arrive = open_without_its_script(console, f"{server.address}/teacher{path}")
    assert controls.count() == 0
    let_it_arrive()
    expect(controls.first).to_be_visible()


def test_the_first_field_still_gets_the_focus(console, server):
    let_it_arrive = open_without_its_script(console, f"{server.address}/teacher/course/edit")
    let_it_arrive()
    expect(console.get_by_label("Title")).to_be_focused()
