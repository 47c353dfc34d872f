"""What the checks look at."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelsmith.formats.weaver.names import FileName, TabRole
from levelsmith.formats.weaver.tabs import Tab, TabSet
from levelsmith.lint.finding import Fix, replacement
from levelsmith.sheets.delimited import TextSheet
from levelsmith.sheets.sheet import Sheet
from levelsmith.sheets.workbook import Refusal
from levelsmith.text.source import Source, Span


@dataclass(frozen=True)
class WeaverSubject:
    source: Source
    world: TabSet
    tabs: Sequence[Tab]
    """The tabs to report on. The rest of the world is only looked at."""
    refusal: Refusal | None = None

    def whole(self, role: TabRole) -> list[Tab]:
        return [tab for tab in self.tabs if tab.role is role and tab.is_whole]

    def home_for(self, tab: str) -> str:
        """Says what to add to this world to give it a tab."""
        if not isinstance(self.source, TextSheet):
            return f"a tab named {tab}"
        name = FileName.of(self.source.id)
        return f"a file named {FileName(name.title, tab, name.ending or '.csv')} beside this one"


def retyped(sheet: Sheet, span: Span, text: str | None) -> Fix | None:
    """A workbook has no text to edit, so it gets no quick fixes."""
    return replacement(span, text) if isinstance(sheet, TextSheet) else None
