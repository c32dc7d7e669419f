import sys

_claimed = set()


def claim(*pins):
    assert not _claimed.intersection(pins), "the pin is in use"
    _claimed.update(pins)


def release(*pins):
    _claimed.difference_update(pins)


def caption_state():
    with open(sys.argv[5] + "/caption") as file:
        return file.read()


class Pull:
    UP = "up"


class DigitalInOut:
    def __init__(self, pin):
        claim(pin)
        self.pin, self.is_output, self.value = pin, False, False

    def deinit(self):
        release(self.pin)

    def switch_to_output(self):
        self.is_output = True

    def switch_to_input(self, pull):
        self.value = pull == Pull.UP and not (self.pin == 0 and caption_state() == "stuck")
