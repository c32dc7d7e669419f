"""What a box says, such as `n + 2` or `n < 4`. It is parsed, and never run as Python."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tracetable_engine.reading.text import DASHES, unstyled

Signs = Mapping[str, Callable[[int, int], int]]
SUMS: Signs = {"+": operator.add, "-": operator.sub, "*": operator.mul}
TESTS: Signs = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_SIGNS = {**SUMS, **TESTS}
_AS_TYPED = {"*": "x×·⋅∙∗✕✖", "<=": "≤⩽≦", ">=": "≥⩾≧", "!=": "≠"}
_PLAIN = DASHES | {ord(typed): sign for sign, forms in _AS_TYPED.items() for typed in forms}
_OTHER_FORMS = {"==": "=", "<>": "!=", "=<": "<=", "=>": ">=", "/=": "!="}
_TYPESET = {"-": "−", "*": "×", "<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Expression:
    left: int | None  # None stands for n
    sign: str
    right: int | None

    def of(self, n: int) -> int:
        """Its value for this n. A test gives 1 for yes and 0 for no."""
        left, right = (n if side is None else side for side in (self.left, self.right))
        return int(_SIGNS[self.sign](left, right))

    def __str__(self) -> str:
        """As pupils write it. It parses back to the same."""
        left, right = ("n" if side is None else side for side in (self.left, self.right))
        return f"{left} {_TYPESET.get(self.sign, self.sign)} {right}"


def parse(text: str, signs: Signs) -> Expression | None:
    """The expression, if it is n and a number (or n again) round one of these signs."""
    text = unstyled(text).casefold().translate(_PLAIN)
    if re.search(r"\d \d", text):
        return None
    text = text.replace(" ", "")
    if signs is SUMS:
        text = re.sub(r"^(let|set)?n(=|:=|←|<-|→|becomes|to)", "", text)
        text = re.sub(r"^n([-+*])=", r"n\1", text)
        text = re.sub(r"^([0-9]+)n$", r"\1*n", text)
    else:
        text = text.removeprefix("is").removeprefix("if").removesuffix("?")
    found = re.fullmatch(r"\(?(n|[0-9]{1,3})([-+*<>=!/]{1,2})(n|[0-9]{1,3})\)?", text)
    if not found or "n" not in text:
        return None
    sign = _OTHER_FORMS.get(found[2], found[2])
    left, right = (None if side == "n" else int(side) for side in (found[1], found[3]))
    return Expression(left, sign, right) if sign in signs else None
