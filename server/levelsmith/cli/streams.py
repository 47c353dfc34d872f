"""Output into a pipe whose reader has gone."""

import os
import sys


def discard_output() -> None:
    """Python flushes at exit, and would report the closed pipe again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
