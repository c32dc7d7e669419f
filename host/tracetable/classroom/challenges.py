"""A trio's own "Pass on": it sets what it made as a challenge, which waits for the next table.

The journal is the only record of a challenge, so one outlasts a restart, and reaches the hub with
a joined Pi's answers. The table that it waits for plays it after its present lesson.
"""

import asyncio
from contextlib import suppress

from tracetable.classroom.pass_on import challenges_waiting
from tracetable.classroom.room import Room
from tracetable.store.journal.records import UNREADABLE
from tracetable.table.assignment import LessonCopy, copy_of
from tracetable.table.table import Change, Table


async def keep_dealing(room: Room) -> None:
    """Deal the challenges out whenever they may have changed, until cancelled."""
    news, playing = room.challenge_news, room.journal.register.playing

    def follow(table: Table) -> None:
        def changed(change: Change) -> None:
            if table.has_set_a_challenge or (change.switched and table.game.lesson.made_by):
                news.set()

        table.watch(changed)

    def note_a_change_of_class() -> None:
        if room.journal.register.playing != playing:
            news.set()

    room.follow_every_table(follow)
    room.assignment_watchers.append(note_a_change_of_class)
    while True:
        news.clear()
        playing = room.journal.register.playing
        await deal(room)
        await news.wait()


async def deal(room: Room) -> None:
    """Read from the journal which challenge waits for each table, and tell the tables."""
    playing, numbers = room.journal.register.playing, [*room.stations]

    def read() -> dict[tuple[str, str], LessonCopy]:
        with room.journal.reading() as db:
            waiting = challenges_waiting(db, playing, numbers)
        return {
            (playing, to): copy_of(made.to_trace(room.name_for_pupils(made.table), room.language))
            for to, made in waiting.items()
        }

    await asyncio.wrap_future(room.journal.writer.saved())
    with suppress(*UNREADABLE):  # the journal is being mended, and the next news tries again
        room.set_challenges(await asyncio.to_thread(read))
