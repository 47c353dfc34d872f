"""Says what is wrong with a statement that could not be read, and what it may have meant."""

import re
from collections.abc import Iterator, Sequence

from levelsmith.generators.blockcode.catalogue import UNKNOWN_BLOCK, UNKNOWN_FROM_BLOCK
from levelsmith.generators.blockcode.dialect import Dialect, quoted, unquoted
from levelsmith.generators.blockcode.keywords import (
    CONDITIONS,
    HEADINGS,
    NEED_A_FORMAT,
    PARAMETERS,
    VERBS,
    WAYPOINTS,
    Keyword,
    keyword_of,
)
from levelsmith.generators.blockcode.program import Target
from levelsmith.generators.blockcode.syntax.reader import ParseError, Reader, number
from levelsmith.lint.finding import Finding, Fix, Violation, replacement
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.characters import holding, printable, quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span, Word
from levelsmith.text.suggestions import did_you_mean

_PLACES = {
    Keyword.OR: "between two commands, with one EndOfLine after the last",
    Keyword.TO: "between the two numbers of a range, as in Times 3 To 6",
    Keyword.TIMES: "once in a command, after its arguments and before its condition",
    **dict.fromkeys(CONDITIONS, "once in a command, after its last ToBlock"),
    **dict.fromkeys(HEADINGS, "at the start of a line, outside any command"),
    **dict.fromkeys((Keyword.BY, Keyword.OF), "in a line such as Size 40 By 24 Of floor"),
}
_MAP_CODE = re.compile(r'[0-9]+[.x][0-9].*:|[^/"]*:[0-9]*,[a-z][0-9]', re.IGNORECASE)
_ENDINGS = (Keyword.TO, Keyword.TIMES, Keyword.PERCENT, Keyword.OR, Keyword.END_OF_LINE)
_NEIGHBOURS = ((0, 2), (-1, 1), (-2, 0), (0, 1), (-1, 0), (0, 0))
"""The runs of words, from first to last relative to an unknown one, that may be one word."""


def _is_unknown(dialect: Dialect, text: str) -> bool:
    return keyword_of(text) is None and dialect.block(text) is None


def _is_typo(dialect: Dialect, word: Word) -> bool:
    return _is_unknown(dialect, word.text) and not (word.text.isascii() and word.text.isdigit())


def _vocabulary(dialect: Dialect) -> tuple[str, ...]:
    keywords = (each.value for each in dialect.keywords if each not in (Keyword.BY, Keyword.OF))
    return (*dialect.tile_names, *keywords)


def foreign(dialect: Dialect, word: Word) -> ParseError:
    if keyword_of(word.text) in NEED_A_FORMAT:
        message = f"{keyword_of(word.text)} works only on a format of your own"
        hint = 'name one in a line such as Format "cave"'
        return ParseError(UNKNOWN_BLOCK, Finding(word.span, message, help=hint))
    message = f"{keyword_of(word.text)} is a word of Pathery, but this program is for {quote(dialect.game)}"
    return ParseError(UNKNOWN_BLOCK, Finding(word.span, message, help="remove it, or the Format line"))


def unknown_word(
    reader: Reader, words: Sequence[Word], word: Word, *, is_source: bool = False, hint: str | None = None
) -> ParseError:
    """Returns the error for one of a statement's words that stands where a block should, and is none."""
    dialect, keyword = reader.dialect, keyword_of(word.text)
    if keyword and keyword not in dialect.keywords:
        return foreign(dialect, word)
    if keyword in _PLACES:
        hint = f"it belongs {_PLACES[keyword]}"
        if dialect.block(word.text) is not None:
            hint = f"put the tile of that name in quotation marks: {quoted(word.text)}"
        return ParseError(SYNTAX_ERROR, Finding(word.span, f"{keyword} cannot stand here", help=hint))
    if _MAP_CODE.match(word.text):
        message = "a map code must stand alone in its file, with nothing before it"
        hint = "save it as a *.pathery file; `levelsmith convert` turns that into words"
        return ParseError(SYNTAX_ERROR, Finding(word.span, message, help=hint))
    choices = dialect.tile_names if is_source or unquoted(word.text) else _vocabulary(dialect)
    joined = _joined(dialect, words, words.index(word))
    meant: str | None
    if joined and (joined[0] != word or not is_source):
        word, meant = joined
    else:
        meant = reader.guess(word.text, choices)
    message = f"no {'block' if is_source else 'command or block'} is named {quote(word.text)}"
    if meant is None and Keyword.WALLS not in dialect.keywords and hint is None:
        hint = f"the tiles of {quote(dialect.game)} are {printable(listing(dialect.tile_names, most=12))}"
    finding = Finding(
        word.span,
        message + holding(word.text) + did_you_mean(meant and printable(meant)),
        help=None if meant else hint,
        fix=replacement(word.span, meant) if _is_spelt_out(reader, word) else None,
    )
    return ParseError(UNKNOWN_FROM_BLOCK if is_source else UNKNOWN_BLOCK, finding)


def _is_spelt_out(reader: Reader, word: Word) -> bool:
    """Tells whether the file has these very words. In a map code they stand for tiles."""
    return reader.source.read(word.span).split() == word.text.split()


