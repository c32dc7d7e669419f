"""What a room loads as it starts and draws its first pages. `warm.py` forks the result."""

import gc
from importlib import import_module

from tracetable.activities import drawing
from tracetable.activities.folders import presentation_of
from tracetable.language.language import ENGLISH
from tracetable.store.library import built_in_lessons
from tracetable.views.tabletop import prints
from tracetable.views.web.maker.editors import all_editors
from tracetable.views.web.shared import pages

for module in ("cli.commands.run", "cli.running", "views.web.server"):
    import_module(f"tracetable.{module}")
for lesson in built_in_lessons():
    presentation_of(lesson)
for drawer, endings in {drawing: ["svg"], prints: ["svg"], pages: ["html", "svg"]}.items():
    templates = drawer.templates(ENGLISH)
    for name in templates.list_templates(endings):
        templates.get_template(name)
all_editors()
gc.freeze()
