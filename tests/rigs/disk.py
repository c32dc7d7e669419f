"""What goes wrong with disks, done to a real process and real files."""

import resource
import sqlite3
from contextlib import closing, contextmanager

BLOCK = 4096


def no_room():
    """As a `preexec_fn`. It can be undone with `make_room`."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))


def make_room(process):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@contextmanager
def full_for(process):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    if process.poll() is None:
        make_room(process)


def cut_in_half(path):
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])


def zero(path, block):
    with path.open("r+b") as file:
        file.seek(block * BLOCK)
        file.write(bytes(BLOCK))


def block_holding(path, text):
    """The first block of records that has this text. Nothing may have the journal open."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    whole, leaf_of_a_table = path.read_bytes(), 13
    blocks = (whole[at : at + BLOCK] for at in range(0, len(whole), BLOCK))
    return next(
        n for n, block in enumerate(blocks) if block[0] == leaf_of_a_table and text in block
    )
