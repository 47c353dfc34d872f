"""This bare protocol client times a server. A full one would add its own cost to both sides."""

import json
import re
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, Self

from benchmarks.measure import ROOT

Message = dict[str, Any]


def typing(text: str) -> Iterator[str]:
    """A letter or digit is deleted and put back, somewhere else each time: half the versions are broken."""
    random, places = Random(0), [match.start() for match in re.finditer(r"\w", text)]
    while True:
        place = random.choice(places)
        yield text[:place] + text[place + 1 :]
        yield text


class Wire:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        self._numbers = count(1)
        start = perf_counter()
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT, env=environment
        )
        self.request("initialize", {"capabilities": {}, "initializationOptions": {"drawsPreview": True}})
        self.start_time = perf_counter() - start

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._process.kill()
        self._process.communicate()

    def open(self, path: Path, text: str, *, wait: bool = True) -> None:
        document = {"uri": path.as_uri(), "languageId": "", "version": 0, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        if wait:
            self._wait_for_diagnostics(path, 0)

    def close(self, path: Path) -> None:
        self._send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": path.as_uri()}}})

    def change(self, path: Path, text: str) -> int:
        document = {"uri": path.as_uri(), "version": (version := next(self._numbers))}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}
        self._send({"method": "textDocument/didChange", "params": params})
        return version

    def edit(self, path: Path, text: str) -> float:
        """Returns the seconds from an edit to its diagnostics."""
        start = perf_counter()
        self._wait_for_diagnostics(path, self.change(path, text))
        return perf_counter() - start

    def request(self, method: str, params: Message) -> Any:
        self._send({"id": (number := next(self._numbers)), "method": method, "params": params})
        response = self._wait(lambda message: message.get("id") == number and "method" not in message)
        if "error" in response:
            raise RuntimeError(response["error"])
        return response["result"]

    @property
    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024

    def _wait_for_diagnostics(self, path: Path, version: int) -> None:
        wanted = {"uri": path.as_uri(), "version": version}
        self._wait(lambda message: wanted.items() <= (message.get("params") or {}).items())

    def _send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _wait(self, is_wanted: Callable[[Message], bool]) -> Message:
        while True:
            length = int(self._process.stdout.readline().partition(b":")[2])
            while self._process.stdout.readline().strip():
                pass
            if is_wanted(message := json.loads(self._process.stdout.read(length))):
                return message
