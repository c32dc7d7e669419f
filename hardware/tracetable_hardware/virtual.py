"""A table with no hardware: it keeps the last frame, and is pressed by a call."""

from tracetable_hardware.panel import DARK, Button, Frame, OnPress


class VirtualPanel:
    """Like a real table, it is dark and deaf unless it is open."""

    def __init__(self) -> None:
        self.frame: Frame = DARK
        self._on_press: OnPress | None = None

    def open(self, on_press: OnPress) -> None:
        self._on_press = on_press

    def show(self, frame: Frame) -> None:
        if self._on_press is not None:
            self.frame = frame

    def press(self, button: Button) -> None:
        if (on_press := self._on_press) is not None:
            on_press(button)

    def close(self) -> None:
        self._on_press = None
        self.frame = DARK
