"""A fourth activity is put into a copy of the source: its folders, and a line in the registry."""

import asyncio
import os
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pdfplumber
import pytest

from tests.rigs.server import Page, Server
from tests.rigs.terminal import on_a_terminal
from tests.rigs.trio import ROOT, lesson_named, tracetable, views
from tracetable.activities.common.tabletop import Tabletop
from tracetable_engine.picture import Picture

FOLDERS = Path(__file__).parent / "counting"
REGISTRY_LINE = (
    'from tracetable_engine.counting import COUNTING; ACTIVITIES["counting"] = COUNTING\n'
)
# What shows with the activity's own folder in the host, and what stands in without it.
SHOWN = {
    True: {"question": "What comes after 0?", "board": "Counted 0", "key": "In ones."},
    False: {"question": "tile?", "board": "<circle", "key": "branch"},
}


@pytest.fixture(params=[True, False], ids=["both folders", "the engine's alone"])
def shown(request, tmp_path, data, monkeypatch):
    engine, host = (
        shutil.copytree(ROOT / package, tmp_path / Path(package).name)
        for package in ("engine/tracetable_engine", "host/tracetable")
    )
    shutil.copytree(FOLDERS / "engine", engine / "counting")
    if request.param:
        shutil.copytree(FOLDERS / "host", host / "activities" / "counting")
    with (engine / "registry.py").open("a") as registry:
        registry.write(REGISTRY_LINE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    (data / "lessons").mkdir(parents=True)
    (data / "lessons" / "five.toml").write_text('activity = "counting"\ntitle = "Five"\nto = 5')
    return SHOWN[request.param]


def test_it_plays_on_the_lights_in_a_script_and_on_a_terminal(shown):
    script = "1 say 1\n1 say 5\n1 step\n1 say 2\n1 say 3\n1 say 4\n1 say 5"
    seen = views(tracetable("play", "five", "--mode", "trace", "--json", script=script))
    assert seen[2]["mistake"] == {"step": 2, "question": "mend"}
    assert (seen[-1]["phase"], seen[-1]["grid"][6].count("#000000")) == ("done", 2)
    assert shown["question"] in tracetable("play", "five", script=script).stdout
    on_a_terminal(["play", "five"], [(shown["question"], "w1"), ("@", "x")])


def test_it_plays_on_a_page_and_on_the_whiteboard_and_the_teacher_can_follow(shown, data):
    async def play(server):
        async with server.client(teacher=True) as client:
            page = await Page.open(client, server.link())
            assert shown["question"] in page.parts["question"]
            assert shown["board"] in page.parts["board"]
            for choice in "12345":
                await page.shows("choices", f"say {choice}")
                assert (await page.tap(f"say {choice}"))["ack"] == "accepted"
                await page.until(lambda parts: parts["turn"] == page.turn)
            assert "You did it!" in page.parts["question"]
            steps = await (await client.get(f"{server.address}/teacher/steps/1")).text()
            assert "No wrong step" in steps
            for path in ("lessons", "make", "slips", "answers.csv"):
                assert (await client.get(f"{server.address}/teacher/{path}")).status == 200
            whiteboard = await Page.open(client, f"{server.address}/teacher/whiteboard")
            await whiteboard.send(lesson="five")
            acks = [(await whiteboard.send(by_itself=True))["ack"] for _ in range(6)]
            assert acks == ["accepted"] * 5 + ["finished"]

    with Server(data, "--lesson", "five", "--tables", 1) as server:
        asyncio.run(play(server))


def test_it_has_a_key_and_all_three_pdfs(shown, tmp_path):
    assert shown["key"] in tracetable("trace", "five").stdout
    assert tracetable("print", "five", "--out", tmp_path / "out").stderr == ""
    texts = {
        name: " ".join(
            p.extract_text() for p in pdfplumber.open(tmp_path / f"out/{name}.pdf").pages
        )
        for name in ("pupils", "teacher", "overlays")
    }
    assert all("Five" in text for text in texts.values())
    assert shown["key"] in texts["teacher"] and shown["key"] not in texts["pupils"]


def test_the_default_card_names_every_choice_that_a_lamp_stands_for():
    ant = lesson_named("ant")

    def picture(state):
        question = ant.activity.ask(state)
        is_on_the_strip = question and question.name in ("colour", "turn")
        return Picture({}, card=question.choices if is_on_the_strip else ())

    lesson = SimpleNamespace(traced=replace(ant.activity, picture=picture), setup=ant.setup)
    labels = [label.text for label in Tabletop().card(lesson).choices]
    assert labels == ["white / left", "black / right"]
