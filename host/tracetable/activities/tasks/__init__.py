"""How Find, Mend and Make are shown. Each adds to the presentation of any activity."""

from tracetable.activities.tasks.find import present_find
from tracetable.activities.tasks.make import present_make
from tracetable.activities.tasks.mend import present_mend
from tracetable_engine.tasks.find import Find
from tracetable_engine.tasks.make import Make
from tracetable_engine.tasks.mend import Mend

TASKS = {Find.kind: present_find, Mend.kind: present_mend, Make.kind: present_make}
