"""Running the table that is attached."""

import asyncio
import signal
import sys
from pathlib import Path

import click

from tracetable.attached import asked_for, open_table
from tracetable.commands import options
from tracetable.files import data_folder
from tracetable.library import Library
from tracetable.table import Table, new_sitting
from tracetable_engine.game import Mode, new_game
from tracetable_hardware.profile import Profile


@click.command()
@click.option("--lesson", default="ant", help="The lesson to start with.")
@options.mode
@options.profile
@options.data
def run(lesson: str, mode: Mode | None, profile: str | None, data: Path | None) -> None:
    """Run the table that is attached, or a virtual one."""
    asked = asked_for(profile, data_folder(data))
    can_choose = asked is None or asked.can_choose
    if not can_choose and mode not in (None, Mode.STEP):
        raise click.UsageError("This table has no way to choose an answer. Use --mode step.")
    library = Library(data_folder(data))
    game = new_game(library.find(lesson), mode or (Mode.PREDICT if can_choose else Mode.STEP))
    asyncio.run(_run(Table(library, new_sitting(game), can_choose=can_choose), asked))


async def _run(table: Table, asked: Profile | None) -> None:
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[None] = loop.create_future()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopped.set_result, None))
    profile, panel = open_table(asked, stopped.set_exception, click.echo)
    if panel:
        try:
            panel.connect(table, lamps=profile.lamps)
            await stopped
        finally:
            panel.close()
    elif sys.stdin.isatty():
        from tracetable.terminal.keyboard import play_on_terminal

        await play_on_terminal(table)
    else:
        await stopped
