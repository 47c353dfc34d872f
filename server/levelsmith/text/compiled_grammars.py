"""To compile a grammar takes longer than to check a level, so a program may keep the result in a file."""

from collections.abc import Callable

file_for: Callable[[str], str | None] = lambda name: None  # noqa: E731
"""The program sets this to a function that names a grammar's file. Lark renews a file that is out of date."""
