"""Reads the section RULES, and sorts its rules into groups and loops."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from levelsmith.lint.shared import SYNTAX_ERROR, TOO_LARGE
from levelsmith.play.puzzlescript.catalogue import IGNORED_TEXT, INVALID_RULE
from levelsmith.play.puzzlescript.expansion import MOST_CELLS, ExpansionError, Pattern, expand
from levelsmith.play.puzzlescript.keywords import LOOPS
from levelsmith.play.puzzlescript.model import Block, Group, Rewrite, WrittenRule
from levelsmith.play.puzzlescript.syntax.lines import Line
from levelsmith.play.puzzlescript.syntax.reader import Reader
from levelsmith.play.puzzlescript.syntax.rule import RuleReader
from levelsmith.text.source import Word

_MOST_RIGID_GROUPS = 30


class _Member(NamedTuple):
    rewrites: Sequence[Rewrite]
    prefixes: Sequence[str]
    loop: Word | None


def read_rules(reader: Reader, lines: Sequence[Line]) -> None:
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
        rule = RuleReader(reader, line.head)
        rewrites = _expanded(rule, room)
        if rewrites is None:
            has_broken_rule |= any(each.blocks for each in reader.game.violations[-1:])
            continue
        room -= sum(len(each.cells) for each in rewrites)
        if "+" not in rule.prefixes or not groups:
            if "+" in rule.prefixes and not has_broken_rule:
                rule.fail(rule.prefixes["+"], "+ joins a rule to the one before it, and this is the first")
            groups.append([])
        groups[-1].append(_Member(rewrites, list(rule.prefixes), loop))
    if loop and not has_broken_rule:
        reader.report(INVALID_RULE, loop.span, "this loop has no endloop")
    markers = [line.head for line in lines if line.head.text.lower() in LOOPS]
    reader.game.early = _blocks(reader, groups, markers, late=False)
    reader.game.late = _blocks(reader, groups, markers, late=True)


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


def _expanded(rule: RuleReader, room: int) -> list[Rewrite] | None:
    game, sides = rule.reader.game, rule.read()
    if sides is None:
        return None
    if any(thing.layer is None for thing in game.objects):
        return []  # That has its finding, and without layers a rule has no meaning.
    try:
        pattern = Pattern(tuple(rule.ways), *sides, "late" in rule.prefixes, game.layer_of)
        expansion = expand(pattern, room)
    except ExpansionError as error:
        words = [word for word in rule.words if word.text.lower() == error.word]
        culprit = words[-1 if error.is_on_the_right else 0] if words else rule.code
        rule.fail(culprit, error.message, rule=TOO_LARGE if error.is_too_large else INVALID_RULE)
        return None
    is_rigid = "rigid" in rule.prefixes
    rewrites = [
        Rewrite(rule.code, each.way, each.rows, rule.signals, is_rigid) for each in expansion.variants
    ]
    game.written_rules.append(WrittenRule(rule.code, rewrites, expansion.spelt))
    return rewrites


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
