"""The causes of TOML errors that are common in a typed file. The library says only where it stopped."""

import re

from levelsmith.text.characters import describe
from levelsmith.text.source import Source

_CAUSES = {
    r'^\s*("\\"|""")': "as a tile, write a backslash as '\\' and a quotation mark as '\"'",
    r"^\s*```": "delete the lines of backticks, which only mark an example in a page",
    r"^\s*(//|;)": "a comment starts with #",
    r"^\s*[\w-]+\s*:": "write = between a key and its value",
    r"=\s*(True|False|TRUE|FALSE)\s*$": "write true and false in lower case",
    r"=\s*\[?\s*(?!true|false)[A-Za-z*]": "put text in quotes",
    r"=\s*\d+,\d+\s*$": "write a number with a point, as in 0.95, and without separators",
    r"""^\s*[^\w\s"'\[#][^=]*=""": "put a key that is not a word in quotes",
}


def explain(message: str, source: Source) -> tuple[int, str]:
    """Returns the line of an error of `tomllib`, and a reason that a designer can act on."""
    place = re.search(r"at line (\d+), column (\d+)", message)
    number = min(int(place[1]), source.line_count) if place else source.line_count
    line = source.line(number)[:1000]
    met = line[int(place[2]) - 1 :][:1] if place else ""
    cause = next((cause for pattern, cause in _CAUSES.items() if re.search(pattern, line)), None)
    if not met.isascii() and not met.isalpha():
        cause = f"there is {describe(met)} here; type it again as a plain character"
    elif message.startswith(("Unescaped '\\'", "Invalid hex")) and not line.lstrip().startswith('"\\"'):
        cause = "write / between folders, or put text with a backslash in single quotes"
    return number, f"not valid TOML: {message}{f'; {cause}' if cause else ''}"
