"""Whom the paper is for."""

from typing import NamedTuple

from tracetable.language.language import ENGLISH, Language


class Audience(NamedTuple):
    language: Language = ENGLISH  # the class's
    seats: tuple[Language, ...] = ()  # each gets a set of role cards, with the class's beside it
    large: bool = False  # nothing is under 18 pt

    @property
    def pairs(self) -> list[list[Language]]:
        """The languages of each set of role cards. The second is English if no seat has another."""
        others = [
            language
            for language in dict.fromkeys(self.seats)
            if language.code != self.language.code
        ]
        if others:
            return [[language.over(self.language), self.language] for language in others]
        return [[self.language] if self.language.code == ENGLISH.code else [self.language, ENGLISH]]
