"""Real contacts on the flashed firmware. Times are in milliseconds."""

import pytest

from tests.rigs.pico import PROFILE, MockPico
from tests.rigs.waiting import until
from tracetable_firmware.contacts import TICKS, Contacts
from tracetable_hardware.pico import PicoPanel


@pytest.mark.parametrize(
    ("closed_then_open", "presses"),
    [
        pytest.param([10], 1, id="a quick tap"),
        pytest.param([0.3, 0.3, 0.3, 0.3, 9], 1, id="a quick tap that bounces"),
        pytest.param([0.05], 0, id="a spike"),
        pytest.param([6, 6, 6, 6, 6, 6, 100], 1, id="a long bounce on closing"),
        pytest.param([100, 12, 12, 15, 8], 1, id="a long bounce on opening"),
        pytest.param([10, 30, 10], 2, id="two taps"),
    ],
)
def test_presses_are_counted_wherever_they_fall_between_scans(closed_then_open, presses):
    heard = []
    with MockPico() as pico:
        panel = PicoPanel(PROFILE, pico.port)
        panel.open(heard.append)
        until(lambda: panel.standing.board_id)
        # Each time round begins a twentieth of a millisecond further on from a scan.
        rest = 300.05 - sum(closed_then_open)
        for _ in range(2):
            heard.clear()
            pico.move("back", True, *[*closed_then_open, rest] * 25)
            pico.press("pass")
            until(lambda: "pass" in heard)
            assert heard == ["back"] * 25 * presses + ["pass"]
        panel.close()


def test_a_press_is_reported_while_it_is_held_even_as_the_clock_wraps_round():
    contacts = Contacts()
    assert contacts.edge(3, True, TICKS - 2) == []
    assert contacts.settled(TICKS - 3) == []  # the edge came just after the clock was read
    assert contacts.settled(1) == []
    assert contacts.settled(2) == [(3, True)]
    assert contacts.edge(3, False, 500) == contacts.settled(519) == []
    assert contacts.settled(520) == [(3, False)]
