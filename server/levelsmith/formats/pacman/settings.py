"""Describes the options of a header."""

from collections.abc import Iterator
from dataclasses import dataclass

from levelsmith.formats.pacman.tiles import Food

WIDTH, HEIGHT, MAPCHANGE, MAPSTART = "x", "y", "mapchange", "MAPSTART"


@dataclass(frozen=True)
class OptionSpec:
    name: str
    meaning: str
    placeholder: str
    """The word for the value in a usage line."""
    least: int | None
    """The lowest value, or None where the value is no number."""


def score(food: Food) -> str:
    return f"{food.value}_Score"


def respawn_time(food: Food) -> str:
    return f"{food.value}_respawnTime"


def probability(food: Food) -> str:
    return f"{food.value}_probability"


def _settings() -> Iterator[OptionSpec]:
    yield OptionSpec(WIDTH, "The width of the level, in cells.", "WIDTH", 1)
    yield OptionSpec(HEIGHT, "The height of the level, in cells.", "HEIGHT", 1)
    for food in Food:
        yield OptionSpec(score(food), f"The points for eating a {food.noun}.", "POINTS", 0)
        yield OptionSpec(respawn_time(food), f"The turns until an eaten {food.noun} comes back.", "TURNS", 0)
        if food is not Food.DOT:
            meaning = f"Where a {food.noun} lay, every Nth item that comes back is one; the others are dots."
            yield OptionSpec(probability(food), meaning, "N", 1)
    meaning = "The map that a zone point leads to. The first such line serves 0, the second 1, and so on."
    yield OptionSpec(MAPCHANGE, meaning, "MAP", None)


SETTINGS = {setting.name: setting for setting in _settings()}
_BY_LOWER_CASE = {name.lower(): name for name in SETTINGS}


def spelling(word: str) -> str | None:
    """Returns the option that a word names in any letter case, as the game spells it."""
    return _BY_LOWER_CASE.get(word.lower())
