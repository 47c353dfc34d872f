"""The templates of pictures, pages and tilesets. Whatever is put into one is escaped."""

from base64 import b64encode
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from levelsmith.scene.colors import INK
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count, number, percentage
from levelsmith.version import VERSION


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("levelsmith.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "printable": printable,
        "kind": lambda shape: type(shape).__name__,
        "base64": lambda data: b64encode(data).decode(),
        "percentage": percentage,
        "number": number,
        "counted": count,
    }
    environment.globals |= {"INK": INK, "VERSION": VERSION}
    return environment
