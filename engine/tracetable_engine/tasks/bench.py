"""What Mend and Make share: change the program, predict, trace it, and go round until it works.

    changing ── try ──→ guessing ──→ tracing ──→ the goal is met
        ↑                               │
        └───────────── mend ←── missed ─┘

The seats take turns to change and to guess, and have their roles while they trace.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from tracetable_engine.activity import Activity, Json, Question
from tracetable_engine.board import HEADINGS, Cell
from tracetable_engine.picture import MARKER, Mark, Picture
from tracetable_engine.tasks import trial
from tracetable_engine.tasks.trial import Ending, Trial, workshop_of
from tracetable_engine.workshop import MORE, RUN, TRY, Offer, Said, Workshop, from_the_card

BUILDER = "builder"
GUESS = from_the_card("guess", ("yes", "no"))
MEND = Offer("mend", ("mend",))
LEGS = 1000  # more than any one trace has


@dataclass(frozen=True)
class Bench:
    """The state of a Mend or a Make: the program on the workbench, and any run of it."""

    draft: Any  # the program as it stands
    run: Any  # what is on the board
    trial: Trial | None = None
    said: Said = ()
    guess: str | None = None  # whether it will work
    missed: Trial | None = None  # the latest trial, if it failed and nothing has changed since
    changes: int = 0
    given: Any = None  # the program before any of them
    altered: tuple[str, ...] = ()  # in Mend, the parts that are no longer as they were given
    changed: Cell | None = None  # by the latest answer
    watched: bool = False  # the latest answer was to run it, so `run` is at its end
    last_watched: Any = None  # the draft that was last run in that way
    last_tried: Any = None  # the draft of the last trial that came to its end
    turn: int = 0
    tries: int = 0
    steps: int = 0  # before this question, or before this trial
    rotation: int = 0  # likewise

    @property
    def rounds_seen(self) -> int:
        """How many rounds of the program as it stands the trio has seen, in a trial or at speed."""
        return LEGS if self.last_tried == self.draft else int(self.last_watched == self.draft)

    @property
    def is_tracing(self) -> bool:
        return bool(self.trial and self.trial.ending in (None, Ending.MET))


@dataclass(frozen=True)
class BenchTask(ABC):
    """A task in which the trio changes a program. `played` wraps the activity in it."""

    kind: ClassVar[str]
    traced: Activity[Any, Any] = field(repr=False)

    @property
    def workshop(self) -> Workshop[Any, Any]:
        return workshop_of(self.traced)

    @abstractmethod
    def start(self, setup: Any) -> Bench: ...

    @abstractmethod
    def edit(self, bench: Bench) -> Any:
        """Return the next `Offer`, or the changed draft once the trio has chosen enough."""

    @abstractmethod
    def solved(self, setup: Any) -> Any: ...

    def altered(self, bench: Bench) -> tuple[str, ...]:
        return ()

    def keys(self) -> Json:
        return {"task": self.kind}

    def played(self) -> Activity[Any, Bench]:
        traced = self.traced
        return replace(
            traced,
            write=lambda setup: traced.write(setup) | self.keys(),
            start=self.start,
            ask=self._ask,
            answer=self._answer,
            picture=self._picture,
            describe=lambda bench: (
                traced.describe(bench.run) | {"program": traced.write(bench.draft)}
            ),
            key=lambda setup: traced.key(self.solved(setup)),
            slip=lambda bench, question, choice: traced.slip(bench.run, question, choice),
            warnings=lambda setup: traced.warnings(self.solved(setup)),
            interlude=self._interlude,
            playback=self._playback,
            solver=None,
            setback=MEND.name,
            rebuild=self._rebuild,
            run_of=lambda bench: bench.run,
            draft_of=lambda bench: bench.draft,
        )

    def laid_out(self, draft: Any) -> Bench:
        return Bench(draft, self.traced.start(draft), given=draft)

    def tracing(self, bench: Bench) -> Bench:
        begun = trial.begun(self.traced, bench.draft)
        return replace(bench, run=begun.run, trial=begun, said=(), missed=None)

    def offer(self, bench: Bench) -> Offer:
        """Return the question to ask while nothing is being traced."""
        if bench.trial:
            return MEND
        offer: Offer = GUESS if bench.said == (TRY,) else self.edit(bench)
        return offer

    def _ask(self, bench: Bench) -> Question | None:
        leg, tried = 2 * bench.tries * LEGS, bench.trial
        if tried and not tried.ending:
            inner = tried.question
            step, rotation = bench.steps + inner.step, bench.rotation + inner.rotation
            moved_on = replace(inner, step=step, line=inner.number, rotation=rotation)
            return replace(moved_on, leg=leg + LEGS + inner.leg, draft=bench.draft)
        if tried and tried.ending is Ending.MET:
            return None
        offer, after = self.offer(bench), self._left(bench) if tried else bench
        part = bench.said[0] if bench.said else ""
        about = {"cell": str(offer.cell or ""), "part": part, "now": offer.now}
        about["picked"] = next((it for it in reversed(bench.said) if it != MORE), "")
        about["changes_to_go"] = str(offer.changes_to_go)
        asked = Question(after.steps + 1, BUILDER, offer.name, offer.choices, None, about)
        when = replace(asked, leg=2 * after.tries * LEGS, rotation=after.rotation)
        return replace(when, turn=bench.turn, draft=bench.draft, origin=offer.origin)

    def _answer(self, bench: Bench, choice: str) -> Bench:
        if bench.trial and not bench.trial.ending:
            tried = trial.answered(self.traced, bench.trial, choice)
            return replace(bench, run=tried.run, trial=tried)
        offer, was_missed = self.offer(bench), bench.trial
        bench = self._left(bench) if was_missed else bench
        bench = replace(bench, turn=bench.turn + (choice != MORE), steps=bench.steps + 1)
        bench = replace(bench, changed=None, watched=False)
        if was_missed:
            return replace(bench, missed=was_missed)
        if offer is GUESS:
            return self.tracing(replace(bench, guess=choice))
        if (*bench.said, choice) == (RUN,):
            return self._watched(bench)
        bench = replace(bench, said=(*bench.said, choice))
        if bench.said == (TRY,) or isinstance(draft := self.edit(bench), Offer):
            return bench
        cell = offer.cell or offer.places.get(choice)
        bench = replace(bench, said=(), changes=bench.changes + 1, changed=cell)
        missed = bench.missed if draft == bench.draft else None  # its verdict is out of date
        bench = replace(bench, draft=draft, run=self.traced.start(draft), missed=missed)
        return replace(bench, altered=self.altered(bench))

    def _watched(self, bench: Bench) -> Bench:
        """The bench after a run at speed. It may show a miss, but only a trial meets the goal."""
        end = self.workshop.at_speed(bench.draft)[-1]
        tried = replace(trial.begun(self.traced, bench.draft), run=end, ending=Ending.MISSED)
        missed = tried if self.workshop.has_missed(end, over=True) else None
        return replace(bench, run=end, missed=missed, watched=True, last_watched=bench.draft)

    def _playback(self, bench: Bench) -> list[Bench]:
        runs = self.workshop.at_speed(bench.draft) if bench.watched else ()
        return [replace(bench, run=run, missed=None) for run in runs]

    def _left(self, bench: Bench) -> Bench:
        """The bench after leaving a trial, with everything back at the start."""
        assert bench.trial
        last = bench.trial.question
        bench = replace(bench, last_tried=bench.draft) if bench.trial.ending else bench
        steps, rotation = bench.steps + last.step, bench.rotation + last.rotation
        bench = replace(bench, steps=steps, rotation=rotation, tries=bench.tries + 1)
        return replace(bench, run=self.traced.start(bench.draft), trial=None, guess=None)

    def _rebuild(self, bench: Bench) -> Bench | None:
        return self._left(bench) if bench.is_tracing else None

    def _interlude(self, before: Bench, after: Bench) -> Bench | None:
        run = before.trial and after.is_tracing and self.traced.interlude(before.run, after.run)
        return replace(after, run=run) if run else None

    def _picture(self, bench: Bench) -> Picture:
        board = self.traced.picture(bench.run)
        if bench.is_tracing:
            return board
        if bench.trial:
            return replace(board, changing=True)
        offer = self.offer(bench)
        on_the_compass = any(it in HEADINGS and it not in offer.card for it in offer.choices)
        hidden = None if bench.watched else Mark.COUNTED  # it would be in the way of the choices
        marks = {cell: mark for cell, mark in board.marks.items() if mark is not hidden}
        return replace(
            board,
            marks={cell: Mark.PIECE if it is Mark.POINTED else it for cell, it in marks.items()},
            tokens=tuple(token for token in board.tokens if token.colour != MARKER),
            changed=offer.cell or bench.changed,
            heading=None if on_the_compass else board.heading,
            places=offer.places,
            card=offer.card,
            changing=True,
        )
