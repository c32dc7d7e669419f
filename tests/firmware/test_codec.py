import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracetable_firmware import codec
from tracetable_firmware.link import LIMIT_MA, WAITING_LIGHT, Link, within_limit
from tracetable_hardware.pico_link import HostLink
from tracetable_hardware.power import milliamps

MESSAGES = st.tuples(
    st.integers(0, 255),
    st.integers(0, 2**32 - 1),
    st.integers(0, codec.NUMBERS - 1),
    st.binary(max_size=codec.LONGEST_BODY),
)
NOISE = st.binary(max_size=900) | st.text("{}=AT\r\n+/", max_size=40).map(str.encode)


@given(st.lists(st.tuples(NOISE, MESSAGES), max_size=5), st.sampled_from([1, 7, 256, 10**6]))
def test_messages_come_through_any_noise_in_pieces_of_any_size(stream, size):
    data = b"".join(noise + codec.encode(*message) for noise, message in stream)
    decoder, found = codec.Decoder(), []
    for at in range(0, len(data), size):
        found += decoder.feed(data[at : at + size])
        assert len(decoder.unfinished) <= codec.LONGEST_TEXT + 1
    assert found == [message for _, message in stream]


@given(MESSAGES, st.integers(0, 500), st.integers(0, 2), st.binary(max_size=2))
def test_a_harmed_message_is_dropped_and_never_changed(message, at, cut, put):
    data = codec.encode(*message)
    at %= len(data)
    found = codec.Decoder().feed(data[:at] + put + data[at + cut :] + data)
    assert found in ([message], [message, message])


def test_messages_are_bounded():
    decoder = codec.Decoder()
    assert decoder.feed(b"{" + b"A" * 100_000) == [] and decoder.unfinished == b""
    with pytest.raises(ValueError, match="longer"):
        codec.encode(codec.SHOW, 1, 1, bytes(341))


@given(st.lists(st.binary(min_size=3, max_size=3), max_size=85) | st.just([b"\xff" * 3] * 85))
def test_the_firmware_caps_its_own_current(pixels):
    capped = within_limit(b"".join(pixels))
    assert milliamps(capped[n : n + 3] for n in range(0, len(capped), 3)) <= LIMIT_MA
    assert (capped == b"".join(pixels)) or milliamps(pixels) > LIMIT_MA - 1


@given(st.lists(st.sampled_from(["press", "lose", "keep", "echo", "wait"]), max_size=60))
def test_each_press_arrives_once_and_in_order_whatever_is_lost_or_repeated(mishaps):
    taken, pressed, history = [], [], []
    pico, host = Link(b"id"), HostLink(5, 0, taken.append)
    host.receive(pico.step(host.due(b"", 0), 0), 0)
    pico._press_number, host._press_number = 65_533, 65_532  # about to wrap round
    down = b""
    for tick, mishap in enumerate([*mishaps, *["keep"] * 70]):
        if mishap == "press":
            pressed.append(tick % 13)
            pico.button(tick % 13, True)
        up = pico.step(b"" if mishap == "wait" else down + host.due(b"", tick), 40)
        history.append(up)
        down = host.receive({"lose": b"", "echo": b"".join(history)}.get(mishap, up), tick)
        down *= 1 + (mishap == "echo")
    assert taken == pressed


def test_presses_from_before_a_reconnection_are_dropped():
    taken, pico = [], Link(b"id")
    pico.button(1, True)
    pico.step(HostLink(5, 0, taken.append).due(b"", 0), 0)
    pico.button(2, True)
    stale, host = pico.step(b"", 60), HostLink(6, 0, taken.append)
    host.receive(pico.step(host.due(b"", 0), 60) + stale, 0)
    pico.button(3, True)
    host.receive(pico.step(b"", 60), 0)
    assert taken == [3]


def test_an_old_frame_is_not_shown_again_and_silence_brings_the_waiting_light():
    pico = Link(b"id")
    first, second = (codec.encode(codec.SHOW, 5, n, bytes([n] * 3)) for n in (1, 2))
    pico.step(codec.encode(codec.HELLO, 5, 2) + first + second + first, 0)
    pico.step(b"", 2999)
    assert pico.pixels == b"\2\2\2"
    pico.step(b"", 1)
    assert pico.pixels == WAITING_LIGHT
