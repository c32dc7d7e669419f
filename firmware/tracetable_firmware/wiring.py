"""How a Pico table is wired. The host reads this file too."""

BUTTON_PINS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14)  # GP numbers; each closes to ground
DATA_PIN = 15
SDA_PIN, SCL_PIN = 0, 1
CAPTION_ADDRESS = 0x3C
LIMIT_MA = 400  # until a host raises it: about what a laptop's USB port has to spare
