"""Whom the paper is for."""

from typing import NamedTuple

from tracetable.language.language import ENGLISH, Language


class Audience(NamedTuple):
    language: Language = ENGLISH  # the class's
    seats: tuple[Language, ...] = ()  # each gets a set of role cards, with the class's beside it
    large: bool = False  # nothing is under 18 pt

    @property
    def pairs(self) -> list[list[Language]]:
        """The languages of each set of role cards. With no other, English is the second."""
        others = [other for other in dict.fromkeys(self.seats) if other.code != self.language.code]
        if others:
            return [[other.over(self.language), self.language] for other in others]
        return [[self.language] if self.language.code == ENGLISH.code else [self.language, ENGLISH]]
