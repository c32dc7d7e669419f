"""Checks a catalogue's Plural-Forms line, whose rule says which form of a sentence a number takes.

The rule is a formula that a school may have typed, so it can fail as any program can.
"""

import re
from collections.abc import Callable
from functools import cache
from gettext import c2py

MOST_FORMS = 6  # Arabic's, and no language has more
CHECKED = range(1001)  # the numbers that a rule is tried on
_FORM_COUNT = re.compile(r'^"Plural-Forms:.*?nplurals\s*=\s*([^;\\"]*)', re.I | re.M)
Rule = Callable[[int], int]


class BadPluralRule(ValueError):
    """A fault in a Plural-Forms line. The message says what the line has or does."""


def check_form_count(text: str) -> None:
    """Check a `.po` file's nplurals before Babel makes that many forms for each sentence."""
    found = _FORM_COUNT.search(text)
    if found and found[1].strip() not in map(str, range(1, MOST_FORMS + 1)):
        raise BadPluralRule(
            f"has nplurals={found[1]}, but nplurals must be a number from 1 to {MOST_FORMS}"
        )


@cache
def checked_rule(formula: str, form_count: int) -> Rule:
    """Return the formula as a function, if it gives a form for every number in CHECKED."""
    try:
        rule = c2py(formula)
    except (ValueError, SyntaxError):
        raise BadPluralRule(f"has plural={formula}, which is not a formula in n") from None
    for number in CHECKED:
        try:
            form = rule(number)
        except ZeroDivisionError:
            raise BadPluralRule(f"divides by zero for the number {number}") from None
        if form not in range(form_count):
            raise BadPluralRule(
                f"gives form {form} for the number {number}, "
                f"but nplurals={form_count} has only forms 0 to {form_count - 1}"
            )
    return rule
