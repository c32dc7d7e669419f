"""Mend: a program misses its goal. The trio traces it to see how, and changes its parts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import product
from math import prod
from typing import Any, ClassVar

from tracetable_engine.activity import Activity, Json, Progress, Question, Solver, Trials
from tracetable_engine.board import SIDE
from tracetable_engine.reading.faults import Refused, quoted, suggest
from tracetable_engine.reading.section import Section, key_name
from tracetable_engine.reading.text import plain_name
from tracetable_engine.search import Chosen, search
from tracetable_engine.tasks.bench import GUESS, Bench, BenchTask
from tracetable_engine.tasks.trial import Ending, meets_its_goal, played_rightly, workshop_of
from tracetable_engine.workshop import TRY, Part, from_the_card

MOST_OPTIONS, MOST_PARTS = SIDE, SIDE - 1  # a lamp for each, and one for trying it
MOST_ARRANGEMENTS = 2000
UNSOLVABLE = "none of its changes meets the goal. Give the parts other options, or another goal."


class Changes:
    """A Mend lesson's `OpenParts`. Arrangements with the fewest changes rank first."""

    def __init__(self, options: Mapping[str, tuple[str, ...]], parts: Mapping[str, Part]) -> None:
        self._options = options
        self._now = {name: parts[name].now for name in options}

    def options(self, part: str, chosen: Chosen) -> tuple[str, ...]:
        return self._options[part]

    def count(self, chosen: Chosen) -> int:
        return prod(len(options) for part, options in self._options.items() if part not in chosen)

    def first(self, chosen: Chosen) -> dict[str, str]:
        return {**self._now, **chosen}

    def rank(self, arrangement: Chosen) -> list[int]:
        changes = sum(arrangement[part] != now for part, now in self._now.items())
        return [changes, *(self._options[part].index(arrangement[part]) for part in self._now)]


@dataclass(frozen=True)
class Mend(BenchTask):
    kind: ClassVar = "mend"
    options: Mapping[str, tuple[str, ...]]  # for each part that may be changed
    # The latest setup and its result, since the key and the warnings need the same search.
    _searched: list[tuple[Any, Trials]] = field(
        default_factory=list, init=False, compare=False, repr=False
    )

    def keys(self) -> Json:
        return super().keys() | {
            "changes": {part: [*listed] for part, listed in self.options.items()}
        }

    def played(self) -> Activity[Any, Bench]:
        solver = Solver(lambda _: True, self._trials, self._advice, UNSOLVABLE, self.solved)
        return replace(super().played(), solver=solver, key=self._key, warnings=self._warnings)

    def start(self, setup: Any) -> Bench:
        return self.tracing(self.laid_out(setup))

    def edit(self, bench: Bench) -> Any:
        match bench.said:
            case ():
                return from_the_card("part", (*self.options, TRY))
            case (part,):
                current = self.workshop.parts(bench.draft)[part]
                offer = from_the_card("option", self.options[part], current.cell, current.now)
                return replace(offer, now=current.now)
        return self.workshop.changed(bench.draft, *bench.said)

    def altered(self, bench: Bench) -> tuple[str, ...]:
        given, now = self.workshop.parts(bench.given), self.workshop.parts(bench.draft)
        return tuple(part for part in self.options if now[part].now != given[part].now)

    def solved(self, setup: Any) -> Any:
        return self._arranged(setup, self._solution(setup))

    def programs(self, setup: Any) -> Iterator[Any]:
        """Yield every program that a trio could change it into, with the fewest changes first."""
        every = (
            dict(zip(self.options, picks, strict=True)) for picks in product(*self.options.values())
        )
        rank = Changes(self.options, self.workshop.parts(setup)).rank
        return (self._arranged(setup, arrangement) for arrangement in sorted(every, key=rank))

    def _solution(self, setup: Any) -> dict[str, str]:
        trials = self._trials(setup)
        if not trials.solutions:
            raise Refused("this lesson", UNSOLVABLE)
        return trials.first

    def _arranged(self, setup: Any, arrangement: Mapping[str, str]) -> Any:
        return reduce(
            lambda program, to: self.workshop.changed(program, *to), arrangement.items(), setup
        )

    def _trials(self, setup: Any, progress: Progress = lambda _: None) -> Trials:
        if not self._searched or self._searched[0][0] != setup:
            changes = Changes(self.options, self.workshop.parts(setup))
            judge = self.workshop.quick_judge(setup, self.options) or partial(self._judge, setup)
            self._searched[:] = [(setup, search(changes, judge, progress))]
        return self._searched[0][1]

    def _judge(self, setup: Any, chosen: Chosen) -> bool:
        """Trace the program, with each open part at the option that the search will give it."""
        unmet = {part: options[0] for part, options in self.options.items() if part not in chosen}
        program = self._arranged(setup, {**unmet, **chosen})
        for trial in played_rightly(self.traced, program):
            for part in self.workshop.parts_met(program, trial.run) if unmet else ():
                if unmet.pop(part, None):
                    chosen[part]  # looking it up makes the search try its other options
        return trial.ending is Ending.MET

    def _advice(self, trials: Trials, question: Question) -> str | None:
        parts = self.workshop.parts(question.draft)
        to_change = (name for name, option in trials.first.items() if parts[name].now != option)
        if question.name == "part":
            return next(to_change, TRY)
        return "yes" if question.name == GUESS.name else trials.first.get(question.about["part"])

    def _key(self, setup: Any) -> Json:
        solution, parts = self._solution(setup), self.workshop.parts(setup)
        changes = {name: option for name, option in solution.items() if parts[name].now != option}
        return self.traced.key(self._arranged(setup, solution)) | {"solution": changes}

    def _warnings(self, setup: Any) -> Iterator[str]:
        try:
            yield from self.traced.warnings(self.solved(setup))
        except Refused:
            return  # which the solver says


