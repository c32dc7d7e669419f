"""The commands that read the data folder: its classes, answers, reports and PIN."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tracetable.cli.commands import options
from tracetable.machine.files import cause_of, data_folder, replacing
from tracetable.store.journal import database
from tracetable.store.journal.register import Shelf, read_register
from tracetable.store.settings import load_settings
from tracetable.views.progress.jobs import export_csv, export_workbook, read_report, report_as_pdf
from tracetable_engine.activity import Json
from tracetable_engine.reading.faults import Refused

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@options.data
@options.as_json
def classes(data: Path | None, as_json: bool) -> None:
    """List the classes."""
    path = data_folder(data) / database.NAME
    try:
        with database.reading(path) as db:
            register = read_register(db)
    except sqlite3.Error as error:
        mend = "Start `tracetable run` once, which mends what it can."
        raise Refused(str(path), f"this cannot be read: {cause_of(error)}. {mend}") from None
    if as_json:
        click.echo(json.dumps([{"number": c.number, "name": c.name} for c in register.listed]))
        return
    notes = {c.id: "archived" for c in register.listed if c.shelf is Shelf.ARCHIVED}
    notes[register.playing] = "playing"
    rows = [[str(c.number), c.name, notes.get(c.id, "")] for c in register.listed]
    options.print_table("Classes", ["number", "name", ""], rows)


@click.command()
@options.class_name
@click.option("--xlsx", type=FILE, metavar="FILE", help="Write a workbook, with the report too.")
@options.data
def export(class_name: str | None, xlsx: Path | None, data: Path | None) -> None:
    """Write every answer as CSV, wrong and undone ones too: of all classes, or of one."""
    warning = ""
    if xlsx:
        with _written_whole(xlsx) as draft:
            warning = export_workbook(data_folder(data), class_name, draft)
        click.echo(xlsx)
    else:
        for piece in export_csv(data_folder(data), class_name):
            if isinstance(piece, str):
                warning = piece
            else:
                click.echo(piece, nl=False)
    if warning:
        click.echo(warning, err=True)


@click.command()
@options.class_name
@options.as_json
@click.option("--out", type=FILE, metavar="FILE.pdf", help="Write two pages for a head teacher.")
@options.paper
@options.data
def report(
    class_name: str | None, as_json: bool, out: Path | None, paper: str, data: Path | None
) -> None:
    """Show a class's progress: of the one that is playing, unless one is named."""
    found = read_report(data_folder(data), class_name)
    if out:
        with _written_whole(out) as draft:
            draft.write_bytes(report_as_pdf(found, paper, options.warn_once()))
    if as_json:
        click.echo(json.dumps(found))
    elif out:
        click.echo(out)
    else:
        _print_report(found)


@click.command()
@options.data
def pin(data: Path | None) -> None:
    """Print the teacher's PIN."""
    settings = load_settings(folder := data_folder(data))
    if not settings.pin_is_kept:
        raise Refused(str(folder), "there is no PIN yet. Start `tracetable run` once.")
    click.echo(settings.pin)


def _print_report(report: Json) -> None:
    from tracetable.views.progress import wording  # which is slow to load

    shown = wording.shown(report)
    click.echo(f"{shown['name']}: {shown['summary']}\n")
    if concepts := shown["concepts"]:
        rows = [[concept["name"], concept["share"], concept["count"]] for concept in concepts]
        options.print_table("Right first time", ["concept", "share", "answers"], rows)
    if hardest := shown["hardest"]:
        rows = [
            [question["title"], str(question["step"]), question["question"], question["count"]]
            for question in hardest
        ]
        options.print_table("The hardest questions", ["lesson", "step", "question", "right"], rows)
    for group in shown["help_next"]:
        seats = "; ".join("{who} ({count})".format(**seat) for seat in group["seats"])
        click.echo(f"{group['why']}: {seats}. Ask: “{group['ask']}”")
    for advice in shown["teach_next"]:
        click.echo("Teach next: {title} ({lesson}). {reason}".format(**advice))
    click.echo("\n".join(["", *shown["notes"]]))


@contextmanager
def _written_whole(path: Path) -> Iterator[Path]:
    try:
        with replacing(path) as draft:
            yield draft
    except OSError as error:
        mend = "Close it if it is open, or choose another place."
        raise OSError(f"{path}: this cannot be written: {cause_of(error)}. {mend}") from None
