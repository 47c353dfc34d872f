"""Template files for the tests. Rooms are written on one line, with a space between rows."""

from levelsmith.formats.rooms.document import RoomsDocument
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.lint.context import Context
from levelsmith.text.source import Source
from tests.support import EXAMPLES

TOMB_PATH = EXAMPLES / "rooms" / "tomb.rooms"
TOMB = TOMB_PATH.read_text("utf-8")
LEGEND = "/*\nL = ladder\n2 = wall, 50%\n^ = spikes\n*/\n"

OPEN = "0000000000 " * 7 + "1111111111"
HOLE = "0000000000 " * 7 + "1111001111"
STEP = "0000000000 " * 6 + "0001120000 1111111111"
WALLED = "1000000001 " * 7 + "1111111111"
PILLAR = "0000000000 " + "0000110000 " * 6 + "1111111111"
ROCK = "1111111111 " * 8


def lines(room):
    return "\n".join(room.split()) + "\n"


def file(random=(STEP,), sides=(OPEN,), drop=(HOLE,), landing=(OPEN,), top=LEGEND):
    sets = {"Random": random, "Sides": sides, "Drop": drop, "Landing": landing}
    return top + "".join(f"//{name}\n" + "\n".join(map(lines, rooms)) for name, rooms in sets.items())


def document(text, **options):
    return RoomsDocument(Source("level.rooms", text), StitchingOptions(**options))


def found(text, sampling=False, **options):
    violations = document(text, **options).check(Context(sampling=sampling))
    return sorted(violations, key=lambda each: each.finding.span)
