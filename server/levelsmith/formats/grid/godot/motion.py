"""Where the animations and the paths of a scene take its nodes."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence

from levelsmith.formats.grid.godot.nodes import SceneNode
from levelsmith.formats.grid.godot.resources import Settings
from levelsmith.formats.grid.godot.shapes import pairs
from levelsmith.formats.grid.godot.syntax import strings_in
from levelsmith.kit.layered.shapes import Pixel

_TRACK = re.compile(r"tracks/[0-9]+(?=/)")
_VECTOR = re.compile(r"Vector2\([^()]*\)")
_SAMPLES = 8
"""A bent part of a path is taken as this many straight ones."""


def stops_under(node: SceneNode) -> Mapping[SceneNode, Sequence[Pixel]]:
    """Returns the positions through which a path, or an animation among a node's children, takes nodes."""
    stops: dict[SceneNode, Sequence[Pixel]] = {}
    if node.type == "Path2D" and (curve := node.resource("curve", "curve")):
        stops |= dict.fromkeys(_followers(node), _points(curve))
    for child in node.children.values():
        if child.type == "AnimationPlayer" and (animation := _autoplayed(child)):
            stops |= dict(_animated(node, animation))
    return stops


def _followers(path: SceneNode) -> Iterator[SceneNode]:
    """Yields each `PathFollow2D`, and each sibling to which one passes its position on."""
    for follower in path.children.values():
        if follower.type != "PathFollow2D":
            continue
        yield follower
        for remote in follower.children.values():
            for target in strings_in(remote.raw("remote_path")):
                if sibling := _at(path, posixpath.join(follower.name, remote.name, target)):
                    yield sibling


def _points(curve: Settings) -> list[Pixel]:
    """A curve lists, for each point, the handle that leads in, the one that leads out, and the point."""
    listed = pairs(curve.part("_data", curve.raw("_data").partition(")")[0]).numbers("_data"))
    vectors = [complex(*each) for each in listed]
    ins, outs, points = vectors[0::3], vectors[1::3], vectors[2::3]
    found = points[:1]
    for start, out, into, end in zip(points, outs, ins[1:], points[1:], strict=False):
        samples = _SAMPLES if out or into else 1
        for t in (n / samples for n in range(1, samples + 1)):
            bend = 3 * (1 - t) * t * ((1 - t) * (start + out) + t * (end + into))
            found.append((1 - t) ** 3 * start + bend + t**3 * end)
    return [(each.real, each.imag) for each in found]


def _autoplayed(player: SceneNode) -> Settings | None:
    """Godot 3 keeps an animation in its player, and Godot 4 in a library."""
    if not (name := player.text("autoplay")):
        return None
    if f"anims/{name}" in player.values:
        return player.resource(f"anims/{name}", "animation")
    shelf, _, name = name.rpartition("/")
    key = f"libraries/{shelf}"
    holder = player if key in player.values else player.entry("libraries", shelf, key)
    library = holder.resource(key, "animation library")
    return library and library.entry("_data", name, "animation").resource("animation", "animation")


def _animated(root: SceneNode, animation: Settings) -> Iterator[tuple[SceneNode, Sequence[Pixel]]]:
    for track in animation.grouped(_TRACK).values():
        path, _, what = "".join(strings_in(track.raw("path"))).partition(":")
        if what == "position" and track.flag("enabled", default=True) and (node := _at(root, path)):
            vectors = (track.part("keys", each) for each in _VECTOR.findall(track.raw("keys")))
            yield node, pairs([number for each in vectors for number in each.numbers("keys", 0, 0)])


def _at(node: SceneNode, path: str) -> SceneNode | None:
    for name in posixpath.normpath(path).split("/"):
        if name != "." and name not in node.children:
            return None
        node = node.children.get(name, node)
    return node
