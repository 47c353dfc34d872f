"""The kinds of file that hold levels, but that Levelsmith cannot read."""

from levelsmith.text.source import IMAGE_ENDINGS

PICTURE = "a picture"
_KINDS = {
    "a PICO-8 cart": (".p8", ".p8.png", ".p8.rom"),
    "a TIC-80 cart": (".tic",),
    "a binary Godot scene": (".scn",),
    PICTURE: IMAGE_ENDINGS,
}


def unreadable_kind(name: str) -> str | None:
    return next((kind for kind, endings in _KINDS.items() if name.lower().endswith(endings)), None)


def refusal(kind: str) -> str:
    advice = "; save it as .tscn" if "Godot" in kind else ""
    return f"this is {kind}, which Levelsmith cannot read yet{advice}"
