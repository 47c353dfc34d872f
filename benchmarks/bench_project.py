"""Measures a walk through a game's whole repository, where few of the files are levels."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import EXAMPLES, PROGRAM, Figure, cost_of

_OTHER_FILES = 50_000
_LEVELS = 18
_PROSE = "The quick brown fox jumps over the lazy dog.\n" * 40
_ASSETS = {".png": "\0" * 2000, ".cs": "class A {}\n", ".meta": "guid: 1\n", ".json": "{}\n"}
_LOOKALIKES = {
    ".txt": _PROSE,
    ".map": '{"version": 3}\n',
    "": "name=a\nsize=3\n",
    ".csv": "id,name\n1,Ada's\n",
}
"""The content of these has to be read, since it could make them levels."""
_GITIGNORE = "".join(f"*.tmp{number}\n[Bb]uild{number}/\n" for number in range(40))
_CONFIG = 'exclude = ["old/**"]\n[files]\n"maps/*.dat" = "pacman"\n'


def _fill(top: Path, kinds: dict[str, str]) -> None:
    (top / ".gitignore").write_text(_GITIGNORE)
    (top / "levelsmith.toml").write_text(_CONFIG)
    for number in range(_LEVELS):
        shutil.copy(EXAMPLES / "pathery/castle.blockcode", top / f"{number}.blockcode")
    endings = list(kinds)
    for number in range(_OTHER_FILES if kinds else 0):
        folder, ending = top / "assets" / str(number // 100), endings[number % len(endings)]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"file{number}{ending}").write_text(kinds[ending])


def _seconds(kinds: dict[str, str]) -> float:
    with TemporaryDirectory() as folder:
        _fill(Path(folder), kinds)
        return min(cost_of([*PROGRAM, "check", folder])[0] for _ in range(2))


def run() -> Iterator[Figure]:
    alone = _seconds({})
    for what, kinds in (("assets", _ASSETS), ("texts and tables", _LOOKALIKES)):
        taken = _seconds(kinds)
        detail = f"{taken / alone:.1f} times the levels alone, {alone:.2f} s"
        yield Figure(f"{_LEVELS} levels among {_OTHER_FILES:,} {what}", taken, "s", detail, at_most=3)
