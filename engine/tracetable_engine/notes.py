"""What a lesson tells its pupils and its teacher, beside the task itself."""

from dataclasses import dataclass

from tracetable_engine.reading.section import Section


@dataclass(frozen=True)
class Notes:
    story: str  # for pupils, as are the hints and the discussion
    hints: tuple[str, ...]
    discussion: tuple[str, ...]
    aim: str
    ages: str
    minutes: int | None
    note: str
    easier: tuple[str, ...]
    curriculum: tuple[str, ...]


def read_notes(file: Section) -> Notes:
    return Notes(
        story=file.text("story"),
        hints=file.texts("hints"),
        discussion=file.texts("discussion"),
        aim=file.text("aim"),
        ages=" to ".join(file.texts("ages")),
        minutes=file.number("minutes", 1, 600),
        note=file.text("note"),
        easier=file.texts("easier"),
        curriculum=file.texts("curriculum"),
    )
