"""Mend: a program misses its goal. The trio traces it to see how, and changes its parts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from math import prod
from typing import Any, ClassVar

from tracetable_engine.activity import Activity, Json, Progress, Question, Solver, Trials
from tracetable_engine.board import SIDE
from tracetable_engine.reading.faults import Refused, quoted, suggest
from tracetable_engine.reading.section import Section, key_name
from tracetable_engine.reading.text import plain_name
from tracetable_engine.tasks.bench import GUESS, Bench, BenchTask
from tracetable_engine.tasks.trial import meets_its_goal, workshop_of
from tracetable_engine.workshop import TRY, Part, from_the_card

MOST_OPTIONS, MOST_PARTS = SIDE, SIDE - 1  # a lamp for each, and one for trying it
MOST_ARRANGEMENTS = 2000
UNSOLVABLE = "none of its [changes] meets the goal. Give the parts other options, or another goal."


@dataclass(frozen=True)
class Mend(BenchTask):
    kind: ClassVar = "mend"
    options: Mapping[str, tuple[str, ...]]  # for each part that may be changed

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
                return replace(
                    from_the_card("option", self.options[part], current.cell), now=current.now
                )
        return self.workshop.changed(bench.draft, *bench.said)

    def solved(self, setup: Any) -> Any:
        return self._arranged(setup, self._solution(setup))

    def programs(self, setup: Any) -> Iterator[Any]:
        """All that a trio could change it into, the nearest first."""
        return (self._arranged(setup, it) for it in self._arrangements(setup))

    def _solution(self, setup: Any) -> dict[str, str]:
        for arrangement in self._arrangements(setup):
            if meets_its_goal(self.traced, self._arranged(setup, arrangement)):
                return arrangement
        raise Refused("this lesson", UNSOLVABLE)

    def _arrangements(self, setup: Any) -> list[dict[str, str]]:
        """Those with the fewest changes first."""
        parts = self.workshop.parts(setup)
        every = (dict(zip(self.options, it, strict=True)) for it in product(*self.options.values()))
        return sorted(every, key=lambda it: sum(parts[name].now != it[name] for name in it))

    def _arranged(self, setup: Any, arrangement: Mapping[str, str]) -> Any:
        return reduce(lambda it, to: self.workshop.changed(it, *to), arrangement.items(), setup)

    def _trials(self, setup: Any, progress: Progress) -> Trials:
        every, solutions = self._arrangements(setup), []
        for n, arrangement in enumerate(every):
            progress(n / len(every))
            if meets_its_goal(self.traced, self._arranged(setup, arrangement)):
                solutions.append(arrangement)
        return Trials(len(every), len(solutions), solutions[0] if solutions else {})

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
        file.fault("changes", f"it needs [changes], with each part's options, as in {example}.")
    elif len(options) > MOST_PARTS:
        file.fault("changes", f"there are {len(options)} parts. Use at most {MOST_PARTS}.")
    elif (count := prod(map(len, options.values()))) > MOST_ARRANGEMENTS:
        cause = f"the parts can be set in {count:,} ways, and the limit is {MOST_ARRANGEMENTS:,}"
        file.fault("changes", f"{cause}. Use fewer parts or fewer options.")
    elif meets_its_goal(traced, setup):
        cause = "it meets its goal as it is, so there is nothing to mend"
        file.fault("goal", f'{cause}. Give a "goal" that it misses, or put a fault in it.')
    return setup, Mend(traced, options)


def _options(changes: Section, parts: Mapping[str, Part]) -> dict[str, tuple[str, ...]]:
    known, options = {plain_name(name): name for name in parts}, {}
    for typed in changes.data:
        key, name = key_name(typed), known.get(plain_name(typed))
        if name == TRY:
            changes.fault(key, f"the name {quoted(typed)} is taken. Call this part something else.")
        if name is None:
            mend = suggest(plain_name(typed), parts)
            changes.fault(key, f"{quoted(typed)} is no part of this program. {mend}")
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
