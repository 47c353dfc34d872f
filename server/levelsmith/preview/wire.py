"""Writes an answer for the page as JSON, in the shapes that `page/protocol.d.ts` declares."""

import json
import re
from array import array
from base64 import b64encode
from collections.abc import Collection, Sequence
from functools import cache
from zlib import crc32

from levelsmith.render.drawing import Icons, Wash
from levelsmith.scene.shapes import Image

_Json = dict[str, object]


def encode(answer: object, known_images: Collection[str] = ()) -> str:
    """Writes each dataclass as an object that has its class as `kind`, and lacks the fields that are None."""

    def as_object(value: object) -> _Json:
        fields = vars(value)
        match value:
            case Icons():
                fields = {**fields, "cells": _packed(value.cells, len(value.palette))}
            case Wash():
                fields = _masked(value)
            case Image():
                key = f"{len(value.data)}-{crc32(value.data)}"
                url = None if key in known_images else f"data:{value.media_type};base64,{_base64(value.data)}"
                fields = {"at": value.at, "size": value.size, "key": key, "url": url}
        named = {_camel_case(name): each for name, each in fields.items() if each is not None}
        return {"kind": type(value).__name__, **named}

    return json.dumps(answer, default=as_object, separators=(",", ":"), check_circular=False)


def _packed(cells: Sequence[int], kinds: int) -> str:
    if kinds <= 2**8:
        return _base64(bytes(cells if isinstance(cells, bytes | bytearray | list) else iter(cells)))
    return _base64(array("H" if kinds <= 2**16 else "I", iter(cells)).tobytes())


def _masked(wash: Wash) -> _Json:
    """Returns a wash as a mask over the box around it, which a page draws as one bitmap."""
    xs, ys = [x for x, _ in wash.cells] or [0], [y for _, y in wash.cells] or [0]
    left, top = min(xs), min(ys)
    width, height = max(xs) - left + 1, max(ys) - top + 1
    mask = bytearray(width * height)
    for x, y in wash.cells:
        mask[(y - top) * width + x - left] = 1
    box = {"at": (left, top), "size": (width, height)}
    return {**box, "mask": _base64(mask), "color": wash.color, "opacity": wash.opacity}


def _base64(data: bytes | bytearray) -> str:
    return b64encode(data).decode()


@cache
def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)
