"""What may be typed at the cursor, going by the section and by the text before it on its line."""

import re
from collections.abc import Iterable, Iterator, Mapping

from levelsmith.kit.editor import Completion, Kind
from levelsmith.play.puzzlescript import keywords
from levelsmith.play.puzzlescript.colors import COLOR_NAMES, PALETTES
from levelsmith.play.puzzlescript.model import Game, Meaning, Sort
from levelsmith.play.puzzlescript.syntax.lines import Outline, Section
from levelsmith.text.phrases import listing

_COLORS = dict.fromkeys((*COLOR_NAMES, "transparent"), "A color")
_JOINERS = {"and": "All of these in one cell.", "or": "Any one of these."}
_MOST_LISTED = 8


def summary(game: Game, meaning: Meaning) -> str:
    names = [game.objects[number].name.text for number in dict.fromkeys(meaning.objects)]
    return listing(names, "and" if meaning.sort is Sort.AGGREGATE else "or", _MOST_LISTED)


def completions(outline: Outline, game: Game, section: Section, offset: int) -> Iterator[Completion]:
    source = outline.source
    span, line = source.word_around(offset, r"\w"), source.line_at(offset)
    before = source.text[line.start : span.start].lower().lstrip()
    if re.search(r"(?<!\w)message\s", before):
        return
    has_names, tables = _offers(section, before, line.start)
    if has_names:
        for name, word in game.definitions.items():
            if re.fullmatch(r"\w+", name):
                yield Completion(span, word.text, Kind.NAME, summary(game, game.meanings[name]))
    words = {word: meaning for table in tables for word, meaning in table.items() if word[0].isalpha()}
    yield from (Completion(span, word, Kind.KEYWORD, meaning) for word, meaning in words.items())
    for name, meaning in keywords.SECTIONS.items():
        if not before and not outline.heading(name):
            yield Completion(span, name.upper(), Kind.HEADING, meaning)


def _offers(section: Section, before: str, line_start: int) -> tuple[bool, Iterable[Mapping[str, str]]]:
    """Return whether the game's names fit, and which keywords do."""
    words = before.split()
    match section.name:
        case "" if not words:
            return False, [keywords.SETTINGS, keywords.SWITCHES]
        case "" if words == ["color_palette"]:
            return False, [dict.fromkeys(PALETTES, "A palette")]
        case "" if words[0].endswith("_color"):
            return False, [_COLORS]
        case "objects":
            above = [line.code.text for line in section.lines if line.code.end < line_start]
            return False, [_COLORS] if above and re.match(r"[^\W\d]", above[-1]) else []
        case "legend" if "=" in before:
            wants_name = len(before.partition("=")[2].split()) % 2 == 0
            return wants_name, [] if wants_name else [_JOINERS]
        case "sounds":
            return not words, [keywords.SOUNDS]
        case "collisionlayers":
            return True, []
        case "rules" if before.count("[") > before.count("]"):
            return True, [keywords.QUALIFIERS]
        case "rules":
            return False, [keywords.COMMANDS] if "->" in before else [keywords.PREFIXES, keywords.LOOPS]
        case "winconditions":
            fitting = {
                word: meaning
                for word, meaning in keywords.CONDITIONS.items()
                if (word == "on") == bool(words)
            }
            return len(words) in (1, 3), [fitting] if len(words) in (0, 2) else []
        case "levels" if not words:
            return False, [{"message": keywords.COMMANDS["message"]}]
    return False, []
