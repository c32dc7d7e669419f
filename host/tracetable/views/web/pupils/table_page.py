"""The table in a browser. What is drawn here never holds the right answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from weakref import WeakKeyDictionary

from aiohttp import web

from tracetable.activities import drawing, prompts
from tracetable.activities.common.pictures import sign
from tracetable.activities.folders import has_code
from tracetable.activities.situations import interlude_prompt, prompt_of
from tracetable.classroom.station import LocalStation
from tracetable.device.buttons import push
from tracetable.language.messages import _
from tracetable.table.interlude import Interlude
from tracetable.table.table import Change, Table
from tracetable.views.web.pupils.reading import reading
from tracetable.views.web.pupils.switch import SCAN, start_scanning, switches
from tracetable.views.web.shared.beside import Beside
from tracetable.views.web.shared.guard import GUARD
from tracetable.views.web.shared.live import Feed
from tracetable.views.web.shared.pages import ROOM, page, regions, table_name
from tracetable_engine.activity import Json
from tracetable_engine.events import Happening
from tracetable_engine.game import Phase
from tracetable_engine.interlude import Still
from tracetable_engine.presses import Action, Outcome, Press, play
from tracetable_engine.reading.faults import Refused
from tracetable_engine.script import SEAT_ACTIONS, read_press

PUPILS_MAY = (*SEAT_ACTIONS, Action.BACK, Action.PASS, Action.PAUSE, Action.CHANGE, Action.ANOTHER)
FEEDS = web.AppKey("feeds", WeakKeyDictionary[Table, Feed])
routes = web.RouteTableDef()


def feed_of(app: web.Application, table: Table, more: Callable[[], dict[str, str]] = dict) -> Feed:
    """Return a table's live feed. `more` draws the parts that only this table's page has."""
    if table not in app[FEEDS]:
        interlude = Interlude(table)
        feed = Feed(lambda: parts_of(table, interlude.still(monotonic())) | more())

        def changed(change: Change) -> None:
            interlude.changed(change, monotonic())
            redraw()

        def redraw() -> None:
            feed.changed()
            if seconds := interlude.seconds_left(monotonic()):
                asyncio.get_running_loop().call_later(seconds + 0.01, redraw)

        app[FEEDS][table] = feed
        table.watch(changed)
    return app[FEEDS][table]


def parts_of(table: Table, interlude: Still | None = None) -> dict[str, str]:
    game, events, words = table.game, table.sitting.events, prompts.words_of(table.game.lesson)
    was_answered = bool(events) and events[-1].kind is Happening.ANSWER
    shows_picks = interlude and interlude.prediction  # beside which a tick would judge a pick
    prompt = interlude_prompt(game.lesson, interlude) if interlude else prompt_of(table)
    being_settled = game.predictions if prompts.picks_being_settled(game) else None
    everyones = table.languages_in_use
    is_for_all = interlude or not table.seat_awaited
    languages = everyones if is_for_all else [table.language, table.class_language]
    drawn = regions(
        "pupils/table-parts.html",
        table=table,
        game=game,
        language=languages[0],
        both=Beside(languages),
        all_of_them=Beside(everyones),
        board_of=partial(drawing.board, table.class_language),
        draw=partial(drawing.draw, table.class_language),  # with the same marks as the board
        sign=sign,
        words=words,
        interlude=interlude,
        state=interlude.state if interlude else game.shown.state,
        picks=interlude.prediction if interlude else being_settled,
        question=None if interlude else prompts.asked_now(table),
        prompt=prompt,
        praised=events[-1].seat if was_answered and game.was_right and not shows_picks else None,
        offers_code=shows_its_code(table) and not interlude,
        idle=[action for action in (Action.BACK, Action.PASS) if not _is_live(table, action)],
    )
    return drawn | {
        "turn": table.sitting.turn,
        "reading": reading(table, interlude),
        "switches": switches(table, in_interlude=interlude is not None),
        "setting": " ".join([*(shown.code for shown in everyones), *["large"] * table.needs.large]),
    }


def shows_its_code(table: Table) -> bool:
    """Whether the page may show the game's code: only once it has no answer left to give away."""
    return table.phase is Phase.DONE and has_code(table.game.lesson)


def _is_live(table: Table, action: Action) -> bool:
    """Whether the page offers this action now.

    In a review it offers none: back would undo an answer further on than the step that is shown.
    """
    is_open = table.phase in (Phase.PLAYING, Phase.BUILDING, Phase.DONE)
    return is_open and bool(play(table.game, Press(action)).events)


def tap(table: Table, said: Json, send: Callable[[Press], Outcome] | None = None) -> Outcome:
    """Play a tap from a page, or with `send` have the table's station play it.

    It counts only for the question that the page was showing, and for the seat in turn.
    """
    line, send = said.get("press"), send or partial(push, table)
    if said.get("turn") != table.sitting.turn or table.menu or not isinstance(line, str):
        return Outcome.IGNORED
    if line == SCAN:
        return start_scanning(table, send)
    if line.partition(" ")[0] in SEAT_ACTIONS:
        line = f"{table.game.seat or table.game.seats[0]} {line}"
    with suppress(Refused):
        if (press := read_press(line)) and press.action in PUPILS_MAY:
            return send(press)
    return Outcome.IGNORED


def station_with_code(request: web.Request, code: str) -> LocalStation:
    tries, room = request.app[GUARD].codes, request.app[ROOM]
    language = room.language
    if not tries.has_some(request.remote, monotonic()):
        wait = _("Too many wrong codes. Wait a moment, then try again.")
        raise web.HTTPTooManyRequests(text=language.say(wait))
    if station := room.with_code(code):
        return station
    if room.settings.table_with_code(code):  # its tablet keeps asking, which is no guess
        again = page("pupils/join.html", language=language, wrong="", is_put_away=True)
    else:
        tries.spend(request.remote, monotonic())
        again = page("pupils/join.html", language=language, wrong=code)
    raise web.HTTPNotFound(text=again.text, content_type="text/html")


@routes.get("/")
@routes.get("/t/{code}/")
async def join(request: web.Request) -> web.Response:
    if not (code := request.match_info.get("code") or request.query.get("code")):
        return page("pupils/join.html", language=request.app[ROOM].language, wrong="")
    number = station_with_code(request, code).number
    raise web.HTTPSeeOther(f"/t/{request.app[ROOM].settings.codes[number]}")


@routes.get("/t/{code}")
async def table_page(request: web.Request) -> web.Response:
    station = station_with_code(request, request.match_info["code"])
    name = table_name(request.app[ROOM], station.number)
    return page(
        "pupils/table.html",
        language=station.table.class_language,
        all_of_them=Beside(station.table.languages_in_use),  # for when the table is out of reach
        large=station.table.needs.large,
        name=name,
        here=request.path,
    )


@routes.get("/t/{code}/live")
async def table_live(request: web.Request) -> web.WebSocketResponse:
    station = station_with_code(request, request.match_info["code"])
    table = station.table

    async def listen(said: Json) -> Json:
        outcome = tap(table, said, partial(station.push, turn=table.sitting.turn))
        saved = await asyncio.wrap_future(request.app[ROOM].journal.writer.saved())
        return {"ack": outcome, "saved": saved, "turn": table.sitting.turn}

    lasts = partial(request.app[ROOM].has, station)
    return await feed_of(request.app, table).serve(request, listen, lasts)
