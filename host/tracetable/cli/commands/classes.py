"""Listing the classes."""

import json
import sqlite3
from pathlib import Path

import click

from tracetable.cli.commands import options
from tracetable.machine.files import cause_of, data_folder
from tracetable.store.journal import database
from tracetable.store.journal.register import Shelf, read_register
from tracetable_engine.reading.faults import Refused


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
    notes = {c.number: "archived" for c in register.listed if c.shelf is Shelf.ARCHIVED}
    notes[register.playing_class.number] = "playing"
    rows = [[str(c.number), c.name, notes.get(c.number, "")] for c in register.listed]
    options.print_table("Classes", ["number", "name", ""], rows)
