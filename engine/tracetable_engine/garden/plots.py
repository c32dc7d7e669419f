"""Reading and writing the [plots] of a garden."""

from dataclasses import asdict

from tracetable_engine.activity import Json
from tracetable_engine.garden.track import COLOURS, SHAPES, Fail, Kind, Plot
from tracetable_engine.reading.faults import either
from tracetable_engine.reading.section import Section

MOST_LAPS = 1000
KINDS = [kind for kind in Kind if kind is not Kind.SLOT]
WAYS = "(north, east, south or west)"


def read_plot(entry: Section, place: str) -> Plot:
    """Read one plot. `place` names it in messages, as in `at E3`."""
    entry.need("type", f"the plot {place}", f"one of {either(KINDS)}")
    kind = entry.word("type", KINDS)
    if kind is None:
        entry.ignore_the_rest = True
        return Plot(Kind.ROAD)
    owner = f"the {kind.replace('-', ' ')} {place}"
    to = entry.heading("to")
    match kind:
        case Kind.MERGE:
            entry.need("to", owner, f"the way out {WAYS}")
        case Kind.TELEPORT:
            entry.need("target", owner, 'the cell that it leads to, as in "D5"')
            return Plot(kind, to, target=entry.cell("target"))
        case Kind.TRANSFORM:
            if not entry.has("shape") and not entry.has("colour"):
                message = f'{owner} changes nothing. Give it "shape", "colour" or both.'
                entry.lacks(None, message, "changes-nothing")
            return Plot(kind, to, entry.word("shape", SHAPES), entry.word("colour", COLOURS))
        case Kind.GATE | Kind.EXIT_GATE:
            fail = _way_of_failing(entry, kind, owner)
            shape, colour = entry.word("shape", SHAPES), entry.word("colour", COLOURS)
            laps = entry.number("laps", 0, MOST_LAPS)
            return Plot(kind, to, shape, colour, laps, fail, entry.heading("otherwise"))
    return Plot(kind, to)


def _way_of_failing(entry: Section, kind: Kind, owner: str) -> Fail:
    if kind is Kind.EXIT_GATE:
        entry.word("fail", [Fail.REDIRECT])
        entry.need("otherwise", owner, f"the way round again {WAYS}")
        return Fail.REDIRECT
    fail = entry.word("fail", Fail)
    if fail is Fail.REDIRECT:
        entry.need("otherwise", owner, f"the way that a car goes when it fails {WAYS}")
    elif entry.has("otherwise") and (fail or not entry.has("fail")):
        mend = 'Add fail = "redirect", or take "otherwise" out.'
        entry.fault("otherwise", f'{owner} has "otherwise" but does not redirect. {mend}')
    return fail or Fail.BLOCK


def write_plot(plot: Plot) -> Json:
    values = {"type": plot.kind, **asdict(plot)}
    del values["kind"]
    if plot.kind is not Kind.GATE or plot.fail is Fail.BLOCK:
        del values["fail"]
    return plain_values(values)


def plain_values(values: Json) -> Json:
    """Return values as TOML can hold them: numbers and text, and nothing for None."""
    return {
        key: value if isinstance(value, int) else str(value)
        for key, value in values.items()
        if value is not None
    }
