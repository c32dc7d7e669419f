"""Starts everything that `tracetable run` needs, the lights first, and stops it cleanly."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from tracetable.classroom.room import Room, open_room
from tracetable.classroom.station import LocalStation
from tracetable.device.attached import caption_on_the_header, open_table
from tracetable.language.language import ENGLISH
from tracetable.language.languages import Languages
from tracetable.machine.watchdog import watched
from tracetable.store.library import Library
from tracetable_engine.game import Mode
from tracetable_engine.lesson import Lesson
from tracetable_hardware.profile import BUILT_IN, Connection, Profile

Say = Callable[[str], None]
TABLES_ON_A_LAPTOP = 10


@dataclass(frozen=True)
class RunOptions:
    folder: Path
    profile: Profile | None = None
    lesson: Lesson | None = None
    mode: Mode | None = None
    port: int | None = None
    tables: int | None = None
    share: bool = False
    browser: bool = False
    broker_port: int | None = None  # set for a hub
    class_name: str | None = None
    language: str = ENGLISH.code


async def run_class(options: RunOptions, library: Library, say: Say) -> None:
    endings: asyncio.Queue[Exception | None] = asyncio.Queue()
    _on_signals(lambda: endings.put_nowait(None))
    async with AsyncExitStack() as running:
        languages = Languages(options.folder, options.language)
        room = running.enter_context(
            open_room(library, options.folder, options.class_name, languages)
        )
        library.reload([room.classes.playing.start.lesson])
        running.enter_context(library.verdicts.watching(partial(_was_checked, room)))
        add_table = partial(room.add_table, lesson=options.lesson, mode=options.mode)
        caption = caption_on_the_header(options.profile, partial(room.notify, "caption"))
        if caption:
            running.callback(caption.close)  # after the lights are out, as it may be stuck
        profile, panel = open_table(options.profile, endings.put_nowait, say, caption)
        if panel:
            running.callback(panel.close)
            table = add_table("1", "lights", can_choose=profile.can_choose).table
            panel.connect(table, lamps=profile.lamps)
        gc.freeze()  # what is loaded stays, and a search through it would hold a press up
        gc.enable()
        if caption:
            caption.open()
        usual = 0 if panel or options.broker_port else TABLES_ON_A_LAPTOP
        for number in map(str, range(1, (options.tables or usual) + 1)):
            if number not in room.stations and number not in room.settings.members:
                add_table(number, "virtual")

        if options.profile and options.profile.voice:
            running.callback(_start_the_voice(room))

        # On a Pi Zero all the rest takes seconds to load, and pupils may already be pressing.
        await asyncio.to_thread(_load_the_rest, room)
        await _start_services(room, options, running, say)
        running.enter_context(watched())
        if fault := await endings.get():
            raise fault


def _start_the_voice(room: Room) -> Callable[[], None]:
    """Start the voice, and return a function that stops it."""
    from tracetable.device.voice.speaker import Speaker
    from tracetable.device.voice.voice import Voice

    voice = Voice(Speaker(room.notify))
    room.follow_every_table(voice.follow)
    return voice.hush


def _was_checked(room: Room, puzzle: Lesson) -> None:
    for station in room.local_stations:
        station.table.was_checked(puzzle)


def _load_the_rest(room: Room) -> None:
    room.settings.save()
    room.library.reload()
    room.library.all()  # so that no press reads a built-in lesson's file, or the course's
    import_module("tracetable.views.web.server")
    gc.freeze()


async def _start_services(
    room: Room, options: RunOptions, running: AsyncExitStack, say: Say
) -> None:
    """Start serving pupils' switches, Picos, other Pis and browsers."""
    from tracetable.classroom.challenges import keep_dealing
    from tracetable.classroom.network.following import follow_the_hub
    from tracetable.classroom.scanner import Scanner
    from tracetable.classroom.usb import UsbTables
    from tracetable.device.picos import Picos
    from tracetable.views.web.server import serving

    room.follow_every_table((scanner := Scanner()).follow)
    running.callback(scanner.stop)
    if options.profile is None or options.profile.connection is Connection.PICO:
        profile = options.profile or BUILT_IN["pico"]
        picos = Picos(UsbTables(room, can_choose=profile.can_choose), profile)
        await running.enter_async_context(_background_task(picos.watch()))
    hub = None
    if options.broker_port:
        from tracetable.classroom.network.hub import Hub

        hub = Hub(room, options.broker_port, shared=options.share or room.settings.shared)
        running.push_async_callback(hub.close)
    elif isinstance(first := room.stations.get("1"), LocalStation):
        await running.enter_async_context(_background_task(follow_the_hub(room, first)))
    await running.enter_async_context(_background_task(keep_dealing(room)))
    pages = serving(room, hub, options.port, share=options.share)
    site = await running.enter_async_context(pages)
    await asyncio.wrap_future(room.journal.writer.saved())
    notices = [*room.disk_warnings, *room.library.faults.values()]
    say("\n".join([*notices, *room.overruled, *site.welcome()]))
    running.callback(room.retry_what_failed)  # a last try at whatever the disk refused
    await running.enter_async_context(_background_task(room.retry_and_report(say, notices)))
    if options.browser:
        site.open_in_a_browser()


@asynccontextmanager
async def _background_task(work: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.result())  # logs a fault
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def _on_signals(stop: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    # Closing the terminal's window sends SIGHUP, or on Windows SIGBREAK.
    closing = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGHUP"]
    is_ignored = signal.getsignal(closing) is signal.SIG_IGN  # as under nohup
    for number in (signal.SIGTERM, signal.SIGINT, *([] if is_ignored else [closing])):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
