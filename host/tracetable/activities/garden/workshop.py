"""What is said while a track is being mended or made."""

from collections.abc import Sequence
from typing import ClassVar

from tracetable.activities.common.part import Part
from tracetable.activities.common.sketch import Sketch
from tracetable.activities.common.workshop import WorkshopWords
from tracetable.activities.garden.buttons import tile
from tracetable.activities.garden.goals import misses
from tracetable.activities.garden.names import plot_words
from tracetable.activities.garden.pieces import tile_sketch
from tracetable.language.messages import Text, _
from tracetable_engine.garden.rules import Drive
from tracetable_engine.garden.track import Plot, Track
from tracetable_engine.garden.workshop import ARROWS, tiles_of


def _plot(draft: Track, choice: str) -> Plot | None:
    return draft.legend.get(ARROWS.get(choice, choice))


class GardenWorkshopWords(WorkshopWords[Track, Drive]):
    whose: ClassVar = _("{table}’s track")
    asks: ClassVar = {"place": _("Change which tile?"), "lay": _("What goes on {cell}?")}
    tools: ClassVar = {"tile": _("a road or a tile")}
    on_paper = _("Draw your road with arrows, in rows 2 to 6, and lay tiles from the tray on it.")

    def asking(self, question: str, tool: str, cell: str) -> Text:
        return self.asks[question].filled(cell=cell)

    def choice(self, draft: Track, question: str, choice: str) -> Text:
        return plot_words(plot) if (plot := _plot(draft, choice)) else choice

    def part(self, draft: Track, part: str) -> Text:
        return _("the tile on {cell}", cell=part)

    def option(self, draft: Track, part: str, option: str) -> Text:
        return plot_words(draft.legend[option])

    def icon(self, draft: Track, choice: str) -> Part | None:
        return tile(plot) if (plot := _plot(draft, choice)) else None

    def sketch(self, draft: Track, choice: str) -> Sketch | None:
        return tile_sketch(choice, plot) if (plot := _plot(draft, choice)) else None

    def tray(self, draft: Track, options: Sequence[str] | None) -> list[Part]:
        spare = [it for it in draft.spare if it in tiles_of(draft)]
        return [tile(draft.legend[it]) for it in options or spare]

    def misses(self, run: Drive, *, brief: bool) -> list[Text]:
        return list(misses(run.track, run.cars, brief=brief))
