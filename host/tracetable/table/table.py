"""One table: its game, the game before it, and the teacher's menu. It does no I/O.

Whoever needs to know of a change is a watcher. Watchers are told in order, the lights first.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from tracetable.language.language import Language
from tracetable.language.languages import Languages
from tracetable.table import scanning
from tracetable.table.another import original_of, variant_after
from tracetable.table.bookmark import Bookmark, bookmark_at
from tracetable.table.ignored import Ignored, why_ignored
from tracetable.table.menu import ClassOnOffer, CoursePage, Item, Menu
from tracetable.table.needs import Needs
from tracetable.table.sitting import Sitting, new_sitting
from tracetable_engine.events import Event, Happening
from tracetable_engine.game import Game, Mode, Phase, apply, new_game
from tracetable_engine.lesson import Lesson
from tracetable_engine.presses import Action, Outcome, Press, play
from tracetable_engine.units import Week
from tracetable_engine.variants import has_variants, is_variant_of, variant

ABOUT_THE_CHOICE = (Action.STEP, Action.PREV, Action.NEXT)


class Change(NamedTuple):
    events: tuple[Event, ...] = ()
    switched: bool = False  # the table's sitting is another one, new or restored
    ignored: Ignored | None = None  # nothing has changed, but a press is owed a reply
    presser: int | None = None  # the seat that it is owed to, unless the button is shared
    scanned: bool = False  # the table itself has moved the choice, for a pupil with one switch


class Lessons(Protocol):
    """Those that a table can go on to, and offer in its menu."""

    def get(self, name: str) -> Lesson | None: ...

    def is_checking(self, name: str) -> bool: ...

    def read(self, name: str) -> Lesson | None: ...

    def own_file(self, name: str) -> Path | None: ...

    def at_hand(self) -> list[Lesson]: ...

    def newer(self) -> list[Lesson]: ...

    def weeks(self) -> tuple[Week, ...]: ...


class Classes(Protocol):
    """Those that the menu can change to."""

    def on_offer(self) -> tuple[ClassOnOffer, ...]: ...

    def take_up(self, offer: ClassOnOffer) -> None: ...


def edited(lesson: Lesson, library: Lessons) -> Lesson | None:
    """The lesson that has this one's name now, if its text is another."""
    now = library.get(lesson.id)
    if now and (number := lesson.variant) and number != now.variant:
        if is_variant_of(lesson, now):
            return None
        now = variant(now, number) if has_variants(now) else now
    return now if now and now.text != lesson.text else None


def plays_the_same(one: Lesson, other: Lesson, library: Lessons) -> bool:
    """A release may reword a built-in lesson, and games of it go on."""
    is_built_in = one.id == other.id and not library.own_file(one.id)
    is_alike = one.text == other.text or (
        is_built_in and (one.setup, one.task) == (other.setup, other.task)
    )
    return is_alike and (one.variant, one.made_by) == (other.variant, other.made_by)


def along_the_tray(game: Game, press: Press) -> Press:
    """With no prev or next, the other seats' step buttons move the builder's choice."""
    builder = game.seat
    if builder is None or press.seat == builder:
        return press
    return Press(Action.NEXT if press.seat == builder % 3 + 1 else Action.PREV, builder)


