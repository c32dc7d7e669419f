"""The ant walk as code."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tracetable.activities.common.code import palette as p
from tracetable.activities.common.code import walking
from tracetable.activities.common.code.tree import (
    Block,
    List,
    OwnBlock,
    Program,
    ReplayMoment,
    Stage,
    Variable,
    Word,
)
from tracetable.activities.common.code.walking import AHEAD, SQUARE
from tracetable.activities.common.pictures import Icon
from tracetable.activities.common.words import WAYS
from tracetable.language.messages import pgettext
from tracetable_engine.activity import by_the_rules
from tracetable_engine.ant import rules
from tracetable_engine.ant.lesson import Walk
from tracetable_engine.board import ALL_CELLS

GROUNDWORK = f"""\
BOARD = [column + row for column in "ABCDEFG" for row in "1234567"]
LEFT_OF = {{"north": "west", "west": "south", "south": "east", "east": "north"}}
RIGHT_OF = {{"north": "east", "east": "south", "south": "west", "west": "north"}}


{walking.NEXT_TO}"""
BLACK = List("black", pgettext("a variable", "black"))
BOARD = List("BOARD", pgettext("a variable", "board"), [str(cell) for cell in ALL_CELLS])
COUNT = Variable("count", pgettext("a variable", "count"))
TURNS = {
    "left": pgettext("a block of our own", "turn left"),
    "right": pgettext("a block of our own", "turn right"),
}


def _wear(costume: str) -> Block:
    return p.scratch("looks_switchcostumeto", costume=costume)


DRAW = OwnBlock(
    pgettext("a block of our own", "draw the board"),
    [
        p.scratch("pen_clear"),
        _wear("square"),
        p.set_(COUNT, 0),
        p.repeat(
            p.length_of(BLACK),
            p.change(COUNT, 1),
            walking.go_to(p.item_of(COUNT, BLACK)),
            p.scratch("pen_stamp"),
        ),
        _wear("ant"),
        walking.go_to(SQUARE),
    ],
    at_once=True,
)
MOVE = OwnBlock(
    pgettext("a block of our own", "move ahead"),
    [p.call(DRAW), walking.roll(2), p.set_(SQUARE, AHEAD)],
)


def program(walk: Walk) -> Program:
    black, heading = [str(cell) for cell in sorted(walk.black)], walk.heading.value
    on_black = p.contains(BLACK, SQUARE)
    script = p.when_flag_clicked(
        p.set_(SQUARE, str(walk.start)).named("start"),
        p.call(walking.FACE, f'heading = "{heading}"', way=Word(heading, WAYS[heading])),
        p.empty(BLACK).in_python(f"black = {black}".replace("'", '"')),
        *(p.add(cell, BLACK).in_python("") for cell in black),
        p.call(DRAW),
        p.repeat(
            walk.steps,
            p.if_(on_black, [_turn(walk, "black")], [_turn(walk, "white")]).named("colour"),
            walking.LOOK_AHEAD.in_python("ahead = next_to(square, heading)"),
            p.if_(p.not_(p.contains(BOARD, AHEAD)), [p.stop("break").named("edge")]),
            p.if_(
                on_black,
                [p.remove(SQUARE, BLACK).named("becomes white")],
                [p.add(SQUARE, BLACK).named("becomes black")],
            ),
            p.call(MOVE, "square = ahead").named("to"),
            p.print_(SQUARE).named("print"),
        ),
    )
    stage = Stage(
        board=rules.start(replace(walk, black=frozenset())),
        sprite=pgettext("a sprite", "Ant"),
        costumes={"ant": Icon("ant", "ant"), "square": Icon("ant", "black_square")},
        stands_on=walk.start,
        turns=True,
    )
    return Program([script], stage, partial(_replay, walk), GROUNDWORK)


def _turn(walk: Walk, colour: str) -> Block:
    way = walk.turn_on(colour)
    own = OwnBlock(TURNS[way], [walking.turn(way, 90)])
    return p.call(own, f"heading = {way.upper()}_OF[heading]").named(f"turn on {colour}")


def _replay(walk: Walk) -> Iterator[ReplayMoment]:
    ant = rules.start(walk)
    yield ReplayMoment("start", ant)
    for question, ant in by_the_rules(rules.start(walk), rules.ask, rules.answer):
        match question.name:
            case "turn" | "heading":
                yield ReplayMoment(f"turn on {ant.colour}", ant, question)
            case "becomes":
                yield ReplayMoment(f"becomes {ant.colour}", ant, question)
            case _:
                yield ReplayMoment(question.name, ant, question)
        if question.name == "to":
            yield ReplayMoment("print", ant, prints=str(ant.cell))
    if ant.at_boundary:
        yield ReplayMoment("edge", ant)
