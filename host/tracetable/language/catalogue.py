"""Reads a language's `.po` files, and leaves out any sentence that could not be said."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import PoFileError, read_po

from tracetable.language.messages import LESSON, Message

_GAP = re.compile(r"\{\w+\}")
UNREADABLE = (OSError, ValueError, LookupError, PoFileError)
Forms = tuple[str, ...]
Rule = Callable[[int], int]  # which form a number takes


@dataclass(frozen=True)
class Catalogue:
    direction: str
    sentences: dict[tuple[str | None, str], tuple[Forms, Rule]]
    faults: list[str]

    def pattern(self, message: Message) -> str:
        """Empty, if it has none."""
        if not (found := self.sentences.get((message.context, message.english))):
            return ""
        forms, rule = found
        return forms[rule(message.plural[1]) if message.plural else 0]


@cache
def read(code: str, files: tuple[Path, ...]) -> Catalogue:
    locale = locale_of(code)
    found = Catalogue(locale.text_direction if locale else "ltr", {}, [])
    for file in files:
        try:
            entries = entries_of(file)
            rule = c2py(entries.plural_expr)
        except UNREADABLE as error:
            found.faults.append(f"{file}: {unreadable(error)}")
            continue
        for entry in entries:
            english, forms = as_forms(entry.id)[0], as_forms(entry.string)
            if not english or not any(forms) or entry.fuzzy:
                continue
            if fault := next(_faults_of(entry, rule), None):
                found.faults.append(f"{file}, line {entry.lineno}: {fault}")
            else:
                found.sentences[entry.context, english] = forms, rule
    return found


def entries_of(file: Path) -> Catalog:
    with file.open(encoding="utf-8-sig") as lines:
        return read_po(lines, abort_invalid=True)


def unreadable(error: Exception) -> str:
    return f"this cannot be read ({error}). Mend it in a .po editor, and save it as UTF-8."


def as_forms(text: str | tuple[str, ...] | list[str] | None) -> Forms:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


@cache
def name_of(code: str) -> str:
    name = (locale := locale_of(code)) and locale.display_name
    return name[0].upper() + name[1:] if name else code


def locale_of(code: str) -> Locale | None:
    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return None


def _faults_of(entry: Entry, rule: Rule) -> Iterator[str]:
    if entry.context == LESSON:  # it has no gaps, so a brace is only a brace
        return
    english, forms = as_forms(entry.id)[-1], as_forms(entry.string)
    gaps, taken = set(_GAP.findall(english)), [rule(number) for number in range(200)]
    if entry.pluralizable and (not all(forms) or max(taken) >= len(forms)):
        yield f"“{english}” needs all {max(taken) + 1} of its plural forms. Fill in each."
    for place, form in enumerate(forms):
        its, rest = set(_GAP.findall(form)), _GAP.sub("", form)
        if entry.pluralizable and taken.count(place) == 1:
            its |= gaps & {"{count}"}  # a form that is for one number alone may say it in a word
        if its != gaps or "{" in rest or "}" in rest:
            needed = f"exactly {' '.join(sorted(gaps))}" if gaps else "no { }"
            yield f"“{form}” must have {needed}, as the English does. Copy them as they are."
