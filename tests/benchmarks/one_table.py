"""The benchmarks of one table: a press, under load, starting, memory, and waiting."""

import time
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.subjects import DRIVERS, Product, baseline, press_in_turn, ratio, report

ACTIVITIES = ("ant", "flowchart", "race-track")


def press(folder, presses=50):
    figures = {}
    for driver in DRIVERS:
        with ExitStack() as running:
            bare = running.enter_context(baseline(driver))
            tables = {
                lesson: running.enter_context(
                    Product(folder / f"{driver}-{lesson}", driver, lesson)
                )
                for lesson in ACTIVITIES
            }
            press_in_turn([bare, *tables.values()], int(presses))
        figures[f"{driver} baseline_us"] = bare.median_us
        figures |= {
            f"{driver} {name}": ratio(t.median_us, bare.median_us) for name, t in tables.items()
        }
    return report(figures, {f"{driver} {name}": 3 for driver in DRIVERS for name in ACTIVITIES})


def load(folder, presses=60):
    with (
        Product(folder / "quiet", "neopixel") as quiet,
        Product(folder / "watched", "neopixel").be_watched(30) as watched,
        Product(folder / "slow", "neopixel", SLOW_DISK="0.2") as slow,
    ):
        press_in_turn([quiet, watched, slow], int(presses))
    figures = {
        "quiet_us": quiet.median_us,
        "30_browsers": ratio(watched.median_us, quiet.median_us),
        "slow_disk": ratio(slow.median_us, quiet.median_us),
    }
    return report(figures, {"30_browsers": 1.5, "slow_disk": 1.5})


def start(folder):
    bare, ours = [], []
    for _ in range(11):
        with baseline("neopixel") as script, Product(folder, "neopixel") as table:
            bare.append(script.first_light)
            ours.append(table.first_light)
    figures = {
        "baseline_ms": round(median(bare) * 1000),
        "start": ratio(median(ours), median(bare)),
    }
    return report(figures, {"start": 3})


def memory(folder):
    with baseline("neopixel") as script, Product(folder, "neopixel").be_watched(3) as table:
        press_in_turn([script, table], 10)
        bare, ours = (subject.os.memory_info().rss for subject in (script, table))
    return report({"baseline_mb": round(bare / 2**20), "memory": ratio(ours, bare)}, {"memory": 3})


def idle(folder, seconds=20):
    with ExitStack() as running:
        tables = {d: running.enter_context(Product(folder / d, d).be_watched(1)) for d in DRIVERS}
        time.sleep(1)
        before = {driver: sum(table.os.cpu_times()[:2]) for driver, table in tables.items()}
        time.sleep(float(seconds))
        figures = {
            f"{driver} percent": ratio(
                100 * (sum(t.os.cpu_times()[:2]) - before[driver]), float(seconds)
            )
            for driver, t in tables.items()
        }
    return report(figures, dict.fromkeys(figures, 2))
