"""A program with pupils at it leaves every puzzle to another process. Here it dies otherwise."""

import asyncio
import subprocess

import pytest

from tests.rigs.puzzles import SMALL, UNSOLVABLE
from tests.rigs.server import Page, Server
from tests.rigs.solving_elsewhere import Solvers
from tests.rigs.terminal import on_a_terminal

BEFORE = 'activity = "ant"\nsteps = 1\nnext = "hearts"\n'


@pytest.fixture
def solvers(tmp_path, data):
    (data / "lessons").mkdir(parents=True)
    for name, text in {"before": BEFORE, "hearts": SMALL, "squares": UNSOLVABLE}.items():
        (data / "lessons" / f"{name}.toml").write_text(text)
    return Solvers(tmp_path)


def test_a_class_plays_on_while_puzzles_are_checked(solvers, data):
    async def teach(server):
        async with server.client(teacher=True) as client:

            async def get(path):
                return await (await client.get(f"{server.address}/teacher{path}")).text()

            assert "Hearts" not in await get("") and "checking" in await get("/lessons")
            console = await Page.open(client, f"{server.address}/teacher")
            await console.shows("notices", "hearts.toml: checking")
            table = await Page.open(client, server.link())
            while (await table.tap("step"))["ack"] == "accepted":
                pass
            await table.shows("question", "checking the next puzzle")
            assert "Next" not in table.parts["choices"]

            solvers.let_go()
            await table.shows("choices", "Next")
            assert (await table.tap("step"))["ack"] == "accepted"
            await table.shows("lesson", "Hearts")
            await console.until(lambda parts: "checking" not in parts["notices"])
            assert "squares.toml: no way of filling" in console.parts["notices"]
            assert "Hearts" in await get("")

            whiteboard = await Page.open(client, f"{server.address}/teacher/whiteboard")
            for lesson in ("hearts", "garden-18"):
                await whiteboard.send(lesson=lesson, mode="step")
                while (await whiteboard.send(by_itself=True))["ack"] != "finished":
                    await asyncio.sleep(0.05)
                await whiteboard.shows("question", "You did it")
            made = SMALL.replace("Hearts", "Made")
            await client.post(f"{server.address}/teacher/make/save", data=made.encode())
            assert ">Made<" in await get("")

    with Server(data, "--lesson", "before", "--mode", "step", command=solvers.command) as server:
        assert "hearts.toml: checking" in server.said
        asyncio.run(teach(server))
    with Server(data, "--lesson", "hearts", command=solvers.command) as server:
        assert "checking" not in server.said and "no way of filling" in server.said
    assert solvers.priorities == [10] * 4  # two in the folder, one built in, and the maker's


def test_a_lesson_to_start_on_is_checked_elsewhere_and_refused_if_it_has_no_solution(solvers):
    solvers.let_go()
    run = [*solvers.command, "run", "--no-browser", "--port", "0", "--lesson", "squares"]
    done = subprocess.run(run, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "checking" in done.stdout and "no way of filling" in done.stderr


def test_the_terminal_leaves_solving_to_another_process(solvers):
    solvers.let_go()
    on_a_terminal(["play", "hearts"], [("x exit", "mx")], command=solvers.command)
    assert solvers.priorities
