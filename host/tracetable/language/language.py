"""A gettext catalogue that says messages. It is passed in, since a process may serve several."""

from dataclasses import dataclass
from gettext import NullTranslations

from tracetable.language.messages import Message, Series, Text


@dataclass(frozen=True)
class Language:
    code: str
    catalogue: NullTranslations

    def say(self, text: Text | int) -> str:
        match text:
            case Message():
                gaps = {name: self.say(value) for name, value in text.gaps.items()}
                return self._pattern(text).format_map(gaps)
            case Series(parts, between):
                return self.say(between).join(map(self.say, parts))
        return str(text)

    def _pattern(self, message: Message) -> str:
        if message.plural:
            return self.catalogue.ngettext(message.english, *message.plural)
        if message.context:
            return self.catalogue.pgettext(message.context, message.english)
        return self.catalogue.gettext(message.english)


ENGLISH = Language("en", NullTranslations())
