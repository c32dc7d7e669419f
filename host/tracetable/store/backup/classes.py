"""Which class here each class of a backup is.

It is the one with its id, or that holds one of its games, or that has its name. An unnamed
"Class 2" goes where every other unnamed "Class 2" has gone, or else to the "Class 2" here.
"""

import sqlite3
from dataclasses import replace
from itertools import chain, count

from tracetable.store.backup.acquaintance import Acquaintance, fact
from tracetable.store.journal.register import Class, Register, Shelf

SHARED = """SELECT ours.class FROM theirs.records AS its JOIN main.records AS ours USING (game)
            WHERE its.kind = 'open' AND its.class = ? LIMIT 1"""
FIRST_GAME = "SELECT game FROM theirs.records WHERE kind = 'open' AND class = ? ORDER BY id LIMIT 1"
PLAYED = "SELECT DISTINCT class FROM {}.records WHERE kind IN ('answer', 'miss')"


class ClassesMet:
    def __init__(self, db: sqlite3.Connection, register: Register, known: Acquaintance) -> None:
        self._db, self._known, self.register = db, known.classes, register
        self.numbers: dict[int, int] = {}  # each of theirs that is taken in, and its number here
        self.added: list[Class] = []
        self.left_out: list[str] = []  # since they were deleted here
        self._has_ids = bool(fact(db, "theirs", "register"))
        self._played = {number for (number,) in db.execute(PLAYED.format("theirs"))}
        is_used = known.classes or db.execute(PLAYED.format("main")).fetchone()
        # The class that a new folder starts with gives way to one from the backup.
        self.blank = {its.number for its in register.listed if not (is_used or its.given_name)}

    def meet(self, classes: list[Class], *, with_deleted: bool) -> None:
        unlisted = map(Class, sorted(self._played - {its.number for its in classes}))
        is_a_move = self.blank == {its.number for its in self.register.classes}
        for its in map(self._with_a_lasting_id, [*classes, *unlisted]):
            ours = self._itself(its)
            if its.shelf is Shelf.DELETED:
                if is_a_move:
                    self._add(its)  # so that it stays deleted
            elif ours and ours.shelf is Shelf.DELETED and not with_deleted:
                self.left_out.append(its.name)
            elif ours := (ours if ours in self.register.listed else self._namesake(its)):
                self._join(its, ours)
            elif (
                its.given_name
                or its.needs
                or its.number in self._played
                or self._is_free(its.number)
            ):
                self._add(its)

    def _with_a_lasting_id(self, its: Class) -> Class:
        """A journal of version 1 has none, but a class's first game is always the same."""
        first = None if self._has_ids else self._db.execute(FIRST_GAME, [its.number]).fetchone()
        return replace(its, id=first[0]) if first else its

    def _itself(self, its: Class) -> Class | None:
        by_id = {ours.id: ours.number for ours in self.register.classes} | self._known
        found = [by_id[its.id]] if its.id in by_id else []
        found = found or [number for (number,) in self._db.execute(SHARED, [its.number])]
        if found:
            return self.register.numbered(found[0])
        ours = self.register.numbered(its.number)
        return ours if ours.shelf is Shelf.DELETED and not self._has_ids else None

    def _namesake(self, its: Class) -> Class | None:
        free = [ours for ours in self.register.listed if ours.number not in self.numbers.values()]
        if its.given_name:
            return next((ours for ours in free if ours.is_called(its.name)), None)
        unnamed = {name: n for name, n in self._known.items() if name.startswith("Class ")}
        earlier = (ours for ours in free if ours.number == unnamed.get(its.name))
        others = (ours for ours in free if ours.number not in {*unnamed.values(), *self.blank})
        return next(earlier, None) or next((ours for ours in others if ours.name == its.name), None)

    def _join(self, its: Class, ours: Class) -> None:
        if its.given_name and not ours.given_name and not self.register.called(its.name):
            ours = replace(ours, given_name=its.given_name)
        # What she has set here stays.
        ours = replace(ours, language=ours.language or its.language, needs=its.needs | ours.needs)
        self.register = self.register.with_classes([ours])
        self._note(its, ours.number)

    def _add(self, its: Class) -> None:
        number = its.number if self._is_free(its.number) else self.register.next_number
        new = replace(its, number=number)
        names = chain([its.given_name], (f"{new.name} ({n})" for n in count(2)))
        others = [ours for ours in self.register.listed if ours.number != number]
        name = next(n for n in names if not any(ours.is_called(n or new.name) for ours in others))
        self.added.append(new := replace(new, given_name=name))
        self.register = self.register.with_classes([new])
        self._note(its, number)

    def _is_free(self, number: int) -> bool:
        is_unheard_of = number not in (its.number for its in self.register.classes)
        return is_unheard_of or (number in self.blank and number not in self.numbers.values())

    def _note(self, its: Class, number: int) -> None:
        self.numbers[its.number] = self._known[its.id] = number
        if not its.given_name and its.shelf is not Shelf.DELETED:
            self._known[its.name] = number
