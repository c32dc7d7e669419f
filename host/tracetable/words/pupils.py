"""Puts a table into words. The sentences themselves are in `pupils.toml`, ready to translate."""

import tomllib
from collections.abc import Iterator
from itertools import compress, groupby, islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from tracetable.device.lights.paint import picture_of
from tracetable.table.table import Table
from tracetable_engine.activity import Question
from tracetable_engine.ant.rules import Ant
from tracetable_engine.flowchart.rules import Run
from tracetable_engine.game import Game, Mode, Phase
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.track import Fail, Plot, Track
from tracetable_engine.lesson import Lesson

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SAY: dict[str, str] = WORDS["table"]
LABELLED = ("box", "gate")  # questions whose answers the trace shows as on their buttons


class Prompt(NamedTuple):
    headline: str
    detail: str


def words_for(lesson: Lesson) -> dict[str, Any]:
    """A new activity can be played before it has any words of its own."""
    bare = {"rule": "", "end": "", "questions": {}, "columns": {}}
    return bare | dict(WORDS.get(lesson.activity.name, {}))


def prompt(table: Table) -> Prompt:
    game, question, slip = table.game, table.game.shown.question, table.game.position.slip
    match table.phase:
        case Phase.MENU:
            return Prompt(SAY["menu"], "")
        case Phase.PAUSED if table.held:
            return Prompt(SAY["held"], "")
        case Phase.PAUSED:
            return Prompt(SAY["paused"], SAY["paused_how"])
        case Phase.SWAP:
            return Prompt(SAY["swap"], SAY["swap_seat"].format(seat=game.seat))
        case Phase.REVIEW if question and slip:
            said = SAY["review_said"].format(
                question=asking(game.lesson, question), choice=label(game, str(slip.given))
            )
            detail = f"{said} {SAY['review_seat'].format(seat=game.seat)}"
            return Prompt(SAY["review"].format(step=question.step), detail)
    if question is None:
        following = table.next_lesson
        onward = SAY["next"].format(title=following.title) if following else ""
        headline = SAY["done"] if picture_of(game).cheer else SAY["ended"]
        return Prompt(headline, onward or words_for(game.lesson)["end"])
    if question.name == "mend":
        return Prompt(asking(game.lesson, question), " ".join(misses(game.shown.state)))
    if question.right is None:
        return Prompt(asking(game.lesson, question), story(game.lesson))
    return Prompt(asking(game.lesson, question), SAY["step_mode"] if game.mode is Mode.STEP else "")


def story(lesson: Lesson) -> str:
    """A puzzle with no story of its own states its goal."""
    if lesson.notes.story or not isinstance(track := lesson.setup, Track):
        return lesson.notes.story
    say, endings = WORDS["garden"]["goal"], WORDS["garden"]["status"]
    return " ".join(
        ", ".join(
            say[name].format(look=car.look, want=endings.get(want, want))
            for name, want in vars(goal).items()
            if want is not None
        )
        + "."
        for goal, car in zip(track.goals, track.cars, strict=False)
    )


def misses(drive: Drive) -> Iterator[str]:
    """How each car fell short of its goal."""
    say, endings = WORDS["garden"]["missed"], WORDS["garden"]["status"]
    for goal, car in zip(drive.track.goals, drive.cars, strict=True):
        unmet = goal.unmet(car)
        for name in ["status"] if "status" in unmet else unmet:
            has, want = (endings.get(getattr(x, name), getattr(x, name)) for x in (car, goal))
            yield say[name].format_map({"look": car.look, "is": has, "want": want})


def asking(lesson: Lesson, question: Question) -> str:
    sentence: str = words_for(lesson)["questions"].get(question.name, f"{question.name}?")
    unbroken = {"says": question.about.get("says", "").replace(" ", "\u00a0")}
    return sentence.format_map({**question.about, **unbroken})


def label(game: Game, choice: str) -> str:
    """A choice as it is written on its button."""
    state = game.shown.state
    if isinstance(state, Run) and choice in state.chart.boxes:
        box = state.chart.boxes[choice]
        text = f"{box.says}?" if box.is_test else str(box.says)
        twins = sum(other.says == box.says for other in state.chart.boxes.values()) > 1
        return f"{text} ({choice})" if twins else text
    if isinstance(state, Drive) and state.build and state.build.slot and choice in state.track.tray:
        return plot_words(state.track.legend[choice])
    return str(WORDS["choices"].get(choice, choice))


def plot_words(plot: Plot) -> str:
    say: dict[str, str] = WORDS["garden"]["plots"]
    laps = plot.laps and (say["one_lap"] if plot.laps == 1 else say["laps"].format(laps=plot.laps))
    look = " ".join(filter(None, [plot.colour, plot.shape]))
    wants = " + ".join(str(part) for part in (look, laps) if part) or say["anyone"]
    parts = [say[plot.kind].format(wants=wants, target=plot.target)]
    if plot.to:
        parts.append(say["to"].format(to=plot.to))
    if plot.fail is not Fail.BLOCK:
        parts.append(say[plot.fail].format(otherwise=plot.otherwise))
    return ", ".join(parts)


def summary(game: Game) -> str:
    """The board in a sentence or two, for those who cannot see it."""
    state, say = game.shown.state, words_for(game.lesson)
    facts = game.lesson.activity.describe(state)
    match state:
        case Ant():
            edge = f" {say['boundary']}" if state.at_boundary else ""
            return str(say["state"].format(colour=state.colour, **facts) + edge)
        case Run() if facts["box"] == "stop":
            return str(say["results"].format(outputs=", ".join(map(str, state.outputs))))
        case Run():
            return str(say["state"].format(**facts | {"box": label(game, state.box)}))
        case Drive():
            return " ".join(
                say["state"].format(**car | {"status": say["status"][car["status"]].format(**car)})
                for car in facts["cars"]
            )
    return ""


def trace_so_far(game: Game, most: int) -> tuple[list[str], list[list[str]]]:
    """Column headings, and a row for each of the latest steps, as the trio answered them."""
    columns: dict[str, str] = words_for(game.lesson)["columns"]
    rows: list[list[str]] = []
    several_cars = len(getattr(game.lesson.setup, "cars", ())) > 1
    facts = ["cell", "start", *["look"] * several_cars]
    judged = takewhile(lambda answer: answer[0].right is not None, game.answers())
    for step, answers in islice(groupby(judged, key=lambda answer: answer[0].step), most):
        row: dict[str, str] = {}
        for question, choice in reversed(list(answers)):
            row |= {name: question.about[name] for name in facts & question.about.keys()}
            row[question.name] = label(game, choice) if question.name in LABELLED else choice
            if question.name == "branch":
                row["value"] = question.about["n"]  # a test leaves n as it was
        if row.keys() & columns.keys():
            rows.append([str(step), *(row.get(name, "") for name in columns)])
    headings = [SAY["step"], *columns.values()]
    used = [any(column) for column in zip(*rows, strict=True)]
    return list(compress(headings, used)), [list(compress(row, used)) for row in reversed(rows)]
