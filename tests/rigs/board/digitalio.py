class DigitalInOut:
    def __init__(self, pin):
        self.pin, self.is_output = pin, False

    def switch_to_output(self):
        self.is_output = True
