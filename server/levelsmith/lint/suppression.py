"""Reads `// levelsmith: ignore RULE` comments."""

import re
from collections.abc import Callable, Iterable

from levelsmith.text.source import Source, Span

_DIRECTIVE = re.compile(r"levelsmith:\s*ignore\s+(.*)", re.IGNORECASE)


def silenced(source: Source, comments: Callable[[], Iterable[Span]]) -> set[tuple[int, str]]:
    """Returns pairs of line and rule. A comment covers its own line, or the next if it stands alone."""
    pairs: set[tuple[int, str]] = set()
    for comment in comments() if "levelsmith:" in source.text.lower() else ():
        if directive := _DIRECTIVE.search(source.read(comment)):
            line = source.position(comment.start).line
            if not source.text[source.line_start(line) : comment.start].strip():
                line += 1
            pairs.update((line, name) for name in re.findall(r"[a-z-]+", directive.group(1).lower()))
    return pairs
