"""A caption's display for the tests: it obeys I²C writes as its controller would, without luma."""

import threading

from tracetable_hardware.screen import HEIGHT, WIDTH, Glow

_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_WINDOWS = {0x20: 1, 0x21: 2, 0x22: 2}
# How many bytes follow each command that takes any.
_ARGUMENTS = {
    "ssd1306": _SHARED | _WINDOWS | {0x8D: 1},
    "ssd1309": _SHARED | _WINDOWS,
    "sh1106": _SHARED | {0xAD: 1},
}
_PAGES = HEIGHT // 8


class Glass:
    def __init__(self, controller):
        self._lock = threading.Lock()
        self.fit(controller)

    def fit(self, controller):
        self._controller = controller
        # An SH1106 has 132 columns, and the glass shows the middle ones.
        self._margin = 2 if controller == "sh1106" else 0
        self.lose_power()

    def lose_power(self):
        """It wakes switched off, mirrored, writing page by page, and with rubbish in its memory."""
        with self._lock:
            self._memory = [bytearray(b"\xa5" * (WIDTH + 2 * self._margin)) for _ in range(_PAGES)]
            self._settings = {0x20: [2], 0x21: [0, WIDTH - 1], 0x22: [0, _PAGES - 1], 0x81: [0x7F]}
            self._on = self._left_first = self._top_first = False
            self._page = self._column = 0

    def write(self, data):
        control, *rest = data
        assert control in (0x00, 0x40), "neither commands nor dots"
        with self._lock:
            while rest:
                if control:
                    self._store(rest.pop(0))
                else:
                    command = rest.pop(0)
                    count = _ARGUMENTS[self._controller].get(command, 0)
                    self._obey(command, [rest.pop(0) for _ in range(count)])

    def glow(self):
        pumped = self._controller != "ssd1306" or self._settings.get(0x8D) == [0x14]
        if not (self._on and pumped):
            return Glow.OFF
        return Glow.BRIGHT if self._settings[0x81][0] >= 0x7F else Glow.DIM

    def dots(self):
        """As a pupil sees them, so there are none while it is off."""
        with self._lock:
            if self.glow() is Glow.OFF:
                return bytes(WIDTH * HEIGHT // 8)
            rows = range(HEIGHT)[:: 1 if self._top_first else -1]
            columns = range(self._margin, self._margin + WIDTH)[:: 1 if self._left_first else -1]
            bits = "".join(
                "01"[self._memory[y // 8][x] >> y % 8 & 1] for y in rows for x in columns
            )
        return int(bits, 2).to_bytes(len(bits) // 8)

    def _obey(self, command, arguments):
        if arguments:
            self._settings[command] = arguments
            self._column = arguments[0] if command == 0x21 else self._column
            self._page = arguments[0] if command == 0x22 else self._page
        elif command in (0xAE, 0xAF):
            self._on = command == 0xAF
        elif command in (0xA0, 0xA1):
            self._left_first = command == 0xA1
        elif command in (0xC0, 0xC8):
            self._top_first = command == 0xC8
        elif 0xB0 <= command <= 0xB7:
            self._page = command - 0xB0
        elif command <= 0x0F:
            self._column = self._column & 0xF0 | command
        elif command <= 0x1F:
            self._column = self._column & 0x0F | (command & 0x0F) << 4

    def _store(self, eight_dots):
        page = self._memory[self._page]
        page[self._column % len(page)] = eight_dots
        self._column += 1
        (left, right), (top, bottom) = self._settings[0x21], self._settings[0x22]
        if self._settings[0x20] == [0] and self._column > right:
            self._column, self._page = left, top if self._page == bottom else self._page + 1
