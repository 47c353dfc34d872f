"""Finds the files of a folder that hold grids, and sorts them into games."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePath

from levelsmith.config.settings import CONFIG_NAME, Config, absolute
from levelsmith.errors import FileError
from levelsmith.files import disk
from levelsmith.files.kinds import PICTURE, refusal, unreadable_kind
from levelsmith.formats import table
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.layer_files import layer_names
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells, Notation
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.lint.shared import INVALID_VALUE, WRONG_ROOM_SIZE
from levelsmith.project.neighbours import Folder
from levelsmith.project.walk import walk
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.starter.drafts import Draft, draft_of_code, draft_of_text
from levelsmith.tasks.starter.layered_drafts import draft_of_map, with_layers
from levelsmith.tasks.starter.notations import is_misread, trial_for
from levelsmith.tasks.starter.trial import Trial
from levelsmith.tasks.starter.vglc import CorpusLegend, read_legend
from levelsmith.text.phrases import count
from levelsmith.text.source import Source

_NEVER_LEVELS = re.compile(
    r"(readme|licen[cs]e|copying|changelog|requirements)\b.*"
    r"|.*\.(md|rst|toml|ini|cfg|xml|css|sh|meta|import|lock|log|svg|png|jpe?g|gif|ogg|wav|mp3|ttf|zip"
    r"|tsx|tsj|tx|tj|ldtkl|tres|godot|min\.js)",
    re.IGNORECASE,
)
_CODE = re.compile(
    r"\.(json|ya?ml|html|py|m?[jt]s|lua|gd|cs|[ch](pp)?|cc|rs|go|java|kt|swift|rb|dart|hx|zig|pde|ino)"
)
_PLAYER = re.compile(r"(?i)^(?!layer:).*(player|hero|spawn|start)")
_MENU = re.compile(r"(?i)menu|title|credits")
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
        for draft in self.levels:
            yield trial.document(draft.source, Folder((self.top / draft.path).parent, {}, self.top))

    @cached_property
    def levels(self) -> Sequence[Draft]:
        """The drafts, but only one layer of each level."""
        if not (pattern := self.trial.notation.layers):
            return self.drafts
        firsts: dict[tuple[PurePath, str], Draft] = {}
        for folder in dict.fromkeys(each.path.parent for each in self.drafts):
            files = {each.path.name: each for each in self.drafts if each.path.parent == folder}
            for name, (level, _) in layer_names(pattern, files).items():
                firsts.setdefault((folder, level), files[name])
        return list(firsts.values())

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
    def is_layered(self) -> bool:
        return self.trial.notation.is_layered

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
    unreadable: defaultdict[str, list[PurePath]] = defaultdict(list)
    for path in paths:
        if kind := unreadable_kind(path.name):
            unreadable[kind].append(path)
            continue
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
    for draft in with_layers(drafts):
        homes[next((each for each in draft.path.parents if each in legends), PurePath())].append(draft)
    games: list[FoundGame] = []
    for home, candidates in homes.items():
        for rank, levels in enumerate(_groups(candidates)):
            game = _game(absolute(top), levels, legends.get(home), report)
            # Beside a game's levels, a ragged block of text is more likely a logo than another game.
            if game and not (rank and game.ragged):
                chosen, endings = {each.path for each in game.drafts}, set(map(_ending, game.drafts))
                others = [path for path in paths if path.suffix.lower() in endings and path not in chosen]
                name = _name(absolute(top / home).name + (_suffix(levels[0]) if rank else ""), games)
                games.append(replace(game, name=name, others=others))
    for kind, (first, *more) in unreadable.items():
        if kind != PICTURE or not (games or unreadable.keys() - {PICTURE}):  # Every game has pictures.
            report(_left_out([first, *more], refusal(kind)))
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
    other = draft_of_code if _CODE.fullmatch(path.suffix.lower()) else draft_of_text
    return draft_of_map(path, source) or other(path, source)


def _left_out(paths: Sequence[PurePath], reason: str) -> FileError:
    more = f". The same goes for {count(len(paths) - 1, 'more file')}" if len(paths) > 1 else ""
    return FileError(f"left out {paths[0]}: {reason}{more}")


def _ending(draft: Draft) -> str:
    return draft.path.suffix.lower()


def _suffix(draft: Draft) -> str:
    """Returns what tells a further game of a folder from the first."""
    return f"-{draft.path.stem}" if draft.notation.cells is Cells.LDTK else _ending(draft)


def _groups(drafts: Sequence[Draft]) -> Iterator[list[Draft]]:
    """Yields the grids that are written alike, the most first, with the damaged levels beside them."""
    groups: defaultdict[tuple[str, Notation, PurePath | None], list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.is_grid:
            project = draft.path if draft.notation.cells is Cells.LDTK else None  # Each is a game.
            groups[_ending(draft), draft.notation, project].append(draft)
    spare = {each.path: each for each in drafts if not each.is_grid}
    for (ending, notation, _), grids in sorted(groups.items(), key=lambda group: -len(group[1])):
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
    if drafts[0].notation.is_layered:
        return _layered_game(FoundGame(top, drafts, Trial(drafts[0].notation), None), report)
    while drafts:
        trial = trial_for(drafts)
        if legend and trial.notation.cells is Cells.CHARACTERS:
            trial = replace(trial, blanks=[each for each in " \t" if each in (*trial.blanks, *legend.tags)])
        misread = {each.path for each in drafts if is_misread(each, list(trial.maps(each.source)))}
        if not misread:
            return FoundGame(top, drafts, trial, legend)
        report(_left_out(sorted(misread), "no key tells the rows of its level from its other lines"))
        drafts = [each for each in drafts if each.path not in misread]
    return None


def _layered_game(game: FoundGame, report: _Report) -> FoundGame | None:
    """A map that is merely damaged stays, for `check` to report. One of another kind is left out."""
    is_godot = game.trial.notation.cells is Cells.GODOT
    left_out = set(_parts_of_levels(game)) if is_godot else set()
    for draft, document in zip(game.levels, game.read, strict=True):
        error = next(document.blockers(), None)
        has_no_tiles = is_godot and not any(document.maps())
        if error and has_no_tiles and (error.rule is WRONG_ROOM_SIZE or "TileMap" not in draft.source.text):
            left_out.add(draft.path)  # Most scenes are menus and actors.
        elif error and (error.rule is INVALID_VALUE or not game.maps):
            report(_left_out([draft.path], error.finding.message))
            left_out.add(draft.path)
    kept = [each for each in game.drafts if each.path not in left_out]
    if not kept or not game.maps:
        return None
    return replace(game, drafts=kept) if left_out else game


def _parts_of_levels(game: FoundGame) -> Iterator[PurePath]:
    """Yields the scenes with tiles that are no levels: of two that share tiles, one has the player."""
    documents = {draft.path: each for draft, each in zip(game.levels, game.read, strict=True) if each.texts}
    played = {path for path, each in documents.items() if any(map(_PLAYER.search, each.possible_keys()))}
    for path, document in documents.items():
        named = {PurePath(os.path.normpath(path.parent / name)) for name in document.named_files}
        has_own_tiles = re.search(r"tile_(map_)?data", document.source.text)
        if (
            _MENU.search(path.stem)
            or (played and path not in played)
            or (not has_own_tiles and named & played - {path})
        ):
            yield path


def _name(folder: str, games: Sequence[FoundGame]) -> str:
    """A game is called after its folder, but never so as to hide a built-in format."""
    name = "-".join(re.findall(r"[a-z0-9]+", folder.lower())) or "game"
    while any(game.name == name for game in games) or table.find(name):
        name += "-levels"
    return name
