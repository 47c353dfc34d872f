"""Spells the keys and strings of `levelsmith.toml`. tomlkit is imported only when there is one to spell."""

from collections.abc import Iterator
from contextlib import contextmanager

from levelsmith.errors import SettingError, UsageError


def string(text: str) -> str:
    import tomlkit

    return _visible(tomlkit.string(text).as_string())


def key(*parts: str) -> str:
    """Returns a dotted key, with quotes round the parts that need them."""
    if all(part.isascii() and part.isidentifier() for part in parts):
        return ".".join(parts)

    import tomlkit

    return _visible(tomlkit.key(parts).as_string())


def _visible(text: str) -> str:
    """Escapes what TOML allows raw but nobody can see, such as a no-break space."""

    def escape(code: int) -> str:
        return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"

    return "".join(each if each.isprintable() else escape(ord(each)) for each in text)


@contextmanager
def under_key(*parts: str) -> Iterator[None]:
    """Puts a key in front of the mistakes that the block finds in its value."""
    try:
        yield
    except SettingError as error:
        raise SettingError(".".join(filter(None, (key(*parts), error.key))), error.reason) from error
    except UsageError as error:
        raise SettingError(key(*parts), str(error)) from error
