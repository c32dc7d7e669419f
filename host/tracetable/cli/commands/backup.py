"""Writing the data folder to one file, and adding such a file to a folder."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import msgspec

from tracetable.classroom.importing import PASSING, in_a_teachers_words, several, take_in
from tracetable.classroom.room import open_room
from tracetable.cli.commands import options
from tracetable.machine.files import cause_of, data_folder, give_to_the_owner, scratch
from tracetable.store.backup.archive import unpack, write_backup
from tracetable.store.backup.plan import plan_for
from tracetable.store.journal import database
from tracetable.store.library import Library
from tracetable_engine.reading.faults import Refused

IN_USE = "TraceTable is running on this folder. Import on its console's Backup page, or stop it."
file = click.argument("file", type=click.Path(path_type=Path))


@click.command()
@file
@options.data
def backup(file: Path, data: Path | None) -> None:
    """Write the classes, games and lessons to one file."""
    try:
        made = write_backup(data_folder(data), file)
    except (OSError, sqlite3.Error) as error:
        mend = "Check that its folder is there and has room. An older backup there is as it was."
        raise OSError(f"{file} could not be written: {cause_of(error)}. {mend}") from None
    held = f"{several(made.classes, 'class')}, every game, and {several(made.lessons, 'lesson')}"
    click.echo(f"{file} holds {held} of your own. It has no PIN, code or password.")
    if made.lost:
        click.echo(f"The journal is damaged. {made.lost} All the rest is in the backup.", err=True)
    for name in made.left_out:
        click.echo(f"{name} cannot be read as a lesson, so it is not in the backup.", err=True)


@click.command("import")
@file
@options.data
@click.option("--with-deleted", is_flag=True, help="Bring back classes that were deleted here.")
@click.option("--plan-in", type=Path, hidden=True, help="The console's way: only print the plan.")
def import_backup(file: Path, data: Path | None, with_deleted: bool, plan_in: Path | None) -> None:
    """Add a backup's classes, games and lessons to this folder."""
    folder = data_folder(data)
    with in_a_teachers_words(folder):
        if plan_in:
            plan = plan_for(folder, plan_in, unpack(file, plan_in), with_deleted=with_deleted)
            click.echo(msgspec.json.encode(plan))
            return
        with _ready(folder), scratch(folder, PASSING) as unpacked:
            label = unpack(file, unpacked)
            with open_room(Library(folder), folder) as room:
                room.journal.writer.saved().result()
                plan = plan_for(folder, unpacked, label, with_deleted=with_deleted)
                said = asyncio.run(take_in(room, unpacked, plan))
    click.echo("\n".join(said))
    if plan.left_out:
        click.echo("To bring a deleted class back, import again with --with-deleted.")


@contextmanager
def _ready(folder: Path) -> Iterator[None]:
    """Refuses a folder that is in use. One that is made here goes again if nothing is put in it."""
    if (folder / database.LOCK).exists():
        try:
            database.lock(folder).close()
        except Refused:
            raise Refused(str(folder), IN_USE) from None
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        give_to_the_owner(folder)
        with suppress(OSError):
            if is_new:
                folder.rmdir()
