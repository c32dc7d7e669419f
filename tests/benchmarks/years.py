"""`scripts/bench years`: a press, and resuming, with a year's games in the journal and with ten."""

import time
from contextlib import ExitStack, closing
from statistics import median

from tests.benchmarks.subjects import Product, press_in_turn, ratio, report
from tests.rigs.trio import Trio, as_buttons, right_line
from tracetable.device.buttons import push
from tracetable.store.journal import database
from tracetable.store.journal.journal import Journal
from tracetable.table import switching
from tracetable_engine.presses import Action, Press

GAMES_A_YEAR = 190 * 5 * 3  # school days, classes a day, activities a class
AGES = {"empty": 0, "one_year": GAMES_A_YEAR, "ten_years": 10 * GAMES_A_YEAR}
COPIES = """
    WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies)
    INSERT INTO records (id, class, desk, game, kind, follows, at, body, folder, visit, tick)
    SELECT n || '-' || id, class, desk, n || game, kind, n || '-' || follows, at, body, folder,
        visit, tick
    FROM copies CROSS JOIN records WHERE row <= :rows"""


def fill(data, games):
    """One game is played button by button, and copied. Every journal ends with the same two."""
    for copies in (games, 0):
        trio = Trio()
        with closing(Journal(data)) as journal:
            journal.resume("1", trio.table)
            switching.begin(trio.table, trio.game.lesson, trio.game.mode)
            while trio.game.seat:
                trio.press(*as_buttons(trio.game, right_line(trio.game)))
            push(trio.table, Press(Action.RESET))
        with closing(database.open_to_write(data / database.NAME)) as db, db:
            (rows,) = db.execute("SELECT count(*) FROM records").fetchone()
            if copies:
                db.execute(COPIES, {"copies": copies, "rows": rows})
    return rows


def resume_and_save(data):
    trio, start = Trio(), time.perf_counter()
    with closing(Journal(data)) as journal:
        journal.resume("1", trio.table)
        resumed = time.perf_counter() - start
        for _ in range(4):  # the last is timed, once the file is open
            start = time.perf_counter()
            trio.press("pause")
            assert journal.writer.saved().result()
        saved = time.perf_counter() - start
        trio.press("reset")
    return resumed, saved


def years(folder):
    figures = {"records": {age: fill(folder / age, games) for age, games in AGES.items()}}
    runs = [{age: resume_and_save(folder / age) for age in AGES} for _ in range(41)]
    with ExitStack() as running:
        tables = {age: running.enter_context(Product(folder / age)) for age in AGES}
        press_in_turn(list(tables.values()), 40)
    for age in ("one_year", "ten_years"):
        figures[f"{age} press"] = ratio(
            *(median(tables[a].seconds["answer"]) for a in (age, "empty"))
        )
        for n, name in enumerate(["resume", "press_on_disk"]):
            figures[f"{age} {name}"] = ratio(
                *(median(r[a][n] for r in runs) for a in (age, "empty"))
            )
    return report(figures, {name: 1.5 for name in figures if name != "records"})
