"""Makes a process of ours give way to the tables."""

import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    from subprocess import BELOW_NORMAL_PRIORITY_CLASS as LOW_PRIORITY  # for `creationflags`
else:
    LOW_PRIORITY = 0


def give_way(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, 10)
