"""A few whole scripts keep their results. Each names its command on its first line.

After a change that is meant, put it in the changelog, and record them again:
`python -m tests.host.cli.test_recorded_scripts`.
"""

import json
from pathlib import Path

import pytest

from tests.rigs.trio import tracetable, views

SCRIPTS = sorted(Path(__file__).with_name("scripts").glob("*.txt"))
LOOKS = {
    "grid",
    "lamps",
    "caption",
    "caption_next",
    "interlude",
    "interludes",
    "their_trace",
}  # which are free to change


def results_of(script):
    text = script.read_text("utf-8")
    seen = views(tracetable(*text.partition("\n")[0].split()[1:], "--json", script=text))
    return [{key: value for key, value in view.items() if key not in LOOKS} for view in seen]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_every_line_of_a_script_keeps_its_result(script):
    recorded = script.with_suffix(".jsonl").read_text("utf-8").splitlines()
    assert results_of(script) == list(map(json.loads, recorded))


if __name__ == "__main__":
    for script in SCRIPTS:
        lines = (f"{json.dumps(result)}\n" for result in results_of(script))
        script.with_suffix(".jsonl").write_text("".join(lines), "utf-8")
