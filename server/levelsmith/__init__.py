"""Checks and generates game levels that are kept as text. Only the names in `__all__` are public."""

from levelsmith.api import Level, LevelFile, load, parse
from levelsmith.engine.route import Route
from levelsmith.errors import LevelsmithError
from levelsmith.project.findings import Finding
from levelsmith.project.generating import BlockedError
from levelsmith.version import VERSION

__version__ = VERSION

__all__ = ["BlockedError", "Finding", "Level", "LevelFile", "LevelsmithError", "Route", "load", "parse"]
