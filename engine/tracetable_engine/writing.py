"""Writing a lesson out as the TOML that a teacher would write."""

from dataclasses import asdict
from typing import Any

import tomlkit

from tracetable_engine.activity import Json
from tracetable_engine.lesson import Lesson


def lesson_data(lesson: Lesson) -> Json:
    said = {"title": lesson.title, "next": lesson.next, **asdict(lesson.notes)}
    return {
        "activity": lesson.activity.name,
        **{key: value for key, value in said.items() if value},
        **lesson.activity.write(lesson.setup),
    }


def write_toml(data: Json) -> str:
    return tomlkit.dumps({key: _laid_out(value) for key, value in data.items()})


def _laid_out(value: Any) -> Any:
    """A map gets its own lines, and each box or plot one line."""
    if isinstance(value, str) and "\n" in value:
        return tomlkit.value(f'"""\n{_escaped(value)}"""')
    if isinstance(value, dict):
        table = tomlkit.table(is_super_table=False)
        for name, inner in value.items():
            if isinstance(inner, dict):
                table[name] = group = tomlkit.inline_table()
                group.update(inner)
            else:
                table[name] = inner
        return table
    return value


def _escaped(text: str) -> str:
    return "\n".join(tomlkit.string(line).as_string()[1:-1] for line in text.split("\n"))
