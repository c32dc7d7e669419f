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
    if build.slot:
        about = {"cell": str(build.slot)}
        return Question(drive.step, BUILDER, "tile", _tiles(build), None, about, leg, turn=turn)
    if question := rules.ask(drive):
        return replace(question, leg=leg + 1)
    if build.plan.goal_is_met(drive.cars):
        return None
    return Question(drive.step, BUILDER, "mend", ("mend",), None, leg=leg + 2, turn=build.misses)


def _tiles(build: Build) -> tuple[str, ...]:
    """What is not in an earlier slot, in the tray's order, starting from what is here now."""
    left = Counter(build.plan.tray) - Counter(build.layout[: build.filled])
    tiles = tuple(left)
    here = tiles.index(build.layout[build.filled]) if build.misses else 0
    return tiles[here:] + tiles[:here]


def answer(drive: Drive, choice: str) -> Drive:
    build = drive.build
    if build is None or not (build.slot or drive.over):
        return rules.answer(drive, choice)
    if build.slot is None:
        again = replace(build, filled=0, misses=build.misses + 1, layout_before=build.layout)
        return _laid_out(again, drive.step + 1)
    done, old, later = (
        build.layout[: build.filled],
        build.layout[build.filled : build.filled + 1],
        list(build.layout[build.filled + 1 :]),
    )
    if (*done, choice, *later).count(choice) > build.plan.tray.count(choice):
        later[later.index(choice)] = old[0]  # taken from a later slot, so the two change places
    laid = replace(build, layout=(*done, choice, *later), layout_before=build.layout)
    return _laid_out(replace(laid, filled=build.filled + 1), drive.step + 1)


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
