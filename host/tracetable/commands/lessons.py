"""The commands that read lessons."""

import json

import click

from tracetable.commands import options
from tracetable.library import Library


@click.command()
@options.as_json
def lessons(as_json: bool) -> None:
    """List the lessons."""
    rows = [
        {"id": lesson.id, "activity": lesson.activity.name, "title": lesson.title}
        for lesson in Library().all()
    ]
    if as_json:
        click.echo(json.dumps(rows))
    else:
        options.print_table("Lessons", list(rows[0]), [list(row.values()) for row in rows])


@click.command()
@click.argument("lesson")
@options.as_json
def trace(lesson: str, as_json: bool) -> None:
    """Print the teacher's key: the whole run by the rules."""
    from tracetable.answer_key import answer_key

    found = Library().find(lesson)
    if as_json:
        click.echo(json.dumps(found.key()))
    else:
        key = answer_key(found)
        options.print_table(found.title, key.headings, key.rows)
        click.echo("\n".join(key.notes))