def read_mend(file: Section, traced: Activity[Any, Any]) -> tuple[Any, Mend | None]:
    if traced.solver and file.has("tray") and not file.has("changes"):
        return traced.read(file), None  # a puzzle with slots has its own way of mending
    workshop = workshop_of(traced)
    setup, changes = workshop.read(file), file.section("changes")
    changes.ignore_the_rest = True
    if not file.sound:
        return setup, None
    options = _options(changes, workshop.parts(setup))
    if file.sound and not options:
        name, part = next(iter(workshop.parts(setup).items()))
        example = f'{name} = ["{part.now}", …]'
        message = f"it needs [changes], with each part's options, as in {example}."
        file.fault("changes", message, "missing")
    elif len(options) > MOST_PARTS:
        file.fault("changes", f"there are {len(options)} parts. Use at most {MOST_PARTS}.")
    elif (count := prod(map(len, options.values()))) > MOST_ARRANGEMENTS:
        cause = f"the parts can be set in {count:,} ways, and the limit is {MOST_ARRANGEMENTS:,}"
        file.fault("changes", f"{cause}. Use fewer parts or fewer options.")
    elif meets_its_goal(traced, setup):
        cause = "it meets its goal as it is, so there is nothing to mend"
        file.fault("goal", f"{cause}. Give it a goal that it misses, or put a fault in it.")
    return setup, Mend(traced, options)


def _options(changes: Section, parts: Mapping[str, Part]) -> dict[str, tuple[str, ...]]:
    known, options = {plain_name(name): name for name in parts}, {}
    for typed in changes.data:
        key, name = key_name(typed), known.get(plain_name(typed))
        if name == TRY:
            changes.fault(key, f"the name {quoted(typed)} is taken. Call this part something else.")
        if name is None:
            mend = suggest(plain_name(typed), parts)
            message = f"{quoted(typed)} is no part of this program. {mend}"
            changes.fault(key, message, "no-such-part", part=quoted(typed))
            continue
        part, read = parts[name], []
        for text in changes.texts(key):
            if option := part.option(text):
                read.append(option)
            else:
                changes.fault(key, f"{quoted(typed)} cannot be {quoted(text)}. Use {part.forms}.")
        options[name] = tuple(dict.fromkeys(read if part.now in read else [part.now, *read]))
        if len(options[name]) > MOST_OPTIONS:
            cause = f"{quoted(typed)} has {len(options[name])} options, with what it is now"
            changes.fault(key, f"{cause}. Use at most {MOST_OPTIONS}.")
    return options
