"""Checks and generates the levels of tile games. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from levelsmith.errors import LevelsmithError
from levelsmith.version import VERSION

__version__ = VERSION

__all__ = ["BlockedError", "Finding", "Level", "LevelFile", "LevelsmithError", "Route", "load", "parse"]

if TYPE_CHECKING:
    from levelsmith.api import Level, LevelFile, load, parse
    from levelsmith.play.route import Route
    from levelsmith.tasks.findings import Finding
    from levelsmith.tasks.levels import BlockedError
else:
    _HOMES = {"BlockedError": "tasks.levels", "Finding": "tasks.findings", "Route": "play.route"}

    def __getattr__(name: str) -> object:
        """Imports the API when it is first used, since the commands start sooner without it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
