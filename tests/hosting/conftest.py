import pytest

from tests.history.conftest import editions, synced
from tests.hosting.discord_stand_in import StandInDiscord

__all__ = ["editions", "synced"]


@pytest.fixture
async def discord():
    async with StandInDiscord().serving() as stand_in:
        yield stand_in
