"""The rules that only paths have."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING = Severity.ERROR, Severity.WARNING

UNKNOWN_POINT = Rule("unknown-point", "A triangle names a point that is not defined", _ERROR, blocks=True)
DEGENERATE_TRIANGLE = Rule("degenerate-triangle", "A triangle has no area", _ERROR)
OVERLAPPING_TRIANGLES = Rule("overlapping-triangles", "Two triangles cover the same ground", _ERROR)
DISCONNECTED_PATH = Rule("disconnected-path", "The path falls into separate pieces", _ERROR)
T_JUNCTION = Rule("t-junction", "A corner lies inside another triangle's side", _WARNING)
UNUSED_POINT = Rule("unused-point", "No triangle uses a point", _WARNING)
NO_TRIANGLES = Rule("no-triangles", "The path has nowhere to stand", _WARNING)
