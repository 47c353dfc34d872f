"""Where compiled grammars are cached. Compiling one takes longer than checking a level."""

from collections.abc import Callable

file_for: Callable[[str], str | None] = lambda name: None  # noqa: E731
"""Set by the program to name a grammar's cache file. Lark renews a file that is out of date."""
