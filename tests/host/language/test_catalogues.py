"""The built-in catalogues are whole. `python -m tests.host.language.update` lists what is new."""

import re

import pytest

from tests.rigs.sentences import every_sentence
from tracetable.language.catalogue import as_forms, entries_of
from tracetable.language.languages import Languages

TRANSLATED = [its for its in Languages().all() if its.files]
each_language = pytest.mark.parametrize("language", TRANSLATED, ids=lambda its: its.code)


def test_there_are_five_beside_english():
    assert [(its.code, its.name) for its in Languages().all()] == [
        ("en", "English"),
        ("ar", "العربية"),
        ("es", "Español"),
        ("fr", "Français"),
        ("pl", "Polski"),
        ("uk", "Українська"),
    ]


@each_language
def test_no_placeholder_or_plural_is_broken(language):
    assert language.catalogue.faults == []


@each_language
def test_no_sentence_is_missing_and_none_is_left_over(language):
    needed = {(its.context, as_forms(its.id)[0]) for its in every_sentence() if its.id}
    assert needed - language.catalogue.sentences.keys() == set()
    assert language.catalogue.sentences.keys() - needed == set()


@each_language
def test_each_sentence_has_a_note_and_the_file_says_who_translated_it(language):
    entries = entries_of(language.files[0])
    assert "Model-translated, and not yet checked by a speaker" in entries.header_comment
    assert [its.id for its in entries if its.id and not its.auto_comments] == []


@each_language
def test_cells_and_the_signs_of_buttons_are_kept(language):
    def kept(text):
        return set(re.findall(r"(?<![A-Za-z])[A-G][1-7](?!\d)|[●◀▶✗✓]", text))

    sentences = language.catalogue.sentences.items()
    assert [
        (english, form)
        for (_, english), (forms, _) in sentences
        for form in forms
        if kept(form) != kept(english)
    ] == []
