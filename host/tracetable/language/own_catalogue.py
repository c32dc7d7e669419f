"""Starts a school's own catalogue, or brings it up to date with this release's sentences."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from tracetable.language.catalogue import UNREADABLE, as_forms, entries_of, locale_of, unreadable
from tracetable.language.language import ENGLISH
from tracetable.language.languages import BUILT_IN, FOLDER, Languages, code_of
from tracetable_engine.reading.faults import Refused
from tracetable_engine.translations import CODE


def write_own(name: str, data: Path) -> Path:
    """Write a school's own catalogue, with every sentence, its notes and any translation so far."""
    code = code_of(name)
    if not CODE.fullmatch(code) or code == ENGLISH.code:
        raise Refused(name, "give the code of a language other than English, such as pt or ur.")
    files = Languages(data).get(code).files
    path = next((file for file in files if file.parent != BUILT_IN), data / FOLDER / f"{code}.po")
    try:
        known = [entries_of(file) for file in reversed(files)]
    except UNREADABLE as error:
        raise Refused(str(path), unreadable(error)) from None

    own = known[0] if known else Catalog(locale_of(code), header_comment="", fuzzy=False)
    for sentence in entries_of(min(BUILT_IN.glob("*.po"))):
        english, context = as_forms(sentence.id)[0], sentence.context
        if english and not own.get(english, context):
            ours = known[-1].get(english, context) if known else None
            said, notes = ours.string if ours else None, sentence.auto_comments
            own.add(sentence.id, said, auto_comments=notes, context=context)
    write_po(text := BytesIO(), own)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.getvalue())
    return path
