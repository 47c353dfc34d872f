"""Reads the section RULES, and sorts its rules into groups and loops."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from weakref import WeakValueDictionary

from levelsmith.caching import weak_cache
from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.play.puzzlescript.catalogue import IGNORED_TEXT, INVALID_RULE
from levelsmith.play.puzzlescript.expansion import MOST_CELLS, Expansion, ExpansionError, Pattern, expand
from levelsmith.play.puzzlescript.keywords import LOOPS
from levelsmith.play.puzzlescript.model import Block, Group, Mention, Rewrite, WrittenRule
from levelsmith.play.puzzlescript.syntax.lines import Line
from levelsmith.play.puzzlescript.syntax.reader import Reader
from levelsmith.play.puzzlescript.syntax.rule import RuleReader
from levelsmith.text.source import Word

_MOST_RIGID_GROUPS = 30


class _Member(NamedTuple):
    rewrites: Sequence[Rewrite]
    prefixes: Sequence[str]
    loop: Word | None


@dataclass(frozen=True, eq=False)
class _Reading:
    start: int
    """Where the rule stood when it was read."""
    prefixes: Sequence[str]
    signals: int
    expansion: Expansion
    mentions: Sequence[Mention]


class _Cast:
    """The names and layers of a game, with the rules that have been read under them, by their text."""

    def __init__(self, names: Hashable) -> None:
        self.readings: WeakValueDictionary[str, _Reading] = WeakValueDictionary()


_cast_of = weak_cache(_Cast)


def read_rules(reader: Reader, lines: Sequence[Line]) -> None:
    game = reader.game
    layers = tuple((each.name.text.lower(), each.layer) for each in game.objects)
    cast = _cast_of((game.source.id, tuple(game.meanings.items()), layers))
    game.held.append(cast)
    groups: list[list[_Member]] = []
    loop: Word | None = None
    room, has_broken_rule = MOST_CELLS, False
    for line in lines:
        if not _is_clear_of_comments(reader, line):
            has_broken_rule = True
        if line.head.text.lower() in LOOPS:
            loop = _read_loop(reader, line.head, loop)
            continue
        if line.message:
            reader.mention(line.message, "text")
        if line.comment is not None and "->" not in line.head.text:
            continue
        code, rule = line.head, _recalled(reader, line.head, cast, room)
        if rule is None:
            has_broken_rule |= any(each.blocks for each in game.violations[-1:])
            continue
        room -= rule.expansion.cells
        is_rigid, variants = "rigid" in rule.prefixes, rule.expansion.variants
        rewrites = [Rewrite(code, each.way, each.rows, rule.signals, is_rigid) for each in variants]
        game.written_rules.append(WrittenRule(code, rewrites, rule.expansion.spelt))
        if "+" not in rule.prefixes or not groups:
            if "+" in rule.prefixes and not has_broken_rule:
                message = "+ joins a rule to the one before it, and this is the first"
                reader.report(INVALID_RULE, code.part(0, 1).span, message)
            groups.append([])
        groups[-1].append(_Member(rewrites, rule.prefixes, loop))
    if loop and not has_broken_rule:
        reader.report(INVALID_RULE, loop.span, "this loop has no endloop")
    markers = [line.head for line in lines if line.head.text.lower() in LOOPS]
    game.early = _blocks(reader, groups, markers, late=False)
    game.late = _blocks(reader, groups, markers, late=True)


def _is_clear_of_comments(reader: Reader, line: Line) -> bool:
    source, head = reader.game.source, line.head
    is_glued = line.comment == head.end and not head.text.endswith(("[", "]", "|", "->"))
    if line.follows_comment:
        reader.report(SYNTAX_ERROR, head.span, "a rule cannot follow a comment on its line")
    elif line.comment is not None and (is_glued or "->" not in head.text):
        message = "a comment may stand only at the end of a rule with an arrow, and after a blank"
        reader.report(SYNTAX_ERROR, source.span(line.comment, line.comment + 1), message)
    else:
        if head.end < line.code.end:
            rest = line.code.part(len(head.text)).stripped(None)
            reader.report(IGNORED_TEXT, rest.span, "a comment ends its rule, so this is left out")
        return True
    return False


def _read_loop(reader: Reader, marker: Word, loop: Word | None) -> Word | None:
    opens = reader.keyword(marker, LOOPS) == "startloop"
    if opens and loop:
        reader.report(INVALID_RULE, marker.span, "a loop cannot start within another")
    elif not opens and not loop and not any(each.blocks for each in reader.game.violations):
        reader.report(INVALID_RULE, marker.span, "no loop has been started here")
    return marker if opens else None


def _recalled(reader: Reader, code: Word, cast: _Cast, room: int) -> _Reading | None:
    """Return a rule's reading. One that had no finding is reused for as long as the game's names stay."""
    game, known = reader.game, cast.readings.get(code.text)
    if known and known.expansion.cells <= room:
        game.reused.append((code.start - known.start, known.mentions))
        game.held.append(known)
        return known
    mentions, violations = len(game.mentions), len(game.violations)
    rule = RuleReader(reader, code)
    expansion = _expanded(rule, room)
    if expansion is None:
        return None
    reading = _Reading(code.start, list(rule.prefixes), rule.signals, expansion, game.mentions[mentions:])
    if len(game.violations) == violations:
        cast.readings[code.text] = reading
        game.held.append(reading)
    return reading


def _expanded(rule: RuleReader, room: int) -> Expansion | None:
    game, sides = rule.reader.game, rule.read()
    if sides is None:
        return None
    if any(thing.layer is None for thing in game.objects):
        return Expansion([], [])  # That has its finding, and without layers a rule has no meaning.
    try:
        return expand(Pattern(tuple(rule.ways), *sides, "late" in rule.prefixes, game.layer_of), room)
    except ExpansionError as error:
        words = [word for word in rule.words if word.text.lower() == error.word]
        culprit = words[-1 if error.is_on_the_right else 0] if words else rule.code
        rule.fail(culprit, error.message, rule=TOO_LARGE if error.is_too_large else INVALID_RULE)
        return None


def _blocks(
    reader: Reader, written: Sequence[Sequence[_Member]], markers: Sequence[Word], *, late: bool
) -> list[Block]:
    groups: list[tuple[Word | None, Group]] = []
    rigid_groups = 0
    for group in written:
        members = [each for each in group if each.rewrites and ("late" in each.prefixes) == late]
        rewrites = [rewrite for member in members for rewrite in member.rewrites]
        if not rewrites:
            continue
        first, last = rewrites[0].origin, rewrites[-1].origin
        if marker := next((each for each in markers if first.start < each.start < last.start), None):
            reader.report(INVALID_RULE, marker.span, "a loop cannot start or end within a group of rules")
        is_rigid = any(each.is_rigid for each in rewrites)
        rigid_groups += is_rigid
        if is_rigid and rigid_groups == _MOST_RIGID_GROUPS + 1:
            reader.report(INVALID_RULE, first.span, f"a game has {_MOST_RIGID_GROUPS} rigid groups at most")
        is_random = "random" in members[0].prefixes
        groups.append((members[0].loop, Group(rewrites, is_random, rigid_groups if is_rigid else 0)))
    return [Block([group for _, group in run], loop) for loop, run in groupby(groups, lambda each: each[0])]
