"""The failures that are the user's to mend. Their message is shown as it is, without a traceback."""


class LevelsmithError(Exception):
    """Every error that Levelsmith raises on purpose derives from this one."""


class UsageError(LevelsmithError, ValueError):
    """A request makes no sense for this file: a bad seed, a wall on a rock, an unknown format."""


class OverwriteError(UsageError):
    """An output would replace a user's work, or be taken for it later."""


class FileError(LevelsmithError):
    """A file cannot be read or written."""


class ConflictError(FileError):
    """Another program has saved a file since it was read."""


class ConfigError(LevelsmithError):
    """A `levelsmith.toml` has a mistake."""

    def __init__(self, file: str, line: int, reason: str) -> None:
        super().__init__(f"{file}:{line}: {reason}")
        self.file = file
        self.line = line
        self.reason = reason


class SettingError(LevelsmithError):
    """A table of options refuses a value in its `__post_init__`. This becomes a `ConfigError`."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason


class ConversionError(LevelsmithError):
    """The level holds something that the other notation cannot say."""


class WorkerError(LevelsmithError):
    """A worker process died before it had done its tasks."""


def describe_crash(error: BaseException) -> str:
    """Describes any other exception, which is a fault in Levelsmith, in one line that helps to find it."""
    trace, place = error.__traceback__, ""
    while trace:
        module = str(trace.tb_frame.f_globals.get("__name__"))
        if module.startswith("levelsmith"):
            place = f" in {module}, line {trace.tb_lineno}"
        trace = trace.tb_next
    return f"internal error ({type(error).__name__}: {error}){place}; this is a bug in Levelsmith"
