import gc

from gpiozero import Device

from tracetable_hardware.panel import Button
from tracetable_hardware.profile import BUILT_IN


def test_the_standard_pins_are_as_documented(pi, open_table, presses):
    open_table()
    gc.collect()  # gpiozero would let go of a callback that nothing else holds
    for gpio in (17, 5, 16, 27, 6, 20, 22, 13, 21, 23, 24, 25, 26):
        pi.press(gpio)
    seats = [f"{seat} {action}" for seat in "123" for action in ("step", "prev", "next")]
    assert presses == [*seats, "back", "pass", "pause", "teacher"]


def test_a_press_counts_before_it_is_released(pi, open_table, presses):
    panel = open_table()
    pi.edge(17, down=True)
    assert presses == [Button.STEP_1]
    assert panel.held() == {Button.STEP_1}


def test_a_button_stuck_from_the_start_is_no_press_and_stops_no_other(pi, open_table, presses):
    pi.hold(26)
    panel = open_table()
    pi.press(17)
    assert panel.held() == {Button.TEACHER}
    pi.release(26)
    assert (presses, panel.held()) == ([Button.STEP_1], set())
    pi.press(26)
    assert presses == [Button.STEP_1, Button.TEACHER]


def test_a_chattering_button_counts_once_and_stops_no_other(pi, open_table, presses):
    open_table()
    for count in range(400):
        pi.edge(23, down=count % 2 == 0)
        if count % 100 in (10, 60):
            pi.edge(27, down=count % 100 == 10)
    assert presses == [Button.BACK] + [Button.STEP_2] * 4


def test_a_failing_listener_is_logged_and_hears_later_presses(pi, open_table, presses, caplog):
    def on_press(button):
        presses.append(button)
        raise RuntimeError("no room")

    open_table(on_press)
    pi.press(17)
    pi.press(27)
    assert presses == [Button.STEP_1, Button.STEP_2]
    assert "A press of step_1 was lost" in caplog.text


def test_the_smallest_table_reads_only_its_own_buttons(pi, open_table, presses):
    open_table(pins=BUILT_IN["smallest"].pins)
    pi.press(23)
    pi.press(22)
    assert presses == [Button.STEP_3]


def test_the_factory_named_in_the_environment_is_used(open_table, presses):
    Device.pin_factory = None  # the rig has set GPIOZERO_PIN_FACTORY, and puts this back
    open_table()
    Device.pin_factory.pin(24).drive_low()
    assert presses == [Button.PASS]
