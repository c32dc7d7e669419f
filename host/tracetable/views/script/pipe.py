"""Playing a script: a press on each line in, and the table after it out."""

import codecs
import json
import re
from collections.abc import Callable, Iterator

from tracetable.activities import prompts
from tracetable.language.language import Language
from tracetable.language.messages import Text, _, listed, pgettext, sentences
from tracetable.table.interlude import lingers_on
from tracetable.table.table import Table
from tracetable.views.script.view import looks, view
from tracetable_engine.game import Phase
from tracetable_engine.presses import Outcome
from tracetable_engine.reading.stream import decode_narrow, wide_encoding
from tracetable_engine.reading.text import MOST_BYTES
from tracetable_engine.script import read_press

OUTCOMES = {
    Outcome.ACCEPTED: pgettext("a press", "accepted"),
    Outcome.WRONG: pgettext("a press", "wrong"),
    Outcome.IGNORED: pgettext("a press", "ignored"),
}


def lines_from(read: Callable[[], bytes]) -> Iterator[str]:
    """Each line as soon as it has ended, in any encoding and with any line ending."""
    chunk = read()
    if len(chunk) == 1 and chunk not in b"\r\n":
        chunk += read()
    wide = wide_encoding(chunk)
    # Latin-1 keeps the bytes as they are, until a whole line shows what its encoding is.
    decoder = codecs.getincrementaldecoder(wide or "latin-1")("replace")
    pending, after_return = "", False
    while chunk:
        decoded = decoder.decode(chunk)
        text = decoded.removeprefix("\n") if after_return else decoded
        after_return = text.endswith("\r") if decoded else after_return
        *lines, pending = re.split("\r*\n|\r", pending + text)
        if len(pending) > MOST_BYTES:
            lines, pending = [*lines, pending], ""
        for line in lines:
            yield line if wide else decode_narrow(line.encode("latin-1"))
        chunk = read()
    if pending:
        yield pending if wide else decode_narrow(pending.encode("latin-1"))


def play_script(table: Table, lines: Iterator[str]) -> Iterator[Outcome | None]:
    """Yields None for the opening position, then the outcome of each press."""
    yield None
    for number, line in enumerate(lines, 1):
        if press := read_press(line, "standard input", number):
            yield table.press(press)


def as_json(table: Table, outcome: Outcome | None, language: Language) -> str:
    return json.dumps(view(table, outcome) | looks(table, language))


def _first(table: Table) -> list[Text]:
    state = lingers_on(table.game, table.latest)
    return [prompts.words_of(table.game.lesson).summary(state)] if state else []


def as_words(table: Table, outcome: Outcome | None, language: Language) -> str:
    game, question, say = table.game, table.game.shown.question, language.say
    parts = [
        f"{say(OUTCOMES[outcome] if outcome else prompts.title_of(game.lesson))}:",
        *_first(table),
    ]
    parts.append(prompts.summary(game))
    if question is None or game.stage not in (Phase.PLAYING, Phase.BUILDING):
        return say(sentences([*parts, *prompts.prompt(table)]))
    role = prompts.words_of(game.lesson).role(question.role).name
    whose = _("Seat {seat} ({role}):", seat=str(game.seat), role=role)
    labels = {choice: say(prompts.label(game, choice)) for choice in question.choices}
    choices = listed(f"[{it}]" if choice == game.choice else it for choice, it in labels.items())
    return say(sentences([*parts, whose, *prompts.prompt(table), f"({say(choices)})"]))