class Table:
    def __init__(self, library: Lessons, sitting: Sitting, *, can_choose: bool = True) -> None:
        self.library = library
        self.sitting = sitting
        self.previous: Sitting | None = None
        self.held = False  # by the teacher, so that no pupil's button can let go
        self.when_let_go: Callable[[], None] = lambda: None  # by the teacher's own button
        self.classes: Classes | None = None  # set where there is a journal
        self.languages, self.needs = Languages(), Needs()
        self.menu: Menu | None = None
        self.laying: int | None = None  # how far the guide to laying the board has got
        self.latest = Change()
        self._reached: str | None = None  # the choice that scanning has got to
        # One that was given by its path may share a listed lesson's name, and is no edition of it.
        lesson = sitting.game.lesson
        self._namesake = lesson.text if not sitting.records and edited(lesson, library) else None
        self.can_choose = can_choose  # False on a table with nothing but step buttons
        self.watchers: list[Callable[[Change], None]] = []

    @property
    def game(self) -> Game:
        game = self.sitting.game
        return replace(game, choice=self._reached) if self._reached else game

    @property
    def phase(self) -> Phase:
        return Phase.MENU if self.menu else Phase.PAUSED if self.held else self.game.phase

    @property
    def lesson(self) -> Lesson:
        """The one on the table as it now reads, for a new game. A game keeps its own copy."""
        ours = self.game.lesson
        return ours if ours.text == self._namesake else edited(ours, self.library) or ours

    @property
    def is_on_older_text(self) -> bool:
        return not plays_the_same(self.lesson, self.game.lesson, self.library)

    @property
    def week(self) -> Week | None:
        """The one that this table is going through."""
        if not (bookmark := self.sitting.bookmark):
            return None
        return next((week for week in self.library.weeks() if week.id == bookmark.week), None)

    @property
    def modes(self) -> tuple[Mode, ...]:
        return tuple(Mode) if self.can_choose else (Mode.STEP,)

    @property
    def class_language(self) -> Language:
        return self.languages.get(self.needs.language)

    def language_of(self, seat: int | None) -> Language:
        own = self.needs.at(seat).language
        return self.languages.get(own).over(self.class_language) if own else self.class_language

    @property
    def seat_awaited(self) -> int | None:
        """Whose turn it is, unless the table is waiting for all of them or for the teacher."""
        is_shared = self.phase in (Phase.MENU, Phase.PAUSED, Phase.DONE) or self.laying is not None
        return None if is_shared else self.game.seat

    @property
    def language(self) -> Language:
        """That of the pupil whose turn it is."""
        return self.language_of(self.seat_awaited)

    @property
    def languages_in_use(self) -> list[Language]:
        """The class's first, and then those of the seats that are playing."""
        return list(dict.fromkeys(map(self.language_of, (None, *self.game.seats))))

    @property
    def language_of_reply(self) -> Language:
        """That of the pupil whose press was just ignored. The menu is no one pupil's."""
        presser = None if self.menu else self.latest.presser
        return self.language_of(presser or self.seat_awaited)

    @property
    def choices_to_scan(self) -> tuple[str, ...]:
        return scanning.choices_to_scan(self.sitting.game, self.needs) if self.seat_awaited else ()

    @property
    def awaits_its_switch(self) -> bool:
        """Whether scanning is at rest, so that a press starts it."""
        return bool(self.choices_to_scan) and not self._reached

    @property
    def seconds_to_next_choice(self) -> int | None:
        if not self.choices_to_scan:
            return None
        return scanning.seconds_on(self._reached, self.game, self.needs)

    def scan(self) -> bool:
        self._reached = scanning.choice_after(self._reached, self.choices_to_scan)
        self._tell(Change(scanned=True))
        return True

    def after(self, press: Press) -> "Table | None":
        """A copy that has taken this answer or move of the choice, with nobody told of it."""
        if press.action not in ABOUT_THE_CHOICE or not self.seat_awaited:
            return None
        table = copy(self)
        table.sitting, table.watchers = copy(self.sitting), []
        table.sitting.events = self.sitting.events.copy()
        return None if table.press(press) is Outcome.IGNORED else table

    def press(self, press: Press) -> Outcome:
        if self.laying is not None and press.action is not Action.LAY:
            self._lay(None)
            if press.action is Action.BACK:
                return Outcome.ACCEPTED
        outcome = self._act_on(press)
        if outcome is Outcome.IGNORED:
            self._tell(Change(ignored=self.why_ignored(press), presser=press.seat))
        return outcome

    def why_ignored(self, press: Press) -> Ignored:
        if self.menu:
            return Ignored.NO_USE
        if self.held:
            return Ignored.TEACHERS_TURN
        if press.action is Action.STEP and self.awaits_next:
            return Ignored.CHECKING
        return why_ignored(self.game, press)

    def _act_on(self, press: Press) -> Outcome:
        match press.action:
            case Action.RESET:
                acted = self.reset()
            case Action.RESTORE:
                acted = self.restore()
            case _ if self.held:
                acted = press.action is Action.TEACHER and self._let_go()
            case Action.TEACHER:
                acted = self._confirm(self.menu) if self.menu else self._show(self._new_menu())
            case Action.LAY:
                acted = self._lay(0 if self.laying is None else self.laying + 1)
            case Action.BACK if self.menu:
                acted = self._show(None)
            case _ if self.menu:
                acted = self._show(self.menu.after(press))
            case Action.ANOTHER if self.offers_another:
                acted = self._another(rotation=self.game.rotation + 1)
            case Action.STEP if self.phase is Phase.DONE:
                acted = press.seat in self.game.seats and self._go_on()
            case Action.STEP if self.awaits_its_switch and press.seat == self.game.seat:
                acted = self.scan()
            case Action.STEP if self.phase is Phase.BUILDING and not self.can_choose:
                return self._play(along_the_tray(self.game, press))
            case _:
                return self._play(press)
        return Outcome.ACCEPTED if acted else Outcome.IGNORED

    def _play(self, press: Press) -> Outcome:
        played = play(self.game if press.action in ABOUT_THE_CHOICE else self.sitting.game, press)
        if played.events:
            self.sitting.took(*played)
            self._tell(Change(played.events))
        return played.outcome

    # What the teacher can do. Each returns whether anything changed.

    def reset(self) -> bool:
        """Start again. An untouched game is left alone, so a double reset loses nothing."""
        if not (self.sitting.events or self.game.rotation or self.is_on_older_text):
            return self._show(None)
        return self.begin(self.lesson, self.game.mode)

    def restore(self) -> bool:
        return self._switch_to(self.previous)

    def bring_back(self, sitting: Sitting | None) -> bool:
        return sitting is not self.sitting and self._switch_to(sitting)

    def hold(self, held: bool) -> bool:
        if held == self.held:
            return False
        self.held, self.menu, self.laying = held, None, None
        self._tell(Change())
        return True

    def _let_go(self) -> bool:
        self.hold(False)
        self.when_let_go()
        return True

    def meet(self, needs: Needs) -> bool:
        """The game goes on where it is."""
        if needs == self.needs:
            return False
        self.needs = needs
        self._tell(Change())
        return True

    def begin(self, lesson: Lesson, mode: Mode, *, rotation: int = 0) -> bool:
        """The table stays in its week, if this is one of that week's lessons."""
        bookmark, anew = self.sitting.bookmark, bookmark_at(self.week, lesson.id)
        if lesson.made_by or (anew and anew.is_aside):
            bookmark = bookmark and bookmark.aside_for(lesson, self.game)
        elif lesson.id != self.game.lesson.id:
            bookmark = anew
        return self._open(lesson, mode, bookmark, rotation)

    def step_aside(self, lesson: Lesson, mode: Mode) -> bool:
        """Play this lesson, and then go on with the week from the lesson that is on the table."""
        if self.is_playing(lesson, mode):
            return self._show(None)
        bookmark = self.sitting.bookmark
        return self._open(lesson, mode, bookmark and bookmark.aside_for(lesson, self.game))

    def start_week(self, week: Week, mode: Mode) -> bool:
        """A table that is on its way through that week goes on from where it is."""
        if self.is_going_through(week.id):
            return self.set_lesson(self.game.lesson, mode)
        first = self.library.get(week.route[0])
        return self._open(first, mode, Bookmark(week.id, 0)) if first else self._show(None)

    def is_going_through(self, week: str) -> bool:
        is_over = self.game.stage is Phase.DONE and not self._next_name
        return bool(self.week and self.week.id == week and not is_over)

    def _open(
        self, lesson: Lesson, mode: Mode, bookmark: Bookmark | None, rotation: int = 0
    ) -> bool:
        game = new_game(lesson, mode if self.can_choose else Mode.STEP, self.game.seats, rotation)
        return self._switch_to(new_sitting(game, self.sitting.class_id, bookmark))

    def welcome_class(self, sitting: Sitting, previous: Sitting | None = None) -> None:
        """The only way from one class's game to another's."""
        self.sitting, self.previous = sitting, previous
        self.menu = self.laying = None
        self._tell(Change(switched=True))

    def _switch_to(self, sitting: Sitting | None) -> bool:
        is_ours = sitting and sitting.class_id == self.sitting.class_id
        if not (sitting and is_ours and sitting.game.mode in self.modes):
            return self._show(None)
        # A game with work in it is never pushed out of `restore`'s reach by one with none.
        kept = self.previous
        if self.sitting.answered or kept is None or kept is sitting or not kept.answered:
            self.previous = self.sitting
        self.sitting = sitting
        self.menu = self.laying = None
        self._tell(Change(switched=True))
        return True

    def set_lesson(self, lesson: Lesson, mode: Mode) -> bool:
        mode = mode if self.can_choose else Mode.STEP
        if self.is_playing(lesson, mode):
            return self._show(None)
        return self.begin(self.lesson if lesson is self.game.lesson else lesson, mode)

    def is_playing(self, lesson: Lesson, mode: Mode) -> bool:
        return mode is self.game.mode and plays_the_same(lesson, self.game.lesson, self.library)

    def set_seats(self, seats: tuple[int, ...]) -> bool:
        """Deal the roles over these seats. The game goes on where it is."""
        if seats == self.game.seats:
            return self._show(None)
        event = Event(Happening.SEATS, choice=",".join(map(str, seats)))
        self.sitting.took(apply(self.sitting.game, event), (event,))
        self.menu = None
        self._tell(Change((event,)))
        return True

    @property
    def _next_name(self) -> str:
        lesson, bookmark = self.game.lesson, self.sitting.bookmark
        return bookmark.next_in(week) if bookmark and (week := self.week) else lesson.next

    @property
    def next_lesson(self) -> Lesson | None:
        return self.library.get(self._next_name)

    @property
    def awaits_next(self) -> bool:
        """Whether the trio has finished, and the next lesson is a puzzle still being checked."""
        return self.phase is Phase.DONE and self.library.is_checking(self._next_name)

    def was_checked(self, puzzle: Lesson) -> None:
        following = self.phase is Phase.DONE and self.library.read(self._next_name)
        if following and following.text == puzzle.text:
            self._tell(Change())

    def _go_on(self) -> bool:
        if not (lesson := self.next_lesson):
            return False
        if bookmark := self.sitting.bookmark:
            if bookmark.variant and has_variants(lesson):
                lesson = variant(lesson, bookmark.variant)
            bookmark = Bookmark(bookmark.week, bookmark.next_place)
        return self._open(lesson, self.game.mode, bookmark, self.game.rotation + 1)

    @property
    def _original(self) -> Lesson | None:
        return original_of(self.lesson, self.library.get(self.game.lesson.id))

    @property
    def offers_another(self) -> bool:
        """Whether the trio has finished a lesson that has variants."""
        return self.phase is Phase.DONE and self._original is not None

    def _another(self, rotation: int = 0) -> bool:
        if not (original := self._original):
            return self._show(None)
        return self.begin(variant_after(self.lesson, original), self.game.mode, rotation=rotation)

    def _new_menu(self) -> Menu:
        game, lessons = self.game, tuple(self.library.at_hand())
        if (lesson := self.lesson) not in lessons:
            lessons += (lesson,)
        weeks = self.library.weeks()
        having_it = (week for week in weeks if lesson.id in week.route)
        course = CoursePage(weeks, self.week or next(having_it, weeks[0]), self._lessons_of)
        classes = self.classes.on_offer() if self.classes else ()
        playing = next((its for its in classes if its.id == self.sitting.class_id), None)
        settings = lesson, game.mode, game.seats
        offers = game.can_change and not self.can_choose, self._original is not None
        return Menu(lessons, self.modes, *settings, course, classes, playing, *offers)

    def _lessons_of(self, week: Week) -> tuple[Lesson, ...]:
        """Those that are in no week come last in each. The first page spares it some openings."""
        spared = {lesson.id for lesson in self.library.at_hand()}.difference(week.at_the_tables)
        names = (name for name in week.every_lesson if name not in spared)
        return (*filter(None, map(self.library.get, names)), *self.library.newer())

    def _confirm(self, menu: Menu) -> bool:
        match menu.item:
            case Item.RESET:
                return self.reset()
            case Item.RESTORE:
                return self.restore()
            case Item.LESSON:
                return self.set_lesson(menu.lesson, self.game.mode)
            case Item.WEEK:
                return self.start_week(menu.course.week, self.game.mode)
            case Item.NEWER:
                return self.set_lesson(menu.course.lesson, self.game.mode)
            case Item.CLASS if self.classes and menu.picked_class:
                self._show(None)
                self.classes.take_up(menu.picked_class)
                return True
            case Item.CHANGE:
                self.menu = None
                return self._play(Press(Action.CHANGE)) is Outcome.ACCEPTED
            case Item.ANOTHER:
                return self._another()
            case Item.LAY:
                return self._lay(0)
            case Item.MODE:
                return self.set_lesson(self.game.lesson, menu.mode)
            case Item.SEATS:
                return self.set_seats(menu.seats)
        return self._show(None)

    def _show(self, menu: Menu | None) -> bool:
        if menu == self.menu:
            return False
        self.menu = menu
        self._tell(Change())
        return True

    def _lay(self, step: int | None) -> bool:
        self.laying, self.menu = step, None
        self._tell(Change())
        return True

    def _tell(self, change: Change) -> None:
        if not (change.scanned or change.ignored):
            self._reached = None
        self.latest = change
        for watcher in self.watchers:
            watcher(change)
