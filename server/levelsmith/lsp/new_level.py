"""`levelsmith/newLevelOffers` and `levelsmith/newLevel`: the two steps of an editor's New Level command."""

import asyncio
from dataclasses import asdict, dataclass, field
from pathlib import Path

from levelsmith.config.settings import absolute
from levelsmith.errors import UsageError
from levelsmith.lsp.session import Session, path_of


@dataclass(frozen=True)
class _Params:
    folder: str
    configs: list[str] = field(default_factory=list)
    """The URIs of the configurations that the editor has found within the folder."""
    name: str = ""
    format: str | None = None


async def offers(session: Session, raw: object) -> list[dict[str, str]]:
    from levelsmith.tasks.offers import offers

    request = session.server.protocol.structure(raw, _Params)
    folder, workspace = _folder(request), session.workspace()
    further = (workspace.config_in(path.parent) for path in map(path_of, request.configs) if path)
    return [asdict(each) for each in await asyncio.to_thread(offers, folder, workspace, further)]


async def create(session: Session, raw: object) -> dict[str, object]:
    from levelsmith.tasks.new import create

    request = session.server.protocol.structure(raw, _Params)
    level = await asyncio.to_thread(create, absolute(_folder(request) / request.name), request.format)
    return {"uri": level.path.as_uri(), "remarks": level.remarks}


def _folder(request: _Params) -> Path:
    if folder := path_of(request.folder):
        return folder
    raise UsageError("a new level needs a folder on a disk")
