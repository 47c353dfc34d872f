"""Cuts a scene or a resource into its sections. A value stays text until someone asks what it means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from levelsmith.kit.layered.reading import Budget, Cost, Record, UnreadableError
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.source import Source, Span

_GAP = re.compile(r"(?:\s+|;[^\r\n]*){0,1000}")
_TAG = re.compile(r"\[(\w+)\s*")
_ATTRIBUTE = re.compile(r"(\w+)\s*=\s*")
_PROPERTY = re.compile(r'("[^"]*"|[^\s="\[\]][^="\r\n]{0,300}?)[ \t]*=[ \t]*')
_SIMPLE = re.compile(r'[^"()\[\]{}\r\n]*(?:\([^"()\[\]{}]*\)[ \t]*)?(?=[\r\n])')
_IN_A_LINE = re.compile(r'"[^"]*"|["()\[\]{}\r\n]')
_IN_A_HEADING = re.compile(r'"[^"]*"|["()\[\]{}\s]')
_INSIDE = re.compile(r'"[^"]*"|["()\[\]{}]')
_STRING = re.compile(r'"((?:[^"\\]|\\.){0,2000})"', re.DOTALL)


@dataclass(eq=False)
class Section(Record):
    """Its values are the attributes of its heading."""

    span: Span
    properties: dict[str, str] = field(default_factory=dict)

    def attribute(self, key: str) -> str:
        return unquoted(self.text(key))


def strings_in(value: str) -> list[str]:
    return [re.sub(r"\\(.)", r"\1", each) for each in _STRING.findall(value)] if value else []


@lru_cache(maxsize=4096)
def _first_string(value: str) -> str:
    return next(iter(strings_in(value)), "")


def unquoted(value: str) -> str:
    return _first_string(value) if value.startswith(('"', '&"', '^"')) else value


def read_sections(source: Source, budget: Budget) -> list[Section]:
    if not source.text.lstrip("\ufeff \t\r\n").startswith(("[gd_scene", "[gd_resource", ";")):
        what = "no scene or resource of Godot's" if source.text.strip() or source.data else "empty"
        raise UnreadableError(SYNTAX_ERROR, source.span(0, 0), f"the file is {what}")
    return list(_SectionReader(source, budget).sections())


class _SectionReader:
    def __init__(self, source: Source, budget: Budget) -> None:
        self._source, self._budget, self._start = source, budget, source.span(0, 0)
        self._text = source.text.replace("\\\\", "__").replace('\\"', "__") + "\n"
        """Without escapes, and as long as the source's."""
        self._at = source.start

    def sections(self) -> Iterator[Section]:
        while self._skip_gap():
            section = self._heading()
            while self._skip_gap() and self._text[self._at] != "[":
                name = self._take(_PROPERTY, "this line is no heading and no property")[1].strip('"')
                section.properties[name] = self._value(_IN_A_LINE)
                section.span = self._source.span(section.head.start, self._at)
            yield section

    def _skip_gap(self) -> bool:
        while (gap := _GAP.match(self._text, self._at)) and gap.end() > self._at:
            self._at = gap.end()
        return self._at < len(self._text)

    def _heading(self) -> Section:
        start, attributes = self._at, {}
        tag = self._take(_TAG, "this is no heading")[1]
        while not self._text.startswith("]", self._at):
            name = self._take(_ATTRIBUTE, "this heading is not closed")[1]
            attributes[name] = self._value(_IN_A_HEADING)
            self._skip_gap()
        self._at += 1
        head = self._source.span(start, self._at)
        self._budget.spend(Cost.ELEMENTS, 1, head)
        return Section(tag, attributes, head, head)

    def _take(self, pattern: re.Pattern[str], fault: str) -> re.Match[str]:
        if not (found := pattern.match(self._text, self._at)):
            raise self._broken(self._at, fault)
        self._at = found.end()
        return found

    def _value(self, landmarks: re.Pattern[str]) -> str:
        start = self._at
        simple = _SIMPLE.match(self._text, start) if landmarks is _IN_A_LINE else None
        self._budget.spend(Cost.VALUES, 3, self._start)
        self._at = simple.end() if simple else self._end_of_value(start, landmarks)
        if not (value := self._source.text[start : self._at].strip()):
            raise self._broken(start, "a value is missing")
        return value

    def _end_of_value(self, start: int, landmarks: re.Pattern[str]) -> int:
        depth, at = 0, start
        while (found := (_INSIDE if depth else landmarks).search(self._text, at)) and found[0] != '"':
            self._budget.spend(Cost.VALUES, 2, self._start)
            mark, at = found[0], found.end()
            if not depth and (mark.isspace() or mark in ")]}"):
                return found.start()
            depth += (mark in "([{") - (mark in ")]}")
        raise self._broken(start, "the file ends before this value does")

    def _broken(self, at: int, reason: str) -> UnreadableError:
        end = len(self._source.text)
        span = self._source.span(min(at, end), min(at + 1, end))
        return UnreadableError(SYNTAX_ERROR, span, f"the file is broken here: {reason}")
