"""What goes on each PDF, taken from the lesson itself."""

from dataclasses import asdict, replace
from itertools import product

from tracetable.drawing.boards import board, part, tile
from tracetable.lessons.answer_key import answer_key
from tracetable.store.library import BUILT_IN
from tracetable.words.pupils import WORDS, plot_words, story, words_for
from tracetable.words.slips import SLIPS
from tracetable_engine.activity import Json
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.flowchart.chart import SHORT_LINE, Chart
from tracetable_engine.garden.track import COLOURS, ROADS, SHAPES, Car, Kind, Plot, Track
from tracetable_engine.lesson import Lesson


def _board(lesson: Lesson, setup: object) -> str:
    return board(lesson, lesson.activity.start(setup), paper=True)


def for_pupils(lesson: Lesson) -> Json:
    say, notes = words_for(lesson), lesson.notes
    sheet: Json = {"lines": 20, "tokens": [], "numbers": [], "tray": [], "legend": [], "start": ""}
    match lesson.setup:
        case Walk() as walk:
            sheet["start"] = say["start"].format(cell=walk.start, heading=walk.heading)
            sheet["lines"] = max(8, walk.steps)
            sheet["tokens"] = [part("ant", paper=True), part("arrow", paper=True)]
        case Chart() as chart:
            sheet["start"] = say["start"].format(starts=", ".join(map(str, chart.starts)))
            # Whole pages of lines, so that their number gives nothing away.
            sheet["lines"] = (len(answer_key(lesson).rows) // 40 + 1) * 40
            sheet["tokens"] = [part("arrow", paper=True)]
            sheet["numbers"] = list(chart.number_line)
        case Track() as track:
            sheet |= _garden_sheet(track)
    return sheet | {
        "say": WORDS["paper"],
        "story": story(lesson),
        "hints": notes.hints,
        "discussion": [say["end"]],  # a lesson's own questions often give its ending away
        "rule": say["rule"],
        "swap": say.get("swap", ""),
        "board": _board(lesson, lesson.setup),
        "columns": say.get("log", []),
        "roles": [(role, WORDS["roles"].get(role, "")) for role in lesson.activity.roles],
    }


def _garden_sheet(track: Track) -> Json:
    say = WORDS["garden"]
    named = [p for s, p in track.legend.items() if s not in ROADS and p.kind is not Kind.SLOT]
    sources: list[Car | Plot] = [
        *track.cars,
        *(plot for plot in named if plot.kind is Kind.TRANSFORM),
    ]
    shapes = dict.fromkeys(filter(None, (source.shape for source in sources)))
    colours = dict.fromkeys(filter(None, (source.colour for source in sources)))
    looks = [track.cars[0]._replace(shape=s, colour=c) for s, c in product(shapes, colours)]
    return {
        "start": " ".join(say["start"].format(**car._asdict()) for car in track.cars),
        "tokens": [part("sprout", car, paper=True) for car in looks],
        "numbers": list(SHORT_LINE) * any(plot.kind is Kind.LAP_COUNTER for plot in named),
        "tray": [tile(track.legend[symbol], paper=True) for symbol in track.tray],
        "legend": [(tile(plot, paper=True), plot_words(plot)) for plot in named],
    }


def for_the_teacher(lesson: Lesson) -> Json:
    names = []
    if isinstance(chart := lesson.setup, Chart):
        names = [(name, str(box.says)) for name, box in chart.boxes.items()]
    if isinstance(track := lesson.setup, Track):
        names = [(tile, plot_words(track.legend[tile])) for tile in dict.fromkeys(track.tray)]
    return {
        "notes": asdict(lesson.notes),
        "rule": words_for(lesson)["rule"],
        "swap": words_for(lesson).get("swap", ""),
        "end": words_for(lesson)["end"],
        "roles": lesson.activity.roles,
        "key": answer_key(lesson)._asdict(),
        "names": names,
        "menu": BUILT_IN,
        "slips": [s._asdict() for s in SLIPS.values() if s.activity == lesson.activity.name],
    }


def for_the_lights(lesson: Lesson) -> Json:
    """The overlay, and the card's labels: one for each question lamp, and rows for the choices."""
    say, setup, label = words_for(lesson), lesson.setup, WORDS["choices"].get
    numbers = [str(n) for n in SHORT_LINE]
    choices: list[list[str]] = []
    tray = []
    match setup:
        case Walk():
            setup = replace(setup, black=frozenset())  # the lights show them, and they change
            choices = [["white", "black", label("left"), label("right")]]
        case Chart():
            choices = [["yes", "no"], numbers if setup.number_line == SHORT_LINE else []]
        case Track():
            choices = [[label("pass"), label("fail")], numbers, list(SHAPES), list(COLOURS)]
            tray = [tile(setup.legend[symbol], paper=True) for symbol in dict.fromkeys(setup.tray)]
    questions = [*say.get("card", [""] * 5), *WORDS["paper"]["last_lamps"]]
    return {
        "board": _board(lesson, setup),
        "questions": questions,
        "choices": choices,
        "tray": tray,
    }
