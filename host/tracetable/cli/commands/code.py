"""Writing a lesson's program as Python or as a Scratch project."""

from pathlib import Path

import click

from tracetable.activities.folders import has_code
from tracetable.cli.commands import options
from tracetable.language.language import ENGLISH
from tracetable.machine.files import data_folder
from tracetable.store.library import Library
from tracetable_engine.reading.faults import Refused


@click.command()
@click.argument("lesson")
@options.variant
@click.option("--as", "kind", required=True, type=click.Choice(["python", "scratch"], False))
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE"
)
@click.option("--unmended", "with_its_fault", is_flag=True, help="Leave a Mend's fault in it.")
@options.data
def code(
    lesson: str, variant: int | None, kind: str, out: Path, with_its_fault: bool, data: Path | None
) -> None:
    """Write the lesson's program as a .py or an .sb3. A puzzle's is its first solution."""
    from tracetable.views.code.files import as_a_file
    from tracetable.views.code.replay import unmended

    found = options.varied(Library(data_folder(data)).find(lesson), variant)
    if not has_code(found):
        raise Refused(lesson, "it has no program to write. Choose another from `lessons`.")
    program = unmended(found) if with_its_fault else found.as_traced(found.solved())
    if not program:
        raise Refused(lesson, "only a Mend with [changes] has a fault to leave. Drop --unmended.")
    contents = as_a_file(program, kind, ENGLISH)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(contents)
    click.echo(out)
