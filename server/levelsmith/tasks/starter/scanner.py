"""Finds the files of a folder that hold grids, and sorts them into games."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath

from levelsmith.config.settings import CONFIG_NAME, Config, absolute
from levelsmith.errors import FileError
from levelsmith.files import disk
from levelsmith.formats import table
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells, Notation
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.lint.shared import INVALID_VALUE
from levelsmith.project.neighbours import Folder
from levelsmith.project.walk import walk
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.starter.drafts import Draft, draft_of_code, draft_of_text
from levelsmith.tasks.starter.notations import is_misread, trial_for
from levelsmith.tasks.starter.trial import Trial
from levelsmith.tasks.starter.vglc import CorpusLegend, read_legend
from levelsmith.text.phrases import count
from levelsmith.text.source import Source

_NEVER_LEVELS = re.compile(
    r"(readme|licen[cs]e|copying|changelog|requirements)\b.*"
    r"|.*\.(md|rst|toml|ini|cfg|xml|css|sh|meta|import|lock|log|svg|png|jpe?g|gif|ogg|wav|mp3|ttf|zip"
    r"|tsx|tsj|tx|tj|min\.js)",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"\.(json|ya?ml|html|py|m?[jt]s|lua|gd|cs|[ch](pp)?|cc|rs|go|java|kt|swift|rb|dart|hx|zig|pde|ino)"
)
_TILED_FIELDS = '"orientation"', '"tilewidth"', '"layers"', '"tilesets"'
_Report = Callable[[FileError], None]


@dataclass(frozen=True)
class FoundGame:
    """The files that get one format."""

    top: Path
    drafts: Sequence[Draft]
    trial: Trial
    legend: CorpusLegend | None
    name: str = ""
    others: Sequence[PurePath] = ()
    """The files that have the same endings, but are not its levels."""

    def _documents(self, trial: Trial) -> Iterator[GameDocument]:
        for draft in self.drafts:
            yield trial.document(draft.source, Folder((self.top / draft.path).parent, {}, self.top))

    def maps_under(self, **keys: object) -> list[WrittenMap]:
        """Reads the levels as if the table also had some keys."""
        documents = self._documents(replace(self.trial, keys=keys))
        return [written for document in documents for written in document.maps()]

    @cached_property
    def read(self) -> Sequence[GameDocument]:
        return list(self._documents(self.trial))

    @cached_property
    def maps(self) -> Sequence[WrittenMap]:
        return [written for document in self.read for written in document.maps()]

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each tile is used, with the legend's unused ones."""
        uses = Counter(dict.fromkeys(self.legend.tags if self.legend else (), 0))
        for document in self.read:
            uses.update(document.possible_keys())
        return uses

    @property
    def is_tiled(self) -> bool:
        return self.trial.notation.cells is Cells.TILED

    @property
    def ragged(self) -> int:
        """How many levels have rows of the wrong length."""
        return sum(not all(map(each.fits, each.text.lengths)) for each in self.maps)


class _Unconfigured(Workspace):
    """The new file will hide any `levelsmith.toml` above it."""

    def config_in(self, folder: Path) -> Config:
        return Config()


def files_in(top: Path, report: _Report) -> list[Path]:
    return list(walk(top, _Unconfigured(), report))


def find_games(top: Path, report: _Report) -> list[FoundGame]:
    """Returns a game for each way of writing levels, in each folder that has a legend and in the rest."""
    workspace = _Unconfigured()
    found = sorted(path.relative_to(top) for path in files_in(top, report))
    configured = {path.parent for path in found if path.name == CONFIG_NAME}
    paths = [path for path in found if configured.isdisjoint(path.parents)]
    legends: dict[PurePath, CorpusLegend] = {}
    drafts = []
    for path in paths:
        if (
            _NEVER_LEVELS.fullmatch(path.name)
            or not str(path).isprintable()
            or workspace.holds_level(top / path)
        ):
            continue
        source = _read(top / path, report)
        if source is None or not source.text:
            continue
        if path.suffix.lower() == ".json" and (legend := read_legend(source)):
            legends.setdefault(path.parent, legend)
        elif draft := _draft(path, source):
            drafts.append(draft)

    homes: defaultdict[PurePath, list[Draft]] = defaultdict(list)
    for draft in drafts:
        homes[next((each for each in draft.path.parents if each in legends), PurePath())].append(draft)
    games: list[FoundGame] = []
    for home, candidates in homes.items():
        for rank, levels in enumerate(_groups(candidates)):
            game = _game(absolute(top), levels, legends.get(home), report)
            # Beside a game's levels, a ragged block of text is more likely a logo than another game.
            if game and not (rank and game.ragged):
                chosen, endings = {each.path for each in game.drafts}, set(map(_ending, game.drafts))
                others = [path for path in paths if path.suffix.lower() in endings and path not in chosen]
                name = _name(absolute(top / home).name + (_ending(levels[0]) if rank else ""), games)
                games.append(replace(game, name=name, others=others))
    return games


