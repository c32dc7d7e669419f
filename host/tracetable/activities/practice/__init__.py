"""Showing the practice, which teaches the table's own buttons and signals."""

from tracetable.activities.common.presentation import Presentation
from tracetable.activities.practice import sheet, tabletop, words

PRESENTATION = Presentation(
    words=words.PracticeWords(),
    tabletop=tabletop.PracticeTabletop(),
    key=sheet.key,
    sheet=sheet.sheet,
    menu_light=(110, 40, 110),
)
