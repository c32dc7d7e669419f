"""A program in Think mode: one run's picture or output, by Python's rules and by wrong ones."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

from tracetable_engine.activity import NEVER, Forecast, Question, Rounds
from tracetable_engine.outcomes import MOST, USUAL
from tracetable_engine.picture import Picture
from tracetable_engine.program.abridging import abridged
from tracetable_engine.program.choices import apart, by_size
from tracetable_engine.program.goals import Goal
from tracetable_engine.program.lesson import Program
from tracetable_engine.program.lineup import fairest, lineups
from tracetable_engine.program.machine import by_a_wrong_rule, trace_of
from tracetable_engine.program.near_misses import made_up, near_misses
from tracetable_engine.program.picture import picture
from tracetable_engine.program.results import ERROR, Shows, result_of, shows
from tracetable_engine.program.rules import ProgramRun
from tracetable_engine.program.trace import Trace, View
from tracetable_engine.program.values import WrongRule
from tracetable_engine.varying import shuffled

FEWEST_NEAR, MOST_NEAR = 2, 12  # near misses: that are offered, and that they are picked from
# Where there is no room for every wrong rule's outcome, those that fit almost any program give way.
LAST = (WrongRule.LOOPS_ONCE, WrongRule.OLD_VALUE, WrongRule.X_FOR_Y)
IN_TURN = (*(rule for rule in WrongRule if rule not in LAST), *LAST)
LONGEST_OUTPUT = 14  # printed lines of a wrong outcome, unless the right one has about as many


def forecast(start: ProgramRun, may_be_broken: bool) -> Forecast:
    inputs, watched = start.inputs, to_predict(start.program)
    right, offered, views = _outcomes(
        start.program.code, inputs, start.goal, watched, may_be_broken
    )
    about = {"inputs": ", ".join(map(str, inputs)), "watched": str(watched.value)}
    boards = {outcome: replace(start, instead=views[outcome]) for outcome in offered.keys() & views}
    tempting = {outcome: rule for outcome, rule in offered.items() if outcome != right}
    return Forecast(right, tempting, [*offered], about, boards=boards)


@lru_cache(maxsize=64)
def to_predict(program: Program) -> Shows:
    """Return the one part of a run that is predicted. Among pairs, one half would tell the other.

    Of a picture and an output, it is the one that needs mending. If neither or both do, it is the
    one that differs more from run to run, then the one that more wrong rules change.
    """
    code, parts = program.code, list[Shows](shows(program.code))
    if not parts[1:]:
        return parts[0]
    if program.at_fault:
        return program.at_fault
    traces = {inputs: trace_of(code, inputs) for inputs in program.inputs}
    right = [trace.end for trace in traces.values()]
    wrong = [end for run in traces.items() for _, end in _by_wrong_rules(code, *run)]

    def variety(part: Shows) -> list[int]:
        return [len({result_of(end, part) for end in ends}) for ends in (right, right + wrong)]

    return max(parts, key=variety)


@lru_cache(maxsize=64)
def _outcomes(
    code: str, inputs: tuple[int, ...], goal: Goal, watched: Shows, may_be_broken: bool
) -> tuple[str, dict[str, str | None], dict[str, View]]:
    """Return the right outcome, all to offer with any wrong rule for each, and how they look."""
    trace, views = trace_of(code, inputs), dict[str, View]()

    def named(end: View) -> str:
        # Only what is predicted is shown, or the rest would tell which is right.
        end_alone = end._replace(printed=()) if watched is Shows.PICTURE else end._replace(lit=())
        outcome = result_of(end, watched)
        views.setdefault(outcome, end_alone._replace(line=0, variables=()))
        return outcome

    right = (NEVER if trace.is_endless else ERROR) if trace.fault else named(trace.end)
    # A change may have broken it in any way, so being offered one of these must tell nothing.
    failures = [ERROR, *[NEVER] * ("while" in code or right == NEVER)]
    failures *= may_be_broken or bool(trace.fault)
    left = abridged(trace, 0, has_a_goal=False).end
    # What a run has shown by the time that it fails is no wrong answer, so it is not offered.
    barred = {*failures, *[result_of(left, watched)] * bool(trace.fault)}
    hoped_for = goal.met_from(left)
    most_printed = max(LONGEST_OUTPUT, 2 * len(hoped_for.printed))
    tempting: dict[str, str | None] = {named(hoped_for): None}
    room = MOST - len(failures)
    for rule, end in _by_wrong_rules(code, inputs, trace):
        has_room = len({right, *tempting}) < room - FEWEST_NEAR and not end.printed[most_printed:]
        if has_room and not tempting.get(outcome := named(end)):
            tempting[outcome] = rule.value
    fixed = [it for it in dict.fromkeys([right, *tempting]) if it not in barred]
    count = min(room, max(USUAL - len(failures), len(fixed) + FEWEST_NEAR))
    views = {outcome: views[outcome] for outcome in fixed}
    for end in near_misses(code, inputs, trace, most_printed):
        if len(views) < len(fixed) + MOST_NEAR:
            named(end)
    for end in made_up(hoped_for):
        if len(views.keys() - barred) < count:
            named(end)
    views = {outcome: view for outcome, view in views.items() if outcome not in barred}
    offered = [*_picked(fixed, views, count, f"{code} {inputs}"), *failures]
    return right, {it: None if it == right else tempting.get(it) for it in offered}, views


def _by_wrong_rules(
    code: str, inputs: tuple[int, ...], trace: Trace
) -> list[tuple[WrongRule, View]]:
    met = {rule for step in trace.steps for rule in step.slips.values()}
    rules = () if trace.is_endless else (rule for rule in IN_TURN if rule in met)
    runs = ((rule, by_a_wrong_rule(code, inputs, rule)) for rule in rules)
    return [(rule, it.end) for rule, it in runs if not it.fault]


def _picked(fixed: list[str], views: dict[str, View], count: int, seed: str) -> Sequence[str]:
    """Return the outcomes to offer, shuffled, as wrong rules may leave one place the likeliest."""
    sizes = {name: (len(it.lit), len(it.printed), by_size(name)) for name, it in views.items()}
    features = {name: _features(view) for name, view in views.items()}

    def likeness(a: str, b: str) -> float:
        """What they share counts most, then what they do not, then how near their numbers are."""
        shared, unshared = features[a] & features[b], features[a] ^ features[b]
        return len(shared) - len(unshared) / 2 - apart(a, b) / 1000

    in_order = sorted(views, key=sizes.__getitem__)
    return shuffled(fairest(lineups(fixed, in_order, count, seed), in_order, likeness, seed), seed)


def _features(view: View) -> set[Hashable]:
    return {*view.lit, *enumerate(view.printed), *enumerate(map(str, view.bars), -10)}


def is_foregone(run: ProgramRun, _: Question) -> bool:
    return bool(run.step and run.step.is_plain)


def _picture(run: ProgramRun, question: Question) -> Picture:
    return replace(picture(run), places={}, card=question.choices)


ROUNDS = Rounds[Program, ProgramRun](forecast, _picture, is_foregone, is_slow=True)
