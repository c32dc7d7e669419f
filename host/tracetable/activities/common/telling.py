"""The path by which `menu_words.py` imports `title_of`."""

from tracetable.activities.common.words import title_of as title_of
