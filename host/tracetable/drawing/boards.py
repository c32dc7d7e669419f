"""Draws a board from the SVG templates beside this file. A cell is 100 units across."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tracetable.drawing.arrows import arrows, crosses
from tracetable_engine.board import ALL_CELLS, COLUMNS, HEADINGS, Cell, Heading
from tracetable_engine.garden.picture import shows_laps
from tracetable_engine.garden.track import Plot, Track
from tracetable_engine.lesson import Lesson

ANGLES = {heading: 90 * quarters for quarters, heading in enumerate(HEADINGS)}
RUNS = {"-": (Heading.EAST, Heading.WEST), "|": (Heading.NORTH, Heading.SOUTH)}


def x(cell: Cell) -> int:
    return 50 + 100 * cell.column


def y(cell: Cell) -> int:
    return max(650 - 100 * cell.row, -22)  # an arrow's lane above the grid stays in the margin


def road_links(track: Track) -> list[tuple[Cell, Cell]]:
    """Pairs of cells that are drawn as joined by road."""

    def opens(cell: Cell, way: Heading) -> bool:
        return way in RUNS.get(track.symbols[cell], HEADINGS)

    return [
        (cell, other)
        for cell, plot in track.plots.items()
        for way in HEADINGS
        if (other := cell.neighbour(way)) and other in track.plots
        if way in (plot.to, plot.otherwise)
        or (cell < other and opens(cell, way) and opens(other, way))
    ]


@cache
def templates() -> Environment:
    found = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    found.globals |= {"x": x, "y": y, "CELLS": ALL_CELLS, "COLUMNS": COLUMNS, "ANGLES": ANGLES}
    found.globals |= {
        "arrows": arrows,
        "crosses": crosses,
        "road_links": road_links,
        "shows_laps": shows_laps,
    }
    return found


def board(lesson: Lesson, state: Any, *, taps: tuple[str, ...] = (), paper: bool = False) -> Markup:
    """`taps` are the choices that may be touched on it. On `paper` it has no colour or tokens."""
    template = templates().select_template([f"{lesson.activity.name}.svg", "cells.svg"])
    picture = lesson.activity.picture(state)
    return Markup(template.render(state=state, picture=picture, taps=taps, paper=paper))


def part(name: str, *arguments: Any, paper: bool = False) -> Markup:
    """One macro of `parts.svg`, such as a tile or a sprout, as a picture of its own."""
    parts = templates().get_template("parts.svg").module
    return Markup(vars(parts)["alone"](vars(parts)[name](*arguments, paper=paper)))


def tile(plot: Plot, *, paper: bool = False) -> Markup:
    return part("loose_tile", plot, paper=paper)
