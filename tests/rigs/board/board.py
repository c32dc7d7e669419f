for pin in range(29):
    globals()["GP" + str(pin)] = pin
