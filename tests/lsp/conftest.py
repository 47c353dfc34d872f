import pytest

from tests.lsp.driver import Driver


@pytest.fixture
async def connect():
    """Starts servers, each with a client of its own."""
    drivers = []

    async def start(**options):
        drivers.append(Driver())
        await drivers[-1].start(**options)
        return drivers[-1]

    yield start
    for driver in drivers:
        await driver.stop()


@pytest.fixture
async def editor(connect):
    return await connect()
