"""This computer: which one it is, its files, its addresses and its watchdog."""
