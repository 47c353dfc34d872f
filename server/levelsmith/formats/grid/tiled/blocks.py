"""A rectangle of tile numbers: a whole layer, or one chunk of an infinite map's."""

import binascii
import gzip
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator
from functools import cached_property
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from levelsmith.formats.grid.tiled.tree import Node, UnreadableError
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, WRONG_ROOM_SIZE
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count
from levelsmith.text.source import Source, Span

GID_END = 2**32
ID_BITS = 0x0FFFFFFF
"""The four bits above these say how a tile is flipped."""

_GID = np.dtype("<u4")
_BLANKS = " \t\r\n"
_GOOD_NUMBERS = re.compile(rf"(?:[{_BLANKS}]*[0-9]{{1,10}}[{_BLANKS}]*(?:,|\Z)){{0,1000}}[{_BLANKS}]*")
"""A run has a bound, because `re` keeps memory for each repeat."""
_NOT_BASE64 = re.compile(rf"[^A-Za-z0-9+/=\\{_BLANKS}]")
_TILE = re.compile(r"""<tile\b(?:[^<>]*?\bgid\s*=\s*["']([^"'<>]*))?""")
_DIGITS = re.compile("[0-9]{0,10}")
_COMPRESSIONS = ("", "zlib", "gzip", "zstd")


