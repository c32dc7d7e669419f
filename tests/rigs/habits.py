"""Simulated trios that guess, that are careful, or that hold one wrong rule.

A habit is given the game, the choices not yet refused at this question, and dice.
`python -m tests.rigs.habits` measures how often each is called guessing.
"""

from collections import defaultdict
from functools import cache
from random import Random

from tests.rigs.trio import Trio, lesson_named
from tracetable.activities.folders import presentation_of
from tracetable.classroom.attention import is_guessing
from tracetable.device.buttons import push
from tracetable_engine.demonstration import right_press
from tracetable_engine.game import Phase
from tracetable_engine.presses import Action, Press

TRACED = ["ant", "ant-short", "ant-shadows", "flowchart", "flowchart-gentle", "race-track"]
PUZZLES = ["garden-18", "garden-19", "garden-20"]
MOST_PRESSES = 400
OPPOSITES = [("east", "west"), ("white", "black"), ("yes", "no"), ("pass", "fail")]


def at_random(game, left, dice):
    return dice.choice(left)


def in_turn(game, left, dice):
    return left[0]


def careful(slips):
    def habit(game, left, dice):
        right = game.position.question.right
        wrong = [choice for choice in left if choice != right]
        return dice.choice(wrong) if wrong and dice.random() < slips else right

    return habit


def holding(rule):
    """Where their rule's answer is refused they are lost, and try anything."""

    def habit(game, left, dice):
        question = game.position.question
        by_their_rule = rule(game, question) or question.right
        return by_their_rule if by_their_rule in left else dice.choice(left)

    return habit


def named(slip):
    def rule(game, question):
        wrong = (choice for choice in question.choices if choice != question.right)
        slip_of, state = game.lesson.activity.slip, game.position.state
        return next((choice for choice in wrong if slip_of(state, question, choice) == slip), None)

    return rule


def one_along(kind):
    def rule(game, q):
        return q.name == kind and q.choices[q.choices.index(q.right) - 1]

    return rule


def always_the_first(kind):
    return lambda game, q: q.name == kind and q.choices[0]


def mixing_up(pair):
    return lambda game, q: q.right in pair and pair[q.right == pair[0]]


def wrong_rules(lesson):
    """Every one that has a name, and some that have none."""
    lesson = lesson_named(lesson)
    unnamed = [rule(k) for k in lesson.activity.questions for rule in (one_along, always_the_first)]
    rules = [*map(named, presentation_of(lesson).slips), *unnamed, *map(mixing_up, OPPOSITES)]
    return [holding(rule) for rule in rules]


@cache
def _trials(lesson):
    return lesson_named(lesson).trials() if lesson_named(lesson).solver else None


def play(trio, habit, seed=0):
    """Yields after each answer. Tiles are laid rightly."""
    dice, refused = Random(seed), defaultdict(set)
    for _ in range(MOST_PRESSES):
        game, question = trio.game, trio.game.position.question
        if game.phase is Phase.DONE:
            return
        if game.phase is not Phase.PLAYING or question.button:
            push(trio.table, right_press(game, _trials(game.lesson.id)))
            continue
        tried = refused[question.step, question.name, question.right]
        choice = habit(game, [option for option in question.choices if option not in tried], dice)
        push(trio.table, Press(Action.SAY, game.seat, choice))
        if choice != question.right and not game.position.slip:  # they will be told
            tried.add(choice)
        yield


def guess_to_the_end(trio):
    list(play(trio, in_turn))


def say_west_until_the_review(trio):
    trio.play_until(step=2, question="heading").say("west")
    trio.play_until(step=3, question="heading").say("west")
    trio.play_until(phase="review")


def miss_the_goal(trio):
    trio.play_until(phase="building")
    trio.say(trio.sees["choices"][0])
    while trio.sees["question"] == "tile":
        trio.say(trio.sees["choices"][0])
    trio.play_until(question="mend")


def called_guessing(lesson, mode, habit, seed):
    """After each answer."""
    trio = Trio(lesson, mode)
    return [is_guessing(trio.table.sitting.events) for _ in play(trio, habit, seed)]


def measure(lessons, mode, seeds=100):
    habits = {"at random": at_random, "in turn": in_turn}
    habits |= {f"{share:.0%} wrong": careful(share) for share in (0.1, 0.2)}
    games = {
        name: [called_guessing(lesson, mode, habit, n) for lesson in lessons for n in range(seeds)]
        for name, habit in habits.items()
    }
    games["one wrong rule"] = [
        called_guessing(lesson, mode, habit, n)
        for lesson in lessons
        for habit in wrong_rules(lesson)
        for n in range(seeds // 20)
    ]
    for name, played in games.items():
        ever, at_the_end = sum(map(any, played)), sum(game[-1] for game in played)
        print(f"  {name}: of {len(played)} games, {ever} at some time and {at_the_end} at the end")


if __name__ == "__main__":
    for lessons in (TRACED, PUZZLES):
        for mode in ("predict", "trace"):
            print(mode, *lessons)
            measure(lessons, mode)
