"""Starts everything that `tracetable run` needs, the lights first, and stops it cleanly."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from tracetable.attached import open_table
from tracetable.classroom.room import Room
from tracetable.journal.journal import Journal
from tracetable.library import Library
from tracetable.settings import load_settings
from tracetable.table import Table
from tracetable.watchdog import watched
from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson
from tracetable_hardware.profile import BUILT_IN, Connection, Profile

Say = Callable[[str], None]


@dataclass(frozen=True)
class Wishes:
    folder: Path
    profile: Profile | None = None
    lesson: Lesson | None = None
    mode: Mode | None = None
    port: int | None = None
    tables: int | None = None
    share: bool = False
    browser: bool = False


async def run_class(wishes: Wishes, library: Library, say: Say) -> None:
    endings: asyncio.Queue[Exception | None] = asyncio.Queue()
    _on_signals(lambda: endings.put_nowait(None))
    async with AsyncExitStack() as running:
        journal = running.enter_context(closing(Journal(wishes.folder)))
        room = Room(library, journal, load_settings(wishes.folder))

        def add_table(number: str, kind: str, can_choose: bool = True) -> Table:
            table = room.add_table(number, kind, can_choose=can_choose).table
            table.set_lesson(wishes.lesson or table.game.lesson, wishes.mode or table.game.mode)
            return table

        profile, panel = open_table(wishes.profile, endings.put_nowait, say)
        if panel:
            running.callback(panel.close)
            panel.connect(add_table("1", "lights", profile.can_choose), lamps=profile.lamps)
        for number in range(len(room.stations), wishes.tables or (1 if panel else 10)):
            add_table(str(number + 1), "virtual")

        # On a Pi Zero the pages take seconds to load, and pupils may already be pressing.
        await asyncio.to_thread(room.settings.save)
        await asyncio.to_thread(import_module, "tracetable.web.server")
        await asyncio.to_thread(library.all)
        from tracetable.classroom.picos import Picos
        from tracetable.web.server import serving

        if wishes.profile is None or wishes.profile.connection is Connection.PICO:
            picos = Picos(room, wishes.profile or BUILT_IN["pico"])
            await running.enter_async_context(_meanwhile(picos.watch()))

        site = await running.enter_async_context(serving(room, wishes.port, share=wishes.share))
        await asyncio.wrap_future(journal.writer.saved())
        say("\n".join([*site.welcome(), *journal.warnings, *library.faults.values()]))
        running.enter_context(watched())
        if wishes.browser:
            site.open_in_a_browser()
        if fault := await endings.get():
            raise fault


@asynccontextmanager
async def _meanwhile(work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.result())  # logs a fault
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
