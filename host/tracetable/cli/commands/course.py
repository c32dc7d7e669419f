"""The command that lists the course."""

import json

import click

from tracetable.cli.commands import options
from tracetable.store.course import units, weeks
from tracetable_engine.activity import Json
from tracetable_engine.units import Week


@click.command()
@options.as_json
def course(as_json: bool) -> None:
    """List the course's weeks, and their lessons."""
    if as_json:
        click.echo(json.dumps([_described(week) for week in weeks()]))
        return
    for unit in units():
        rows = [
            [str(week.number), week.title, ", ".join(week.lessons), week.early, week.easier.lesson]
            for week in unit.weeks
        ]
        title = f"Unit {unit.number}: {unit.title}, for ages {unit.ages}"
        options.print_table(title, ["week", "title", "lessons", "early", "easier"], rows)
    click.echo("For all that a unit needs on paper, run: tracetable print --unit 1 --out FOLDER")


def _described(week: Week) -> Json:
    return {
        "unit": week.unit,
        "week": week.number,
        "title": week.title,
        "lessons": week.lessons,
        "aim": week.aim,
        "opening": week.opening.lesson,
        "early": week.early,
        "easier": week.easier.lesson,
        "ticket": week.ticket.lesson,
    }
