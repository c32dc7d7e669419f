"""The `tracetable` command. Exit status 2 is for refused input, and 1 for a machine's fault."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from tracetable_engine.reading.faults import Refused
from tracetable_hardware.panel import PanelError

# Each command's module, which is loaded only for that command.
COMMANDS = {
    "run": "run",
    "play": "play",
    "lessons": "lessons",
    "course": "course",
    "languages": "languages",
    "trace": "lessons",
    "check": "lessons",
    "new": "lessons",
    "classes": "data",
    "export": "data",
    "report": "data",
    "backup": "backup",
    "import": "backup",
    "pin": "data",
    "print": "paper",
    "pieces": "paper",
    "code": "code",
    "kit": "kit",
    "install": "install",
    "sd-card": "sd_card",
    "doctor": "doctor",
    "flash": "flash",
    "join": "join",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name == "run":
            gc.disable()  # until the first light: loading leaves next to no garbage to look for
        found = vars(import_module(f"tracetable.cli.commands.{COMMANDS[cmd_name]}")).values()
        return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader has gone
        except (Refused, PanelError, OSError) as error:
            click.echo(str(error), err=True)
            ctx.exit(2 if isinstance(error, Refused) else 1)


@click.group(cls=Commands)
@click.version_option(package_name="tracetable")
def main() -> None:
    """TraceTable: three pupils run a small program by hand."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows code page has no arrows
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            sys.stdout = _line_buffered(sys.stdout)


def _line_buffered(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    """Reopen a raw stream, as PYTHONUNBUFFERED gives. A signal would cut its writes short."""
    file = os.fdopen(stream.fileno(), "wb", closefd=False)
    return io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)
