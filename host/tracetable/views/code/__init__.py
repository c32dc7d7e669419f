"""A lesson's program as Python, as blocks to look at, and as a Scratch project."""
