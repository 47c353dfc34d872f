"""The rules that only paths have. `rules/` binds a check to each."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING = Severity.ERROR, Severity.WARNING

MISSING_ATTRIBUTE = Rule("missing-attribute", "A definition lacks a required attribute", _ERROR, blocks=True)
UNKNOWN_ATTRIBUTE = Rule("unknown-attribute", "A definition has no such attribute", _ERROR, blocks=True)
DUPLICATE_ATTRIBUTE = Rule("duplicate-attribute", "An attribute is set twice", _ERROR, blocks=True)
UNKNOWN_POINT = Rule("unknown-point", "A triangle names a point that is not defined", _ERROR, blocks=True)
DEGENERATE_TRIANGLE = Rule("degenerate-triangle", "A triangle has no area", _ERROR)
OVERLAPPING_TRIANGLES = Rule("overlapping-triangles", "Two triangles cover the same ground", _ERROR)
DISCONNECTED_PATH = Rule("disconnected-path", "The path falls into separate pieces", _ERROR)
T_JUNCTION = Rule("t-junction", "A corner lies inside another triangle's side", _WARNING)
UNUSED_POINT = Rule("unused-point", "No triangle uses a point", _WARNING)
NO_TRIANGLES = Rule("no-triangles", "The path has nowhere to stand", _WARNING)
