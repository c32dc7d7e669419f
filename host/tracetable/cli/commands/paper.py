"""Printing a lesson."""

from pathlib import Path

import click

from tracetable.cli.commands import options
from tracetable.device.attached import asked_for
from tracetable.language.language import ENGLISH
from tracetable.machine.files import data_folder
from tracetable.store.library import Library
from tracetable_hardware.profile import BUILT_IN


@click.command("print")
@click.argument("lesson")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR"
)
@click.option("--paper", type=click.Choice(["a4", "letter"], False), default="a4")
@options.profile
@options.data
def print_lesson(
    lesson: str, out: Path, paper: str, profile: str | None, data: Path | None
) -> None:
    """Write pupils.pdf, teacher.pdf, and overlays.pdf for a table with lights."""
    from tracetable.views.paper.pdf import make_pdfs

    folder = data_folder(data)
    table = asked_for(profile, folder) or BUILT_IN["standard"]
    pdfs = make_pdfs(Library(folder).find(lesson), table, paper, ENGLISH)
    out.mkdir(parents=True, exist_ok=True)
    for name, pdf in pdfs.items():
        (out / name).write_bytes(pdf)
        click.echo(out / name)
