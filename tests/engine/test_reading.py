import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rigs.trio import CASES, LIBRARY, ROOT, Trio
from tracetable.store.check import findings
from tracetable_engine.lesson import read_lesson
from tracetable_engine.reading.faults import Refused
from tracetable_engine.reading.text import decode
from tracetable_engine.writing import lesson_data, write_toml

FILES = [
    *sorted(CASES.glob("*.toml")),
    *sorted(ROOT.glob("host/tracetable/activities/*/examples/*.toml")),
]
SAMPLES = {path.stem: path.read_text(encoding="utf-8") for path in FILES}
EVERY_TEXT = [*SAMPLES.values(), *(lesson.text for lesson in LIBRARY.all())]


def read(text):
    return read_lesson(text, "mine", "mine.toml")


def faults_of(text):
    with pytest.raises(Refused) as refusal:
        read(text)
    return refusal.value.faults


def curly(text):
    return re.sub(r'"([^"\n]+)"', r"“\1”", text.replace('"""', "“””"))


TYPED = {
    "curly quotes": curly,
    "one curly quote": lambda text: re.sub(r'= "([^"\n]+)"', r'= "\1”', text),
    "capitals": str.upper,
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "padding": lambda text: re.sub(r'"([^"\n]+)"', '" \\1\u200b\t"', text).replace("\n", " \n\t"),
    "American": lambda text: text.replace("colour", "color"),
    "typeset": lambda t: t.replace("<=", "≤").replace("n * ", "n×").replace("n - ", "n – "),
    "assignments": lambda text: text.replace('do = "', 'do = "n = '),
    "a tight map": lambda text: re.sub(r"(?m)^(\S )+\S$", lambda m: m[0].replace(" ", ""), text),
    "dashes in the map": lambda text: text.replace("- ", "— "),
}


def meaning(lesson):
    return str(lesson.key()).lower()


@pytest.mark.parametrize("way", TYPED)
def test_lessons_as_people_type_them(way):
    for text in SAMPLES.values():
        assert meaning(read(TYPED[way](text))) == meaning(read(text))


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lessons_as_editors_save_them(encoding, ending):
    text = SAMPLES["garden-five-laps"].replace("Five laps", "Zoë’s café")
    saved = curly(text).replace("\n", ending).encode(encoding)
    assert read(decode(saved, "mine.toml")[0][0]) == read(text)


@pytest.mark.parametrize("title", ["Sam’s “big” walk", "Say “hi”, then walk", "Šárka’s walk"])
def test_quotes_inside_a_title_are_kept(title):
    saved = f"activity = “ant”\ntitle = “{title}”".encode("cp1252")
    assert read(decode(saved, "mine.toml")[0][0]).title == title


def test_all_faults_come_together_each_with_its_line():
    text = SAMPLES["garden-five-laps"]
    for old, new in [
        ("title", "titel"),
        (". . F .", ". . Q ."),
        (', otherwise = "west"', ""),
        ('"A4"', '"A9"'),
        ('"star"', '"stra"'),
    ]:
        text = text.replace(old, new)
    faults = faults_of(text)
    assert [fault.line for fault in faults] == [2, 9, 16, 21, 23]
    assert (faults[2].kind, faults[2].key) == ("missing", ("plots", "X", "otherwise"))
    assert faults[3].key == ("cars", 0, "start")
    said = ['mean "title"', '"Q" at C2', 'exit gate at C4 needs "otherwise"', "A9", 'mean "star"']
    assert all(words in fault.message for words, fault in zip(said, faults, strict=True))


def test_unreadable_lines_do_not_hide_other_faults_or_invent_any():
    text = 'activity = "flowchart"\nstarts = [1 2]\nfirst = a\ntitel = "x"\n[boxes]\n'
    faults = faults_of(text + 'a = { do = "n / 2", next = "stop" }')
    assert [fault.line for fault in faults] == [2, 3, 4, 6]


