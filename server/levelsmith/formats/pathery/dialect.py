"""Pathery's dialect of BlockCode: the game's tiles and codes, and what a map must have."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.catalogue import CHECKPOINT_GAP, MISSING_FINISH
from levelsmith.formats.pathery.tiles import (
    BLOCKS,
    CHECKPOINTS,
    EMPTY,
    OTHER_END,
    SELECTORS,
    TILES,
    UNREADABLE,
)
from levelsmith.generators.blockcode.dialect import Block, Dialect, FailureEvent, unquoted
from levelsmith.generators.blockcode.keywords import SURROUNDS, Keyword
from levelsmith.lint.shared import MISSING_START, UNPAIRED_TELEPORT
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import Speller
from levelsmith.tilemap.textgrid import TextGrid, WordGrid

CODES = {
    Keyword.WALL_COUNT: "y11",
    Keyword.REPLACE_POINT: "y12",
    Keyword.FILL: "y13",
    Keyword.SURROUND_POINT: "y14",
    Keyword.NEXT_WAYPOINT: "y15",
    Keyword.SAME_WAYPOINT: "y16",
    Keyword.OR: "y17",
    Keyword.PERCENT: "y18",
    Keyword.TO: "y19",
    Keyword.SURROUND_BLOCK: "y20",
    Keyword.END_OF_LINE: "y21",
    Keyword.LAST_PERCENT: "y22",
    Keyword.NOT_LAST_PERCENT: "y23",
}
OUR_CODES = (*SURROUNDS, Keyword.LAST_PERCENT, Keyword.NOT_LAST_PERCENT)
"""No published sample shows these, so the site may number them otherwise."""
KEYWORDS_BY_CODE = {code: keyword for keyword, code in CODES.items()}

NO_START, NO_FINISH, GAP = (
    FailureEvent(rule.name) for rule in (MISSING_START, MISSING_FINISH, CHECKPOINT_GAP)
)
_DECIDING = {
    NO_START: (tiles.START, tiles.RED_START),
    NO_FINISH: (tiles.FINISH,),
    GAP: CHECKPOINTS,
    **{FailureEvent(UNPAIRED_TELEPORT.name, end): (end, other) for end, other in OTHER_END.items()},
}

_ALIASES = {
    **dict.fromkeys(("waypoint", "nextcheckpoint"), Keyword.NEXT_WAYPOINT.value),
    "samecheckpoint": Keyword.SAME_WAYPOINT.value,
    **{f"waypoint{letter.lower()}": f"Checkpoint{letter}" for letter in ascii_uppercase[: len(CHECKPOINTS)]},
    **{f"teleport{number}": f"TeleportIn{number}" for number in range(1, len(tiles.TELEPORTS_IN) + 1)},
    **dict.fromkeys(("wall", "stone"), "Rock"),
    **dict.fromkeys(("goal", "exit"), "Finish"),
    "greenstart": "Start",
}
_CELL = re.compile(r"[^\s\u200b\ufeff]+")
_CODE = re.compile(r"([a-z])([0-9]{0,3})")
_NUMBERED = re.compile(r"(Checkpoint|TeleportIn|TeleportOut).")
_RUN_TOGETHER = re.compile(r"[a-z][0-9]+|[a-z]+[0-9]?|[0-9.]")


class PatheryDialect(Dialect):
    game = "Pathery"
    tiles = TILES
    blocks = BLOCKS
    open = EMPTY
    unreadable = UNREADABLE
    selectors = SELECTORS
    waypoints = CHECKPOINTS
    codes = CODES

    def block(self, word: str) -> Block | None:
        return self.cell(unquoted(word) or word)

    def cell(self, spelling: str) -> Block | None:
        return tiles.BY_WORD.get(spelling.lower())

    def name(self, block: Block) -> str:
        return tiles.name(block)

    def spelling(self, block: Block) -> str:
        return tiles.name(block) if block in SELECTORS else self.tiles[block].spelling

    def read_rows(self, source: Source, lines: Sequence[Span]) -> TextGrid:
        return WordGrid(source, lines, _CELL)

    def write_row(self, blocks: Sequence[Block], column: int = 2) -> str:
        return "  " + " ".join(self.spelling(block).ljust(column) for block in blocks).rstrip()

    def events_between(self, least: Sequence[int], most: Sequence[int]) -> list[FailureEvent]:
        events = []
        if not least[tiles.START] and not least[tiles.RED_START]:
            events.append(NO_START)
        if not least[tiles.FINISH]:
            events.append(NO_FINISH)
        if self.skipped_checkpoint(least, most) is not None:
            events.append(GAP)
        for end, other in OTHER_END.items():
            if most[end] and not least[other]:
                events.append(FailureEvent(UNPAIRED_TELEPORT.name, end))
        return events

    def skipped_checkpoint(self, least: Sequence[int], most: Sequence[int]) -> Block | None:
        below_highest = CHECKPOINTS[: self.highest_waypoint(most)][:-1]
        return next((block for block in below_highest if not least[block]), None)

    def deciding_blocks(self, event: FailureEvent) -> Sequence[Block]:
        return _DECIDING[event]

    def guess(self, word: str, choices: tuple[str, ...], speller: Speller) -> str | None:
        """Guesses the word. For what looks like a tile's code, that is the nearest code with its letter."""
        lower = word.lower()
        if keyword := KEYWORDS_BY_CODE.get(lower):
            return keyword.value if keyword.value in choices else None
        if code := _CODE.fullmatch(lower):
            letter, number = code[1], int(code[2] or 0)
            codes = [each for each in tiles.BY_CODE if each[0] == letter and (letter != "y" or number <= 10)]
            return min(codes, key=lambda each: abs(int(each[1:]) - number), default=None)
        if (alias := self.alias(word)) in choices:
            return alias
        meant = super().guess(lower.replace("waypoint", "checkpoint") if alias else word, choices, speller)
        # All of a numbered family are equally near to a word without a number, and the first is likeliest.
        if meant and (family := _NUMBERED.fullmatch(meant)) and meant[-1].lower() != lower[-1]:
            return next(each for each in choices if each.startswith(family[1]))
        return meant

    def alias(self, word: str) -> str | None:
        return _ALIASES.get(word.lower())

    def blocks_within(self, word: str) -> list[Block]:
        parts = _RUN_TOGETHER.findall(word[:1000].lower())
        return [tiles.BY_WORD[part] for part in parts if part in tiles.BY_WORD]


PATHERY_DIALECT = PatheryDialect()
