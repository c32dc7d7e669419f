"""Sets what a page says in several languages, one beside another."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from tracetable.language.direction import unmarked
from tracetable.language.language import Language
from tracetable.language.messages import Text

_BESIDE = Markup('<span class="beside" {}>{}</span>')


def marked(language: Language) -> Markup:
    """The attributes of an element whose words are in it."""
    return Markup('lang="{}" dir="{}"').format(language.code, language.direction)


class Beside(NamedTuple):
    languages: Sequence[Language]

    @property
    def marked(self) -> Markup:
        return marked(self.languages[0])

    def __call__(self, text: Text) -> Markup:
        """The first language's words, and then each other's, unless they are the same."""
        said: dict[str, tuple[Language, str]] = {}
        for language in self.languages:
            said.setdefault(unmarked(words := language.say(text)), (language, words))
        (_, first), *others = said.values()
        return Markup(" ").join([first, *(_BESIDE.format(marked(its), it) for its, it in others)])
