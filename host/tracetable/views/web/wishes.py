"""What the teacher asks for, over the console's socket or in a form, and what to ask her first."""

import asyncio
import sqlite3

from aiohttp import web

from tracetable.classroom.neighbours import lesson_for
from tracetable.classroom.orders import RESET, Order
from tracetable.classroom.room import Room
from tracetable.store.course import week_called
from tracetable.table.menu import SEATINGS
from tracetable.views.web.needs import set_needs
from tracetable.views.web.pages import ROOM
from tracetable.views.web.passing import CannotPass, to_pass_on
from tracetable.views.web.site import SITE
from tracetable_engine.activity import Json
from tracetable_engine.game import Mode
from tracetable_engine.reading.faults import Refused
from tracetable_engine.variants import has_variants, variant_in_a_row

OUT_OF_DATE = "That could not be done. Reload the page and retry."


async def grant(app: web.Application, wish: Json) -> Json:
    """The acknowledgement. With `ask_first`, a wish that would take a trio's game away waits."""
    room = app[ROOM]
    if wish.get("do") in ("set", "reset", "new_class"):  # a lesson's file may have been edited
        await asyncio.to_thread(room.library.look_again)
        await asyncio.to_thread(room.library.all)
    try:
        if wish.get("do") == "set" and wish.get("varied"):
            await _find_the_variants(room, wish)
        passed = await to_pass_on(app, wish) if wish.get("do") == "pass_on" else None
        if wish.get("ask_first") and (doubt := passed.doubt if passed else _doubt(room, wish)):
            return {"ack": "unsure", "why": doubt}
        if passed:
            room.history.pass_on(passed.lessons, passed.unfinished)
        else:
            await _act(app, wish)
    except (LookupError, ValueError, TypeError):
        return {"ack": "refused", "why": OUT_OF_DATE}
    except (OSError, sqlite3.Error, Refused, CannotPass) as error:
        return {"ack": "refused", "why": str(error)}
    await room.history.settled()
    return {"ack": "done", "saved": await asyncio.wrap_future(room.journal.writer.saved())}


async def _find_the_variants(room: Room, wish: Json) -> None:
    """Beforehand, and off the loop, so that no table's lights wait. They are remembered."""
    wanted = _order(room, wish).lesson
    stations = [room.stations[wish["table"]]] if wish.get("table") else room.in_order()
    lessons = {its.number: lesson_for(its, wanted, room.library) for its in stations}
    for number, lesson in lessons.items():
        if lesson and (lesson is wanted or await asyncio.to_thread(has_variants, lesson)):
            await asyncio.to_thread(variant_in_a_row, lesson, int(number))


def _doubt(room: Room, wish: Json) -> str | None:
    history = room.history
    match wish["do"]:
        case "set":
            if tables := history.cut_off_by(_order(room, wish), wish.get("table")):
                return (
                    f"{history.named(tables)} will leave a game unfinished, and start again. "
                    "You can undo this. Go on?"
                )
        case "undo" | "redo" as turn:
            entry = history.to_turn(wish.get("order", ""), redo=turn == "redo")
            if entry and (tables := history.moved_by(entry)):
                played = history.played_since(entry)
                since = f"{history.named(played)} played since “{entry.words}”. " if played else ""
                return (
                    f"{since}{history.named(tables)} will change game, and "
                    f"{'Redo' if turn == 'undo' else 'Undo'} takes that back. Go on?"
                )
    return None


async def _act(app: web.Application, wish: Json) -> None:
    room = app[ROOM]
    match wish["do"]:
        case "set":
            room.history.give(_order(room, wish), wish.get("table") or None)
        case "reset":
            room.history.give(RESET, wish.get("table") or None)
        case "hold" | "release" as verb:
            room.history.pause(verb == "hold", wish.get("table") or None)
        case "undo" | "redo" as verb:
            room.history.undo(wish["order"], redo=verb == "redo")
        case "easier":
            await _make_it_easier(room, wish["table"])
        case "new_class":
            wanted = _order(room, wish)
            new = room.classes.add(str(wish.get("name", "")), wanted.lesson, wanted.mode)
            room.history.change_class(new.id)
        case "class":
            room.history.change_class(room.classes.may_play(wish["class"]))
        case "rename_class":
            room.classes.rename(wish["class"], str(wish["name"]))
        case "archive_class" | "unarchive_class" as verb:
            room.classes.archive(wish["class"], verb == "archive_class")
        case "delete_class":
            room.classes.delete(wish["class"])
        case "merge_class":
            await room.classes.merge(wish["class"], wish["into"])
        case "unmerge_class":
            await room.classes.unmerge(wish["class"])
        case "move_answers" | "leave_answers" as verb:
            room.classes.move_late_answers(
                wish["late"], wish["class"] if verb == "move_answers" else None
            )
        case "needs":
            await set_needs(room, wish)
        case "share" | "unshare" as verb:
            await app[SITE].listen(shared=verb == "share")
            room.settings.shared = verb == "share"
            await asyncio.to_thread(room.settings.save)
        case "network":
            await _pick_network(app, wish["network"])
        case _:
            raise LookupError("there is no such command")


async def _make_it_easier(room: Room, number: str) -> None:
    table = room.stations[number].table
    if not (table and table.week):
        raise LookupError("that table is in no week")
    lesson = await asyncio.to_thread(room.library.find, table.week.easier.lesson)
    if (own := table.game.lesson.variant) and await asyncio.to_thread(has_variants, lesson):
        lesson = await asyncio.to_thread(variant_in_a_row, lesson, own)
    room.history.give(Order(lesson, is_aside=True), number)


async def _pick_network(app: web.Application, picked: object) -> None:
    site, settings = app[SITE], app[ROOM].settings
    site.look_up_addresses()
    if picked not in [network.id for network in site.networks]:
        raise OSError("This computer is no longer on that network. Connect to it, then try again.")
    settings.network = str(picked)
    site.look_up_addresses()
    await asyncio.to_thread(settings.save)


def _order(room: Room, wish: Json) -> Order:
    week = week_called(str(wish.get("week", "")))
    lesson = room.library.get(week.route[0] if week else str(wish.get("lesson", "")))
    if (wish.get("lesson") or wish.get("week")) and not lesson:
        raise LookupError("there is no such lesson or week")
    mode = Mode(wish["mode"]) if wish.get("mode") else None
    seats = SEATINGS[int(wish["seats"])] if wish.get("seats") else ()
    varied = bool(wish.get("varied")) and not week
    return Order(lesson, mode, seats, week=week, varied=varied)
