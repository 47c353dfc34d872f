"""Sets up the standard streams, so that no state of theirs can change a command's verdict."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_READER_GONE = (errno.EPIPE, errno.EINVAL)
"""Windows reports a closed pipe as an invalid argument."""


class _Redirection(io.FileIO):
    """A pipe or a file that drops what it is given once a write has failed."""

    is_unread = False

    def write(self, data: "ReadableBuffer") -> int:
        if not self.is_unread:
            try:
                return super().write(data)
            except OSError as error:
                self.is_unread = True
                if error.errno not in _READER_GONE:
                    raise
        return memoryview(data).nbytes


def prepare() -> None:
    """Replaces the streams that are closed or redirected. A terminal is left as it is."""
    # In this order, each stand-in gets the number of the closed stream, which no level's file must get.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stdout = _output(sys.stdout)
    sys.stderr = _output(sys.stderr)


def is_unread() -> bool:
    """Returns whether the reader of standard output has gone, so that an endless printer can stop."""
    raw = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(raw, _Redirection) and raw.is_unread


def _output(stream: TextIO | None) -> TextIO:
    if stream is not None and stream.isatty():
        return stream
    descriptor = os.open(os.devnull, os.O_WRONLY) if stream is None else stream.fileno()
    raw = _Redirection(descriptor, "w", closefd=False)
    raw.is_unread = stream is None
    # Windows would take its code page, which has no place for most of the world's file names.
    encoding = stream.encoding if stream and os.environ.get("PYTHONIOENCODING") else "utf-8"
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding, "backslashreplace", line_buffering=True)
