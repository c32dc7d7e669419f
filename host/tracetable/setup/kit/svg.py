"""Writes SVG, one element a line so that a change to a committed drawing can be read."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"  # adding zero turns -0 into 0


def element(tag: str, inside: str = "", **attributes: str | float) -> str:
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{tag}{pairs}>{inside}</{tag}>" if inside else f"<{tag}{pairs}/>"


def group(children: Iterable[str], **attributes: str | float) -> str:
    return element("g", "\n".join(("", *children, "")), **attributes)


def circle(x: float, y: float, diameter: float, **attributes: str | float) -> str:
    return element("circle", "", cx=x, cy=y, r=diameter / 2, **attributes)


def rect(x: float, y: float, width: float, height: float, **attributes: str | float) -> str:
    return element("rect", "", x=x, y=y, width=width, height=height, **attributes)


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in corners)


def text(x: float, y: float, words: str, size: float, anchor: str = "middle") -> str:
    """Words centred on `y`. Cutters' programs ignore `dominant-baseline`, hence the offset."""
    return element(
        "text", escape(words), x=x, y=y + size * 0.35, font_size=size, text_anchor=anchor
    )


def document(title: str, width: float, height: float, unit: str, *children: str) -> str:
    across, down = number(width), number(height)
    root = element(
        "svg",
        "\n".join(("", element("title", escape(title)), *children, "")),
        xmlns="http://www.w3.org/2000/svg",
        width=across + unit,
        height=down + unit,
        viewBox=f"0 0 {across} {down}",
        font_family="sans-serif",
    )
    return root + "\n"
