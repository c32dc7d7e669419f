"""Showing the practice, which teaches the table's own buttons and signals."""

from tracetable.activities.common.pictures import EYE, TICK, Comic, Pictures, sign
from tracetable.activities.common.presentation import Presentation
from tracetable.activities.practice import sheet, tabletop, words

PRESENTATION = Presentation(
    words=words.PracticeWords(),
    tabletop=tabletop.PracticeTabletop(),
    pictures=Pictures({"player": Comic([[EYE, sign("choose")], [sign("press"), TICK]])}),
    key=sheet.key,
    sheet=sheet.sheet,
    menu_light=(110, 40, 110),
)
