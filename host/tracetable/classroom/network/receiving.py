"""Takes a joined Pi's records in at the hub, and spots answers filed under the wrong class."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracetable.classroom.network.messages import Records
from tracetable.classroom.room import Room
from tracetable.store.intake import Intake
from tracetable.store.journal.records import Record, new_id
from tracetable.store.journal.register import LateAnswers, Register, Shelf

TimeOf = Callable[[Record], tuple[float, bool]]  # in the hub's seconds, and whether that is sure


def receive(room: Room, number: str, folder: str, message: Records, time_of: TimeOf | None) -> None:
    """Add a batch to the journal, with any class that the Pi had before it joined.

    `time_of` is given for a Pi that has been cut off.
    """
    journal, register = room.journal, room.journal.register
    theirs, desks = {class_.id: class_ for class_ in message.classes}, defaultdict(set)
    for record in message.records:
        desks[record.class_id].add(record.desk)
    answered = {record.class_id for record in message.records if record.is_answer}
    intake = Intake(register, room.classes.tables_of, folder, room.stations, joined_as=number)
    for id in (id for id in [*theirs, *answered - theirs.keys()] if not register.get(id)):
        class_ = theirs.get(id) or replace(register[id], number=1)
        if id in answered or class_.given_name or class_.needs:
            intake.add_class(class_)
    for id in desks:
        intake.add_tables(theirs.get(id) or replace(register[id], sources={}, needs={}), desks[id])
    for id in intake.added:
        if id in theirs and intake.register.get(theirs[id].merged_into):
            intake.merge(id, theirs[id].merged_into)
    intake.merge_namesakes(theirs)
    records, register = [*intake.renumbered(message.records)], intake.register
    if time_of:
        late = dict(_late(room, register, [r for r in records if r.desk == number], time_of))
        records, register = _set_apart(records, late, register, number)
    with journal.together() as batch:
        batch.records += records
        if register != journal.register:
            room.assign(register)
    if intake.added:
        _tell_of_new_classes(room, number, intake.added)


def _late(
    room: Room, register: Register, records: list[Record], time_of: TimeOf
) -> Iterator[tuple[str, str]]:
    """Each new record made after its class had left the hub, with the class that was playing."""
    for record in (record for record in records if record.tick is not None):
        class_, (seconds, is_sure) = register[record.class_id], time_of(record)
        playing = room.class_playing_at(seconds)
        # Unless its time is sure, a deleted class's record may be one that was deleted with it.
        was_ours = is_sure if class_.shelf is Shelf.DELETED else class_.has_played_here
        if was_ours and playing != register.filed_under(record.class_id, record.desk)[0]:
            with room.journal.reading() as db:
                if not db.execute("SELECT 1 FROM records WHERE id = ?", [record.id]).fetchone():
                    yield record.id, playing


def _set_apart(
    records: list[Record], late: dict[str, str], register: Register, number: str
) -> tuple[list[Record], Register]:
    """Note the late records in the register. Those of a deleted class go to the likely one."""
    noted, filed = {(it.table, it.class_id, it.likely_class): it for it in register.late}, []
    for record in records:
        if likely := late.get(record.id):
            if register[record.class_id].shelf is Shelf.DELETED:
                record = record._replace(class_id=likely)
            key = number, register.filed_under(record.class_id, number)[0], likely
            group = noted.get(key) or LateAnswers(new_id(), *key, (), 0)
            if record.id not in group.records:
                count = group.count + record.is_answer
                noted[key] = replace(group, records=(*group.records, record.id), count=count)
        filed.append(record)
    return filed, replace(register, late=tuple(it for it in noted.values() if it.count))


def _tell_of_new_classes(room: Room, number: str, added: list[str]) -> None:
    register = room.journal.register
    table = room.settings.name_of(number)
    for class_ in map(register.__getitem__, added):
        how = f"is listed as {class_.name}"
        if class_.merged_into:
            into = register[class_.merged_into].name
            how = f"has been merged into {into}. You can undo that under Classes"
        room.notify(f"class {class_.id}", f"{table} brought a class of its own, which {how}.")