class TileBlock:
    def __init__(
        self, source: Source, data: Node, part: Node, head: Span, box: tuple[int, int, int, int]
    ) -> None:
        """`part` is a chunk of `data`, or `data` itself. A fault of the whole block stands on `head`."""
        self._source, self._head = source, head
        self._encoding, self._compression = data.text("encoding"), data.text("compression")
        self.content = part.content or head.after
        self.x, self.y, self.width, self.height = box
        if self._encoding not in ("", "csv", "base64"):
            raise data.wrong("encoding", "csv or base64")
        if self._compression not in _COMPRESSIONS:
            raise data.wrong("compression", "zlib, gzip or zstd")
        gids = {"": self._elements, "csv": self._numbers, "base64": self._unpacked}[self._encoding]()
        if len(gids) != self.size:
            raise self._wrong_size(f"{len(gids):,}")
        self.gids: NDArray[np.uint32] = gids.reshape(self.height, self.width)

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def is_csv(self) -> bool:
        """Whether each tile has a number of its own in the text."""
        return self._encoding == "csv"

    @cached_property
    def extents(self) -> NDArray[np.intp]:
        """Each number's start and end, in CSV."""
        characters = np.frombuffer(f" {self._source.read(self.content)} ".encode(), np.uint8)
        return np.flatnonzero(np.diff(characters >= ord("0"))).reshape(-1, 2) + self.content.start

    def span_of(self, index: int) -> Span:
        return self._source.span(*self.extents[index].tolist())

    def index_at(self, offset: int) -> int | None:
        """Returns which of the numbers holds an offset."""
        if not self.is_csv or not self.content.holds(offset):
            return None
        index = int(np.searchsorted(self.extents[:, 0], offset, side="right")) - 1
        return index if index >= 0 and offset < self.extents[index, 1] else None

    def erasing(self, indices: Collection[int]) -> Iterator[Edit]:
        """Yields the edits that empty some of the cells, and keep the encoding."""
        if self.is_csv:
            yield from (Edit(self.span_of(index), "0") for index in indices)
        elif self._encoding:
            gids = self.gids.copy()
            gids.flat[list(indices)] = 0
            written = self._source.read(self.content)
            packed = b64encode(_packed(gids.tobytes(), self._compression)).decode()
            yield Edit(self.content, written.replace(written.strip(), packed))
        else:
            tiles = enumerate(_TILE.finditer(self._source.text, *self.content[1:]))
            yield from (Edit(self._source.span(*tile.span(1)), "0") for n, tile in tiles if n in indices)

    def _numbers(self) -> NDArray[np.uint32]:
        text = self._source.read(self.content)
        if (commas := text.count(",")) > self.size:
            raise self._wrong_size(f"{commas + 1 - text.rstrip().endswith(','):,}")
        end = 0
        while (good := _GOOD_NUMBERS.match(text, end)) and good.end() > end:
            end = good.end()
        if end < len(text):
            word = text[end : end + 100].partition(",")[0].rstrip()
            start, shown = self.content.start + end, word.partition("\n")[0].rstrip()
            message = f"{quote(shown)} is not the number of a tile" if word else "a number is missing here"
            if re.match(rf"[0-9]{{1,10}}[{_BLANKS}]+[0-9]", word):
                message, shown = "a comma is missing after this number", word.split()[0]
            raise UnreadableError(SYNTAX_ERROR, self._source.span(start, start + max(len(shown), 1)), message)
        return self._in_range(np.fromstring(text.rstrip(_BLANKS + ","), np.int64, sep=","))

    def _elements(self) -> NDArray[np.uint32]:
        text = self._source.read(self.content)
        if (tiles := text.count("<tile")) != self.size:
            raise self._wrong_size(f"{tiles:,}")
        elements = text.split("<tile")[1:]
        numbers = {each: self._gid_of(f"<tile{each}") for each in dict.fromkeys(elements)}
        return self._in_range(np.fromiter(map(numbers.__getitem__, elements), np.int64))

    def _gid_of(self, element: str) -> int:
        found = _TILE.match(element)
        gid = (found[1] or "") if found else element
        if not _DIGITS.fullmatch(gid):
            raise UnreadableError(INVALID_VALUE, self._head, f"{quote(gid)} is not the number of a tile")
        return int(gid or 0)

    def _in_range(self, gids: NDArray[np.int64]) -> NDArray[np.uint32]:
        if len(gids) and gids.max() >= GID_END:
            index = int(gids.argmax())
            at = self.span_of(index) if self.is_csv else self._head
            raise UnreadableError(INVALID_VALUE, at, f"{gids[index]} is too large to be the number of a tile")
        return gids.astype(_GID)

    def _unpacked(self) -> NDArray[np.uint32]:
        text, needed = self._source.read(self.content), self.size * _GID.itemsize
        if stranger := _NOT_BASE64.search(text):
            at = self.content.start + stranger.start()
            message = f"the base64 is broken here: {quote(stranger[0])} is none of its characters"
            raise UnreadableError(SYNTAX_ERROR, self._source.span(at, at + 1), message)
        try:
            # Decoding passes over blanks, and over the backslash that JSON may put before a slash.
            data = _unpack(b64decode(text), self._compression, needed + 1)
        except binascii.Error:
            raise UnreadableError(SYNTAX_ERROR, self._head, "the base64 of this layer is cut short") from None
        if data is None:
            message = f"this layer says that it is packed with {self._compression}, but cannot be unpacked"
            raise UnreadableError(SYNTAX_ERROR, self._head, message)
        if len(data) != needed:
            is_cut = len(data) > needed and self._compression
            raise self._wrong_size("more" if is_cut else f"{len(data) / _GID.itemsize:,.10g}")
        return np.frombuffer(data, _GID)

    def _wrong_size(self, held: str) -> UnreadableError:
        needed = f"{self.width:,}x{self.height:,} needs {count(self.size, 'tile')}"
        return UnreadableError(WRONG_ROOM_SIZE, self._head, f"{needed}, but the data here holds {held}")


def _unpack(data: bytes, compression: str, most: int) -> bytes | None:
    """Returns no more than some bytes of what is packed, or None if it is damaged."""
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(BytesIO(data)).read(most)
        except zstandard.ZstdError:
            return None
    if not compression:
        return data
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)  # It takes either header, as Tiled does.
    try:
        unpacked = unpacker.decompress(data, most)
    except zlib.error:
        return None
    return unpacked if unpacker.eof or len(unpacked) == most else None


def _packed(data: bytes, compression: str) -> bytes:
    if compression == "zstd":
        import zstandard

        return zstandard.compress(data)
    if compression == "gzip":
        return gzip.compress(data, mtime=0)
    return zlib.compress(data) if compression else data
