"""Fills a dataclass from a TOML table, or names the key that is wrong."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum, StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

from cattrs import BaseValidationError, ClassValidationError, Converter, ForbiddenExtraKeysError
from cattrs.errors import IterableValidationError
from cattrs.gen import make_dict_structure_fn, override

from levelsmith.errors import SettingError
from levelsmith.text import toml
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import did_you_mean, nearest

Table = TypeVar("Table")
_Hook = Callable[[Any, Any], Any]

_KINDS: dict[Any, tuple[tuple[type, ...], str]] = {
    int: ((int,), "a whole number"),
    float: ((int, float), "a number"),
    bool: ((bool,), "true or false"),
    str: ((str,), "text in quotes"),
}


def fill(kind: type[Table], table: object, at: str = "") -> Table:
    """Keys are the fields' names with hyphens. Raises a `SettingError` with the whole dotted key.

    A field may be a number, text, a boolean, an enum, a tuple of one type, a `Mapping` or another dataclass.
    """
    try:
        return _converter().structure(table, kind)
    except (BaseValidationError, SettingError) as error:
        raise _first_mistake(error, at) from error


def keys_of(kind: type) -> list[str]:
    return [_key_of(field.name) for field in fields(kind)]


def _key_of(name: str) -> str:
    """A field whose name is a word of Python ends in an underscore, as `with_` does."""
    return name.rstrip("_").replace("_", "-")


def unknown_key(key: str, known: list[str]) -> str:
    return "unknown key" + (did_you_mean(nearest(key, known)) or f"; the keys here are {listing(known)}")


@cache
def _converter() -> Converter:
    """Left to itself, cattrs would turn "5" into 5 and "abc" into three rule names."""
    converter = Converter(forbid_extra_keys=True)
    lenient = converter.copy()

    @cache
    def for_keys(kind: type, keys: frozenset[str]) -> _Hook:
        """cattrs compiles code for each field, which is slow. Most tables set few of theirs."""
        names: dict[str, Any] = {}
        for field in fields(kind):
            key = _key_of(field.name)
            is_required = field.default is MISSING and field.default_factory is MISSING
            names[field.name] = override(rename=key, omit=key not in keys and not is_required)
        return make_dict_structure_fn(kind, converter, **names)

    def for_table(kind: type) -> _Hook:
        known = frozenset(keys_of(kind))

        def hook(table: dict[str, object], _: type) -> Any:
            return for_keys(kind, known.intersection(table))(table, kind)

        return _expecting((dict,), "a table", hook)

    def for_list(kind: Any) -> _Hook:
        items = get_args(kind)
        as_list = converter.get_structure_hook(list[items[0]])  # type: ignore[valid-type]

        def hook(value: list[object], _: type) -> tuple[object, ...]:
            if ... not in items and len(value) != len(items):
                raise SettingError("", f"must be a list of {len(items)} values")
            return tuple(as_list(value, list))

        return _expecting((list,), "a list in [ ]", hook)

    def for_mapping(kind: Any) -> _Hook:
        return _expecting((dict,), "a table", converter.gen_structure_mapping(dict[get_args(kind)]))  # type: ignore[misc]

    def for_choice_of_forms(kind: Any) -> _Hook:
        """Takes one value, or else a list or a table of them, by what the file has."""
        one, several = (each for each in get_args(kind) if each is not NoneType)
        return lambda value, _: converter.structure(value, several if type(value) in (list, dict) else one)

    for plain, (types, wanted) in _KINDS.items():
        converter.register_structure_hook(plain, _expecting(types, wanted, lenient.structure))
    for choice in (Enum, StrEnum):
        converter.register_structure_hook(choice, _choice)
    converter.register_structure_hook_factory(is_dataclass, for_table)
    converter.register_structure_hook_factory(_made_of(tuple), for_list)
    converter.register_structure_hook_factory(_made_of(Mapping), for_mapping)
    converter.register_structure_hook_factory(_has_two_forms, for_choice_of_forms)
    return converter


def _has_two_forms(kind: object) -> bool:
    return get_origin(kind) is UnionType and len(set(get_args(kind)) - {NoneType}) == 2


def _made_of(origin: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is origin


def _expecting(types: tuple[type, ...], wanted: str, structure: _Hook) -> _Hook:
    def hook(value: object, kind: type) -> Any:
        if type(value) not in types:
            raise SettingError("", f"must be {wanted}")
        return structure(value, kind)

    return hook


def _choice(value: object, kind: type[Enum]) -> Enum:
    choices = {str(member.value): member for member in kind}
    if str(value).lower() not in choices:
        raise SettingError("", f"must be {listing(list(choices), 'or')}, not {quote(str(value))}")
    return choices[str(value).lower()]


def _first_mistake(error: BaseException, at: str) -> SettingError:
    def within(key: object) -> str:
        return ".".join(part for part in (at, str(key)) if part)

    match error:
        case ClassValidationError():
            in_fields, others = error.group_exceptions()
            # A misspelt key explains the missing one.
            if others:
                return _first_mistake(others[0], at)
            return _first_mistake(in_fields[0][0], within(_key_of(in_fields[0][1].name)))
        case IterableValidationError():
            in_items, others = error.group_exceptions()
            if not in_items:
                return _first_mistake(others[0], at)
            cause, note = in_items[0]
            return _first_mistake(cause, within(toml.key(note.index)) if isinstance(note.index, str) else at)
        case ForbiddenExtraKeysError():
            key = min(error.extra_fields)
            return SettingError(within(toml.key(key)), unknown_key(key, keys_of(error.cl)))
        case SettingError():
            return SettingError(within(error.key), error.reason)
        case KeyError():
            return SettingError(at, "is missing")
        case _:
            return SettingError(at, "has the wrong number or kind of values")
