"""The rules: activities, games and lesson text. No I/O, clock or threads."""
