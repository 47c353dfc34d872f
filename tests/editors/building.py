"""A lock on the extension's build, which the workers of one run share."""

from contextlib import contextmanager

import pytest

from tests.support import ROOT


@contextmanager
def building():
    fcntl = pytest.importorskip("fcntl")
    with (ROOT / "Makefile").open() as makefile:
        fcntl.flock(makefile, fcntl.LOCK_EX)
        yield
