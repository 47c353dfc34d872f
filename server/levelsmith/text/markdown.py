"""Puts plain text into Markdown so that it stays text."""

import re

# Only what could start markup where it stands: Neovim shows the backslashes. Bare addresses become links too.
_MARKUP = re.compile(
    r"[\\`*<&~$|@]|\](?=[(\[:])|(?<![^\W_])_|_(?![^\W_])|^[#>+=-]|(?<=www)\.|:(?=//)", re.IGNORECASE
)
_LIST_ITEM = re.compile(r"^(\d+)([.)])")


def escaped(line: str) -> str:
    return _LIST_ITEM.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
