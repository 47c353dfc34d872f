"""Says what is wrong with a statement that could not be read, and what it may have meant."""

from collections.abc import Iterator, Sequence

from levelsmith.formats.pathery import keywords, tiles
from levelsmith.formats.pathery.catalogue import UNKNOWN_BLOCK, UNKNOWN_FROM_BLOCK
from levelsmith.formats.pathery.detect import resembles_map_code
from levelsmith.formats.pathery.keywords import CONDITIONS, VERBS, WAYPOINTS, Keyword
from levelsmith.formats.pathery.program import Target, Word
from levelsmith.formats.pathery.syntax.guessing import ALL_WORDS, TILE_WORDS, blocks_within, guess
from levelsmith.formats.pathery.syntax.reader import FaultError, Reader, number
from levelsmith.lint.finding import Finding, Violation, replacement
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import did_you_mean

_PLACES = {
    Keyword.OR: "between two commands, with one EndOfLine after the last",
    Keyword.TO: "between the two numbers of a WallCount",
    **dict.fromkeys(CONDITIONS, "once in a command, after its last ToBlock"),
    **dict.fromkeys(keywords.HEADINGS, "at the start of a line, outside any command"),
}


def _keyword(word: Word) -> Keyword | None:
    return keywords.BY_WORD.get(word.text.lower())


def _is_unknown(word: Word) -> bool:
    return _keyword(word) is None and word.text.lower() not in tiles.BY_WORD


def _is_typo(word: Word) -> bool:
    return _is_unknown(word) and not (word.text.isascii() and word.text.isdigit())


def unknown_word(
    reader: Reader, word: Word, *, is_source: bool = False, hint: str | None = None
) -> FaultError:
    """For a word that stands where a block should, and is none."""
    keyword = _keyword(word)
    if keyword in _PLACES:
        message = f"{keyword} cannot stand here"
        return FaultError(SYNTAX_ERROR, Finding(word.span, message, help=f"it belongs {_PLACES[keyword]}"))
    if ":" in word.text and resembles_map_code(Source("", word.text)):
        message = "a map code must stand alone in its file, with nothing before it"
        hint = "save it as a *.pathery file; `levelsmith convert` turns that into words"
        return FaultError(SYNTAX_ERROR, Finding(word.span, message, help=hint))
    suggestion = guess(word.text, TILE_WORDS if is_source else ALL_WORDS, reader.speller)
    message = f"no {'block' if is_source else 'command or block'} is named {quote(word.text)}"
    if strange := strange_character(word.text):
        message += f", which holds {strange}"
    elif word.text.endswith("%") and word.text[:-1].isdigit():
        suggestion = f"{Keyword.PERCENT} {word.text[:-1]}"
    finding = Finding(
        word.span,
        message + did_you_mean(suggestion),
        help=None if suggestion else hint,
        fix=replacement(word.span, suggestion),
    )
    return FaultError(UNKNOWN_FROM_BLOCK if is_source else UNKNOWN_BLOCK, finding)


def before_command(reader: Reader, strangers: Sequence[Word]) -> FaultError:
    """A misspelt command word strands the keywords after it, so a typo is named before a stray keyword."""
    word = next(filter(_is_typo, strangers), strangers[0])
    return unknown_word(reader, word, hint=None if word.text[1:].isdigit() else "a comment starts with //")


def further_lines(reader: Reader, words: Sequence[Word], reported: Span) -> Iterator[Violation]:
    """Text outside any command has no `EndOfLine` to part it, so each of its lines may give a finding."""
    line = reader.source.position(reported.start).line
    for word in filter(_is_typo, words):
        if (here := reader.source.position(word.span.start).line) > line:
            line = here
            yield before_command(reader, [word]).violation


def mismatch(reader: Reader, words: Sequence[Word], offset: int, expected: frozenset[str]) -> FaultError:
    """For a statement that left the grammar at that offset in the file."""
    index = next((i for i, word in enumerate(words) if word.span.end > offset), len(words))
    found = words[index] if index < len(words) else None
    previous = words[max(index - 1, 0)]
    wants_number = "NUMBER" in expected
    for place, word in enumerate(words[: index + (not wants_number)]):
        if _is_typo(word):
            return unknown_word(reader, word, is_source=place > 0 and _keyword(words[place - 1]) in VERBS)
    if wants_number:
        if found and _keyword(found) is None:
            number(found, str(_keyword(previous)))
        return FaultError(
            SYNTAX_ERROR, Finding(previous.span, f"{_keyword(previous)} needs a number after it")
        )
    if found is None:
        last = next((word for word in reversed(words) if _keyword(word) is Keyword.OR), previous)
        return FaultError(SYNTAX_ERROR, Finding(last.span, "OR needs a command on each side"))
    if _keyword(found) in _PLACES:
        return unknown_word(reader, found)
    choices = "To, Percent, OR or EndOfLine" if "TO" in expected else "OR or EndOfLine"
    hint = None if "TO" in expected else "a condition ends its command: put every ToBlock before it"
    message = f"expected {choices}, but found {quote(found.text)}"
    return FaultError(SYNTAX_ERROR, Finding(found.span, message, help=hint))


def doubts(reader: Reader, words: Sequence[Word]) -> frozenset[Target]:
    """All that a broken statement mentions. Findings about these would only echo its mistake."""
    found: set[Target] = set()
    for text in dict.fromkeys(word.text for word in words):
        if _is_unknown(Word(text, words[0].span)):
            meant = guess(text, ALL_WORDS, reader.speller)
            if meant is None and not text.isdigit():
                found.update(blocks_within(text))
            text = meant or text
        keyword = keywords.BY_WORD.get(text.lower())
        if keyword in WAYPOINTS:
            found.update(tiles.CHECKPOINTS)
        elif keyword is Keyword.PERCENT:
            found.add(keyword)
        elif text.lower() in tiles.BY_WORD:
            found.add(tiles.BY_WORD[text.lower()])
    return frozenset(found)