def _joined(dialect: Dialect, words: Sequence[Word], index: int) -> tuple[Word, str] | None:
    """Finds one word that was written as several, or with `%` as the language's author wrote it."""
    for first, last in _NEIGHBOURS:
        if index + first < 0 or index + last >= len(words):
            continue
        parts = words[index + first : index + last + 1]
        spaced = " ".join(part.text for part in parts)
        joined = spaced.replace(" ", "").replace("%", Keyword.PERCENT.value)
        block = dialect.block(joined if dialect.block(quoted(spaced)) is None else quoted(spaced))
        if percent := re.fullmatch(r"% ?([0-9]+)|([0-9]+) ?%", spaced):
            meant: str | None = f"{Keyword.PERCENT} {percent[1] or percent[2]}"
        elif (keyword := keyword_of(joined)) in dialect.keywords:
            meant = str(keyword)
        else:
            meant = dialect.alias(joined) if block is None else dialect.name(block)
        if meant:
            return Word(spaced, parts[0].span.to(parts[-1].span)), meant
    return None


def before_command(reader: Reader, words: Sequence[Word], unknown: Sequence[Word]) -> ParseError:
    """A misspelt command word strands the keywords after it, so a typo is named before a stray keyword."""
    word = next((each for each in unknown if _is_typo(reader.dialect, each)), unknown[0])
    hint = None if word.text[1:].isdigit() else "a comment starts with //"
    return unknown_word(reader, words, word, hint=hint)


def further_lines(reader: Reader, words: Sequence[Word], reported: Span) -> Iterator[Violation]:
    """Text outside any command has no `EndOfLine` to part it, so each of its lines may give a finding."""
    line = reader.source.position(reported.end).line
    for index, word in enumerate(words):
        if _is_typo(reader.dialect, word) and (here := reader.source.position(word.span.start).line) > line:
            line = here
            yield before_command(reader, words[index : index + 3], [word]).violation


def mismatch(reader: Reader, words: Sequence[Word], offset: int, expected: frozenset[str]) -> ParseError:
    """Returns the error for a statement that left the grammar at an offset in the file."""
    index = next((i for i, word in enumerate(words) if word.span.end > offset), len(words))
    found = words[index] if index < len(words) else None
    previous = words[max(index - 1, 0)]
    wants_number = "NUMBER" in expected
    for place, word in enumerate(words[: index + (not wants_number)]):
        if _is_typo(reader.dialect, word):
            parameters = PARAMETERS.get(keyword_of(words[place - 1].text) or Keyword.OR, ()) if place else ()
            return unknown_word(reader, words, word, is_source="FromBlock" in parameters)
    if wants_number:
        if found and keyword_of(found.text) is None:
            number(found, str(keyword_of(previous.text)))
        message = f"{keyword_of(previous.text)} needs a number after it"
        return ParseError(SYNTAX_ERROR, Finding(previous.span, message))
    ors = [place for place, word in enumerate(words[:index]) if keyword_of(word.text) is Keyword.OR]
    if found is None or ("VERB" in expected and ors):
        return ParseError(SYNTAX_ERROR, _lone_or(reader, words[:index], ors[-1] if ors else index - 1))
    if keyword_of(found.text) in _PLACES:
        return unknown_word(reader, words, found)
    choices = listing([str(each) for each in _ENDINGS if each.name in expected] or ["a command"], "or")
    hint = None if "PERCENT" in expected else "a condition ends its command: put every ToBlock before it"
    message = f"expected {choices}, but found {quote(found.text)}"
    return ParseError(SYNTAX_ERROR, Finding(found.span, message, help=hint))


def _lone_or(reader: Reader, words: Sequence[Word], place: int) -> Finding:
    """Explains an `OR` that no command word follows. Designers often put it between two ToBlocks."""
    verbs = [index for index, word in enumerate(words[:place]) if keyword_of(word.text) in VERBS]
    following = words[place + 1] if place + 1 < len(words) else None
    if not verbs or following is None or keyword_of(following.text) not in (None, *WAYPOINTS):
        return Finding(words[place].span, "OR needs a command on each side")
    verb = words[verbs[-1]]
    has_source = PARAMETERS[keyword_of(verb.text) or Keyword.FILL][0] in ("FromBlock", "BlockA")
    opening = " ".join(word.text for word in words[verbs[-1] : min(verbs[-1] + 1 + has_source, place)])
    edit = Edit(following.span.before, f"{opening} ")
    return Finding(
        words[place].span.to(following.span),
        f"OR joins two whole commands, but {quote(following.text)} is no command",
        help=f"repeat the command: OR {printable(opening)} {printable(following.text)}",
        fix=Fix("Repeat the command", (edit,)) if _is_spelt_out(reader, verb) else None,
    )


def doubts(reader: Reader, words: Sequence[Word]) -> frozenset[Target]:
    """Returns all that a broken statement mentions. Findings about these would only echo its mistake."""
    dialect, vocabulary = reader.dialect, _vocabulary(reader.dialect)
    found: set[Target] = set()
    if any(keyword_of(word.text) is Keyword.LEARN for word in words):
        found.update(dialect.blocks)
    for text, index in {word.text: index for index, word in enumerate(words)}.items():
        if _is_unknown(dialect, text):
            joined = _joined(dialect, words, index)
            meant = joined[1] if joined else reader.guess(text, vocabulary)
            if meant is None and not text.isdigit():
                found.update(dialect.blocks_within(text))
            text = meant or text
        keyword = keyword_of(text.partition(" ")[0])
        if (block := dialect.block(text)) is not None:
            found.add(block)
        elif keyword in WAYPOINTS:
            found.update(dialect.waypoints)
        elif keyword is Keyword.PERCENT:
            found.add(keyword)
    return frozenset(found)
