"""The call that gives the mends of a level, which the page draws over it as ghosts."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelsmith.kit.mend import Mend
from levelsmith.preview.pictures import Patch, patches_of
from levelsmith.preview.request import Job, Request
from levelsmith.preview.session import Preview
from levelsmith.tasks import mend
from levelsmith.text.characters import printable


@dataclass(frozen=True)
class Ghost:
    title: str
    skips_lock: bool
    patches: Sequence[Patch]


def mends(preview: Preview, request: Request, job: Job) -> list[Ghost]:
    """Returns each mend with those of its cells that the picture has."""
    shown = preview.shown(request)

    def ghost(found: Mend) -> Ghost:
        tiles = [(swap.cell, swap.new) for swap in found.swaps]
        if found.where and found.level.seed != shown.level.seed:  # Another seed has other rooms there.
            tiles = []
        elif found.level.size != shown.level.size:  # The picture has one map of a world.
            homes = ((found.homes[cell], tile) for cell, tile in tiles)
            tiles = [(cell, tile) for (name, cell), tile in homes if name == shown.level.name]
        return Ghost(printable(found.title), bool(found.skipped), patches_of(tiles, shown.scene.paper))

    return list(
        map(ghost, mend.while_editing(preview.file.selecting(preview.level_name(request)), job.cancel).mends)
    )
