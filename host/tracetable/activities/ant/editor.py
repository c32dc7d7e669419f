"""The server's side of the ant's editor."""

from tracetable_engine.ant.lesson import Walk

REWORDINGS = {r'"steps" has .*\. Use a whole number': "the number of steps must be a whole number"}


def can_draw(_: Walk) -> bool:
    return True
