"""`levelsmith/formats`: the formats that a user can choose for a buffer."""

import asyncio
from dataclasses import dataclass, field

from levelsmith.formats import table
from levelsmith.lsp.session import Session, path_of


@dataclass(frozen=True)
class _FormatsParams:
    uri: str = ""
    configs: list[str] = field(default_factory=list)
    """The URIs of further configurations that the editor has found in its workspace."""


async def formats(session: Session, raw: object) -> list[dict[str, str]]:
    """Returns each format's name and where it comes from, the user's own formats first."""
    request = session.server.protocol.structure(raw or {}, _FormatsParams)
    workspace, path = session.workspace(), path_of(request.uri)
    if path:
        configs = [await asyncio.to_thread(workspace.config_in, path.parent)]
    else:
        folders = [*session.roots(), *(found.parent for found in map(path_of, request.configs) if found)]
        configs = await asyncio.to_thread(workspace.configs_in_sight, folders)
    origins: dict[str, str] = {}
    for config in configs:
        for entry in config.formats:
            origins.setdefault(entry.name, str(config.file))
    for entry in table.FORMATS:
        origins.setdefault(entry.name, " ".join(entry.suffixes))
    return [{"name": name, "origin": origin} for name, origin in origins.items()]
