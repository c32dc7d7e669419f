"""The one worker, which checks puzzles and does the console's slow jobs."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import aclosing

import psutil
import pytest

from tests.rigs.trio import ROOT
from tests.rigs.waiting import until
from tracetable.machine.worker import in_a_worker, stream_from_a_worker
from tracetable.store.verdicts import solve
from tracetable_engine.reading.faults import Refused


@pytest.fixture(autouse=True)
def _workers_can_import_this_module(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


def say_who_and_hang():
    yield os.getpid()
    time.sleep(600)


def write_who_and_hang(path):
    path.write_text(str(os.getpid()))
    time.sleep(600)


def count_and_fail():
    yield from (1, 2)
    raise KeyError("three")


def chatter(text):
    print("This must not get into the result.")
    return text


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_works_in_another_process():
    assert asyncio.run(in_a_worker(os.getpid)) != os.getpid()


def test_a_result_comes_back_whole_whatever_the_locale_or_is_printed(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    text = "Łódź 5" * 100_000
    assert asyncio.run(in_a_worker(chatter, text)) == text


def test_its_error_is_raised_here_and_says_where_it_arose(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        asyncio.run(in_a_worker(write_who_and_hang, tmp_path / "no" / "folder"))
    assert "write_who_and_hang" in raised.value.__notes__[0]


def test_a_refusal_keeps_its_words():
    with pytest.raises(Refused) as here:
        solve('activity = "aunt"')
    with pytest.raises(Refused) as there:
        asyncio.run(in_a_worker(solve, 'activity = "aunt"'))
    assert str(there.value) == str(here.value)


def test_a_stream_gives_all_that_came_before_its_error():
    async def read():
        async for number in stream_from_a_worker(count_and_fail):
            got.append(number)

    got = []
    with pytest.raises(KeyError, match="three"):
        asyncio.run(read())
    assert got == [1, 2]


def test_one_that_dies_is_an_error():
    with pytest.raises(ChildProcessError, match="stopped before it had finished"):
        asyncio.run(in_a_worker(os._exit, 3))


def test_it_is_killed_when_its_caller_is_cancelled(tmp_path):
    async def give_up():
        task = asyncio.create_task(in_a_worker(write_who_and_hang, file))
        pid = await asyncio.to_thread(until, lambda: file.exists() and file.read_text())
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert has_ended(int(pid))

    file = tmp_path / "pid"
    asyncio.run(give_up())


def test_it_is_killed_when_its_stream_is_left():
    async def leave():
        async with aclosing(stream_from_a_worker(say_who_and_hang)) as stream:
            pid = await anext(stream)
            assert psutil.Process(pid).nice() >= 10
        assert has_ended(pid)

    asyncio.run(leave())


def test_it_does_not_outlive_a_caller_that_is_killed():
    caller = f"""
import asyncio, os
from {__name__} import say_who_and_hang, stream_from_a_worker

async def main():
    async for pid in stream_from_a_worker(say_who_and_hang):
        print(pid, flush=True)
        os._exit(1)

asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", caller], stdout=subprocess.PIPE, timeout=60)
    until(lambda: has_ended(int(done.stdout)))
