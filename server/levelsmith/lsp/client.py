"""What the client said it can do."""

from dataclasses import dataclass
from typing import Any

from lsprotocol import types


@dataclass(frozen=True)
class Client:
    encoding: str = "utf-16"
    draws_preview: bool = False
    """It is one of our own plugins, and has a preview of its own."""
    shows_documents: bool = False
    takes_snippets: bool = False
    renames_files: bool = False


def describe(params: types.InitializeParams, encoding: object) -> Client:
    def can(path: str) -> Any:
        found: object = params.capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    options = params.initialization_options
    # Helix opens a document when asked, but does not say that it can.
    is_helix = params.client_info is not None and params.client_info.name == "helix"
    return Client(
        encoding=str(getattr(encoding, "value", encoding)),
        draws_preview=isinstance(options, dict) and bool(options.get("drawsPreview")),
        shows_documents=bool(can("window.show_document.support")) or is_helix,
        takes_snippets=bool(can("text_document.completion.completion_item.snippet_support")),
        renames_files="rename" in (can("workspace.workspace_edit.resource_operations") or ()),
    )
