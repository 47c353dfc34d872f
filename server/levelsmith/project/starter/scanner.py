"""Finds the files of a folder that are grids of characters, and sorts them into games."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from levelsmith.errors import FileError
from levelsmith.formats import table
from levelsmith.limits import MAX_CELLS
from levelsmith.project import files
from levelsmith.project.config import CONFIG_NAME, Config, absolute
from levelsmith.project.discovery import walk
from levelsmith.project.starter.drafts import Draft
from levelsmith.project.starter.vglc import CorpusLegend, read_legend
from levelsmith.project.workspace import Workspace
from levelsmith.text.source import Source

_NEVER_LEVELS = re.compile(
    r"(readme|licen[cs]e|copying|changelog|requirements)\b.*"
    r"|.*\.(md|rst|json|toml|ya?ml|ini|cfg|xml|html|css|[ct]sv|py|[jt]s|lua|gd|cs|c|h|cpp|rs|go|java|sh|meta"
    r"|import|lock|log|svg|png|jpe?g|gif|ogg|wav|mp3|ttf|zip)",
    re.IGNORECASE,
)
_MOST_BYTES = 6 * MAX_CELLS


@dataclass(frozen=True)
class Game:
    """The levels that get one format."""

    name: str
    drafts: Sequence[Draft]
    others: Sequence[PurePath]
    """The files with the same ending that are not its levels."""
    legend: CorpusLegend | None

    @cached_property
    def blanks(self) -> str:
        """Those that are no tiles."""
        named = self.legend.tags if self.legend else ()
        return "".join(
            blank
            for blank in " \t"
            if blank not in named and not any(each.needs(blank) for each in self.drafts)
        )

    @cached_property
    def uses(self) -> Counter[str]:
        """Of every tile, the legend's unused ones too."""
        uses = Counter(dict.fromkeys(self.legend.tags if self.legend else (), 0))
        for draft in self.drafts:
            uses.update("".join(draft.rows(self.blanks)))
        return uses


class _Unconfigured(Workspace):
    """The new file will hide any `levelsmith.toml` above it."""

    def config_in(self, folder: Path) -> Config:
        return Config()


def find_games(top: Path, report: Callable[[FileError], None]) -> list[Game]:
    """One for each folder that has a legend, and one for the rest."""
    workspace = _Unconfigured()
    found = sorted(path.relative_to(top) for path in walk(top, workspace, report))
    configured = {path.parent for path in found if path.name == CONFIG_NAME}
    paths = [path for path in found if configured.isdisjoint(path.parents)]
    legends: dict[PurePath, CorpusLegend] = {}
    drafts = []
    for path in paths:
        if path.suffix.lower() == ".json":
            if (source := _read(top / path, report)) and (legend := read_legend(source)):
                legends.setdefault(path.parent, legend)
        elif not _NEVER_LEVELS.fullmatch(path.name) and str(path).isprintable():
            source = None if workspace.holds_level(top / path) else _read(top / path, report)
            if source and source.text:
                drafts.append(Draft(path, re.findall(r"[^\r\n]+", source.text)))

    homes: defaultdict[PurePath, list[Draft]] = defaultdict(list)
    for draft in drafts:
        homes[next((each for each in draft.path.parents if each in legends), PurePath())].append(draft)
    games: list[Game] = []
    for home, candidates in homes.items():
        if levels := _levels_among(candidates):
            chosen, ending = {each.path for each in levels}, levels[0].path.suffix.lower()
            others = [path for path in paths if path.suffix.lower() == ending and path not in chosen]
            name = _name(absolute(top / home).name, [game.name for game in games])
            games.append(Game(name, levels, others, legends.get(home)))
    return games


def _read(path: Path, report: Callable[[FileError], None]) -> Source | None:
    try:
        data = files.read_bytes(path, _MOST_BYTES + 1)
    except FileError as error:
        report(error)
        return None
    return files.decode(path.name, data) if len(data) <= _MOST_BYTES else None


def _levels_among(drafts: Sequence[Draft]) -> list[Draft]:
    """The grids with the commonest ending, and any file beside them that is made of their characters."""
    grids = {each.path: each for each in drafts if each.is_grid}
    if not grids:
        return []
    [(ending, _)] = Counter(path.suffix.lower() for path in grids).most_common(1)
    grids = {path: each for path, each in grids.items() if path.suffix.lower() == ending}
    known = {spelling for each in grids.values() for spelling in each.uses}
    folders = {path.parent for path in grids}

    def is_damaged_level(draft: Draft) -> bool:
        familiar = sum(number for spelling, number in draft.uses.items() if spelling in known)
        is_beside = draft.path.parent in folders and draft.path.suffix.lower() == ending
        return is_beside and familiar > 0.9 * draft.uses.total()

    return [each for each in drafts if each.path in grids or is_damaged_level(each)]


def _name(folder: str, taken: Sequence[str]) -> str:
    """After the folder, but never so as to hide a built-in format."""
    name = "-".join(re.findall(r"[a-z0-9]+", folder.lower())) or "game"
    while name in taken or table.find(name):
        name += "-levels"
    return name
