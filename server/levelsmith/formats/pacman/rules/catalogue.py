"""Names the rules that only JMaPacman has. Those that the parser reports are in `syntax/errors.py`."""

from levelsmith.lint.rule import Rule, Severity

_ERROR, _WARNING, _INFO = Severity.ERROR, Severity.WARNING, Severity.INFO

MISSING_OPTION = Rule("missing-option", "The header does not give the width or height", _ERROR, blocks=True)
MAP_TOO_LARGE = Rule("map-too-large", "The map is larger than its header says", _ERROR, blocks=True)
TOO_MANY_MAPCHANGES = Rule("too-many-mapchanges", "There are more than ten mapchange lines", _ERROR)
ZONE_WITHOUT_MAPCHANGE = Rule("zone-without-mapchange", "A zone point leads nowhere", _ERROR)
MISSING_RESPAWN = Rule("missing-respawn", "The map has no respawn point", _ERROR)
UNKNOWN_OPTION = Rule("unknown-option", "The game has no such option", _WARNING)
OPTION_CASE = Rule("option-case", "An option is spelt in the wrong letter case", _WARNING)
DUPLICATE_OPTION = Rule("duplicate-option", "An option is set twice", _WARNING)
RAGGED_ROW = Rule("ragged-row", "A row is out of line with the rows above and below", _WARNING)
UNKNOWN_MAP = Rule("unknown-map", "A mapchange names no file in this folder", _WARNING)
UNUSED_MAPCHANGE = Rule("unused-mapchange", "No zone point uses a mapchange", _INFO)
UNREACHABLE_MAP = Rule("unreachable-map", "No other map of the world leads to this one", _INFO)
