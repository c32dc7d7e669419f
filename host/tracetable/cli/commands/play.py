"""The simulator."""

import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from tracetable.classroom.room import Room, open_room
from tracetable.cli.commands import options
from tracetable.device.profiles import find_profile
from tracetable.machine.files import data_folder
from tracetable.store.library import Library
from tracetable.store.verdicts import Checker
from tracetable.table.sitting import new_sitting
from tracetable.table.table import Table
from tracetable_engine.game import ALL_SEATS, Mode, new_game


@click.command()
@click.argument("lesson", required=False)
@options.variant
@options.mode
@options.seats
@options.class_name
@options.language
@options.data
@options.as_json
@options.profile
@click.option(
    "--picture",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.svg",
    help="Draw the real table as it stands at the end.",
)
def play(
    lesson: str | None,
    variant: int | None,
    mode: Mode | None,
    seats: tuple[int, ...] | None,
    class_name: str | None,
    language: str,
    data: Path | None,
    as_json: bool,
    profile: str | None,
    picture: Path | None,
) -> None:
    """Play a lesson: with keys on a terminal, or from a script on a pipe.

    With --data or --class, the game is kept, and goes on from where it was.
    """
    on_a_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    library = _library(data_folder(data), on_a_terminal=on_a_terminal)
    if lesson is None and not on_a_terminal:
        raise click.UsageError("Missing argument 'LESSON'. `tracetable lessons` lists them.")
    lesson = lesson or _picked_from_a_list(library)
    built = find_profile(profile or "standard")
    options.check_mode(built, mode)
    mode = mode or (Mode.PREDICT if built.can_choose else Mode.STEP)
    found = options.varied(library.find(lesson, click.echo), variant)
    sitting = new_sitting(new_game(found, mode, seats or ALL_SEATS))
    languages = options.languages_for(language, data_folder(data))
    with ExitStack() as running:
        if data or class_name:
            room = running.enter_context(
                open_room(library, data_folder(data), class_name, languages)
            )
            table = room.seat(
                "1", "virtual", sitting, can_choose=built.can_choose, same_lesson=True
            ).table
            wait_for_the_disk = partial(_wait_for_the_disk, room, set())
        else:
            table = Table(library, sitting, can_choose=built.can_choose, languages=languages)
            wait_for_the_disk = partial(_wait_for_the_disk, None, set())
        table.set_seats(seats or table.game.seats)
        if on_a_terminal:
            import asyncio

            from tracetable.views.terminal.keyboard import play_on_terminal

            asyncio.run(play_on_terminal(table, library.verdicts))
            wait_for_the_disk()
        else:
            from tracetable.views.script import pipe

            lines = pipe.lines_from(lambda: os.read(sys.stdin.fileno(), 65536))
            for outcome in pipe.play_script(table, lines):
                wait_for_the_disk()
                tell = pipe.as_json if as_json else pipe.as_words
                click.echo(tell(table, outcome, table.language))
    if picture:
        from tracetable.views.tabletop import twin

        picture.parent.mkdir(parents=True, exist_ok=True)
        picture.write_text(twin.picture(table, built, table.language), encoding="utf-8")


def _picked_from_a_list(library: Library) -> str:
    """Ask the user to pick a lesson from a list.

    Each has the number of its place in `tracetable lessons`, whichever week it is under.
    """
    from rich.columns import Columns
    from rich.console import Console
    from rich.text import Text

    lessons = {str(number): lesson for number, lesson in enumerate(library.all(), 1)}
    numbers = {lesson.id: number for number, lesson in lessons.items()}
    for heading, some in library.grouped(list(lessons.values())).items():
        click.secho(heading, bold=True)
        named = [Text(f"{numbers[lesson.id]:>2} {lesson.title}") for lesson in some]
        Console().print(Columns(named, padding=(0, 3)))

    def playable(typed: str) -> str:
        if lesson := lessons.get(typed.strip()) or library.get(typed.strip()):
            return lesson.id
        raise click.BadParameter(f"No lesson is called that. Type a number, 1 to {len(lessons)}.")

    return str(click.prompt("Which one", "1", value_proc=playable))


def _library(folder: Path, *, on_a_terminal: bool) -> Library:
    """Open the library.

    For a script it solves puzzles at once, so results never depend on timing.
    """
    if not on_a_terminal:
        return Library(folder)
    return Library(folder, Checker(folder))


def _wait_for_the_disk(room: Room | None, told: set[str]) -> None:
    """Wait until the journal is saved, and print each warning that is not yet in `told`."""
    if room:
        room.journal.writer.saved().result()
        for warning in {*room.journal.warnings, *room.overruled} - told:
            click.echo(warning, err=True)
            told.add(warning)
