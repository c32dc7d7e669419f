"""Joining a hub."""

from pathlib import Path

import click

from tracetable.classroom.network import membership
from tracetable.cli.commands import options
from tracetable.machine.files import data_folder


@click.command()
@click.argument("hub")
@click.argument("code")
@options.data
def join(hub: str, code: str, data: Path | None) -> None:
    """Put this table in a hub's console. The console gives HUB and CODE."""
    joined = membership.join(data_folder(data), hub, code)
    click.echo(f"This is table {joined.number}. It shows in the console within a few seconds.")
