"""Playing on a terminal: keys in, the whole table out."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

import click
from rich.live import Live

from tracetable.device.buttons import push
from tracetable.device.lights.show import Show
from tracetable.store.verdicts import Verdicts
from tracetable.table.table import Table, WatcherPriority
from tracetable.views.terminal.screen import help_screen, screen
from tracetable_engine.presses import Action, Outcome, Press

KEYS = {
    key: Press(action, seat)
    for seat, keys in enumerate(["q1w", "e2r", "t3y"], 1)
    for key, action in zip(keys, (Action.PREV, Action.STEP, Action.NEXT), strict=True)
} | {
    "b": Press(Action.BACK),
    "p": Press(Action.PASS),
    "h": Press(Action.PAUSE),
    "m": Press(Action.TEACHER),
    "c": Press(Action.CHANGE),
    "a": Press(Action.ANOTHER),
}
# The arrows as Unix terminals send them, in both of their modes, and as Windows does.
UP, DOWN, RIGHT, LEFT = (
    [f"\x1b[{unix}", f"\x1bO{unix}", f"\xe0{windows}", f"\x00{windows}"]
    for unix, windows in ("AH", "BP", "CM", "DK")
)
FOR_THE_SEAT_IN_TURN = (
    dict.fromkeys([*LEFT, *UP], Action.PREV)
    | dict.fromkeys([*RIGHT, *DOWN], Action.NEXT)
    | dict.fromkeys(["\r", "\n", " "], Action.STEP)
)
HELP = "?"
LEAVE = ("x", "\x03", "\x04", "")


def presses_for(key: str, table: Table) -> list[Press]:
    if table.menu and key in (*UP, *DOWN):  # its items go round, so up is all the way down
        return [Press(Action.STEP, 1)] * (len(table.menu.items) - 1 if key in UP else 1)
    if key in FOR_THE_SEAT_IN_TURN:
        seat = 1 if table.menu else table.game.seat or table.game.seats[0]
        return [Press(FOR_THE_SEAT_IN_TURN[key], seat)]
    return [KEYS[key.lower()]] if key.lower() in KEYS else []


@contextmanager
def keyboard() -> Iterator[Callable[[], str]]:
    """Yield a function that waits for one key."""
    if sys.platform == "win32":
        yield click.getchar
    else:
        import termios
        import tty

        def read_key() -> str:
            key = raw.read(1)
            if key == b"\x1b":
                key += raw.read(1)
                key += raw.read(1) if key.endswith((b"[", b"O")) else b""
            return key.decode("latin-1")

        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw:
            settings = termios.tcgetattr(raw)
            tty.setcbreak(raw.fileno())
            try:
                yield read_key
            finally:
                termios.tcsetattr(raw, termios.TCSADRAIN, settings)


async def play_on_terminal(table: Table, verdicts: Verdicts) -> None:
    loop = asyncio.get_running_loop()
    keys: asyncio.Queue[str] = asyncio.Queue()
    show = Show(table, monotonic())
    table.watch(lambda change: show.changed(change, monotonic()), WatcherPriority.LIGHTS)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(keys.put_nowait, "x"))

    def listen(read_key: Callable[[], str]) -> None:
        with suppress(KeyboardInterrupt, EOFError, OSError, ValueError):
            while (key := read_key()).lower() not in LEAVE:
                loop.call_soon_threadsafe(keys.put_nowait, key)
        with suppress(RuntimeError):  # the loop may have ended first
            loop.call_soon_threadsafe(keys.put_nowait, "x")

    outcome: Outcome | None = None
    hints: int | None = None  # how many the help shows, while it is open
    with (
        verdicts.watching(table.was_checked),
        keyboard() as read_key,
        Live(screen=True, auto_refresh=False) as live,
    ):
        threading.Thread(target=listen, args=[read_key], daemon=True).start()
        while True:
            frame, wait = show.frame(monotonic())
            interlude = show.interlude.still(monotonic())
            if hints is None:
                live.update(screen(table, frame, outcome, table.language, interlude), refresh=True)
            else:
                live.update(help_screen(table, hints, table.language), refresh=True)
            with suppress(TimeoutError):
                key = await asyncio.wait_for(keys.get(), wait or 1)
                if key in LEAVE:
                    return
                for press in presses_for(key, table) if hints is None else ():
                    outcome = push(table, press)
                hints = None if key != HELP else 0 if hints is None else hints + 1
