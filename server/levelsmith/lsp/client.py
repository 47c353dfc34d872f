"""What the client has said that it understands."""

from dataclasses import dataclass
from typing import Any

from lsprotocol import types


@dataclass(frozen=True)
class Client:
    """The defaults describe a client that offers nothing beyond the first version of the protocol."""

    encoding: str = "utf-16"
    draws_preview: bool = False
    """One of our own plugins, which has a preview of its own."""
    shows_documents: bool = False
    applies_edits: bool = False
    renames_files: bool = False
    takes_snippets: bool = False
    takes_markdown: bool = False
    takes_label_offsets: bool = False
    takes_nested_symbols: bool = False
    takes_related_information: bool = False
    takes_action_literals: bool = False
    takes_preferred_actions: bool = False
    takes_disabled_actions: bool = False
    completion_kinds: frozenset[int] = frozenset()
    """The icons that it has named. Every client knows those up to `Reference`."""


def describe(params: types.InitializeParams, encoding: object) -> Client:
    def can(path: str) -> Any:
        found: object = params.capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    options = params.initialization_options
    # Helix opens a document when asked, but does not say that it can.
    is_helix = params.client_info is not None and params.client_info.name == "helix"
    signatures = "text_document.signature_help.signature_information"
    return Client(
        encoding=str(getattr(encoding, "value", encoding)),
        draws_preview=isinstance(options, dict) and bool(options.get("drawsPreview")),
        shows_documents=bool(can("window.show_document.support")) or is_helix,
        applies_edits=bool(can("workspace.apply_edit")),
        renames_files="rename" in (can("workspace.workspace_edit.resource_operations") or ()),
        takes_snippets=bool(can("text_document.completion.completion_item.snippet_support")),
        takes_markdown="markdown" in (can("text_document.hover.content_format") or ()),
        takes_label_offsets=bool(can(f"{signatures}.parameter_information.label_offset_support")),
        takes_nested_symbols=bool(can("text_document.document_symbol.hierarchical_document_symbol_support")),
        takes_related_information=bool(can("text_document.publish_diagnostics.related_information")),
        takes_action_literals=can("text_document.code_action.code_action_literal_support") is not None,
        takes_preferred_actions=bool(can("text_document.code_action.is_preferred_support")),
        takes_disabled_actions=bool(can("text_document.code_action.disabled_support")),
        completion_kinds=frozenset(can("text_document.completion.completion_item_kind.value_set") or ()),
    )
