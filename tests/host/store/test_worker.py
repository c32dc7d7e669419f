"""The one worker, which checks puzzles and does the console's slow jobs."""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from contextlib import aclosing
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.rigs.trio import ROOT
from tests.rigs.waiting import pause_briefly, until
from tracetable.machine.job import Progress, with_progress
from tracetable.machine.job_queue import QUEUE, Lane, Stopped
from tracetable.machine.worker import COMMAND, in_a_worker, stream_from_a_worker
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


def halfway_until(path):
    yield Progress(1, 2)
    until(path.exists)
    yield "done"


def hang_at_the_last(items):
    for item in with_progress(items):
        time.sleep(600 * (item == items[-1]))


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


def test_a_result_is_sent_whole_when_its_worker_is_paused_halfway(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        pickle.dump(partial(bytes, 1_000_000), worker.stdin)
        worker.stdin.flush()
        size, begun = int.from_bytes(worker.stdout.read(8)), worker.stdout.read(1)
        pause_briefly(worker.pid)
        assert pickle.loads(begun + worker.stdout.read(size - 1)) == bytes(1_000_000)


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


def test_one_that_runs_out_of_memory_is_told_of_until_it_is_tried_again():
    with pytest.raises(Stopped) as raised:
        asyncio.run(in_a_worker(bytearray, 2**60, title="Printing it all"))
    message = raised.value.in_full
    assert message.startswith("Printing it all was stopped") and "Close other programs" in message
    assert message in QUEUE.stops
    asyncio.run(in_a_worker(bytearray, 1, title="Printing it all"))
    assert message not in QUEUE.stops


def test_heavy_jobs_take_turns_and_a_long_check_holds_up_none(tmp_path):
    def start(title, *job, **lane):
        return asyncio.create_task(in_a_worker(*job, title=title, **lane))

    def waiting():
        return {job.title: it.title for job in QUEUE.jobs if (it := QUEUE.ahead_of(job))}

    async def visit():
        check = start("check", hang_at_the_last, "abc", lane=Lane.LIGHT)
        unit = start("unit", halfway_until, tmp_path / "go")
        given_up, report = start("given up", os.getpid), start("report", os.getpid)
        expected = [(2, 3), (1, 2), None, None]
        await asyncio.to_thread(until, lambda: [job.progress for job in QUEUE.jobs] == expected)
        assert waiting() == {"given up": "unit", "report": "unit"}
        assert len(psutil.Process().children()) == others + 2
        given_up.cancel()
        (tmp_path / "go").touch()
        assert await unit == "done" and await report
        assert not check.done()

    others = len(psutil.Process().children())
    asyncio.run(visit())
    assert QUEUE.jobs == ()


def test_a_job_of_another_threads_loop_waits_in_the_same_queue(tmp_path):
    async def visit():
        first = asyncio.create_task(in_a_worker(halfway_until, tmp_path / "go"))
        await asyncio.sleep(0)
        second = asyncio.create_task(asyncio.to_thread(asyncio.run, in_a_worker(chatter, "next")))
        await asyncio.to_thread(until, lambda: QUEUE.jobs[1:] and QUEUE.ahead_of(QUEUE.jobs[1]))
        (tmp_path / "go").touch()
        assert [await first, await second] == ["done", "next"]

    asyncio.run(visit())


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


def test_a_job_that_is_cancelled_just_as_it_ends_still_waits_for_its_process(monkeypatch):
    def kill_and_cancel(process):
        killed.append(process)
        asyncio.current_task().cancel()
        kill(process)

    kill, killed = asyncio.subprocess.Process.kill, []
    monkeypatch.setattr(asyncio.subprocess.Process, "kill", kill_and_cancel)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(in_a_worker(int, "3"))
    assert [(it.returncode is not None, it.stdout.at_eof()) for it in killed] == [(True, True)]


def test_ending_a_loops_jobs_waits_for_one_that_was_just_cancelled_and_starts_no_other(tmp_path):
    async def end():
        first, _second = [asyncio.create_task(in_a_worker(write_who_and_hang, it)) for it in files]
        pid = await asyncio.to_thread(until, lambda: files[0].exists() and files[0].read_text())
        first.cancel()
        await asyncio.sleep(0)
        await QUEUE.end_jobs()
        assert QUEUE.jobs == () and not psutil.pid_exists(int(pid)) and not files[1].exists()

    files = [tmp_path / "first", tmp_path / "second"]
    asyncio.run(end())


@pytest.mark.parametrize(("rooms_niceness", "policy"), [(0, os.SCHED_OTHER), (5, os.SCHED_IDLE)])
def test_it_gives_way_and_is_killed_when_its_stream_is_left(rooms_niceness, policy, monkeypatch):
    monkeypatch.setattr(os, "nice", lambda _: rooms_niceness)

    async def leave():
        async with aclosing(stream_from_a_worker(say_who_and_hang)) as stream:
            pid = await anext(stream)
            assert psutil.Process(pid).nice() >= 10
            assert os.sched_getscheduler(pid) == policy
            assert Path(f"/proc/{pid}/oom_score_adj").read_text() == "1000\n"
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
