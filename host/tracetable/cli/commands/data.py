"""The commands that read the data folder."""

import io
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tracetable.classroom.reports import AnswerRows, write_csv
from tracetable.cli.commands import options
from tracetable.machine.files import cause_of, data_folder
from tracetable.store.journal import database
from tracetable.store.journal.register import read_register
from tracetable.store.journal.salvage import reading_whatever_is_left
from tracetable.store.settings import load_settings
from tracetable_engine.reading.faults import Refused


@click.command()
@options.class_name
@click.option(
    "--xlsx",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a workbook, with the report too.",
)
@options.data
def export(class_name: str | None, xlsx: Path | None, data: Path | None) -> None:
    """Write every answer as CSV, wrong and undone ones too: of all classes, or of one."""
    path = journal_in(data)
    settings = load_settings(path.parent)
    with whatever_is_left(path) as (db, lost):
        db.execute("BEGIN")  # so that all of it is of one moment, though tables play on
        register = read_register(db)
        only = register.find(class_name) if class_name else None
        class_id = only.id if only else None
        if xlsx:
            from tracetable.classroom.progress.report import report_on
            from tracetable.views.progress.workbook import write_workbook

            reports = [
                report_on(db, its, settings) for its in ([only] if only else register.listed)
            ]
            rows = AnswerRows(db, settings.names, class_id)
            with written_whole(xlsx) as draft:
                write_workbook(draft, reports, rows)
            damaged = rows.damaged
            click.echo(xlsx)
        else:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            damaged = write_csv(db, settings.names, sys.stdout, class_id)
    if damaged:
        lost += f" Answers left out, as they are damaged: {damaged}."
    if lost:
        rest = f"All the rest is in the {'workbook' if xlsx else 'CSV'}."
        click.echo(f"The journal is damaged. {lost.strip()} {rest}", err=True)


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


def journal_in(data: Path | None) -> Path:
    path = data_folder(data) / database.NAME
    if not path.exists():
        raise Refused(str(path.parent), "no journal is here. Name its folder with --data.")
    return path


@contextmanager
def whatever_is_left(path: Path) -> Iterator[tuple[sqlite3.Connection, str]]:
    try:
        with reading_whatever_is_left(path) as found:
            yield found
    except sqlite3.Error as error:
        mend = "Check that the disk has room, and that you may read the folder."
        raise Refused(str(path), f"this journal cannot be read ({error}). {mend}") from None


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a draft to write, so that a full disk does not cost the file that was there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            yield (draft := Path(folder, path.name))
            draft.replace(path)
    except OSError as error:
        mend = "Close it if it is open, or choose another place."
        raise OSError(f"{path}: this cannot be written: {cause_of(error)}. {mend}") from None
