import pytest

from tests.benchmarks.soak import Soak, soak
from tests.rigs.trio import tracetable, views


def test_a_short_soak(tmp_path):
    assert soak(tmp_path, presses=10_000, kills=4, scripts=tmp_path / "scripts")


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
        soak(tmp_path, presses=2000, kills=1, scripts=tmp_path)
    script = (tmp_path / "pins.txt").read_text()
    replayed = views(tracetable(*script.partition(" <")[0].split()[2:], script=script))
    assert (replayed[-1] | {"press": None}).items() >= runs[0].models["1"].trio.sees.items()
