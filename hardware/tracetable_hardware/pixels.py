"""Drives the chain of pixels through either Adafruit library, and turns failures into advice.

The libraries are imported only on opening: they are optional, and refuse to load off a Pi.
"""

import errno
import os
from contextlib import ExitStack, suppress
from typing import Any

from tracetable_hardware.layout import chain_indices, chain_length
from tracetable_hardware.panel import DARK, Frame, PanelError
from tracetable_hardware.power import levels
from tracetable_hardware.profile import SPI_DATA_PIN, Driver, Profile

# The library's own 80 µs is too short for newer WS2812B to latch a frame.
_RESET_SECONDS = 300e-6
# Over SPI each bit of a level is sent as one of these two bytes: a short pulse or a long one.
_PULSES = (0b11000000, 0b11110000)


class Pixels:
    """An open chain, which starts dark."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._indices = chain_indices(profile)
        self._levels = levels(profile)
        # Without an explicit 0 the library moves greys to an RGBW pixel's white LED, whose tint
        # and strength match no other colour. Left off, it also costs the budget nothing.
        self._white = (0,) if "W" in profile.colour_order else ()
        self._shown = DARK
        try:
            self._chain, self._taken = _start(profile)
        except Exception as error:  # the libraries raise many kinds, bare Exception among them
            raise _explain("cannot be started", error, profile) from error

    def show(self, frame: Frame) -> None:
        chain, level, white = self._chain, self._levels, self._white
        # Not strict: a table without lamps has only the first 49 places.
        for index, colour, before in zip(self._indices, frame, self._shown, strict=False):
            if colour != before:
                red, green, blue = colour
                chain[index] = (level[red], level[green], level[blue], *white)
        self._shown = frame
        try:
            chain.show()
        except Exception as error:
            raise _explain("have stopped", error, self._profile) from error

    def close(self) -> None:
        # A chain that has failed cannot be darkened, and saying so would hide the first failure.
        with suppress(Exception), self._taken:
            self._chain.fill(0)
            self._chain.show()


def _start(profile: Profile) -> tuple[Any, ExitStack]:
    """The library's chain, and what must be given back afterwards."""
    # Otherwise importing `board` can wait for ever on a question about installing packages.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    connect = _connect_spi if profile.chosen_driver == Driver.SPI else _connect_neopixel
    with ExitStack() as taken:
        chain = connect(profile, taken)
        # rpi_ws281x starts on the first write, and a second try after a failure can segfault.
        # So nothing in `taken` may write, as the chain's own deinit() would.
        chain.show()
        return chain, taken.pop_all()


def _connect_neopixel(profile: Profile, taken: ExitStack) -> Any:
    import board
    import neopixel

    chain = neopixel.NeoPixel(
        getattr(board, f"D{profile.data_pin}"),
        chain_length(profile),
        auto_write=False,
        pixel_order=profile.colour_order,
    )
    taken.callback(chain.pin.deinit)
    return chain


def _connect_spi(profile: Profile, taken: ExitStack) -> Any:
    import board
    import neopixel_spi

    pulses_of = [bytes(_PULSES[int(bit)] for bit in f"{level:08b}") for level in range(256)]

    class Chain(neopixel_spi.NeoPixel_SPI):  # type: ignore[misc]
        def _transmogrify(self, buffer: bytearray) -> None:
            """The whole buffer at once. The library goes bit by bit, which is most of its time."""
            self._spibuf = b"".join(map(pulses_of.__getitem__, buffer))

    bus = board.SPI()
    taken.callback(bus.deinit)
    return Chain(
        bus,
        chain_length(profile),
        auto_write=False,
        pixel_order=profile.colour_order,
        reset_time=_RESET_SECONDS,
    )


def _explain(what: str, error: Exception, profile: Profile) -> PanelError:
    cause = " ".join(str(error).split()).rstrip(".")
    return PanelError(
        f"The pixels on GPIO{profile.data_pin} {what} ({cause}). {_mend(error, profile)}"
    )


def _mend(error: Exception, profile: Profile) -> str:
    enable_spi = "Switch SPI on with `sudo raspi-config nonint do_spi 0` and restart the Pi."
    use_spi = f'driver = "{Driver.SPI}" in the profile'
    if "raspberry_pi5" in str(error).replace("-", "_").lower():  # the add-on is missing
        return f"On a Pi 5, have the data wire on GPIO{SPI_DATA_PIN} and put {use_spi}."
    if isinstance(error, ImportError):
        return 'Install the libraries for a real table: pip install ".[pi]" in the clone.'
    if isinstance(error, NotImplementedError | AttributeError):
        return "This computer does not seem to be a Raspberry Pi. Use --profile virtual on it."
    if isinstance(error, PermissionError):
        return "Run `sudo usermod -aG gpio,spi $USER`, then log out and in again."
    if isinstance(error, OSError) and error.errno == errno.EBUSY:
        return "Another program is using that pin, perhaps another TraceTable. Stop it first."
    if profile.chosen_driver == Driver.SPI:
        return enable_spi
    if profile.data_pin == SPI_DATA_PIN:
        return f"{enable_spi} If SPI is already on, put {use_spi}."
    return f"That pin needs root. Or move the data wire to GPIO{SPI_DATA_PIN} and put {use_spi}."
