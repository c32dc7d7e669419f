import sys
from importlib import import_module

BENCHMARKS = {"class": "class_of_tables"}

if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or [""]
    if name not in BENCHMARKS:
        sys.exit(f"Name a benchmark: scripts/bench {'|'.join(BENCHMARKS)}")
    met = import_module(f"tests.benchmarks.{BENCHMARKS[name]}").main(*arguments)
    sys.exit(0 if met else 1)
