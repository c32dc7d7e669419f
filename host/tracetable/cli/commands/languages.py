"""The command that lists the languages, and starts a school's own catalogue."""

import json
from pathlib import Path

import click

from tracetable.cli.commands import options
from tracetable.language.languages import Languages
from tracetable.machine.files import data_folder


@click.command()
@click.option("--edit", metavar="CODE", help="Write a file in which to correct or add a language.")
@options.as_json
@options.data
def languages(edit: str | None, as_json: bool, data: Path | None) -> None:
    """List the languages that pupils can play in."""
    folder = data_folder(data)
    if edit is not None:
        from tracetable.language.own_catalogue import write_own

        click.echo(write_own(edit, folder))
        return
    found = Languages(folder).all()
    if as_json:
        click.echo(
            json.dumps([{"code": language.code, "name": language.name} for language in found])
        )
    else:
        rows = [[language.code, language.name] for language in found]
        options.print_table("Languages", ["code", "name"], rows)
    for fault in (fault for language in found for fault in language.faults_in(folder)):
        click.echo(fault, err=True)
