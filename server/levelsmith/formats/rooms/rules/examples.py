"""The files that the rules' documentation shows. Their rooms are small, to keep them short."""

from textwrap import dedent

SMALL = {"levelsmith.toml": "[rooms]\nsize = [6, 3]"}
ROOM = "000000\n000000\n111111\n"


def small_ignoring(rule: str) -> dict[str, str]:
    return {"levelsmith.toml": f'{SMALL["levelsmith.toml"]}\n\n[check]\nignore = ["{rule}"]'}


_SOUND = dedent("""\
    //Random
    000000
    001100
    111111
    //Sides
    000000
    000000
    111111
    //Drop
    000000
    000000
    110011
    //Landing
    000000
    000000
    111111
    """)


def example(old: str = "", new: str = "", *, top: str = "") -> str:
    return top + _SOUND.replace(old, new, 1)
