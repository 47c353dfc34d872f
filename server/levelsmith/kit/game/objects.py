"""The objects of a map, whose properties fill the `{name}` in a tile's keys."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.kinds import SWITCH_KEYS
from levelsmith.tilemap.tile import Mechanism, Names

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_MOST_VALUES = 1_000


class PropertyValue(NamedTuple):
    values: Sequence[str]
    """One text, or each of a list. A reference is one of the `names` of its object."""
    span: Span


class NamedObject(NamedTuple):
    """An object as links and switches see it, whether or not the table has a tile for it."""

    names: Sequence[str]
    """What a designer calls it, which may be empty, and then each id that a reference may give."""
    cells: Callable[[], Sequence[Cell]]
    span: Span
    """Its name in the text, or else the object."""
    value_of: Callable[[str], PropertyValue | None]


def filled(does: Mechanism, thing: NamedObject | None) -> Mechanism:
    """Return a mechanism with an object's properties in it. A key whose property is missing is left out."""

    def each(templates: Sequence[str | None]) -> Names:
        return tuple(value for template in templates if template for value in _values(template, thing))

    def one(template: str | None) -> str | None:
        return next(iter(each([template])), None)

    changes: dict[str, Any] = {key: each(getattr(does, key)) for key in SWITCH_KEYS}
    for key in ("gives", "needs"):
        changes[key] = tuple((name, number) for asked, number in getattr(does, key) for name in each([asked]))
    return replace(
        does, uses=one(does.uses), leads_to=one(does.leads_to), arrives=one(does.arrives), **changes
    )


def has_placeholders(does: Mechanism) -> bool:
    return filled(does, None) != does


def span_of_value(template: str | None, thing: NamedObject | None) -> Span | None:
    """Return the text of the first property that a value reads."""
    found = PLACEHOLDER.search(template or "")
    value = thing.value_of(found[1]) if thing and found else None
    return value.span if value else None


def _values(template: str, thing: NamedObject | None) -> list[str]:
    choices: list[Sequence[str]] = []
    for number, part in enumerate(PLACEHOLDER.split(template)):
        if number % 2 == 0:
            choices.append([part])
        else:
            value = thing.value_of(part) if thing else None
            choices.append([each for each in value.values if each.strip()] if value else [])
    return ["".join(parts) for parts in islice(product(*choices), _MOST_VALUES)]
