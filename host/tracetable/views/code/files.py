"""A program as a file to take away."""

from typing import NamedTuple

from tracetable.activities.folders import program_of
from tracetable.language.language import Language
from tracetable.views.code.python import python_file
from tracetable.views.code.scratch import scratch_file
from tracetable_engine.lesson import Lesson


class FileKind(NamedTuple):
    ending: str
    content_type: str


KINDS = {
    "python": FileKind("py", "text/x-python; charset=utf-8"),
    "scratch": FileKind("sb3", "application/x.scratch.sb3"),
}


def as_a_file(lesson: Lesson, kind: str, language: Language) -> bytes:
    program = program_of(lesson)
    if kind == "python":
        return python_file(program, language).encode()
    return scratch_file(program, lesson, language)
