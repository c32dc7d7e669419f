"""Someone at a table that they have just built, who knows nothing of the guided check's method."""

import re
from html import unescape

from tests.rigs.pi import MockPi
from tests.rigs.server import Page
from tests.rigs.waiting import until
from tracetable.device.check.guided import GuidedCheck, spoken
from tracetable_hardware.chain import UNUSED
from tracetable_hardware.layout import chain_indices
from tracetable_hardware.panel import Button

NAMES = {"R": "red", "G": "green", "B": "blue", "GR": "yellow", "BG": "cyan", "BR": "pink"}


def bytes_of(write):
    """What one of a Pi's writes sends down the chain."""
    return bytes(level for level, *_ in MockPi.decode(write, "R"))


def wire_of(step):
    """What a step sends down the chain, before it is dimmed."""
    order = step.wiring.colour_order
    wire = bytearray(len(order) * len(step.wiring.chain))
    for index, colour in zip(chain_indices(step.wiring), step.frame, strict=False):
        at = index * len(order)
        wire[at : at + 3] = [colour["RGB".index(letter)] for letter in order[:3]]
    return wire


def leds_on(wire):
    return {index for index, level in enumerate(wire) if level}


class Builder:
    """`truth` is the profile of the table as it really is, and `wire` gives its latest bytes."""

    def __init__(self, truth, wire=None, press=None):
        self.truth, self.wire, self.press = truth, wire, press
        self.looks = 0  # for places that stayed dark

    def sees(self):
        order, wire, lit = self.truth.colour_order, self.wire(), {}
        for index, place in enumerate(self.truth.chain):
            levels = wire[index * len(order) :][: len(order)]
            on = sorted(led for led, level in zip(order, levels, strict=False) if level)
            if on and place != UNUSED:
                lit[place] = NAMES.get("".join(on), "white")
        return lit

    def reply(self, question, picture):
        """Their answer, or None if they have pressed a button of the table."""
        if question.startswith("Press"):
            button = next(button for button in Button if f"Press {spoken(button)} " in question)
            return self.press(button) if button in self.truth.pins else "not fitted"
        if question.startswith("No pixel lights"):
            self.looks += 1
            return "look again" if self.looks == 1 else "give up"
        lit = self.sees()
        if "What colour" in question:
            colours = set(lit.values())
            return "several colours" if len(colours) > 1 else next(iter(colours), "none are lit")
        if "Where is it" in question:
            return next(iter(lit), "hidden")
        return "yes" if (lit == picture if "like this" in question else lit) else "no"


class CheckPage(Page):
    """The guided check's page, and a builder in front of it."""

    @property
    def question(self):
        return unescape(re.search("<h2>(.*)</h2>|$", self.parts["asked"])[1] or "")

    async def start(self, profile):
        """Start checking a table that plays by this profile."""
        self._same_check = GuidedCheck(profile)
        await self.do("start")

    async def do(self, act, answer=None):
        before = self.parts["asked"], self.parts["after"]
        await self.send(do=act, answer=answer, after=int(self.parts["after"]))
        await self.until(lambda parts: (parts["asked"], parts["after"]) != before)

    async def go_through(self, builder, up_to="The table is ready"):
        """Answer every step before the one that begins so."""
        while not (question := self.question).startswith(up_to):
            if not question.startswith("Press"):
                self._wait_for_its_lights(builder)
            picture = dict(re.findall(r'aria-label="([\w-]+): (\w+)"', self.parts["places"]))
            if answer := builder.reply(question, picture):
                self._same_check.answer(answer)
                await self.do("answer", answer)
            else:
                await self.until(lambda _, question=question: self.question not in (question, ""))

    def _wait_for_its_lights(self, builder):
        """A write takes a moment, and until then the chain shows whatever it showed before."""
        step = self._same_check.step
        assert self.question == step.question
        until(lambda: leds_on(builder.wire()) == leds_on(wire_of(step)))
