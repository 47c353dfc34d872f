"""The manual gives each limit once, as the code has it, and spells a word in one way."""

import re

import pytest

from levelsmith import limits
from levelsmith.kit.game.images import MOST_PIXELS
from levelsmith.kit.world.world import World
from levelsmith.play.effort import STATES_TO_SAMPLE, STATES_TO_SOLVE
from levelsmith.play.quick.tile_search import MOST_PICKUPS
from levelsmith.play.replay import MOST_MOVES
from levelsmith.render import art, overview, pages
from levelsmith.scene.art import MOST_STAMPS
from levelsmith.sheets.workbook import MAX_UNPACKED_BYTES
from tests.manual import PAGES, prose
from tests.support import ROOT

LIMITS = ROOT / "docs/limits.md"
MEASURED = ROOT / "docs/performance.md"
FIGURES = [
    f"{limits.MAX_FILE_BYTES // 2**20} MB",
    f"{MAX_UNPACKED_BYTES // 2**20} MB",
    f"{limits.MAX_CELLS:,} cells",
    f"{limits.MAX_WORLD_CELLS:,} cells",
    f"{limits.MAX_LEVELS:,} levels",
    f"{limits.MAX_DIGITS} digits",
    f"{limits.MAX_SEED:,}",
    f"{limits.MAX_FINDINGS_PER_RULE} findings",
    f"{MOST_MOVES:,} letters",
    f"{STATES_TO_SOLVE:,} states",
    f"{STATES_TO_SAMPLE:,} states",
    f"{MOST_PICKUPS:,} items",
    f"{MOST_PIXELS:,} pixels",
    f"{MOST_STAMPS:,} tiles",
    f"{art._MOST_PIXELS:,} pixels",
    f"{overview._MOST_EXPORTED_ICONS:,} cells",
    f"{pages._MOST_ICONS:,} cells",
    f"{World.most_cells:,} cells",
]


def times_given(figure, page):
    return len(re.findall(rf"(?<![\d,]){figure}\b", " ".join(prose(page).split())))


@pytest.mark.parametrize("figure", FIGURES)
def test_a_limit_stands_once_and_as_the_code_has_it(figure):
    given = {page: times for page in PAGES if page != MEASURED and (times := times_given(figure, page))}
    assert given == {LIMITS: 1}


def test_no_figure_on_the_page_of_limits_goes_unchecked():
    rest = re.sub("|".join(sorted(FIGURES, key=len, reverse=True)), "", prose(LIMITS))
    assert re.findall(r"\d+,\d{3}", rest) == []


def test_the_manual_has_one_spelling():
    """Code may be spelled otherwise: a game's own file or a promised name."""
    pages = [*PAGES, ROOT / "CHANGELOG.md", ROOT / "vscode-extension/README.md"]
    found = [
        (page.name, word)
        for page in pages
        for word in re.findall(
            r"(?i)\w*(?:colour|\bgrey|centre|neighbour|behaviour)\w*", re.sub("`[^`]*`", "", prose(page))
        )
    ]
    assert found == []
