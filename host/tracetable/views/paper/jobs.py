"""What there is to print, by name, for the command and the console's worker alike."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tracetable.device.attached import asked_for
from tracetable.language.languages import Languages
from tracetable.store.course import unit_numbered
from tracetable.store.library import Library
from tracetable.views.paper.audience import Audience
from tracetable_engine import variants
from tracetable_hardware.profile import BUILT_IN


class PrintJob(NamedTuple):
    """What to print: a lesson, or else a unit, or else the box of pieces."""

    data: Path
    paper: str
    language: str
    beside: tuple[str, ...] = ()  # more languages for the role cards
    large: bool = False
    profile: str | None = None
    lesson: str | None = None
    variant: int | None = None
    unit: int | None = None


def print_files(job: PrintJob, warn: Callable[[str], object] = lambda _: None) -> dict[str, bytes]:
    """Make a job's files, and return their contents by name."""
    from tracetable.views.paper import pdf  # typst is slow to load

    library, languages = Library(job.data), Languages(job.data)
    table = asked_for(job.profile, job.data) or BUILT_IN["standard"]
    audience = Audience(
        languages.find(job.language), tuple(map(languages.find, job.beside)), job.large
    )
    if job.lesson is not None:
        lesson = library.find(job.lesson)
        lesson = variants.variant(lesson, job.variant) if job.variant else lesson
        return pdf.make_pdfs(lesson, table, job.paper, audience, library.get(lesson.next), warn)
    if job.unit is not None:
        return pdf.make_unit(unit_numbered(job.unit), library, table, job.paper, audience, warn)
    return pdf.make_box(library, table, job.paper, audience, warn)
