"""Cuts a text into sections, and those into lines without their comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from levelsmith.lint.finding import Finding, Violation, misspelt
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.play.puzzlescript.catalogue import IGNORED_TEXT
from levelsmith.play.puzzlescript.keywords import SECTIONS
from levelsmith.text.source import LINE_BREAK, Source, Span, Word
from levelsmith.text.suggestions import nearest

_ORDER = list(SECTIONS)
_BRACKET = re.compile(r"[()]")
_HEADING = re.compile(rf"({'|'.join(SECTIONS)})(?!\w)", re.IGNORECASE)
_RULE_MESSAGE = re.compile(r"(?:(?<![^\s\[\]|])|(?<=->))message(?![^\s\[\]|])", re.IGNORECASE)
_LEVEL_MESSAGE = re.compile(r"\s*message", re.IGNORECASE)
_STRAY_BRACKET = re.compile(r"(?<!\S)\)+|\)+(?!\S)")


class Line(NamedTuple):
    code: Word
    """Its text with blanks in place of comments, and none at either end. A blank line has no text."""
    comment: int | None = None
    """The offset of the first comment after the start of the code."""
    follows_comment: bool = False
    message: Word | None = None
    """The text after the word `message`, which ends the code."""

    @property
    def head(self) -> Word:
        """The code up to its first comment, where the engine stops reading some lines."""
        return (
            self.code
            if self.comment is None
            else self.code.part(0, self.comment - self.code.start).stripped(None)
        )


class Section(NamedTuple):
    name: str
    """Empty for the prelude."""
    heading: Word
    lines: list[Line]


@dataclass
class Outline:
    source: Source
    sections: list[Section] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)

    def lines(self, name: str) -> list[Line]:
        return [line for section in self.sections if section.name == name for line in section.lines]

    def heading(self, name: str) -> Word | None:
        return next((section.heading for section in self.sections if section.name == name), None)


def outline_of(source: Source) -> Outline:
    return _Cutter(source).cut()


class _Cutter:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._outline = Outline(source, [Section("", source.word(0, 0), [])])
        self._depth = self._opened = 0
        self._is_under_bar = False

    @property
    def _section(self) -> Section:
        return self._outline.sections[-1]

    def cut(self) -> Outline:
        # The file's own line end comes first, since that may be the CR CR LF of a careless copy.
        own = self._source.newline if self._source.newline != "\r" else "\n"
        lines = re.compile(rf"([^\r\n]*)(?:{own}|{LINE_BREAK.pattern}|\Z)")
        for found in lines.finditer(self._source.text, self._source.start):
            raw = self._source.word(*found.span(1))
            line = self._without_comments(raw) if self._depth or "(" in raw.text else self._plain(raw)
            line = line and self._without_strays(line)
            if line and not self._takes_as_frame(line):
                self._section.lines.append(line)
        if self._depth:
            self._outline.comments.append(self._source.span(self._opened, len(self._source.text)))
            rule = IGNORED_TEXT if self._section.name == "levels" else SYNTAX_ERROR
            message = "this comment is never closed, so it takes the rest of the file"
            bracket = self._source.span(self._opened, self._opened + 1)
            self._outline.violations.append(
                Violation(rule, Finding(bracket, message, help="close it with )"))
            )
        return self._outline

    def _plain(self, raw: Word) -> Line:
        end = self._message_start(raw.text, 0, len(raw.text), is_first=True)
        if end is None:
            return Line(raw.stripped(None))
        return Line(raw.part(0, end).stripped(None), message=raw.part(end).stripped(None))

    def _message_start(self, text: str, start: int, end: int, *, is_first: bool) -> int | None:
        """Return where the text of a message starts, in which brackets make no comment."""
        found = None
        if self._section.name == "rules":
            found = _RULE_MESSAGE.search(text, start, end + 1)
        elif self._section.name == "levels" and is_first:
            found = _LEVEL_MESSAGE.match(text, start)
        return found.end() if found else None

    def _without_comments(self, raw: Word) -> Line | None:
        """Return None for a line of comment alone. A blank after that makes it a blank line."""
        text, kept, at = raw.text, "", 0
        comment = message = None
        follows_comment = has_code = False
        while at < len(text) and message is None:
            if self._depth:
                follows_comment = follows_comment or not has_code
                at = self._skip_comment(raw, at)
                continue
            end = text.find("(", at)
            end = len(text) if end < 0 else end
            if (start := self._message_start(text, at, end, is_first=not has_code)) is not None:
                end, message = start, raw.part(start).stripped(None)
            kept = kept.ljust(at) + text[at:end]
            has_code = has_code or bool(text[at:end].strip())
            if message is None and end < len(text):
                self._depth, self._opened = 1, raw.start + end
                comment = self._opened if comment is None and has_code else comment
            at = end + 1
        if not has_code and (self._depth or text.endswith(")")):
            return None
        code = Word(kept, self._source.span(raw.start, raw.start + len(kept))).stripped(None)
        return Line(code, comment, follows_comment, message)

    def _skip_comment(self, raw: Word, at: int) -> int:
        for bracket in _BRACKET.finditer(raw.text, at):
            self._depth += 1 if bracket[0] == "(" else -1
            if not self._depth:
                self._outline.comments.append(self._source.span(self._opened, raw.start + bracket.end()))
                return bracket.end()
        return len(raw.text)

    def _without_strays(self, line: Line) -> Line | None:
        """Take out the brackets that close no comment. The engine leaves out a rule or a row after one."""
        code = line.code
        is_read_whole = self._section.name in ("", "rules", "levels")
        if ")" not in code.text or (is_read_whole and not code.text.startswith(")")):
            return line
        for stray in _STRAY_BRACKET.finditer(code.text):
            finding = Finding(code.part(*stray.span()).span, "this bracket closes no comment")
            self._outline.violations.append(Violation(IGNORED_TEXT, finding))
        kept = Word(_STRAY_BRACKET.sub(lambda stray: " " * len(stray[0]), code.text), code.span).stripped(
            None
        )
        return line._replace(code=kept) if kept.text and not is_read_whole else None

    def _takes_as_frame(self, line: Line) -> bool:
        """Say whether a line is a heading, or a row of equals signs, and take note of it."""
        code, is_in_levels = line.code, self._section.name == "levels"
        was_under_bar, self._is_under_bar = self._is_under_bar, code.text.startswith("=")
        if self._is_under_bar:
            if is_in_levels and (line.comment or code.text.replace("=", "").strip()):
                return False
            self._refuse_rest(code, len(code.text) - len(code.text.lstrip("=")), "a row of equals signs")
            return True
        if is_in_levels:
            return False
        if found := _HEADING.match(code.text):
            self._open(found[0].lower(), code.part(0, found.end()))
            self._refuse_rest(code, found.end(), "a section's name")
            return True
        if was_under_bar and (meant := self._misspelt_heading(code.text)):
            finding = misspelt(code.span, "no section has this name", meant.upper())
            self._outline.violations.append(Violation(SYNTAX_ERROR, finding))
            self._open(meant, code)
            return True
        return False

    def _misspelt_heading(self, text: str) -> str | None:
        following = _ORDER[_ORDER.index(self._section.name) + 1] if self._section.name else _ORDER[0]
        if not nearest(text, [following]):
            return None
        is_elsewhere = re.search(rf"(?i)(?<![^\r\n])[ \t]*{following}(?!\w)", self._source.text)
        return None if is_elsewhere else following

    def _open(self, name: str, heading: Word) -> None:
        for message in self._misplacements(name):
            if not any(each.rule is SYNTAX_ERROR for each in self._outline.violations):
                order = f"the sections are {', '.join(_ORDER).upper()}, in that order, even if one is empty"
                finding = Finding(heading.span, message, help=order)
                self._outline.violations.append(Violation(SYNTAX_ERROR, finding))
        self._outline.sections.append(Section(name, heading, []))

    def _misplacements(self, name: str) -> Iterator[str]:
        position = _ORDER.index(name)
        if self._outline.heading(name):
            yield f"the game has a section {name.upper()} already"
        elif position and not self._outline.heading(_ORDER[position - 1]):
            yield f"the section {_ORDER[position - 1].upper()} must come before this one"

    def _refuse_rest(self, code: Word, end: int, what: str) -> None:
        if (rest := code.part(end).stripped(None)).text.strip(") "):
            finding = Finding(rest.span, f"only a comment may share a line with {what}")
            self._outline.violations.append(Violation(SYNTAX_ERROR, finding))
