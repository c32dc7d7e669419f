"""Lets `python -m tracetable` stand for the command."""

from tracetable.cli import main

main(prog_name="tracetable")
