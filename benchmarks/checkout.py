"""A checkout of Levelsmith whose benchmarks and program can be run: this one, or an earlier release."""

import json
import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import Figure, SkippedError

_RUN_GROUP = """
import dataclasses, importlib, json, os, sys
from benchmarks.measure import SkippedError
from levelsmith.cli.main import calm_the_collector

calm_the_collector()  # As in the program.
records = open(os.dup(1), "w")
os.dup2(2, 1)  # What a group's programs print is no record.
try:
    for figure in importlib.import_module(f"benchmarks.bench_{sys.argv[1]}").run():
        print(json.dumps(dataclasses.asdict(figure)), file=records, flush=True)
except SkippedError as reason:
    print(json.dumps({"skipped": str(reason)}), file=records, flush=True)
"""
"""It runs in either checkout, so it uses only what every release has."""
_COMPILE = """
import importlib, pkgutil, levelsmith, numpy, openpyxl, PIL.Image, shapely

for module in pkgutil.walk_packages(levelsmith.__path__, "levelsmith."):
    importlib.import_module(module.name)
"""


@dataclass(frozen=True)
class Checkout:
    root: Path
    python: Path
    caches: Path
    """The folder for its bytecode and compiled grammars, so that neither comes from the checkout."""

    @property
    def groups(self) -> list[str]:
        return [path.stem.removeprefix("bench_") for path in sorted(self.root.glob("benchmarks/bench_*.py"))]

    @property
    def program(self) -> list[str]:
        return [str(self.python), "-m", "levelsmith"]

    @property
    def environment(self) -> dict[str, str]:
        return {
            **os.environ,
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(self.caches / "bytecode"),
            "XDG_CACHE_HOME": str(self.caches),
        }

    def output(self, *arguments: str) -> str:
        """Returns what its Python prints."""
        command = [self.python, *arguments]
        return subprocess.check_output(command, cwd=self.root, env=self.environment, text=True)

    def fill_caches(self) -> None:
        """Leaves it as an installed program is after its first use."""
        self.output("-c", _COMPILE)
        command = [*self.program, "check", "examples"]
        subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, check=False)

    def figures(self, group: str) -> Iterator[Figure]:
        """Runs a group in a process of its own, which no earlier group has warmed or filled."""
        command = [self.python, "-c", _RUN_GROUP, group]
        with subprocess.Popen(
            command, cwd=self.root, env=self.environment, stdout=subprocess.PIPE
        ) as process:
            for record in map(json.loads, process.stdout):
                if "skipped" in record:
                    raise SkippedError(record["skipped"])
                yield Figure(**record)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, group)