def _read(path: Path, report: _Report) -> Source | None:
    try:
        data = disk.read_bytes(path)
    except FileError as error:
        report(error)
        return None
    is_binary = b"\0\0\0" in data[:4096]  # This spares decoding a game's pictures and sounds.
    return None if is_binary or len(data) > MAX_FILE_BYTES else disk.decode(path.name, data)


def _draft(path: PurePath, source: Source) -> Draft | None:
    ending = path.suffix.lower()
    if ending in (".tmx", ".tmj") or (
        ending == ".json" and all(each in source.text for each in _TILED_FIELDS)
    ):
        return Draft(path, source, Notation(Cells.TILED))
    return (draft_of_code if _CODE.fullmatch(ending) else draft_of_text)(path, source)


def _ending(draft: Draft) -> str:
    return draft.path.suffix.lower()


def _groups(drafts: Sequence[Draft]) -> Iterator[list[Draft]]:
    """Yields the grids that are written alike, the most first, with the damaged levels beside them."""
    groups: defaultdict[tuple[str, Notation], list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.is_grid:
            groups[_ending(draft), draft.notation].append(draft)
    spare = {each.path: each for each in drafts if not each.is_grid}
    for (ending, notation), grids in sorted(groups.items(), key=lambda group: -len(group[1])):
        known = set().union(*(row for each in grids for row in each.rows))
        folders = {each.path.parent for each in grids}
        for draft in list(spare.values()):
            text = "".join(draft.source.text.split())
            is_beside = (
                draft.path.parent in folders and _ending(draft) == ending and draft.notation == notation
            )
            if is_beside and sum(map(known.__contains__, text)) > 0.9 * len(text):
                grids.append(spare.pop(draft.path))
        yield sorted(grids, key=lambda each: each.path)


def _game(
    top: Path, drafts: Sequence[Draft], legend: CorpusLegend | None, report: _Report
) -> FoundGame | None:
    """Leaves out, and names, each file that the table would misread."""
    if drafts[0].notation.cells is Cells.TILED:
        return _tiled_game(FoundGame(top, drafts, Trial(drafts[0].notation), None), report)
    while drafts:
        trial = trial_for(drafts)
        if legend and trial.notation.cells is Cells.CHARACTERS:
            trial = replace(trial, blanks=[each for each in " \t" if each in (*trial.blanks, *legend.tags)])
        misread = {each.path for each in drafts if is_misread(each, list(trial.maps(each.source)))}
        if not misread:
            return FoundGame(top, drafts, trial, legend)
        first, *others = sorted(misread)
        more = f". The same goes for {count(len(others), 'more file')}" if others else ""
        report(FileError(f"left out {first}: no key tells the rows of its level from its other lines{more}"))
        drafts = [each for each in drafts if each.path not in misread]
    return None


def _tiled_game(game: FoundGame, report: _Report) -> FoundGame | None:
    """A map that is merely damaged stays, for `check` to report. One of another orientation is left out."""
    kept = []
    for draft, document in zip(game.drafts, game.read, strict=True):
        error = next(document.blockers(), None)
        if error and (error.rule is INVALID_VALUE or not game.maps):
            report(FileError(f"left out {draft.path}: {error.finding.message}"))
        else:
            kept.append(draft)
    if not kept:
        return None
    return game if len(kept) == len(game.drafts) else replace(game, drafts=kept)


def _name(folder: str, games: Sequence[FoundGame]) -> str:
    """A game is called after its folder, but never so as to hide a built-in format."""
    name = "-".join(re.findall(r"[a-z0-9]+", folder.lower())) or "game"
    while any(game.name == name for game in games) or table.find(name):
        name += "-levels"
    return name
