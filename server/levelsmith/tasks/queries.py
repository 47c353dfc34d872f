"""Reads the ends of routes, from a flag or from a table."""

import csv
import re
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path

from levelsmith.errors import FileError, UsageError
from levelsmith.files.disk import decode, not_text, read_bytes
from levelsmith.limits import MAX_DIGITS, MAX_FILE_BYTES
from levelsmith.play.route import Point, RouteQuery
from levelsmith.text.characters import quote
from levelsmith.text.source import LINE_BREAK
from levelsmith.text.suggestions import did_you_mean, nearest

_COLUMNS = ("from_x", "from_y", "to_x", "to_y")
_NAME_COLUMNS = ("from", "to")
_NUMBER = re.compile(rf"[-+]?([0-9]{{1,{MAX_DIGITS}}}(\.[0-9]*)?|\.[0-9]+)([eE]-[0-9]+)?")


def parse_end(what: str, text: str, landmarks: Mapping[str, Point]) -> Point:
    """Reads an end of a route, which is `X,Y` or the name of one of a level's points."""
    name = text.strip()
    if "," in name or not landmarks:
        return parse_point(what, text)
    if name not in landmarks:
        hint = did_you_mean(nearest(name, landmarks)) or "; give a point's name, or X,Y"
        raise UsageError(f"{what}: no point is named {quote(name)}{hint}")
    return landmarks[name]


def parse_point(flag: str, text: str) -> Point:
    numbers = [_number(part) for part in text.strip("()[] ").split(",")]
    match numbers:
        case [int() | float() as x, int() | float() as y]:
            return x, y
        case _:
            raise UsageError(f"{flag} takes X,Y, two numbers of up to {MAX_DIGITS} digits, not {quote(text)}")


def read_queries(path: Path, encoding: str | None, landmarks: Mapping[str, Point]) -> list[RouteQuery]:
    data = read_bytes(path)
    if len(data) > MAX_FILE_BYTES:
        raise FileError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
    source = decode(path.name, data, encoding)
    if source.data:
        raise not_text(path, data, encoding)
    try:
        return list(_queries(path, LINE_BREAK.split(source.text), landmarks))
    except csv.Error as error:
        raise FileError(f"cannot read {path}: {error}") from error


def _queries(path: Path, lines: list[str], landmarks: Mapping[str, Point]) -> Iterator[RouteQuery]:
    layouts: list[tuple[str, ...]] = [_COLUMNS, _NAME_COLUMNS] if landmarks else [_COLUMNS]
    top, separator, places = _header(path, lines, layouts)
    rows = csv.reader(lines[top + 1 :], delimiter=separator, skipinitialspace=separator == " ")
    for row in rows:
        if not "".join(row).strip():
            continue
        cells = [row[place] if place < len(row) else "" for place in places]
        where = f"{path}:{top + 1 + rows.line_num}"
        if len(cells) == len(_NAME_COLUMNS):
            start, goal = (parse_end(where, cell, landmarks) for cell in cells)
            yield RouteQuery(ends=(start, goal))
            continue
        numbers: list[float] = []
        for column, cell in zip(_COLUMNS, cells, strict=True):
            # A spreadsheet writes a decimal comma in much of the world.
            if (number := _number(cell.replace(",", "."))) is None:
                found = (
                    f"{quote(cell)}, not a number of up to {MAX_DIGITS} digits" if cell.strip() else "empty"
                )
                raise FileError(f"{where}: {column} is {found}")
            numbers.append(number)
        yield RouteQuery(ends=((numbers[0], numbers[1]), (numbers[2], numbers[3])))


def _header(path: Path, lines: list[str], layouts: list[tuple[str, ...]]) -> tuple[int, str, list[int]]:
    """Returns the line that names the columns, the separator that it uses, and where the columns are.

    `From X` and `fromX` do as well as `from_x`.
    """
    for columns, (index, line) in product(layouts, enumerate(lines)):
        for separator in "\t;, " if "from" in line.lower() else "":
            row = next(csv.reader([line], delimiter=separator, skipinitialspace=separator == " "))
            names = [re.sub(r"(?<=[mo])[ _.-]?(?=[xy]$)", "_", cell.strip().lower()) for cell in row]
            if all(column in names for column in columns):
                return index, separator, [names.index(column) for column in columns]
    wanted = ", or ".join(" ".join(columns) for columns in layouts)
    raise FileError(f"{path} has no row that names the columns {wanted}")


def _number(text: str) -> float | None:
    if not _NUMBER.fullmatch(text.strip()):
        return None
    value = float(text)
    return int(value) if value.is_integer() else value
