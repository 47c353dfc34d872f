"""Starts a collection of one board."""

from levelsmith.kit.new import NewFile

_BOARD = (
    "#########",
    "#       #",
    "#       #",
    "# @ $ . #",
    "#       #",
    "#       #",
    "#########",
)
_XML = """\
<?xml version="1.0"?>
<SokobanLevels>
  <Title>{title}</Title>
  <LevelCollection>
    <Level Id="{title}" Width="{width}" Height="{height}">
{rows}
    </Level>
  </LevelCollection>
</SokobanLevels>
"""


def drafts(new: NewFile) -> list[str]:
    if new.name.lower().removesuffix(".txt").endswith(".slc"):
        rows = "\n".join(f"      <L>{row}</L>" for row in _BOARD)
        return [_XML.format(title=new.title, width=len(_BOARD[0]), height=len(_BOARD), rows=rows)]
    return ["".join(f"{line}\n" for line in (f"; {new.title}", *_BOARD))]
