"""Checks and generates game levels that are kept as text. Only the names in `__all__` are public."""

from levelsmith.api import Level, LevelFile, load, parse
from levelsmith.errors import LevelsmithError
from levelsmith.play.route import Route
from levelsmith.project.findings import Finding
from levelsmith.project.levels import BlockedError
from levelsmith.version import VERSION

__version__ = VERSION

__all__ = ["BlockedError", "Finding", "Level", "LevelFile", "LevelsmithError", "Route", "load", "parse"]
