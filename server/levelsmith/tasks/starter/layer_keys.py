"""Guesses what the names, ids and layers of some maps are to their game."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.kit.layered.legend import possible_keys
from levelsmith.kit.layered.model import MapLayer
from levelsmith.kit.layered.written import LayeredMap
from levelsmith.tasks.starter.scanner import FoundGame
from levelsmith.tasks.starter.tile_kinds import MOST_DOORS, UNKNOWN, Guess, by_custom, by_word, spare_doors
from levelsmith.tilemap.kinds import TileKind, TileSetting

_MOST_NAMES = 50
"""A large game gives hundreds of its objects a name each, and only the commonest are worth a line."""
_WORDS = {
    TileKind.SOLID: "ground terrain dirt stone rock brick boundary",
    TileKind.PLATFORM: "oneway",
    TileKind.HAZARD: "water acid trap kill killzone death deathzone deathbox killbox",
    TileKind.START: "spawn",
    TileKind.EXIT: "flag portal end stair",
    TileKind.ITEM: "gold silver diamond star fruit cherry treasure collectable",
}
"""What a name means in an editor, beside the words that a row of text may have too."""
_EMPTY_WORDS = {"layer", "tile", "map", "tilemap", "d", "area", "zone", "point", "pos", "position", "level"}
_SCENERY = {
    "bg",
    "background",
    "back",
    "decoration",
    "decor",
    "deco",
    "enemy",
    "mob",
    "npc",
    "camera",
    "moving",
    "secret",
    "fake",
    "breakable",
    "destructible",
}
_DOORS = (TileKind.START, TileKind.EXIT)
_TERRAIN = (TileKind.SOLID, TileKind.PLATFORM)

Tiles = dict[str, TileSetting]


def missing_scenes(game: FoundGame) -> list[str]:
    return sorted({key for each in _maps(game) for key in each.text.stack.unread})


def guess_keys(game: FoundGame) -> list[Guess]:
    uses = Counter(_keys(game))
    known = {key: setting for key in uses if (setting := _by_name(game, key, uses[key])) is not UNKNOWN}
    known = _with_doors(game, known, uses)
    missing = dict.fromkeys(missing_scenes(game), UNKNOWN)
    cells: Tiles = {}
    if game.trial.notation.cells is Cells.JSON:
        cells = _cells(game, uses, known)
        known |= cells
    elif game.trial.notation.cells is Cells.LDTK:
        known |= _values(game, uses, known)
    names = [key for key, _ in uses.most_common() if key not in known and not key.startswith(LAYER)]
    needed = dict.fromkeys(cells, UNKNOWN) | missing
    known = needed | _without_mistakes(game, known, needed)
    harmless = (
        _harmless(game, known, names[:_MOST_NAMES]) if game.trial.notation.cells is Cells.TILED else set()
    )
    keys = [*known, *names[:_MOST_NAMES], *(key for key in uses if key.startswith(LAYER))]
    listed = (
        Guess(key, known.get(key, UNKNOWN), uses[key], key in known or key in harmless)
        for key in dict.fromkeys(keys)
    )
    return sorted(listed, key=lambda guess: (not guess.is_in_force, guess.key.startswith(LAYER), -guess.uses))


def _maps(game: FoundGame) -> Iterator[LayeredMap]:
    return (each for each in game.maps if isinstance(each, LayeredMap))


def _layers(game: FoundGame) -> Iterator[MapLayer]:
    return (layer for each in _maps(game) for layer in each.text.stack.layers)


def _keys(game: FoundGame) -> Mapping[str, int]:
    """Leaves out the numbered copies of a node, and the layers that only hold named things."""
    if game.trial.notation.cells not in (Cells.GODOT, Cells.JSON):
        return game.uses
    classes = {each.occupant.names[0] for layer in _layers(game) for each in layer.objects}
    copies = {key for key in game.uses if key[-1:].isdigit() and (key not in classes or game.uses[key] == 1)}
    return {key: uses for key, uses in game.uses.items() if uses and key not in copies}


def _by_name(game: FoundGame, key: str, uses: int) -> TileSetting:
    """The last word says what a thing is, as in `floor_spike`."""
    name = key.removeprefix(LAYER)
    words = [each.lower().removesuffix("s") for each in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    words = [each for each in words if each not in _EMPTY_WORDS]
    if not words or not uses or _SCENERY.intersection(words):
        return UNKNOWN
    kinds = (_kind_of(game, word) for word in ("".join(words), words[-1]))
    kind = next((each for each in kinds if each is not TileKind.OPEN), None)
    if kind is TileKind.START and any(_kind_of(game, word) is not kind for word in words):
        return UNKNOWN  # Something else is spawned there.
    if kind is None or (kind in _DOORS and uses > MOST_DOORS * len(game.maps)):
        return UNKNOWN
    # In Godot, only what has a collision shape stops the player, and that needs no key.
    is_scenery = kind in _TERRAIN and game.trial.notation.cells is Cells.GODOT
    return UNKNOWN if is_scenery else TileSetting(name, kind)


def _kind_of(game: FoundGame, word: str) -> TileKind:
    return next(
        (kind for kind, words in _WORDS.items() if word in words.split()), by_word(game, word, 0).kinds[0]
    )


def _with_doors(game: FoundGame, known: Tiles, uses: Counter[str]) -> Tiles:
    """Finds a start and an exit that are only ids, and takes a level's one door for its exit."""
    known, singles = dict(known), _single_ids(game)
    for layer, ids in singles.items():
        if known.get(LAYER + layer, UNKNOWN).kind is TileKind.START and len(ids) == len(_DOORS):
            del known[LAYER + layer]
            for number, kind in zip(ids, _DOORS, strict=True):
                known[f"{layer}:{number}"] = TileSetting(kind.value, kind)
                uses[f"{layer}:{number}"] = len(game.maps)
    kinds = {each.kind for each in known.values()}
    actors = [
        f"{layer}:{ids[0]}" for layer, ids in singles.items() if len(ids) == 1 and "entit" in layer.lower()
    ]
    if TileKind.START not in kinds and actors:
        known[actors[0]], uses[actors[0]] = TileSetting("start", TileKind.START), len(game.maps)
    doors = [key for key in uses if re.fullmatch(r"(?i)(layer:)?doors?", key) and uses[key]]
    doors = [key for key in doors if all(possible_keys(each.text.stack)[key] <= 1 for each in _maps(game))]
    if TileKind.EXIT not in kinds:
        known |= {key: TileSetting(key.removeprefix(LAYER), TileKind.EXIT) for key in doors}
    return known


