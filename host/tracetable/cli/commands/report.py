"""A class's report."""

import json
import sqlite3
from pathlib import Path

import click

from tracetable.classroom.progress.report import report_on
from tracetable.cli.commands import options
from tracetable.cli.commands.data import journal_in, whatever_is_left, written_whole
from tracetable.cli.commands.paper import paper, warn_once
from tracetable.store.journal import database
from tracetable.store.journal.register import read_register
from tracetable.store.settings import load_settings
from tracetable.views.progress import wording
from tracetable_engine.activity import Json


@click.command()
@options.class_name
@options.as_json
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.pdf",
    help="Write two pages for a head teacher.",
)
@paper
@options.data
def report(
    class_name: str | None, as_json: bool, out: Path | None, paper: str, data: Path | None
) -> None:
    """Show a class's progress: of the one that is playing, unless one is named."""
    found = _read(journal_in(data), class_name)
    if out:
        from tracetable.views.paper.audience import Audience
        from tracetable.views.paper.pdf import typeset

        with written_whole(out) as draft:
            draft.write_bytes(
                typeset("progress", wording.shown(found), paper, Audience(), warn_once())
            )
    if as_json:
        click.echo(json.dumps(found))
    elif out:
        click.echo(out)
    else:
        _print(wording.shown(found))


def _read(path: Path, class_name: str | None) -> Json:
    settings = load_settings(path.parent)

    def read(db: sqlite3.Connection) -> Json:
        db.execute("BEGIN")  # so that all of it is of one moment, though tables play on
        register = read_register(db)
        its = register.find(class_name) if class_name else register.playing_class
        return report_on(db, its, settings)

    try:
        with database.reading(path) as db:
            return read(db)
    except sqlite3.Error:  # only now is it worth looking through every year's records
        with whatever_is_left(path) as (db, lost):
            return read(db) | {"lost": lost}


def _print(shown: Json) -> None:
    click.echo(f"{shown['name']}: {shown['summary']}\n")
    if concepts := shown["concepts"]:
        rows = [[its["name"], its["share"], its["count"]] for its in concepts]
        options.print_table("Right first time", ["concept", "share", "answers"], rows)
    if hardest := shown["hardest"]:
        rows = [[it["title"], str(it["step"]), it["question"], it["count"]] for it in hardest]
        options.print_table("The hardest questions", ["lesson", "step", "question", "right"], rows)
    for its in shown["teach_next"]:
        click.echo("Teach next: {title} ({lesson}). {reason}".format(**its))
    click.echo("\n".join(["", *shown["notes"]]))
