"""These steps run on Windows' side of Wine, since its pipes and file locks are not those of the host."""

import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import PROGRAM
from benchmarks.wire import Wire


def into_a_closed_pipe(*arguments):
    reader, writer = os.pipe()
    os.close(reader)
    return subprocess.run([*PROGRAM, *arguments], stdout=writer, stderr=writer, check=False).returncode


def format_while_open(name):
    with Path(name).open("rb"):
        return subprocess.run([*PROGRAM, "fmt", name], check=False).returncode


def serve(mesh, generator):
    """The mesh makes the server import NumPy while it reads its input. The report makes it start workers."""
    paths = [Path(name).absolute() for name in (mesh, generator)]
    with Wire([*PROGRAM, "server"]) as server:
        for path in paths:
            server.open(path, path.read_text(encoding="utf-8"))
        preview = {
            "command": "levelsmith.previewGeneration",
            "arguments": [{"uri": paths[0].as_uri(), "seed": 1}],
        }
        level = server.request("workspace/executeCommand", preview)
        report = server.request("levelsmith/report", {"uri": paths[1].as_uri(), "seeds": 3000})
    return {"metrics": level["metrics"], "report": report["html"]}


if __name__ == "__main__":
    json.dump(globals()[sys.argv[1]](*sys.argv[2:]), sys.stdout)
