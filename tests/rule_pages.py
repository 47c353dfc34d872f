"""The manual's pages of rules, made from the rules. `make docs` runs this module to write them."""

from collections.abc import Iterator

from levelsmith.tasks.manual import RulePage, check_markdown, rule_pages
from tests.support import ROOT

DOCS = ROOT / "docs"
TILE_GAME = "grid"
TITLES = {
    "blockcode": "BlockCode",
    "pathery": "Pathery map codes",
    TILE_GAME: "Your own format",
    "rooms": "Pyramid Plunge rooms",
    "path": "AGAST paths",
    "pacman": "JMaPacman maps",
    "weaver": "WeaverMap sheets",
    "spelunky2": "Spelunky 2",
    "sokoban": "Sokoban",
    "puzzlescript": "PuzzleScript",
}
"""In order: an explanation that formats share stands on the page of the first. Any other goes by its name."""

_NOTICE = "<!-- `make docs` writes this page from the rules themselves. -->"
_INTRODUCTION = """\
Each finding names its rule, as in `error[unplayable]`. The links below lead to an explanation, with a wrong
and a right example. `levelsmith rule NAME` prints the same in a terminal. To turn a rule off, see
[Configuration](configuration.md).

Some rules have no one severity. `unplayable`, for one, is an error where the level is lost for certain, and a
warning where only some seeds are.

## Rules of any tile game

These check [your own format](formats/own.md), which includes the maps of Tiled, LDtk and Godot. Many of them
check other formats too, and each format's page says how."""


def current_pages() -> dict[str, str]:
    """Returns the text that each page should have, by its path under `docs/`."""
    rules = list(rule_pages().values())
    formats = dict.fromkeys([*TITLES, *(name for rule in rules for name in rule.formats)])
    by_format = {name: [rule for rule in rules if name in rule.formats] for name in formats}
    pages = {f"rules/{name}.md": _format_page(name, its) for name, its in by_format.items()}
    pages["rules.md"] = _index(by_format)
    return {path: "\n\n".join(blocks) + "\n" for path, blocks in pages.items()}


def written_pages() -> dict[str, str]:
    paths = [DOCS / "rules.md", *DOCS.glob("rules/*")]
    return {path.relative_to(DOCS).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def _index(by_format: dict[str, list[RulePage]]) -> Iterator[str]:
    anchored: set[str] = set()

    def link(page: RulePage, format: str) -> str:
        """A rule's first link is also where `rules.md#NAME` leads."""
        name = page.rule.name
        anchor = "" if name in anchored else f'<a id="{name}"></a>'
        anchored.add(name)
        return anchor + _link(page, format, "rules/")

    yield from ("# Rules", _NOTICE, _INTRODUCTION)
    yield _table({link(page, TILE_GAME): page for page in by_format[TILE_GAME]})
    yield "## Rules by format"
    rows = ["| All the rules of | Besides those above |", "| --- | --- |"]
    for format, pages in by_format.items():
        others = [link(page, format) for page in pages if TILE_GAME not in page.formats]
        rows.append(f"| [{TITLES.get(format, format)}](rules/{format}.md) | {', '.join(others)} |")
    yield "\n".join(rows)


def _format_page(format: str, pages: list[RulePage]) -> Iterator[str]:
    yield from (f"# Rules: {TITLES.get(format, format)}", _NOTICE)
    yield "[Rules](../rules.md) lists those of the other formats."
    yield _table({_link(page, format): page for page in pages})
    for page in pages:
        checks = [check for check, formats in page.checks.items() if _home(formats) == format]
        if checks:
            yield from (f"## {page.rule.name}", page.headline, *map(check_markdown, checks))


def _table(pages_by_link: dict[str, RulePage]) -> str:
    rows = [f"| {link} | {page.rule.summary} |" for link, page in pages_by_link.items()]
    return "\n".join(["| Rule | Finds |", "| --- | --- |", *rows])


def _link(page: RulePage, format: str, folder: str = "") -> str:
    home = next(_home(formats) for formats in page.checks.values() if format in formats)
    return f"[`{page.rule.name}`]({folder}{home}.md#{page.rule.name})"


def _home(formats: list[str]) -> str:
    """Returns the format whose page explains a check that these formats run."""
    return next((name for name in TITLES if name in formats), formats[0])


if __name__ == "__main__":
    for stale in DOCS.glob("rules/*"):
        stale.unlink()
    for path, text in current_pages().items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")
