import pytest

from tracetable.device.profiles import read_profile
from tracetable_engine.reading.faults import Refused
from tracetable_hardware.panel import Button
from tracetable_hardware.profile import BUILT_IN


def test_a_profile_says_only_how_it_differs():
    assert read_profile('base = "standard"', "p") == BUILT_IN["standard"]
    profile = read_profile(
        'Panel = 8\nfirst_corner = "g7"\nlines = "Columns"\nzigzag = false\ncolor_order = "rgbw"\n'
        'budget_ma = 2000\n[pins]\nstep_1 = "GPIO4"\npause = false',
        "p",
    )
    assert (profile.panel, profile.first_corner, profile.lines) == (8, "G7", "columns")
    assert (profile.zigzag, profile.colour_order, profile.budget_ma) == (False, "RGBW", 2000)
    assert profile.pins[Button.STEP_1] == 4 and Button.PAUSE not in profile.pins


def test_every_fault_is_given_with_its_line():
    with pytest.raises(Refused) as refusal:
        read_profile('zigzig = true\npitch_mm = "wide"\n[pins]\nteacher = 17', "mine.toml")
    assert [fault.line for fault in refusal.value.faults] == [1, 2, 4]
    assert 'mine.toml, line 1: "zigzig"' in str(refusal.value) and "GPIO17" in str(refusal.value)
