import fcntl
import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rigs.screenfuls import every_screenful
from tests.rigs.server import Server
from tests.rigs.unhurried import take_time_over_each_press
from tests.rigs.warm import Warm

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    """Chromium without its own toolbars, which cost more to open than any page of ours."""
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"),
            args=[*quiet, "--disable-gpu", "--enable-bfcache"],
            ignore_default_args=["--disable-back-forward-cache"],  # a teacher's browser has one
        )


@pytest.fixture(scope="session")
def screenfuls(tmp_path_factory, worker_id):
    """As JSON. They are slow to find, so the first worker to need them leaves them for the rest."""
    own = tmp_path_factory.getbasetemp()
    with ((own if worker_id == "master" else own.parent) / "screenfuls.json").open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if not (text := file.read()):
            file.write(text := json.dumps(every_screenful()))
    return text


@pytest.fixture
def command():
    return Warm(take_time_over_each_press)


@pytest.fixture
def server(data, command):
    with Server(data, command=command) as server:
        yield server


@pytest.fixture
def open_page(browser, server):
    """Opens a page on a device of its own. No page may raise, or fetch from anywhere else."""
    faults, devices = [], []

    def open_page(link, **device):
        devices.append(browser.new_context(viewport={"width": 1024, "height": 768}, **device))
        page = devices[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(server.address) or faults.append(r.url))
        page.goto(link)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert faults == []


@pytest.fixture
def console(open_page, server):
    page = open_page(f"{server.address}/teacher")
    page.get_by_label("PIN").fill(server.pin)
    page.keyboard.press("Enter")
    expect(page.locator(".card")).to_have_count(10)
    return page
