"""Lists the packages, which pyproject.toml cannot discover across two source roots. All else is there."""

from setuptools import find_namespace_packages, setup

setup(packages=[*find_namespace_packages("server", include=["levelsmith*"]), "levelsmith.grammars"])
