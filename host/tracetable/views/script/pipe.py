"""Playing a script: a press on each line in, and the table after it out."""

import json
import re
from collections.abc import Callable, Iterator

from tracetable.activities import aloud, prompts
from tracetable.activities.situations import prompt_of
from tracetable.device.buttons import push
from tracetable.language.language import Language
from tracetable.language.messages import Text, _, listed, pgettext, sentences
from tracetable.table.interlude import stills_after
from tracetable.table.table import Table
from tracetable.views.script.view import looks, view
from tracetable_engine.game import Phase
from tracetable_engine.presses import Outcome
from tracetable_engine.reading.faults import Fault, Refused
from tracetable_engine.reading.text import MOST_BYTES
from tracetable_engine.script import read_press

SOURCE = "standard input"
NOT_UTF_8 = "this is not UTF-8. Save the script as UTF-8 (in PowerShell: -Encoding utf8)."
OUTCOMES = {
    Outcome.ACCEPTED: pgettext("a press", "accepted"),
    Outcome.WRONG: pgettext("a press", "wrong"),
    Outcome.IGNORED: pgettext("a press", "ignored"),
}


def lines_from(read: Callable[[], bytes]) -> Iterator[str]:
    """Yield each line of a UTF-8 script as soon as it has ended. Refuses any other encoding."""
    for number, line in enumerate(_split_lines(read), 1):
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = None
        if text is None or "\0" in text:  # with its zeros, UTF-16 can be valid UTF-8 too
            raise Refused(SOURCE, [Fault(number, NOT_UTF_8)])
        yield text


def _split_lines(read: Callable[[], bytes]) -> Iterator[bytes]:
    """Split a stream at any line ending, without waiting to see what follows a return."""
    pending, after_return = b"", False
    while chunk := read():
        data = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = data.endswith(b"\r")
        *lines, pending = re.split(b"\r*\n|\r", pending + data)
        if len(pending) > MOST_BYTES:
            lines, pending = [*lines, pending], b""
        yield from lines
    if pending:
        yield pending


def play_script(table: Table, lines: Iterator[str]) -> Iterator[Outcome | None]:
    """Yields None for the opening position, then the outcome of each press."""
    yield None
    for number, line in enumerate(lines, 1):
        if press := read_press(line, SOURCE, number):
            yield push(table, press)


def as_json(table: Table, outcome: Outcome | None, language: Language) -> str:
    return json.dumps(view(table, outcome) | looks(table, language))


def _first(table: Table) -> list[Text]:
    stills = stills_after(table.game, table.latest)
    if any(still.prediction for still in stills):
        return aloud.interlude(table)
    return [prompts.words_of(table.game.lesson).summary(still.state) for still in stills]


def as_words(table: Table, outcome: Outcome | None, language: Language) -> str:
    game, question, say = table.game, table.game.shown.question, language.say
    parts = [
        f"{say(OUTCOMES[outcome] if outcome else prompts.title_of(game.lesson))}:",
        *_first(table),
    ]
    parts.append(prompts.summary(game))
    if question is None or game.stage not in (Phase.PLAYING, Phase.BUILDING):
        return say(sentences([*parts, *prompt_of(table)]))
    role = prompts.words_of(game.lesson).role(question.role).name
    whose = _("Seat {seat} ({role}):", seat=str(game.seat), role=role)
    labels = {choice: say(prompts.label_in_full(game, choice)) for choice in question.choices}
    choices = listed(
        f"[{text}]" if choice == game.choice else text for choice, text in labels.items()
    )
    return say(sentences([*parts, whose, *prompt_of(table), f"({say(choices)})"]))
