"""Input past each stated limit, under a cap on memory. The benchmarks time the same files."""

import json
import resource
import subprocess

import pytest

from tests.support import PROGRAM

MEGABYTE = 2**20
TRIANGLE = "point b { x=9 y=0 }\npoint c { x=0 y=9 }\ntriangle { points=a,b,c }\n"

PAST_A_LIMIT = {
    "file.blockcode": lambda: "/" * (16 * MEGABYTE + 1),
    "file.path.txt": lambda: "\n" * (16 * MEGABYTE + 1),
    "file.weaver.csv": lambda: "1," * (8 * MEGABYTE + 1),
    "rows.blockcode": lambda: "Map\n" + ". . . .\n" * 2_000_000 + "EndOfMap",
    "row.blockcode": lambda: "Map\n" + ". " * 8_000_000 + "\nEndOfMap",
    "words.blockcode": lambda: "Map\ns1 f1\nEndOfMap\n" + "Fill 1 2 OR " * 1_300_000,
    "number.blockcode": lambda: "Map\ns1 f1\nEndOfMap\nWalls " + "9" * 100_000,
    "size.pathery": lambda: "1001.1000.0.A...:,s1.,f1.",
    "number.path.txt": lambda: f"point a {{ x={'9' * 100_000} y=0 }}\n{TRIANGLE}",
    "size.pacman": lambda: "x=1001\ny=1000\nMAPSTART\n###\n#r#\n###",
    "rows.pacman": lambda: "x=1\ny=1\nMAPSTART\n" + "#\n" * 8_000_000,
    "number.pacman": lambda: f"x=3\ny=3\ndot_Score={'9' * 100_000}\nMAPSTART\n###\n#r#\n###",
    "rows.weaver.csv": lambda: "s,1\n" + "1,1\n" * 4_000_000,
}


def cap():
    """Time is capped only so that a hang fails: how quick a refusal is belongs to the benchmarks."""
    resource.setrlimit(resource.RLIMIT_AS, (500 * MEGABYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


@pytest.mark.slow
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_one_error_names_the_limit(folder, name):
    folder({name: PAST_A_LIMIT[name]()})
    command = [*PROGRAM, "check", name, "--output-format", "json"]
    result = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, check=False)
    assert result.returncode == 1, result.stderr
    (finding,) = json.loads(result.stdout)
    assert finding["rule"] in ("too-large", "invalid-value")
    assert any(limit in finding["message"] for limit in ("16 MB", "1,000,000", "9 digits"))
