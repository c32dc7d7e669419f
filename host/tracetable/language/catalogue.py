"""Reads a language's `.po` files, and leaves out any sentence that could not be said."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import PoFileError, read_po

from tracetable.language.messages import LESSON, Message
from tracetable.language.plurals import BadPluralRule, Rule, check_form_count, checked_rule

_GAP = re.compile(r"\{\w+\}")
UNREADABLE = (OSError, ValueError, LookupError, PoFileError)
Forms = tuple[str, ...]


@dataclass(frozen=True)
class Catalogue:
    direction: str
    sentences: dict[tuple[str | None, str], tuple[Forms, Rule]]
    faults: list[str]

    def pattern(self, message: Message) -> str:
        """Return the translation, or "" if there is none, or none for the message's number."""
        if not (found := self.sentences.get((message.context, message.english))):
            return ""
        forms, rule = found
        try:
            place = rule(message.plural[1]) if message.plural else 0
        except ZeroDivisionError:  # a rule cannot be checked for every number
            return ""
        return forms[place] if 0 <= place < len(forms) else ""


@cache
def read(code: str, files: tuple[Path, ...]) -> Catalogue:
    locale = locale_of(code)
    found = Catalogue(locale.text_direction if locale else "ltr", {}, [])
    for file in files:
        try:
            entries = entries_of(file)
        except UNREADABLE as error:
            found.faults.append(f"{file}: {unreadable(error)}")
            continue
        rule = checked_rule(entries.plural_expr, entries.num_plurals)
        taken = [rule(number) for number in range(200)]
        for entry in entries:
            english, forms = as_forms(entry.id)[0], as_forms(entry.string)
            if not english or not any(forms) or entry.fuzzy:
                continue
            if fault := next(_faults_of(entry, taken), None):
                found.faults.append(f"{file}, line {entry.lineno}: {fault}")
            else:
                found.sentences[entry.context, english] = forms, rule
    return found


def entries_of(file: Path) -> Catalog:
    """Read a `.po` file. One that is malformed, or has a bad plural rule, raises UNREADABLE."""
    text = file.read_text(encoding="utf-8-sig")
    check_form_count(text)
    entries = read_po(StringIO(text), abort_invalid=True)
    checked_rule(entries.plural_expr, entries.num_plurals)
    return entries


def unreadable(error: Exception) -> str:
    if isinstance(error, BadPluralRule):
        return f"this is not used, since its Plural-Forms line {error}. Mend that line."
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


def _faults_of(entry: Entry, taken: list[int]) -> Iterator[str]:
    """Yield what is wrong with an entry. `taken` has the form that each small number takes."""
    if entry.context == LESSON:  # it has no gaps, so a brace is only a brace
        return
    english, forms = as_forms(entry.id)[-1], as_forms(entry.string)
    gaps = set(_GAP.findall(english))
    if entry.pluralizable and (not all(forms) or max(taken) >= len(forms)):
        yield f"“{english}” needs all {max(taken) + 1} of its plural forms. Fill in each."
    for place, form in enumerate(forms):
        form_gaps, rest = set(_GAP.findall(form)), _GAP.sub("", form)
        if entry.pluralizable and taken.count(place) == 1:
            # A form that is for one number alone may say it in a word.
            form_gaps |= gaps & {"{count}"}
        if form_gaps != gaps or "{" in rest or "}" in rest:
            needed = f"exactly {' '.join(sorted(gaps))}" if gaps else "no { }"
            yield f"“{form}” must have {needed}, as the English does. Copy them as they are."
