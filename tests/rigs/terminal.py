"""`tracetable` on a pty."""

import os
import pty
import select
import subprocess
import time

from tests.rigs.trio import COMMAND


def on_a_terminal(arguments, turns, command=COMMAND, **env):
    """Waits for each text and then types its keys. Gives all that was shown, once it has ended."""
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "COLUMNS": "100"} | env
    play = subprocess.Popen([*command, *arguments], stdin=theirs, stdout=theirs, env=env)
    shown, deadline = b"", time.monotonic() + 60
    try:
        for awaited, keys in turns:
            while awaited.encode() not in shown:
                assert time.monotonic() < deadline and select.select([ours], [], [], 30)[0]
                shown += os.read(ours, 65536)
            os.write(ours, keys.encode())
        while play.poll() is None:
            if select.select([ours], [], [], 0.05)[0]:
                os.read(ours, 65536)
    finally:
        play.kill()
    assert play.returncode == 0
    return shown
