"""The two kinds of definition, and the attributes that each takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import inf
from typing import NamedTuple

Rgb = tuple[float, float, float]


class Element(StrEnum):
    POINT = auto()
    TRIANGLE = auto()


class Appearance(NamedTuple):
    """A character's appearance somewhere. A point's values are whole; those between points need not be."""

    scale: float = 1000
    color: Rgb = (255, 255, 255)
    alpha: float = 255
    z: float = 0


PLAIN = Appearance()


def blended(looks: Sequence[Appearance], weights: Sequence[float]) -> Appearance:
    def mean(values: tuple[float, ...]) -> float:
        total = sum(weight * value for weight, value in zip(weights, values, strict=True))
        found = round(total / sum(weights), 6)
        return int(found) if found.is_integer() else found

    scales, colors, alphas, heights = zip(*looks, strict=True)
    red, green, blue = map(mean, zip(*colors, strict=True))
    return Appearance(mean(scales), (red, green, blue), mean(alphas), mean(heights))


def spelled(value: float | Rgb) -> str:
    """Returns an attribute's value as a file has it, in whole numbers."""
    return ",".join(map(spelled, value)) if isinstance(value, tuple) else str(round(value))


@dataclass(frozen=True)
class Attribute:
    name: str
    owner: Element
    meaning: str
    takes: str
    """The attribute's values in words, to follow "takes"."""
    default: str | None = None
    """The default as it is written, or None for a required attribute."""
    values: int = 1
    least: float = -inf
    most: float = inf


_PIXELS = "a whole number of pixels"

X = Attribute("x", Element.POINT, "The distance rightwards from the background's left edge.", _PIXELS)
Y = Attribute("y", Element.POINT, "The distance downwards from the background's top edge.", _PIXELS)
SCALE = Attribute(
    "scale",
    Element.POINT,
    "The size of a character who stands here: 1000 is full size, and 0 is nothing.",
    "a whole number from 0 up",
    default="1000",
    least=0,
)
COLOR = Attribute(
    "color",
    Element.POINT,
    "The tint of a character who stands here, as red, green and blue. White leaves the colors alone.",
    "three whole numbers from 0 to 255",
    default="255,255,255",
    values=3,
    least=0,
    most=255,
)
ALPHA = Attribute(
    "alpha",
    Element.POINT,
    "How solid a character who stands here is: 0 is invisible, and 255 is opaque.",
    "a whole number from 0 to 255",
    default="255",
    least=0,
    most=255,
)
Z = Attribute(
    "z",
    Element.POINT,
    "The height above the ground, as on a step. A hollow is negative.",
    _PIXELS,
    default="0",
)
POINTS = Attribute(
    "points",
    Element.TRIANGLE,
    "The corners, in any order. Two triangles are neighbors if they name the same two points.",
    "the names of three points",
    values=3,
)

ATTRIBUTES = {each.name: each for each in (X, Y, SCALE, COLOR, ALPHA, Z, POINTS)}
ATTRIBUTES_OF = {
    keyword: {name: each for name, each in ATTRIBUTES.items() if each.owner is keyword} for keyword in Element
}
