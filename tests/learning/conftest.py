import pytest

from tests.support import EXAMPLES


@pytest.fixture
def cloister(folder):
    """The working folder holds the manual's six levels, their table and their program."""
    home = EXAMPLES / "learn"
    return folder({path.relative_to(home): path.read_bytes() for path in home.rglob("*") if path.is_file()})