def _single_ids(game: FoundGame) -> dict[str, list[int]]:
    """Returns the ids that each layer of CSV has once in every level."""
    once: Counter[tuple[str, int]] = Counter()
    for layer in _layers(game) if game.trial.notation.layers else ():
        once.update(
            (layer.name, int(each.tile.id)) for each, uses in layer.tiles() if each.tile and uses == 1
        )
    singles: defaultdict[str, list[int]] = defaultdict(list)
    for (name, number), levels in sorted(once.items()):
        if levels == len(game.maps):
            singles[name].append(number)
    return singles


def _cells(game: FoundGame, uses: Counter[str], known: Tiles) -> Tiles:
    """Every cell of JSON needs a key of its own."""
    cells: Counter[str] = Counter()
    for layer in _layers(game):
        cells.update({each.label: number for each, number in layer.tiles()})
        if layer.blocks:
            uses.pop(LAYER + layer.name, None)
            known.pop(LAYER + layer.name, None)
    uses.update(cells)
    guesses = {spelling: by_custom(game, spelling, cells) for spelling in cells}
    named = {each.kind for each in known.values()}.intersection(_DOORS)
    spare = [*spare_doors(game, guesses), *(key for key, each in guesses.items() if each.kind in named)]
    guesses |= dict.fromkeys(spare, UNKNOWN)
    if all(each.kind is not TileKind.SOLID for each in guesses.values()):
        guesses |= {key: TileSetting("wall", TileKind.SOLID) for key in _rim(game) if guesses[key] is UNKNOWN}
    return guesses


def _rim(game: FoundGame) -> list[str]:
    """Returns the tile of the lowest rows, if they have little else."""
    lowest: Counter[str] = Counter()
    for layer in _layers(game):
        lowest.update(
            layer.tile(each).label for block in layer.blocks for each in block.numbers[-1].tolist() if each
        )
    return [key for key, number in lowest.items() if 3 * number > 2 * lowest.total()]


def _values(game: FoundGame, uses: Counter[str], known: Tiles) -> Tiles:
    """A value of an IntGrid that says nothing is what its layer says, and the commonest is likely a wall."""
    values: Counter[str] = Counter()
    found: Tiles = {}
    for layer in _layers(game):
        is_int_grid = any(block.extents is not None for block in layer.blocks)
        for tile, number in layer.tiles() if is_int_grid else ():
            values[tile.label] += number
            whole = _by_name(game, LAYER + layer.name, number)
            if tile.names and tile.label not in known and whole.kind is TileKind.SOLID:
                found[tile.label] = replace(whole, name=tile.label)
    has_walls = any(each.kind is TileKind.SOLID for each in (known | found).values())
    for key, number in values.most_common():
        uses[key] = number
        if not has_walls and key not in known:
            found[key], has_walls = TileSetting("wall", TileKind.SOLID), True
    return found


def _without_mistakes(game: FoundGame, known: Tiles, needed: Tiles) -> Tiles:
    """Ground that the player starts in is a floor, and a layer of items that lie on walls is furniture."""
    maps = [each for each in game.maps_under(tiles=needed | known) if isinstance(each, LayeredMap)]
    burials: Counter[str] = Counter()
    wrong = set()
    for written in maps:
        for (x, y), spelling, _ in written.text.flat.buried:
            kind = known.get(spelling, UNKNOWN).kind
            burials[written.rows[y][x]] += kind is TileKind.START
            if kind is TileKind.ITEM and spelling.startswith(LAYER):
                wrong.add(spelling)
    floors = {key for key, levels in burials.items() if 2 * levels > len(maps) and key in known}
    if floors:
        return _without_mistakes(game, {key: known[key] for key in known if key not in floors}, needed)
    used = {key for each in maps for key in each.uses}
    return {key: each for key, each in known.items() if key not in wrong and (key in used or not maps)}


def _harmless(game: FoundGame, known: Tiles, names: list[str]) -> set[str]:
    """What is listed hides what is under it, so an unknown key is in force only if it hides nothing."""
    harmless, plain = set(names), game.maps_under(tiles=known)
    while harmless:
        maps = game.maps_under(tiles=known | dict.fromkeys(harmless, UNKNOWN))
        idle = harmless - {key for each in maps for key in each.uses}
        spare = idle.union(*map(_hiding, plain, maps)) & harmless
        if not spare:
            break
        harmless -= spare
    return harmless


def _hiding(plain: WrittenMap, full: WrittenMap) -> set[str]:
    """Returns the spellings that stand where something else counted, or that may have widened the map."""
    if (plain.width, len(plain.rows)) != (full.width, len(full.rows)):
        return full.uses.keys() - plain.uses.keys()
    pairs = set(zip(chain.from_iterable(plain.rows), chain.from_iterable(full.rows), strict=True))
    return {now for before, now in pairs if before and before != now}
