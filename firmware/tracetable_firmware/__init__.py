"""CircuitPython for a Pico: pixels, buttons and the caption's bytes only."""
