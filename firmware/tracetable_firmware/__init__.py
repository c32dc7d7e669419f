"""CircuitPython for a Pico: pixels and buttons only."""
