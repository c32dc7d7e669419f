"""How a Pico table is wired. The host reads this file too."""

BUTTON_PINS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14)  # GP numbers; each closes to ground
DATA_PIN = 15
LIMIT_MA = 400  # about what a laptop's USB port has to spare
