"""Failures that are the user's to mend. Their message is shown as it is, without a traceback."""


class LevelsmithError(Exception):
    """The base of every error that Levelsmith raises on purpose."""


class UsageError(LevelsmithError, ValueError):
    """A request that makes no sense for this file: a bad seed, a wall on a rock, an unknown format."""


class FileError(LevelsmithError):
    """A file that cannot be read or written."""


class ConfigError(LevelsmithError):
    """A mistake in a `levelsmith.toml`."""


class ConversionError(LevelsmithError):
    """The level holds something that the other notation cannot say."""
