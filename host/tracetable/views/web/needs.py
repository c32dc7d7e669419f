"""What the teacher can set under Seats: a class's language, and what each table's pupils need."""

import asyncio
from dataclasses import replace

from tracetable.classroom.room import Room
from tracetable.language.catalogue import locale_of
from tracetable.store.journal.register import Class
from tracetable_engine.activity import Json

PACES = (2, 3, 5, 8)  # the seconds for each choice that are offered for a switch
SEAT_KEYS = {"language": str, "voice": bool, "switch": int}


def on_offer(room: Room, its: Class) -> dict[str, str]:
    """Languages by code. One that only a lesson of hers carries is worth setting too."""
    codes = [language.code for language in room.languages.all()]
    codes += (code for lesson in room.library.own() for code in lesson.translations)
    codes += (seat.language for needs in its.needs.values() for seat in needs.seats)
    names = {code: _name(room, code) for code in filter(None, [*codes, its.language])}
    return dict(sorted(names.items(), key=lambda item: item[1]))


def _name(room: Room, code: str) -> str:
    """In English for her, and as its speakers write it, so that a pupil can point to it."""
    locale, own = locale_of(code), room.languages.get(code).name
    return " · ".join(dict.fromkeys([(locale and locale.english_name) or code, own]))


async def set_needs(room: Room, wish: Json) -> None:
    """Only what the wish names is changed, so two pages never undo each other's work."""
    if code := wish.get("language"):
        await asyncio.to_thread(lambda: room.languages.get(str(code)).catalogue)  # no press waits
    its = room.classes.listed(wish.get("class", room.journal.register.playing))
    if "table" not in wish:
        room.classes.set_language(its.id, str(wish["language"]))
        return
    table = room.stations[wish["table"]].number
    needs = its.needs_at(table)
    if changes := {key: read(wish[key]) for key, read in SEAT_KEYS.items() if key in wish}:
        needs = needs.with_seat(int(wish["seat"]), **changes)
    needs = replace(needs, large=bool(wish.get("large", needs.large)))
    room.classes.set_needs(its.id, table, needs)
