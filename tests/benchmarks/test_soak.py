import pytest

from tests.benchmarks.soak import LOSSES, Soak, wear_out
from tests.rigs.trio import tracetable, views
from tracetable_engine.game import Mode
from tracetable_engine.registry import ACTIVITIES


def test_a_short_soak(tmp_path):
    figures = wear_out(tmp_path, presses=10_000, kills=4, seed=2, scripts=tmp_path / "scripts")
    assert figures["memory_growth"] <= 1.1
    assert figures["activities and modes"] == len(ACTIVITIES) * len(Mode)
    mishaps = *LOSSES, "disk full", "settings cut off", "spikes", "double taps", "late taps"
    assert all(figures[mishap] for mishap in mishaps)


def test_a_lost_press_fails_the_soak_and_leaves_a_script_that_replays(tmp_path, monkeypatch):
    kept, runs = Soak.kept, []

    def one_short(self, number):
        runs.append(self)
        sitting = kept(self, number)
        if self.counts["kills"]:
            sitting.events.pop()
        return sitting

    monkeypatch.setattr(Soak, "kept", one_short)
    with pytest.raises(AssertionError):
        wear_out(tmp_path, presses=2000, kills=1, seed=2, scripts=tmp_path)
    script = (tmp_path / "pins.txt").read_text()
    replayed = views(tracetable(*script.partition(" <")[0].split()[2:], script=script))
    assert (replayed[-1] | {"press": None}).items() >= runs[0].models["1"].trio.sees.items()
