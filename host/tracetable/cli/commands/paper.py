"""Printing a lesson, and the box of pieces that serves them all."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import click

from tracetable.cli.commands import options
from tracetable.device.attached import asked_for
from tracetable.machine.files import data_folder
from tracetable.store.course import unit_numbered
from tracetable.store.library import Library
from tracetable.views.paper.audience import Audience
from tracetable_hardware.profile import BUILT_IN

out = click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR"
)
paper = click.option("--paper", type=click.Choice(["a4", "letter", "a3"], False), default="a4")
beside = click.option(
    "--beside", multiple=True, metavar="CODE", help="A second language for the role cards."
)


@click.command("print")
@click.argument("lesson", required=False)
@click.option("--unit", type=int, metavar="N", help="All that this unit of the course needs.")
@options.variant
@out
@paper
@options.language
@beside
@click.option("--large", is_flag=True, help="Large print: nothing under 18 pt.")
@options.profile
@options.data
def print_lesson(
    lesson: str | None,
    unit: int | None,
    variant: int | None,
    out: Path,
    paper: str,
    language: str,
    beside: tuple[str, ...],
    large: bool,
    profile: str | None,
    data: Path | None,
) -> None:
    """Write pupils.pdf, teacher.pdf, and overlays.pdf for a table with lights.

    With --unit in place of LESSON, write unit-N.pdf.
    """
    from tracetable.views.paper.pdf import make_pdfs, make_unit

    library = Library(data_folder(data))
    table = asked_for(profile, data_folder(data)) or BUILT_IN["standard"]
    audience = _audience(language, beside, data)._replace(large=large)
    if lesson is not None and unit is None:
        found = options.varied(library.find(lesson), variant)
        files = make_pdfs(found, table, paper, audience, library.get(found.next), warn_once())
    elif unit is not None and lesson is None and variant is None:
        files = make_unit(unit_numbered(unit), library, table, paper, audience, warn_once())
    else:
        raise click.UsageError("Give either a LESSON, with any --variant, or --unit N.")
    _write(out, files)


@click.command()
@out
@paper
@options.language
@beside
@options.profile
@options.data
def pieces(
    out: Path,
    paper: str,
    language: str,
    beside: tuple[str, ...],
    profile: str | None,
    data: Path | None,
) -> None:
    """Write one table's box of pieces, to print or to cut by laser, and its cards."""
    from tracetable.views.paper.pdf import make_box

    table = asked_for(profile, data_folder(data)) or BUILT_IN["standard"]
    audience = _audience(language, beside, data)
    _write(out, make_box(Library(data_folder(data)), table, paper, audience, warn_once()))


def _audience(language: str, beside: tuple[str, ...], data: Path | None) -> Audience:
    codes, folder = (language, *beside), data_folder(data)
    first, *others = (options.languages_for(code, folder).get(code) for code in codes)
    return Audience(first, tuple(others))


def warn_once() -> Callable[[str], None]:
    """Says each warning the first time, though several files give it."""
    return cache(lambda warning: click.echo(warning, err=True))


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
        click.echo(folder / name)
