"""The teacher's classes: naming them, and seating one at every table.

Every table here is always in the register's class, since `seat` alone changes either.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tracetable.classroom.orders import Order, Verb
from tracetable.store.course import week_called
from tracetable.store.journal.register import Class, Register, Shelf
from tracetable.table.bookmark import bookmark_at
from tracetable.table.menu import ClassOnOffer
from tracetable.table.needs import Needs
from tracetable.table.sitting import new_sitting
from tracetable_engine.game import Mode, new_game
from tracetable_engine.lesson import Lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import tidy
from tracetable_engine.units import Week

if TYPE_CHECKING:
    from tracetable.classroom.room import Room

LONGEST_NAME = 40
AT_THE_HUB = "this table has joined a hub, so its classes are the hub's. Use the hub's console."


class Classes:
    def __init__(self, room: "Room") -> None:
        self._room, self._journal = room, room.journal
        self.hub_is_here = False  # and says which class is playing

    @property
    def register(self) -> Register:
        return self._journal.register

    # What the teacher can do. Each raises Refused with the cause and the mend.

    def add(self, name: str = "", lesson: Lesson | None = None, mode: Mode | None = None) -> Class:
        """It starts every table alike: on these, or else on what most tables are playing."""
        usual_lesson, usual_mode = self._commonest()
        language = self.register.playing_class.language  # a school's classes mostly share one
        new = Class(
            self.register.next_number, lesson=(lesson or usual_lesson).id, language=language
        )
        return self._change(new, given_name=self._free_name(name, new), mode=mode or usual_mode)

    def named(self, name: str) -> Class:
        """The class with this name, which is made if it is new."""
        if found := self.register.called(name):
            return found
        first, *others = self.register.classes
        if others or first.given_name or self._has_played(first):
            return self.add(name)
        return self.rename(first.number, name)

    def rename(self, number: int, name: str) -> Class:
        old = self.listed(number)
        return self._change(old, given_name=self._free_name(name, old))

    def set_language(self, number: int, code: str) -> None:
        self._change(self.listed(number), language=code)

    def set_needs(self, number: int, table: str, needs: Needs) -> None:
        old = self.listed(number)
        self._change(old, needs=old.with_needs(table, needs).needs)

    def archive(self, number: int, archived: bool = True) -> None:
        """An archived class is left off the lists to play from, and keeps all its answers."""
        old = self._not_playing(number) if archived else self.listed(number)
        self._change(old, shelf=Shelf.ARCHIVED if archived else Shelf.IN_USE)

    def delete(self, number: int) -> None:
        """With every game and answer that it has, for good."""
        with self._journal.together():
            old = self._not_playing(number)
            self._change(old, given_name="", language="", needs={}, shelf=Shelf.DELETED)
            history = self.register.history
            kept = (its for its in history if number not in (its.class_number, its.other_class))
            self._journal.keep(replace(self.register, history=tuple(kept)))

    def may_play(self, number: int) -> int:
        if self.hub_is_here:
            raise Refused(self.listed(number).name, AT_THE_HUB)
        return self.listed(number).number

    def listed(self, number: int) -> Class:
        found = next((its for its in self.register.listed if its.number == number), None)
        if found is None:
            raise Refused(f"Class {number}", "there is no such class any more. Reload the page.")
        return found

    # Seating a class.

    def seat(
        self,
        number: int,
        lesson: Lesson | None = None,
        mode: Mode | None = None,
        week: Week | None = None,
    ) -> list[str]:
        """Put each table here where this class left it. Gives the numbers of those that changed."""
        if number == self.register.playing:
            return []
        with self._journal.together():
            playing = replace(self.register.numbered(number), shelf=Shelf.IN_USE)
            usual_lesson, usual_mode = self.starts_on(playing)
            lesson = lesson or usual_lesson
            bookmark = bookmark_at(week or week_called(playing.week), lesson.id)
            register = self.register.with_classes([playing])
            self._journal.keep(replace(register, playing=number, held=()))
            for station in self._room.local_stations:
                table = station.table
                sitting, previous = self._journal.place(station.number, number)
                if not (sitting and sitting.game.mode in table.modes):
                    its_mode = (mode or usual_mode) if table.can_choose else Mode.STEP
                    previous = sitting or previous
                    sitting = new_sitting(new_game(lesson, its_mode), number, bookmark)
                table.needs = playing.needs_at(station.number)
                table.welcome_class(sitting, previous)
        self._room.see_to_needs()
        return [station.number for station in self._room.local_stations]

    def starts_on(self, its: Class | None = None) -> tuple[Lesson, Mode]:
        """For a table that this class, or the one that is playing, has not yet been at."""
        its, (lesson, mode) = its or self.register.playing_class, self._commonest()
        return self._room.library.get(its.lesson) or lesson, Mode(its.mode or mode)

    @property
    def week(self) -> Week | None:
        """The one that all the tables were last set to, unless they have been set to leave it."""
        return week_called(self.register.playing_class.week)

    def start_on(self, lesson: Lesson | None, mode: Mode | None, week: Week | None = None) -> None:
        """What was last set for all the tables is what a latecomer gets."""
        old = self.register.playing_class
        new = replace(old, lesson=lesson.id if lesson else old.lesson, mode=mode or old.mode)
        bookmark = bookmark_at(week or self.week, new.lesson)
        new = replace(new, week=bookmark.week if bookmark else "")
        self._journal.keep(self.register.with_classes([new]))

    def order_to_follow(self) -> Order:
        """For another Pi that is not in the class that is playing."""
        return Order(
            Verb.NEW_CLASS, *self.starts_on(), class_number=self.register.playing, week=self.week
        )

    # For a table's own menu.

    def on_offer(self) -> tuple[ClassOnOffer, ...]:
        if self.hub_is_here:
            return ()
        in_use = (its for its in self.register.classes if its.shelf is Shelf.IN_USE)
        new = [] if self.register.from_hub else [ClassOnOffer(self.register.next_number, "", True)]
        return (*(ClassOnOffer(its.number, its.given_name) for its in in_use), *new)

    def take_up(self, offer: ClassOnOffer) -> None:
        with suppress(Refused), self._journal.together():  # the console may have been quicker
            number = self.add().number if offer.is_new else self.may_play(offer.number)
            self._room.history.begin_class(number)

    # Between Pis.

    def hear_of(self, numbers: Iterable[int]) -> None:
        """From another Pi's records, so that no new class is given a number that has answers."""
        if unknown := set(numbers) - {its.number for its in self.register.classes}:
            self._journal.keep(self.register.with_classes(map(Class, unknown)))

    def take_from_the_hub(self, classes: Iterable[Class]) -> None:
        """A class is deleted here only if it came from that hub, and has left the table."""
        self.hub_is_here = True

        def may_take(its: Class) -> bool:
            ours = self.register.numbered(its.number)
            is_away = its.number != self.register.playing
            return its.shelf is not Shelf.DELETED or (its.id == ours.id and is_away)

        register = replace(self.register.with_classes(filter(may_take, classes)), from_hub=True)
        if register != self.register:
            self._journal.keep(register)
            self._room.see_to_needs()

    def leave_the_hub(self) -> None:
        if self.register.from_hub:
            self._journal.keep(replace(self.register, from_hub=False))

    def _change(self, old: Class, **values: Any) -> Class:
        if self.register.from_hub:
            raise Refused(old.name, AT_THE_HUB)
        self._journal.keep(self.register.with_classes([new := replace(old, **values)]))
        self._room.see_to_needs()
        return new

    def _free_name(self, typed: str, its: Class) -> str:
        name = tidy("".join(letter if letter.isprintable() else " " for letter in typed))
        if len(name) > LONGEST_NAME:
            cause = f"this name has {len(name)} letters. Use at most {LONGEST_NAME}."
            raise Refused(f"{name[:LONGEST_NAME]}…", cause)
        other = self.register.called(name or Class(its.number).name)
        if other and other.number != its.number:
            if not name:  # she has given another class the name that this one's number would give
                return self._free_name(f"{other.name} (new)", its)
            where = " It is archived." if other.shelf is Shelf.ARCHIVED else ""
            raise Refused(name, f"another class has this name.{where} Choose another name.")
        return name

    def _not_playing(self, number: int) -> Class:
        if number == self.register.playing:
            raise Refused(self.listed(number).name, "it is playing. Change to another class first.")
        return self.listed(number)

    def _commonest(self) -> tuple[Lesson, Mode]:
        tables = [table for its in self._room.in_order() if (table := its.table)]
        lessons = {table.game.lesson.id: table.lesson for table in tables}
        ids = Counter(table.game.lesson.id for table in tables)
        modes = Counter(table.game.mode for table in tables if table.can_choose)
        lesson = lessons[ids.most_common()[0][0]] if ids else self._room.library.first()
        return lesson, modes.most_common()[0][0] if modes else Mode.PREDICT

    def _has_played(self, its: Class) -> bool:
        answer = "SELECT 1 FROM records WHERE class = ? AND kind IN ('answer', 'miss') LIMIT 1"
        with suppress(sqlite3.Error), self._journal.reading() as db:
            return bool(db.execute(answer, [its.number]).fetchone())
        return True
