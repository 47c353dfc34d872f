"""The pieces that the rules' examples are made of."""

CODES = "\\?empty 0\n\\?floor 1"
CHUNK = "00000\n01110\n11111"


def chunk_file(rows: str = CHUNK, above: str = CODES) -> str:
    return f"{above}\n\n\\.chunk_ground\n{rows}"


def room_file(section: str, ground: str, floor: str = "1111111111") -> str:
    rows = "\n".join(["0000000000"] * 6 + [ground, floor])
    return f"{CODES}\n\\?door 9\n\n\\.{section}\n{rows}"
