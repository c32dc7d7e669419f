"""The simulator."""

import os
import sys

import click

from tracetable.commands import options
from tracetable.files import data_folder
from tracetable.library import Library
from tracetable.table import Table, new_sitting
from tracetable_engine.game import ALL_SEATS, Mode, new_game


@click.command()
@click.argument("lesson")
@options.mode
@options.seats
@options.as_json
def play(lesson: str, mode: Mode | None, seats: tuple[int, ...] | None, as_json: bool) -> None:
    """Play a lesson: with keys on a terminal, or from a script on a pipe."""
    library = Library(data_folder(None))
    game = new_game(library.find(lesson), mode or Mode.PREDICT, seats or ALL_SEATS)
    table = Table(library, new_sitting(game))
    if sys.stdin.isatty() and sys.stdout.isatty() and not as_json:
        import asyncio

        from tracetable.terminal.keyboard import play_on_terminal

        asyncio.run(play_on_terminal(table))
    else:
        from tracetable.terminal import pipe

        lines = pipe.lines_from(lambda: os.read(sys.stdin.fileno(), 65536))
        for outcome in pipe.play_script(table, lines):
            click.echo((pipe.as_json if as_json else pipe.as_words)(table, outcome))
