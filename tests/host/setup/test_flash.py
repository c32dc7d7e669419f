import pytest

from tests.rigs.trio import tracetable
from tracetable.setup.install.flash import FIRMWARE, find_drive
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.panel import PanelError


def drive_at(path, board="Raspberry Pi Pico with rp2040"):
    path.mkdir()
    (path / "boot_out.txt").write_text(f"Adafruit CircuitPython 9.2.1 on 2024-11-20; {board}\n")
    return path


def test_it_keeps_what_it_replaces_and_a_second_time_changes_nothing(tmp_path):
    drive = drive_at(tmp_path / "CIRCUITPY")
    for name in ("code.py", "code.txt"):
        (drive / name).write_text("print('mine')")
    for _ in range(2):
        assert tracetable("flash", "--to", drive).returncode == 0
    assert (drive / "code.py").read_bytes() == (FIRMWARE / "code.py").read_bytes()
    assert not (drive / "code.txt").exists()
    assert [file.read_text() for file in drive.glob("before-*/*")] == ["print('mine')"] * 2


def test_a_folder_that_is_no_pico_is_left_alone(tmp_path):
    for folder in (tmp_path / "nowhere", drive_at(tmp_path / "other", "Adafruit Feather M4")):
        done = tracetable("flash", "--to", folder)
        assert done.returncode == 2 and "not a Pico" in done.stderr
    assert [file.name for file in tmp_path.rglob("*.*")] == ["boot_out.txt"]


def test_it_finds_the_one_drive_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "tracetable.setup.install.flash.likely_drives", lambda: sorted(tmp_path.iterdir())
    )
    with pytest.raises(PanelError, match="No CIRCUITPY"):
        find_drive(None)
    assert drive_at(tmp_path / "CIRCUITPY") == find_drive(None)
    drive_at(tmp_path / "CIRCUITPY1")
    with pytest.raises(Refused, match="--to"):
        find_drive(None)
