"""The whole table, drawn for a terminal. Every light has a glyph too, so colour is optional."""

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tracetable.activities import prompts
from tracetable.activities.common.menu_words import MODES, menu_line
from tracetable.activities.common.words import pupil_text
from tracetable.activities.folders import presentation_of
from tracetable.activities.situations import interlude_prompt, prompt_of
from tracetable.language.language import Language
from tracetable.language.messages import _
from tracetable.table.menu import Menu
from tracetable.table.table import Table
from tracetable.views.terminal.lamps import lamps
from tracetable_engine.game import Game, Phase
from tracetable_engine.interlude import Still
from tracetable_engine.presses import Outcome
from tracetable_hardware.panel import Frame

KEYS = _(
    "Seat 1: q 1 w   Seat 2: e 2 r   Seat 3: t 3 y   (prev, step, next)\n"
    "Whoever's turn: ← Enter →   b back  p pass  h hand up  m menu  ? help  x exit"
)
CHANGE = _("c stops the run, to change a part.")
ANOTHER = _("Press a for another like this.")
CHALLENGE = _("Press p to challenge the next table.")


def screen(
    table: Table,
    frame: Frame,
    outcome: Outcome | None,
    language: Language,
    interlude: Still | None = None,
) -> RenderableType:
    game, say, question = table.game, language.say, None if interlude else prompts.asked_now(table)
    state, words = interlude.state if interlude else game.shown.state, prompts.words_of(game.lesson)
    top = Grid.grid(padding=(0, 2))
    top.add_column(no_wrap=True)
    beside = _menu(table.menu, language) if table.menu else _beside(game, language)
    top.add_row(lamps(table, state, frame, language), beside)
    headline, detail = interlude_prompt(game.lesson, interlude) if interlude else prompt_of(table)
    whose = f"{say(prompts.whose_turn(game, question))}: " if question else ""
    mode = say(_("({mode} mode)", mode=MODES[game.mode]))
    return Group(
        Text.assemble(
            (say(prompts.title_of(game.lesson)), "bold"),
            f"  {mode}  {say(prompts.progress(table))}",
        ),
        top,
        # A tray can need a line for each tile, and nothing is moving then.
        *([] if table.phase is Phase.BUILDING else [Text(say(words.summary(state)))]),
        Text.assemble(whose, (say(headline), "bold")),
        _choices(game, game.choices, language),
        Text(say(prompts.WRONG if outcome is Outcome.WRONG else detail), "italic"),
        *([Text(say(ANOTHER))] if table.offers_another else []),
        *([Text(say(CHALLENGE))] if table.may_set_a_challenge else []),
        Text(say(KEYS), "dim"),
    )


def help_screen(table: Table, hints: int, language: Language) -> RenderableType:
    """Draw the help screen.

    Hints come one at a time, since a later one may give the answer away.
    """
    lesson, say = table.game.lesson, language.say
    shown = enumerate(map(say, pupil_text(lesson).hints[:hints]), 1)
    paragraphs = [
        *prompts.story_and_goal(lesson),
        prompts.rule(table.game),
        *(_("Hint {number}: {hint}", number=number, hint=hint) for number, hint in shown),
        KEYS,
        CHANGE if lesson.changes_a_program else "",
        _("Press ? for a hint, or any other key to go back.")
        if lesson.notes.hints[hints:]
        else _("Press any other key to go back."),
    ]
    said = "\n\n".join(say(paragraph) for paragraph in paragraphs if paragraph)
    return Group(Text(say(prompts.title_of(lesson)), "bold"), Text(f"\n{said}"))


def _beside(game: Game, language: Language) -> RenderableType:
    """Draw what goes beside the board: its legend, or else the rule, and the trace so far."""
    shown, say = presentation_of(game.lesson), language.say
    notes = shown.legend(game.shown.state) or [prompts.rule(game)]
    most = max(3, 9 - len(notes))
    headings, rows = prompts.trace_in_view(game, most)
    if prompts.their_rows(game):  # as much as fits, round the line that they are at
        at = game.choice if game.picking else prompts.line_reached(game)
        place = next((n for n, row in enumerate(rows) if row[0] == at), 0)
        rows = rows[max(0, min(place - most // 2, len(rows) - most)) :][:most]
    trace = Grid(*map(say, headings), box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for row in rows:
        trace.add_row(*(Text(say(cell)) for cell in row))
    return Group(Text("\n".join(map(say, notes))), trace if rows else Text())


def _menu(menu: Menu, language: Language) -> Text:
    lines = [
        f"{'>' if item is menu.item else ' '} {language.say(menu_line(menu, item))}"
        for item in menu.items
    ]
    how = language.say(_("↑ ↓ pick, ← → change,\nm confirms, b leaves"))
    return Text("\n".join(["", *lines, "", how]))


def _choices(game: Game, choices: tuple[str, ...], language: Language) -> RenderableType:
    """Draw the choices side by side between bars if they fit a line of 80, and else in columns."""
    names = [language.say(prompts.label(game, choice)) for choice in choices]
    shown = [
        Text(f"[{name}]", "reverse") if choice == game.choice else Text(f" {name} ")
        for choice, name in zip(choices, names, strict=True)
    ]
    are_short = sum(len(name) + 3 for name in names) <= 80 or max(map(len, names)) < 10
    bar = "\u200e|" if language.direction == "rtl" else "|"  # the mark keeps left on the left
    return Text(bar).join(shown) if are_short else Columns(shown, column_first=True, padding=0)
