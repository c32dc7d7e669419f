"""What every room loads as it starts. `warm.py` imports this once, and forks the result."""

import gc
from importlib import import_module

from tracetable.store.library import built_in_lessons

for module in ("cli.commands.run", "cli.running", "views.web.server"):
    import_module(f"tracetable.{module}")
built_in_lessons()
gc.freeze()
