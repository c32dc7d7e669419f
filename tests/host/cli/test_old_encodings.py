import json
import subprocess
import sys

import pytest

from tests.rigs.trio import tracetable

WALK = "activity = “ant”\ntitle = “Zoë’s café”\n"


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Windows-1252"), ("mac_roman", "Mac Roman")]
)
def test_check_says_what_a_file_that_is_not_unicode_was_read_as(tmp_path, encoding, name):
    file = tmp_path / "walk.toml"
    file.write_bytes(WALK.encode(encoding))
    found = json.loads(tracetable("check", file, "--json").stdout)
    (warning,) = found["warnings"]
    assert found["title"] == "Zoë’s café"
    assert f"read as {name}" in warning and "Save it as UTF-8" in warning
    assert f"Warning: {warning}" in tracetable("check", file).stdout


def test_a_refusal_says_it_too(tmp_path):
    file = tmp_path / "walk.toml"
    file.write_bytes(f"{WALK}stpes = 3".encode("cp1252"))
    done = tracetable("check", file)
    assert done.returncode == 2
    assert 'line 3: "stpes"' in done.stderr and "read as Windows-1252" in done.stderr


def test_a_macs_dash_is_a_minus_though_it_is_a_letter_on_windows(tmp_path):
    file = tmp_path / "sum.toml"
    chart = 'activity = "flowchart"\nstarts = [3]\nfirst = "a"\n[boxes]\n'
    file.write_bytes((chart + 'a = { do = "n – 1", next = "stop" }').encode("mac_roman"))
    done = tracetable("check", file)
    assert done.returncode == 0 and "read as Mac Roman" in done.stdout


def test_utf_8_does_not_wait_for_charset_normalizer():
    code = (
        "import sys; from tracetable.store.library import Library;"
        "print(len(Library().all()) > 0, 'charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"
