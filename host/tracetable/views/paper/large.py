"""Prepares a drawing for large print, where `picture` in sheet.typ holds its type to 18 pt."""

import re
from xml.etree import ElementTree

_SCALE = re.compile(r"scale\(\s*-?([\d.]+)")
_SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", _SVG)


def with_shares(svg: str) -> str:
    """Mark each text in an SVG with its share of the whole width, as `data-type="SHARE SIZE"`."""
    root = ElementTree.fromstring(svg)
    _mark(root, 16, 1 / float(root.attrib["viewBox"].split()[2]))
    return ElementTree.tostring(root, encoding="unicode")


def _mark(element: ElementTree.Element, size: float, scale: float) -> None:
    size = float(element.attrib.pop("font-size", size))
    for factor in _SCALE.findall(element.get("transform", "")):
        scale *= float(factor)
    if element.tag == f"{{{_SVG}}}text":
        element.set("data-type", f"{size * scale:.7f} {size}")
    for child in element:
        _mark(child, size, scale)
