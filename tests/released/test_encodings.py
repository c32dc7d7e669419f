"""Whatever 0.1.0 could read, however it was typed and saved, is read the same now."""

import re
from contextlib import suppress
from functools import cache
from itertools import product

import pytest

from tests.rigs.sample import FIRST as FIRST_LESSONS
from tests.rigs.trio import CASES, ROOT
from tracetable.device.profiles import find_profile, read_profile
from tracetable.store.library import BUILT_IN, open_lesson
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused

LESSONS = [
    *(BUILT_IN[lesson.id] for lesson in FIRST_LESSONS),
    *sorted(ROOT.glob("host/tracetable/activities/*/examples/*.toml")),
    *sorted(CASES.glob("*.toml")),
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS = ["cp1252", "mac_roman", *UNICODE]
TITLES = ["Walk", "Zoë’s café", "Größe", "Élève à l’école", "Año"]
TYPED = {
    "plainly": lambda text: text,
    "curly quotes": lambda text: re.sub(r'"([^"\n]+)"', r"“\1”", text),
    "single quotes": lambda text: re.sub(r'"([^"\n]+)"', r"‘\1’", text),
    "typeset": lambda text: text.replace("- ", "– ").replace("n * ", "n × ").replace("<=", "≤"),
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0= "),
}
STAND_INS = {"×": "*", "≤": "<=", "−": "-"}
# The release read every file here in the encoding that it was saved in, but for these from a Mac.
MISREAD = ROOT / "tests/released/7a25d81/read-as-windows.txt"
READ_AS_WINDOWS = set(MISREAD.read_text(encoding="utf-8").splitlines())

# Most texts are read twice, then and now, and come out of every Unicode encoding the same.
read_once = cache(lambda text: read_lesson(text, "mine"))


@pytest.fixture(autouse=True)
def reading_each_text_once(monkeypatch):
    monkeypatch.setattr("tracetable.store.library.read_lesson", lambda text, *_: read_once(text))


def saved(text, encoding):
    """A sign that the encoding lacks is typed as a keyboard has it."""
    for sign, plain in STAND_INS.items():
        text = text if sign.encode(encoding, "ignore") else text.replace(sign, plain)
    return text.encode(encoding, "replace")


def short_and_long(text):
    bare = re.sub(r"(?m)^(#.*|(story|aim|note) = \".*\")\n", "", text)
    notes = "\n# The class did this one on a wet day, and it went well.\n" * 60
    return ("short", bare), ("long", text + notes)


def as_the_release_read(case, data, encoding):
    if encoding == "mac_roman" and case in READ_AS_WINDOWS:
        return data.decode("cp1252", "replace")
    return data.decode(encoding)


def opened_then_and_now(file, texts, encoding):
    """Each of these that the release opened: its lesson then, and what is opened now."""
    for text, case in texts.items():
        file.write_bytes(data := saved(text, encoding))
        then = None
        with suppress(Refused):
            then = read_once(as_the_release_read(case, data, encoding))
        if then:
            yield then, open_lesson(file)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_lesson_that_opened_still_opens_and_plays_the_same(tmp_path, encoding):
    titles = TITLES[1:2] if encoding in UNICODE else TITLES
    texts = {
        TYPED[typed](re.sub(r"(?m)^title = .*", f'title = "{title}"', text)): (
            f"{path.parent.name}/{path.stem}, {title}, {typed}, {length}"
        )
        for path, typed, title in product(LESSONS, TYPED, titles)
        for length, text in short_and_long(path.read_text(encoding="utf-8"))
    }
    pairs = list(opened_then_and_now(tmp_path / "mine.toml", texts, encoding))
    assert len(pairs) > 0.8 * len(texts)
    for then, (now, warnings) in pairs:
        assert now.setup == then.setup  # all that the key and the counts are worked out from
        if encoding in UNICODE:
            assert (now, warnings) == (then, [])
        elif encoding == "cp1252":
            assert now.title in (then.title, *TITLES)
        assert warnings or encoding in UNICODE or now.text.isascii()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_accents_in_box_names_are_kept_or_else_a_mac_file_is_warned_of(tmp_path, encoding):
    chart = next(ROOT.glob("host/**/examples/flowchart.toml")).read_text(encoding="utf-8")
    texts = {
        TYPED[typed](text.replace("\nsmall =", f'\n"{name}" =').replace('"small"', f'"{name}"')): (
            f"box, {name}, {typed}, {length}"
        )
        for name, typed in product(["café", "größe", "élève", "año", "på"], TYPED)
        for length, text in short_and_long(chart)
    }
    pairs = list(opened_then_and_now(tmp_path / "mine.toml", texts, encoding))
    assert len(pairs) > 0.8 * len(texts)
    for then, (now, warnings) in pairs:
        key = repr(now.key())
        if encoding == "mac_roman" and "Windows-1252" in warnings[0]:
            key = key.replace(repr(now.setup.first), repr(then.setup.first))
        assert key == repr(then.key())


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("typed", ["curly quotes", "single quotes", "plainly"])
def test_a_short_profile_is_read_as_it_was(tmp_path, encoding, typed):
    file = tmp_path / "profile.toml"
    file.write_bytes(saved(TYPED[typed]('base = "smallest"  # Zoë’s table\n'), encoding))
    then = as_the_release_read(f"profile, {typed}", file.read_bytes(), encoding)
    assert find_profile(str(file)) == read_profile(then, str(file))
