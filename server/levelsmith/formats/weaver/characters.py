"""The NPC tab."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from levelsmith.formats.weaver.names import character_number
from levelsmith.formats.weaver.sheets.sheet import Entry, Sheet
from levelsmith.text.source import LINE_BREAK

HEADINGS = ("id", "name", "text")


@dataclass(frozen=True)
class Character(Entry):
    number: int
    name: str
    text: str


class CharacterTable:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.rows = () if sheet.table.overflows else sheet.table.rows
        self.heading_row, self.columns = _headings(self.rows)

    @property
    def is_legible(self) -> bool:
        """Whether it can be told which characters there are."""
        return "id" in self.columns or not (self.sheet.table.rows or self.sheet.data)

    def value(self, heading: str, y: int) -> str:
        return self.sheet.table.value(self.columns[heading], y) if heading in self.columns else ""

    def entries(self) -> Iterator[tuple[int, int | None]]:
        """Each row that is meant as a character, with its number if its id is one."""
        for y in range(self.heading_row + 1, len(self.rows)) if "id" in self.columns else ():
            written = self.value("id", y)
            if written.lower() != "id" and any(self.value(heading, y) for heading in HEADINGS):
                yield y, character_number(written)

    @cached_property
    def characters(self) -> Sequence[Character]:
        return [
            Character(
                self.sheet, self.columns["id"], y, number, self._prose("name", y), self._prose("text", y)
            )
            for y, number in self.entries()
            if number is not None
        ]

    def _prose(self, heading: str, y: int) -> str:
        """The same however the file ends its lines."""
        return "\n".join(line.rstrip() for line in LINE_BREAK.split(self.value(heading, y)))


def _headings(rows: Sequence[Sequence[str]]) -> tuple[int, Mapping[str, int]]:
    """The first row with the most headings, and their columns."""
    best: tuple[int, Mapping[str, int]] = 0, {}
    for y, row in enumerate(rows):
        names = [value.lower() for value in row]
        columns = {heading: names.index(heading) for heading in HEADINGS if heading in names}
        if len(columns) > len(best[1]):
            best = y, columns
        if len(columns) == len(HEADINGS):
            break
    return best
