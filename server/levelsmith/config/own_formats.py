"""Makes formats of the `[formats.NAME]` tables in `levelsmith.toml`."""

from dataclasses import replace

from levelsmith.config.tables import fill, keys_of
from levelsmith.errors import SettingError
from levelsmith.formats import table
from levelsmith.kit.own import Definition, OwnTable
from levelsmith.text import toml
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing

_KINDS = listing([f'"{kind}"' for kind in table.KINDS], "or")


def own_formats(tables: object) -> tuple[table.Entry, ...]:
    if not isinstance(tables, dict):
        raise SettingError("formats", "must hold a table for each format, such as [formats.dungeon]")
    entries: dict[str, table.Entry] = {}
    for name, keys in tables.items():
        with toml.under_key("formats", name):
            if other := entries.get(name.lower()):
                raise SettingError("", f"differs from {quote(other.name)} only in letter case")
            entries[name.lower()] = _entry(name, keys)
    return tuple(entries.values())


def _entry(name: str, keys: object) -> table.Entry:
    if not isinstance(keys, dict):
        raise SettingError("", "must be a table; a format's keys go under its name, as in [formats.dungeon]")
    if not name.strip() or not name.isprintable():
        raise SettingError("", "a format needs a name that can be typed")
    kind = _kind(keys)
    filled: OwnTable = fill(options_of(kind), keys)
    return replace(kind, name=name, definition=Definition(name, filled))


def _kind(keys: dict[str, object]) -> table.Entry:
    if "kind" not in keys:
        raise SettingError("kind", f"is missing; it must be {_KINDS}")
    kind = table.KINDS.get(str(keys["kind"]).lower())
    if kind is None:
        raise SettingError("kind", f"must be {_KINDS}, not {quote(str(keys['kind']))}")
    own_keys = keys_of(options_of(kind))
    for key in (key for key in keys if key not in own_keys):  # Asking another kind imports its code.
        takers = [each for each in table.KINDS.values() if key in keys_of(options_of(each))]
        if takers:
            raise SettingError(key, f'is only for kind = "{takers[0].name}"')
    return kind


def options_of(kind: table.Entry) -> type:
    assert kind.format.options is not None
    return kind.format.options
