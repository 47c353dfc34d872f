"""Tile data in each of Tiled's encodings: a whole layer, or one chunk of an infinite map's."""

import binascii
import gzip
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator
from io import BytesIO
from math import prod

import numpy as np
from numpy.typing import NDArray

from levelsmith.formats.grid.tiled.tree import Node
from levelsmith.kit.layered.blocks import BLANKS, TileBlock, extents_finder, read_numbers, wrong_size
from levelsmith.kit.layered.reading import UnreadableError
from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span

GID_END = 2**32
ID_BITS = 0x0FFFFFFF
"""The four bits above these say how a tile is flipped."""

_GID = np.dtype("<u4")
_NOT_BASE64 = re.compile(rf"[^A-Za-z0-9+/=\\{BLANKS}]")
_TILE = re.compile(r"""<tile\b(?:[^<>]*?\bgid\s*=\s*["']([^"'<>]*))?""")
_DIGITS = re.compile("[0-9]{0,10}")
_COMPRESSIONS = ("", "zlib", "gzip", "zstd")


class TiledBlock(TileBlock):
    def __init__(
        self, source: Source, data: Node, part: Node, head: Span, box: tuple[int, int, int, int]
    ) -> None:
        """`part` is a chunk of `data`, or `data` itself. A fault of the whole block stands on `head`."""
        self._source, self._head = source, head
        self._encoding, self._compression = data.text("encoding"), data.text("compression")
        self.content, self._size = part.content or head.after, box[2:]
        if self._encoding not in ("", "csv", "base64"):
            raise data.wrong("encoding", "csv or base64")
        if self._compression not in _COMPRESSIONS:
            raise data.wrong("compression", "zlib, gzip or zstd")
        gids = {"": self._elements, "csv": self._numbers, "base64": self._unpacked}[self._encoding]()
        self.gids: NDArray[np.uint32] = gids.reshape(self._size[::-1])
        """The numbers with their flips."""
        finder = extents_finder(source, self.content) if self._encoding == "csv" else None
        super().__init__(self.gids & ID_BITS, box[:2], self.content, finder)

    def erasing(self, indices: Collection[int]) -> Iterator[Edit]:
        """Yields the edits that empty some of the cells, and keep the encoding."""
        if self._encoding == "csv":
            yield from (Edit(span, "0") for span in map(self.span_of, indices) if span)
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
        return self._in_range(read_numbers(self._source, self.content, self._size, self._head).ravel())

    def _elements(self) -> NDArray[np.uint32]:
        text = self._source.read(self.content)
        if (tiles := text.count("<tile")) != prod(self._size):
            raise wrong_size(self._size, f"{tiles:,}", self._head)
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
            at = self._head
            if self._encoding == "csv":
                at = self._source.span(*extents_finder(self._source, self.content)()[index].tolist())
            raise UnreadableError(INVALID_VALUE, at, f"{gids[index]} is too large to be the number of a tile")
        return gids.astype(_GID)

    def _unpacked(self) -> NDArray[np.uint32]:
        text, needed = self._source.read(self.content), prod(self._size) * _GID.itemsize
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
            raise wrong_size(
                self._size, "more" if is_cut else f"{len(data) / _GID.itemsize:,.10g}", self._head
            )
        return np.frombuffer(data, _GID)


def flips_of(gid: int) -> tuple[bool, bool, bool]:
    """Returns whether a tile is mirrored across, mirrored down, and transposed."""
    return bool(gid >> 31 & 1), bool(gid >> 30 & 1), bool(gid >> 29 & 1)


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
