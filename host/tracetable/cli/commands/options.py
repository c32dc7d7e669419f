"""Options and output that several commands share."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import click

from tracetable.language.languages import Languages
from tracetable_engine import variants
from tracetable_engine.game import ALL_SEATS, Mode
from tracetable_engine.lesson import Lesson
from tracetable_engine.reading.text import tidy
from tracetable_hardware.profile import Profile


def _seats(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    names = re.split(r"[,\s]+", text.strip(" ,"))
    if not set(names) <= set(map(str, ALL_SEATS)) or len(set(names)) < len(names):
        raise click.BadParameter(f'"{text}" is not a list of seats. Name each once, as in 1,3.')
    return tuple(sorted(map(int, names)))


def _not_blank(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not tidy(name):
        raise click.BadParameter("it is empty. Give a name, or leave it out for the one playing.")
    return name


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seats = click.option("--seats", callback=_seats, metavar="1,3", help="The seats in use.")
mode = click.option(
    "--mode",
    type=click.Choice(Mode, case_sensitive=False),
    help="How answers are asked for and checked. Predict, unless you say.",
)
data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The data folder.",
)
class_name = click.option(
    "--class", "class_name", callback=_not_blank, metavar="NAME", help="That class."
)
paper = click.option("--paper", type=click.Choice(["a4", "letter", "a3"], False), default="a4")
profile = click.option("--profile", help="A built-in profile, or the path of one.")
language = click.option(
    "--language", default="en", metavar="CODE", help="Pupils' language. See `tracetable languages`."
)
variant = click.option(
    "--variant",
    type=click.IntRange(1, variants.HIGHEST),
    metavar="N",
    help="The lesson's Nth variant: the same idea, with other answers.",
)


def varied(lesson: Lesson, number: int | None) -> Lesson:
    """Return the variant that --variant asks for, or the lesson itself."""
    return variants.variant(lesson, number) if number else lesson


def languages_for(code: str, folder: Path) -> Languages:
    """Return the languages, with the one that --language asks for as the default."""
    found = Languages(folder).find(code)
    for fault in found.faults_in(folder):
        click.echo(fault, err=True)
    return Languages(folder, found.code)


def warn_once() -> Callable[[str], None]:
    """Return a function that says each warning once, though several files give it."""
    return cache(lambda warning: click.echo(warning, err=True))


def check_mode(table: Profile | None, mode: Mode | None) -> None:
    if table and not table.can_choose and mode not in (None, Mode.STEP):
        raise click.UsageError("This table has no way to choose an answer. Use --mode step.")


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*headings, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print(Text(title, "bold"), table)
