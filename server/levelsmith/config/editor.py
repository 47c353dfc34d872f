"""Hover and completion in `levelsmith.toml`, from its schema."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from levelsmith.config.schema import Schema, config_schema
from levelsmith.kit.editor import Completion, Editor, Hover, Kind
from levelsmith.text import toml
from levelsmith.text.phrases import listing
from levelsmith.text.source import Source, Span
from levelsmith.text.toml_words import KeyPath, TomlRole, TomlWord, words

_MOST_LISTED = 12
_REST_OF_WORD = re.compile(r"""[^][{}=,#"'\s]*["']?""")


class ConfigEditor(Editor):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._words = list(words(source))
        self._values = {word.under: word.text for word in self._words if word.role is TomlRole.VALUE}

    def hover(self, offset: int) -> Hover | None:
        word = next((each for each in self._words if each.span.holds(offset)), None)
        if word is None:
            return None
        schemas = self._schemas_at(word.path)
        if word.role is TomlRole.VALUE and (meaning := _choices(schemas).get(word.text)):
            return Hover(word.span, word.text, [meaning])
        if not (description := _description(schemas)):
            return None
        paragraphs = [description]
        choices = _choices(schemas)
        if 1 < len(choices) <= _MOST_LISTED:
            paragraphs.append(f"It may be {listing([json.dumps(each) for each in choices], 'or')}.")
        if defaults := [schema["default"] for schema in schemas if "default" in schema]:
            paragraphs.append(f"The default is {json.dumps(defaults[0])}.")
        return Hover(word.span, ".".join(map(toml.key, word.path)), paragraphs)

    def completions(self, offset: int) -> Sequence[Completion]:
        # With one more letter at the cursor there is always a word there, unless it is in a comment.
        text = self._source.text
        typed = words(replace(self._source, text=f"{text[:offset]}x{text[offset:]}"))
        word = next((each for each in typed if each.span.holds(offset)), None)
        if word is None:
            return ()
        # A string that is not closed yet has swallowed the brackets and values after it, which must stay.
        rest = _REST_OF_WORD.match(text, offset, word.span.end - 1)
        span = self._source.span(word.span.start, rest.end() if rest else offset)
        if self._source.position(span.start).line != self._source.position(span.end).line:
            return ()
        offer = self._offer_values if word.role is TomlRole.VALUE else self._offer_keys
        return list(offer(word, span))

    def _offer_keys(self, word: TomlWord, span: Span) -> Iterator[Completion]:
        tables = self._schemas_at(word.under)
        given = {each.path for each in self._words if each.role is TomlRole.KEY and each.span != span}
        stands_alone = not self._source.text[span.end :].lstrip(" \t").startswith(("=", "."))
        for key in dict.fromkeys(key for table in tables for key in table.get("properties", ())):
            schemas = self._schemas_at((*word.under, key))
            is_table = any(schema.get("type") == "object" for schema in schemas)
            if word.role is TomlRole.HEADER and is_table:
                yield Completion(span, key, Kind.HEADING, _description(schemas))
            elif word.role is TomlRole.KEY and (is_table or (*word.under, key) not in given):
                snippet = f"{key} = $0" if stands_alone else None
                yield Completion(span, key, Kind.PROPERTY, _description(schemas), snippet)

    def _offer_values(self, word: TomlWord, span: Span) -> Iterator[Completion]:
        # A kind must not narrow the choice of kinds.
        choices = _choices(self._schemas_at(word.under, narrowed=word.under[-1:] != ("kind",)))
        if word.under[:1] == ("files",):
            own = (each.text for each in self._words if each.under == ("formats",))
            choices = dict.fromkeys(own, "") | choices
        for choice, meaning in choices.items():
            yield Completion(span, json.dumps(choice, ensure_ascii=False), Kind.STRING, meaning)

    def _schemas_at(self, path: KeyPath, *, narrowed: bool = True) -> list[Schema]:
        """Returns every schema that may describe a key. A table's `kind` narrows them to its own."""
        schemas = [config_schema()]
        for depth, key in enumerate(path, start=1):
            inner = (
                each.get("properties", {}).get(key) or each.get("additionalProperties") for each in schemas
            )
            schemas = [option for schema in inner if schema for option in _with_options(schema)]
            if narrowed and (kind := self._values.get((*path[:depth], "kind"), "").lower()):
                # The schema that holds the alternatives stays, since it has the description.
                schemas = [each for each in schemas if _kind_of(each) in (kind, None)]
        return schemas


def _kind_of(table: Schema) -> object:
    return table.get("properties", {}).get("kind", {}).get("const")


def _with_options(schema: Schema) -> Iterator[Schema]:
    """Yields a schema, and those of its alternatives and of its list's items."""
    if "$ref" in schema:
        schema = config_schema()["definitions"][schema["$ref"].rpartition("/")[2]]
    yield schema
    for inner in schema.get("anyOf", ()):
        yield from _with_options(inner)
    if items := schema.get("items"):
        yield from _with_options(items)


def _description(schemas: Sequence[Schema]) -> str:
    return next((schema["description"] for schema in schemas if "description" in schema), "")


def _choices(schemas: Sequence[Schema]) -> dict[object, str]:
    """Returns the values that the schemas name, each with its meaning if it has one."""
    choices: dict[object, str] = {}
    for schema in schemas:
        if schema.get("type") == "boolean":
            choices |= {True: "", False: ""}
        choices |= dict.fromkeys(schema.get("enum") or schema.get("examples", ()), "")
        if "const" in schema:
            choices[schema["const"]] = "" if "type" in schema else schema["description"]
    return choices
