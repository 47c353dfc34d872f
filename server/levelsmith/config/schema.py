"""The JSON schema of `levelsmith.toml` is made from the dataclasses that its tables fill."""

import ast
import inspect
import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from levelsmith.config.own_formats import options_of
from levelsmith.config.rule_names import all_checks
from levelsmith.config.settings import CONFIG_NAME, Settings
from levelsmith.config.tables import keys_of
from levelsmith.formats import table

Schema = dict[str, Any]

_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string"}


@cache
def config_schema() -> Schema:
    """Returns the schema. It imports every format."""
    schema = _table(Settings)
    keys = schema["properties"]
    for entry in table.FORMATS:
        if entry.format.options:
            about = f"This table holds the settings of the {entry.name} format."
            keys[entry.name] = {"description": about, **_table(entry.format.options)}
    keys["formats"] = {
        "description": "Each table in here, such as [formats.dungeon], defines a format of your own.",
        "type": "object",
        "additionalProperties": {
            "description": "This table defines a format of your own, and gives it this name.",
            "anyOf": [_own_format(kind) for kind in table.KINDS.values()],
        },
    }
    keys["files"]["additionalProperties"]["examples"] = table.format_names()
    checks = keys["check"]["properties"]
    for rules in (checks["ignore"], checks["per-file-ignores"]["additionalProperties"]):
        rules["items"] = {"$ref": "#/definitions/rule"}
    summaries = {check.rule.name: check.rule.summary for _, check in all_checks()}
    rule = {"anyOf": [{"const": name, "description": summaries[name]} for name in sorted(summaries)]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": CONFIG_NAME,
        **schema,
        "definitions": {"rule": rule},
    }


def schema_text() -> str:
    return json.dumps(config_schema(), indent=2) + "\n"


def _own_format(kind: table.Entry) -> Schema:
    schema = _table(options_of(kind))
    schema["properties"]["kind"]["const"] = kind.name
    return {**schema, "required": ["kind"]}


def _table(kind: type) -> Schema:
    hints, descriptions = get_type_hints(kind), _attribute_docstrings(kind)
    keys = {}
    for key, field in zip(keys_of(kind), fields(kind), strict=True):
        keys[key] = _value(hints[field.name])
        if field.name in descriptions:
            keys[key] = {"description": descriptions[field.name], **keys[key]}
        if field.default not in (MISSING, None, (), ""):
            keys[key]["default"] = _as_json(field.default)
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _value(kind: Any) -> Schema:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        options = [_value(part) for part in parts if part is not NoneType]
        return options[0] if len(options) == 1 else {"anyOf": options}
    if origin is tuple:
        length = {} if ... in parts else {"minItems": len(parts), "maxItems": len(parts)}
        return {"type": "array", "items": _value(parts[0]), **length}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _value(parts[1])}
    if isinstance(kind, type) and is_dataclass(kind):
        return _table(kind)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    return {"type": _TYPES[kind]}


def _as_json(default: object) -> object:
    if isinstance(default, tuple):
        return [_as_json(each) for each in default]
    return default.value if isinstance(default, Enum) else default


def _attribute_docstrings(kind: type) -> dict[str, str]:
    """Reads the text under each field from the source, because Python keeps none of it."""
    found = {}
    for owner in filter(is_dataclass, reversed(kind.__mro__)):
        (definition,) = ast.parse(inspect.getsource(owner)).body
        assert isinstance(definition, ast.ClassDef)
        for statements in pairwise(definition.body):
            match statements:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found
