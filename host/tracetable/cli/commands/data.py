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
        with database.reading(path) as db:
            if damaged := write_csv(db, load_settings(path.parent).names, sys.stdout):
                click.echo(f"Answers left out, as they are damaged: {damaged}.", err=True)
    except sqlite3.Error as error:
        mend = "Use a backup, or sqlite3's .recover on a copy."
        raise Refused(str(path), f"this journal cannot be read ({error}). {mend}") from None


@click.command()
@options.data
def pin(data: Path | None) -> None:
    """Print the teacher's PIN."""
    settings = load_settings(data_folder(data))
    if not settings.path.exists():
        raise Refused(
            str(settings.path.parent), "there is no PIN yet. Start `tracetable run` once."
        )
    click.echo(settings.pin)
