"""`python -m benchmarks [NAME...]` runs `bench_NAME.py`, or all of them."""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.measure import SkippedError
from levelsmith.cli.main import calm_the_collector

calm_the_collector()  # As in the program.
names = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*.py"))]
for name in sys.argv[1:] or names:
    print(f"\n{name}")
    try:
        for figure in import_module(f"benchmarks.bench_{name}").run():
            print(f"  {figure}", flush=True)
    except SkippedError as reason:
        print(f"  skipped: {reason}")
