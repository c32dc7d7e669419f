"""The commands that read the data folder."""

import io
import sqlite3
import sys
from pathlib import Path

import click

from tracetable.classroom.reports import write_csv
from tracetable.cli.commands import options
from tracetable.machine.files import data_folder
from tracetable.store.journal import database
from tracetable.store.journal.salvage import reading_whatever_is_left
from tracetable.store.settings import load_settings
from tracetable_engine.reading.faults import Refused


@click.command()
@options.data
def export(data: Path | None) -> None:
    """Write every answer as CSV, wrong and undone ones too."""
    path = data_folder(data) / database.NAME
    if not path.exists():
        raise Refused(str(path.parent), "no journal is here. Name its folder with --data.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        with reading_whatever_is_left(path) as (db, lost):
            if damaged := write_csv(db, load_settings(path.parent).names, sys.stdout):
                lost += f" Answers left out, as they are damaged: {damaged}."
    except sqlite3.Error as error:
        mend = "Check that the disk has room, and that you may read the folder."
        raise Refused(str(path), f"this journal cannot be read ({error}). {mend}") from None
    if lost:
        click.echo(f"The journal is damaged. {lost.strip()} All the rest is in the CSV.", err=True)


@click.command()
@options.data
def pin(data: Path | None) -> None:
    """Print the teacher's PIN."""
    settings = load_settings(data_folder(data))
    if not settings.pin_is_kept:
        raise Refused(
            str(settings.path.parent), "there is no PIN yet. Start `tracetable run` once."
        )
    click.echo(settings.pin)
