"""The Pico's program, which knows no rules: frames and captions go out, and buttons come in."""

import time

import board
import digitalio
import keypad
import microcontroller
import neopixel_write
import supervisor
import usb_cdc
import watchdog

from tracetable_firmware.contacts import SCAN_MS, Contacts, ms_between
from tracetable_firmware.i2c import write_to_caption
from tracetable_firmware.link import Link
from tracetable_firmware.wiring import BUTTON_PINS, DATA_PIN

MOST_UNSENT = 512


def main() -> None:
    # A computer that so much as indexes the drive would otherwise restart the program.
    supervisor.runtime.autoreload = False
    port, dog = usb_cdc.data, microcontroller.watchdog
    if port is None or dog is None:
        return  # boot.py has not run yet: the Pico needs unplugging once
    port.timeout = port.write_timeout = 0
    dog.timeout = 5
    dog.mode = watchdog.WatchDogMode.RESET

    pins = [getattr(board, f"GP{pin}") for pin in BUTTON_PINS]
    keys = keypad.Keys(pins, value_when_pressed=False, pull=True, interval=SCAN_MS / 1000)
    data = digitalio.DigitalInOut(getattr(board, f"GP{DATA_PIN}"))
    data.switch_to_output()

    link, contacts = Link(bytes(microcontroller.cpu.uid)), Contacts()
    shown = unsent = b""
    then = supervisor.ticks_ms()
    while True:
        dog.feed()
        # The clock is read first, so that every edge up to then is known.
        now, changes = supervisor.ticks_ms(), []
        while event := keys.events.get():
            changes += contacts.edge(event.key_number, event.pressed, event.timestamp)
        for key, down in changes + contacts.settled(now):
            link.button(key, down)
        received = port.read(256) or b""
        reply = link.step(received, ms_between(then, now))
        then = now
        if link.pixels != shown:
            shown = link.pixels
            neopixel_write.neopixel_write(data, shown)
        # One write each time round, so that no frame or press waits for a whole picture.
        if link.relay.waiting:
            reply += link.wrote(write_to_caption(link.relay.waiting[0]))
        # Whatever is dropped here is asked for again. A write may take only part of the rest.
        if len(unsent) < MOST_UNSENT:
            unsent += reply
        if unsent:
            unsent = unsent[port.write(unsent) or 0 :] if port.connected else b""
        if not received and not link.relay.waiting:
            time.sleep(0.002)


if __name__ == "__main__":
    main()
