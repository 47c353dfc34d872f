"""Reads the section OBJECTS, where the meaning of a line depends on the lines above it."""

import re
from collections.abc import Sequence

from levelsmith.play.puzzlescript.catalogue import IGNORED_TEXT, INVALID_OBJECT
from levelsmith.play.puzzlescript.model import GameObject, Meaning, Sort
from levelsmith.play.puzzlescript.syntax.lines import Line
from levelsmith.play.puzzlescript.syntax.reader import Reader
from levelsmith.text.characters import quote
from levelsmith.text.phrases import count
from levelsmith.text.source import Word

SIDE = 5
"""The width and the height of a sprite."""
_MOST_COLORS = 10
_PIXELS = ".0123456789"
_SIZE = f"a sprite has {SIDE} rows of {SIDE} pixels"


def read_objects(reader: Reader, lines: Sequence[Line]) -> None:
    waiting = [line.code for line in reversed(lines)]
    while waiting:
        code = waiting.pop()
        if re.match(r"\w", code.text):
            _read_object(reader, code, waiting)
        elif code.text:
            reader.report(IGNORED_TEXT, code.span, "this line belongs to no object", _SIZE)


def _read_object(reader: Reader, header: Word, waiting: list[Word]) -> None:
    name, *aliases = (word for _, word in reader.words("names", header))
    thing = GameObject(name, header.end)
    meaning = Meaning(Sort.OBJECT, (len(reader.game.objects),))
    is_stray_row = name.text.isdigit() and not (waiting and waiting[-1].text[:1].strip(_PIXELS))
    if is_stray_row:
        reader.report(INVALID_OBJECT, header.span, "this row of pixels belongs to no sprite", _SIZE)
        while waiting and waiting[-1].text and not waiting[-1].text.strip(_PIXELS):
            waiting.pop()
        return
    if name.text.lower() in reader.game.meanings:
        meaning = reader.game.meanings[name.text.lower()]
        reader.is_damaged = True
    else:
        reader.game.objects.append(thing)
    for word in (name, *aliases):
        reader.define(word, meaning)
    if not waiting or not waiting[-1].text:
        reader.report(INVALID_OBJECT, name.span, f"{name.text} has no color", "name one on the next line")
        return
    if waiting[-1].text.strip(_PIXELS):
        _read_colors(reader, thing, waiting.pop())
    else:
        reader.report(INVALID_OBJECT, name.span, f"{name.text} has no line of colors above its sprite")
    if waiting and waiting[-1].text.startswith(tuple(_PIXELS)):
        _read_sprite(reader, thing, waiting)


def _read_colors(reader: Reader, thing: GameObject, code: Word) -> None:
    colors = [word for _, word in reader.words("colors", code)]
    thing.colors, thing.end = [word.text for word in colors], code.end
    for word in colors:
        reader.mention(word, "color")
    if len(colors) > _MOST_COLORS:
        reader.report(
            INVALID_OBJECT, colors[_MOST_COLORS].span, f"an object has {_MOST_COLORS} colors at most"
        )


def _read_sprite(reader: Reader, thing: GameObject, waiting: list[Word]) -> None:
    mistakes: list[tuple[Word, str]] = []
    misfit = None
    while waiting and waiting[-1].text and not (len(thing.pixels) == SIDE and len(thing.pixels[-1]) == SIDE):
        code = waiting.pop()
        pixels = [code.part(*found.span()) for found in re.finditer(r"\S", code.text)][: SIDE + 1]
        thing.pixels.append("".join(pixel.text for pixel in pixels[:SIDE]))
        thing.end = code.end
        reader.mention(code, "number")
        for x, pixel in enumerate(pixels):
            if x == SIDE and len(thing.pixels) == SIDE:
                _take_overhang(reader, code.part(pixel.start - code.start), waiting, mistakes)
            elif pixel.text not in _PIXELS:
                mistakes.append((pixel, f"a pixel is a digit or a dot, not {quote(pixel.text)}"))
            elif x < SIDE and thing.colors and pixel.text != "." and int(pixel.text) >= len(thing.colors):
                colors = count(len(thing.colors), "color")
                mistakes.append(
                    (pixel, f"{thing.name.text} has {colors}, counted from 0, so none is {pixel.text}")
                )
        misfit = misfit or (code if len(pixels) != SIDE else None)
    if mistakes:
        reader.report(INVALID_OBJECT, mistakes[0][0].span, mistakes[0][1])
    elif misfit or len(thing.pixels) != SIDE:
        reader.report(IGNORED_TEXT, (misfit or thing.name).span, f"this sprite is not drawn in full: {_SIZE}")


def _take_overhang(reader: Reader, rest: Word, waiting: list[Word], mistakes: list[tuple[Word, str]]) -> None:
    """The engine takes what follows the last pixel for another name, and then expects colors."""
    if (waiting and waiting[-1].text) or rest.text.lower() in reader.game.meanings:
        mistakes.append((rest, f"this lies past the end of the sprite: {_SIZE}"))
    else:
        reader.define(rest, Meaning(Sort.OBJECT, (len(reader.game.objects) - 1,)))
