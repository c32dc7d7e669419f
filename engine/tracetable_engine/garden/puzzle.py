"""A puzzle: fill the slots from the tray, drive, and mend the layout until the goal is met."""

from collections import Counter
from dataclasses import replace

from tracetable_engine.activity import Json, Question
from tracetable_engine.garden import rules
from tracetable_engine.garden.rules import Build, Drive
from tracetable_engine.garden.track import Track

BUILDER = "builder"


def start(track: Track) -> Drive:
    return _laid_out(Build(track), step=1) if track.slots else rules.start(track)


def ask(drive: Drive) -> Question | None:
    build = drive.build
    if build is None:
        return rules.ask(drive)
    leg, turn = 2 * build.misses, build.misses + build.filled
    if build.picking:
        return Question(drive.step, BUILDER, "slot", tuple(build.laid), None, leg=leg, turn=turn)
    if build.slot:
        about = {"cell": str(build.slot)}
        return Question(drive.step, BUILDER, "tile", _tiles(build), None, about, leg, turn=turn)
    if question := rules.ask(drive):
        return replace(question, leg=leg + 1 + question.leg)
    if build.plan.goal_is_met(drive.cars):
        return None
    return Question(drive.step, BUILDER, "mend", ("mend",), None, leg=leg + 2, turn=build.misses)


def _tiles(build: Build) -> tuple[str, ...]:
    """Return the tiles on offer in the tray's order, starting from the one in the slot now.

    Those laid earlier in this round are not on offer.
    """
    settled = () if build.alone else build.layout[: build.filled]
    tiles = tuple(Counter(build.plan.tray) - Counter(settled))
    here = tiles.index(build.layout[build.filled]) if build.filled < len(build.layout) else 0
    return tiles[here:] + tiles[:here]


def answer(drive: Drive, choice: str) -> Drive:
    build = drive.build
    if build is None or not (build.picking or build.slot or drive.over):
        return rules.answer(drive, choice)
    if build.picking:
        build = replace(build, picking=False, alone=True, filled=list(build.laid).index(choice))
    elif build.slot:
        build = _with_tile(build, choice)
    else:
        build = replace(build, filled=0, misses=build.misses + 1, missed=drive.cars)
        build = replace(build, layout_before=build.layout)
    return _laid_out(build, drive.step + 1)


def _with_tile(build: Build, tile: str) -> Build:
    at, was = build.filled, build.layout
    layout = [*was[:at], tile, *was[at + 1 :]]
    if layout.count(tile) > build.plan.tray.count(tile):  # so it is taken from another slot
        others = [*range(at + 1, len(was)), *range(at)]
        layout[next(n for n in others if was[n] == tile)] = was[at]
    filled = len(layout) if build.alone else at + 1
    build = replace(build, missed=build.missed if tuple(layout) == was else ())
    return replace(build, layout=tuple(layout), layout_before=was, filled=filled, alone=False)


def rebuild(drive: Drive) -> Drive | None:
    """Return the drive with its cars back at the start, for the trio to pick a tile to change."""
    build = drive.build
    if not (build and build.layout):
        return None
    missed = build.missed if drive.parked else ()
    again = replace(build, picking=True, alone=False, layout_before=build.layout, missed=missed)
    return _laid_out(again, drive.step + 1)


def _laid_out(build: Build, step: int) -> Drive:
    track = build.plan.with_layout(build.layout)
    return Drive(track, build.plan.cars, step, build=build, first_step=step)


def describe(drive: Drive) -> Json:
    if drive.build is None:
        return rules.describe(drive)
    plan, layout = drive.build.plan, drive.build.layout
    slots = dict.fromkeys(map(str, plan.slots)) | dict(
        zip(map(str, plan.slots), layout, strict=False)
    )
    return rules.describe(drive) | {"slots": slots, "tray": list(plan.tray)}
