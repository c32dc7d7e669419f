from contextlib import ExitStack
from dataclasses import replace

import pytest

from tracetable_hardware.gpio import GpioPanel
from tracetable_hardware.profile import Profile


@pytest.fixture
def presses():
    return []


@pytest.fixture
def open_table(pi, presses):
    """Opens the standard table, changed as asked, on the mock Pi."""
    with ExitStack() as opened:

        def open_table(on_press=presses.append, **changes):
            panel = GpioPanel(replace(Profile(), **changes))
            opened.callback(panel.close)
            panel.open(on_press)
            return panel

        yield open_table
