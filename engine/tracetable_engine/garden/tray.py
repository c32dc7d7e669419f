"""Reading what makes a garden a puzzle: its slots, its tray and each car's goal."""

from dataclasses import replace

from tracetable_engine.garden.arrangements import MOST_ARRANGEMENTS, count_arrangements
from tracetable_engine.garden.map import symbol_for
from tracetable_engine.garden.plots import MOST_LAPS
from tracetable_engine.garden.track import COLOURS, SHAPES, Goal, Kind, Status, Track
from tracetable_engine.reading.faults import either, quoted
from tracetable_engine.reading.section import Section

MOST_TILES = 49
ENDINGS = [status for status in Status if status is not Status.RUNNING]


def read_puzzle(file: Section, cars: list[Section], track: Track, *, map_is_sound: bool) -> Track:
    typed, slots = file.texts("tray"), len(track.slots)
    goals = tuple(read_goal(car.section("goal")) for car in cars)
    if not slots:
        for section, key in [(file, "tray"), *((car, "goal") for car in cars)]:
            if section.has(key) and map_is_sound:
                message = f'"{key}" is for a puzzle. Put a ? on the map for each slot.'
                section.fault(key, message, "no-slots")
        return track
    tray = _tray(file, typed, track)
    if len(typed) < slots:
        cause = f"the tray has {len(typed)} tiles for {slots} slots (?)"
        message = f'{cause}. Give a tile for each at least, as in tray = ["G", "-"].'
        file.lacks("tray", message, "too-few-tiles", tiles=len(typed), slots=slots)
    elif len(typed) > MOST_TILES:
        file.fault("tray", f"the tray has {len(typed):,} tiles. Use at most {MOST_TILES}.")
    elif (count := count_arrangements(tray, slots)) > MOST_ARRANGEMENTS:
        cause = f"the slots can be filled in {count:,} ways, and the limit is {MOST_ARRANGEMENTS:,}"
        file.fault("tray", f"{cause}. Use fewer slots or fewer tiles.")
    return replace(track, tray=tray, goals=goals)


def _tray(file: Section, typed: tuple[str, ...], track: Track) -> tuple[str, ...]:
    known = [symbol for symbol, plot in track.legend.items() if plot.kind is not Kind.SLOT]
    tiles = [symbol_for(tile, known) for tile in typed[:MOST_TILES]]
    for name, tile in zip(typed, tiles, strict=False):
        if tile is None:
            file.lacks("tray", f"the tile {quoted(name)} is not known. Use {either(known)}.")
    return tuple(filter(None, tiles))


def read_goal(entry: Section) -> Goal:
    return Goal(
        status=entry.word("status", ENDINGS) or Status.FINISHED,
        cell=entry.cell("cell"),
        shape=entry.word("shape", SHAPES),
        colour=entry.word("colour", COLOURS),
        laps=entry.number("laps", 0, MOST_LAPS),
    )
