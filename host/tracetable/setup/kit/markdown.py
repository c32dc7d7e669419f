"""Writes a page of Markdown that is a note and one table."""

from collections.abc import Iterable, Sequence


def page(title: str, note: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"# {title}\n\n{note}\n\n{table}"
