"""One process under test: the product or a hobbyist's script, on the mock Pi.

It prints `lit` at its first light. Then, for each GPIO number on standard input, it presses that
button and prints the seconds from the pin's edge to the next frame on the wire.
"""

import os
import sys
import threading
import time

from tests.rigs.pi import MockPi


def hobbyists_script(driver):
    import board
    from gpiozero import Button

    if driver == "neopixel":
        import neopixel

        pixels = neopixel.NeoPixel(board.D10, 70, auto_write=False)
    else:
        import neopixel_spi

        pixels = neopixel_spi.NeoPixel_SPI(board.SPI(), 70, auto_write=False, reset_time=300e-6)
    count = 0

    def redraw():
        nonlocal count
        count += 1
        for n in range(70):
            pixels[n] = (count % 40, 20, n % 30)
        pixels.show()

    button = Button(17)
    button.when_pressed = redraw
    redraw()
    threading.Event().wait()


def product(*arguments):
    from tracetable.cli import main

    if sync_seconds := float(os.environ.get("SLOW_DISK", 0)):
        from tracetable.store.journal.writer import Writer

        write = Writer._write
        Writer._write = lambda *a: (write(*a), time.sleep(sync_seconds))
    main(arguments)


def press_as_told(pi):
    frames, written = [], threading.Event()

    def until_lit(_, raw):
        if any(map(any, pi.decode(raw))):
            pi.on_write = lambda at, _: frames.append(at)
            written.set()
            os.write(1, b"lit\n")

    pi.on_write = until_lit
    written.wait()
    for line in sys.stdin:
        frames.clear()
        start = time.perf_counter()
        pi.edge(int(line), True)
        time.sleep(0.06)  # as a finger does, and so that this thread is out of the way
        pi.release(int(line))
        while not frames:
            time.sleep(0.01)
        os.write(1, f"took {frames[0] - start}\n".encode())


if __name__ == "__main__":
    with MockPi() as pi:
        threading.Thread(target=press_as_told, args=[pi], daemon=True).start()
        (hobbyists_script if sys.argv[1] == "baseline" else product)(*sys.argv[2:])
