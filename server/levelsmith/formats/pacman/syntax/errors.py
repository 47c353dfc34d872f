"""Says what is wrong with a header line that the grammar refuses."""

import re
from difflib import SequenceMatcher

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.settings import MAPSTART
from levelsmith.formats.pacman.syntax.lines import MapOption
from levelsmith.lint.finding import Finding, Fix, replacement
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import quote, strange_character
from levelsmith.text.edits import Edit, line_removal
from levelsmith.text.source import Source, Word

_ERROR = Severity.ERROR
MISSING_MAPSTART = Rule("missing-mapstart", "No MAPSTART line opens the map", _ERROR, blocks=True)
JOINED_OPTIONS = Rule("joined-options", "Two options share a line", _ERROR, blocks=True)
OPTION_AFTER_MAPSTART = Rule("option-after-mapstart", "An option stands in the map", _ERROR, blocks=True)

STARTER = ("x=9", "y=5", MAPSTART, "#########", "#R*****P#", "#*##-##*#", "#***g***#", "#########")

_SHAPE = f"a header has one NAME=VALUE a line, then a line {MAPSTART}"
_SIGN = re.compile("[=:\uff1d]")
_LONGEST_NAME = 40


def diagnose(source: Source, line: Word) -> tuple[Finding, MapOption | None]:
    """Returns the finding, and the option that the line was meant to set, where that is plain."""
    if line.text.startswith(("#", "//", ";")):
        fix = Fix("Remove the comment", (line_removal(source, line.span),))
        return Finding(line.span, "the game allows no comments in a map file", fix=fix), None
    meant = _meant(line)
    if strange := strange_character(line.text):
        message = f"this line holds {strange}"
    elif meant and not meant.value.text:
        message = f"{meant.key} needs `=` and a value"
    elif meant:
        placeholder = settings.SETTINGS[str(meant.key)].placeholder
        message = f"{quote(line.text)} must be written {meant.key}={placeholder}"
    elif line.text.startswith("="):
        message = "the name of the option is missing before `=`"
    else:
        message = f"{quote(line.text)} is not an option"
    if meant is None:
        return Finding(line.span, message, help=_SHAPE), None
    return Finding(line.span, message, fix=replacement(line.span, f"{meant.key}={meant.value.text}")), meant


def _meant(line: Word) -> MapOption | None:
    """Reads `x: 5`, `x 5`, `dot score=1`, or a name with a no-break space or quotes round it."""
    sign = _SIGN.search(line.text) or re.search(r"(?<=\w)\s|(?=[0-9])|$", line.text)
    if sign is None or sign.start() > _LONGEST_NAME:
        return None
    name, value = line.part(0, sign.start()), line.part(sign.end())
    key = settings.spelling("_".join(re.findall("[A-Za-z]+", name.text)))
    return MapOption(name.stripped(None), value.stripped(None), key) if key else None


def resembles_marker(text: str) -> bool:
    letters = re.sub("[^A-Z]", "", text[:_LONGEST_NAME].upper())
    is_near = abs(len(letters) - len(MAPSTART)) <= 3 and letters[:1] in "MAS"
    return is_near and (letters == "STARTMAP" or SequenceMatcher(None, letters, MAPSTART).ratio() >= 0.75)


def no_map(source: Source) -> Finding:
    newline, end = source.newline, len(source.text.rstrip())
    if not source.text.lstrip("\ufeff").strip():
        edit = Edit(source.span(end, len(source.text)), newline.join([*STARTER, ""]))
        fix = Fix("Insert a small map", (edit,))
        return Finding(source.span(0, 0), "the file is empty", help=f"{_SHAPE}, then the map", fix=fix)
    start = source.line_at(end).span.start
    fix = Fix.of(f"Insert {MAPSTART}", source.span(end, end), newline + MAPSTART)
    return Finding(source.span(start, end), f"the file ends without a {MAPSTART} line and a map", fix=fix)