CHART = SAMPLES["flowchart-guarded"]
REFUSALS = [
    ("", 'needs "activity"'),
    ('activity = "ant"\ntitle = "Walk" start = "A1"', "one setting on each line"),
    ('activity = "ant"\nsteps = 1.000', '"1.000"'),
    ('activity = "ant"\nsteps = 1,000', "Write a number plainly"),
    ("x = " + '"a ' * 20_000, "too many quotes"),
    ("x = " + "‘ " * 15_000, "cannot be read"),
    (CHART.replace("n < 4", "n < 2²"), "cannot be"),
    ('activity = "ant"\nsteps = 1001', "1 to 1,000"),
    ('activity = "ant"\nsteps = true', "whole number"),
    ('activity = "ant"\nsteps = 3\nSteps = 4', "Keep one"),
    ('activity = "ant"\nsteps = ' + "9" * 5000, "cannot be read"),
    ('activity = "ant"\n#' + "x" * 70_000, "64 kB"),
    ("a = " + "[" * 30_000, "nested too deeply"),
    ("a = " + "{b=" * 10_000, "nested too deeply"),
    ("a." * 30_000 + "b = 1", "nested too deeply"),
    (CHART.replace("n + 2", "n + 0"), "start 1, the flowchart never stops"),
    (CHART.replace("n + 2", "n * 9"), 'start 3, the box "add" takes n to 27'),
    (CHART.replace("n + 2", "__import__('os')"), "cannot be"),
    (CHART.replace("n + 2", "n + 1 2"), "cannot be"),
    (CHART.replace('no = "subtract"', 'no = "subtrakt"'), 'mean "subtract"'),
    (CHART.replace("1, 2, 3", "1, " * 20 + "3"), "from 1 to 21"),
    (CHART + "".join(f'{n} = {{ do = "n + 1", next = "stop" }}\n' for n in "abc"), "at most 5"),
    (SAMPLES["garden"] + "max_visits = 3", "belongs at the top"),
    (SAMPLES["garden-no-counter"].replace("= 3", "= 51"), "1 to 50"),
    (SAMPLES["garden"] + '[[cars]]\nstart = "A4"\nheading = "east"\n' * 8, "at most 8"),
    (SAMPLES["garden-three-gates"].replace('"D5"', '"G1"'), "G1, which is grass"),
    (SAMPLES["puzzle"].replace('"R", "H", "-", "B"', '"R"'), "1 tiles for 2 slots"),
    (
        SAMPLES["puzzle"]
        .replace("- ? - ? G - F", "- ? ? ? ? ? ?")
        .replace('"R", "H"', '"R", "H", "G", "F", "<", ">", "^", "v"'),
        "151,200 ways",
    ),
]


@pytest.mark.parametrize(("text", "words"), REFUSALS, ids=[words for _, words in REFUSALS])
def test_a_refusal_names_its_cause(text, words):
    assert words in " ".join(fault.message for fault in faults_of(text))


def test_rich_text_is_named():
    with pytest.raises(Refused, match="Make Plain Text"):
        decode(b"{\\rtf1 activity", "mine.toml")


PIECES = [*"\"'[]{}=,.#\n\\?-+<>^v0179“”", "true", "[]", "{}", "1.5", "inf", "2020-01-01", '"stop"']


@st.composite
def edited_lessons(draw):
    parts = re.findall(r'"[^"\n]+"|\w+|\s+|.', draw(st.sampled_from(EVERY_TEXT)))
    for _ in range(draw(st.integers(1, 3))):
        new = st.sampled_from(PIECES) | st.sampled_from(parts) | st.text(max_size=3)
        parts[-draw(st.integers(1, len(parts)))] = draw(new)
    return "".join(parts)


@settings(max_examples=1500)
@given(edited_lessons() | st.text())
def test_any_text_plays_to_its_end_and_reads_back_or_is_clearly_refused(text):
    try:
        lesson = read(text)
    except Refused as refusal:
        assert all(line.startswith("mine.toml") for line in str(refusal).split("\n"))
        return
    assert read(write_toml(lesson_data(lesson))) == lesson
    if findings(lesson, LIBRARY).get("solutions") != 0:
        assert Trio(text + "\n", "step").finish().sees["phase"] == "done"


def test_every_sample_written_out_reads_back_the_same():
    for lesson in map(read, EVERY_TEXT):
        assert read(write_toml(lesson_data(lesson))) == lesson
