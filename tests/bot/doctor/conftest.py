import pytest
from discord.http import Route

from bot.config import Settings
from bot.doctor import channel
from bot.doctor.examine import examine
from bot.doctor.sample_league import SampleIds
from bot.doctor.samples import make_samples
from tests.support.discord_stand_in import CHANNEL, CREATE_EVENTS, POSTING, SERVER, THREADS, TOKEN

INVITED = POSTING | THREADS | CREATE_EVENTS


@pytest.fixture(scope="session")
def made():
    return []


@pytest.fixture
async def samples(made, monkeypatch):
    """They are made once, and each doctor in this process is then handed them."""

    async def ready(_):
        return made

    if not made:
        made += await make_samples(SampleIds(int(SERVER), int(CHANNEL), 1))
    monkeypatch.setattr(channel, "make_samples", ready)
    return made


@pytest.fixture
def doctor(discord, clock, migrated, monkeypatch):
    """Examines a bot that has the invite's permissions. Gives what is wrong, with its remedy, by check."""
    monkeypatch.setattr(Route, "BASE", f"{discord.url}/api")
    discord.permissions = INVITED

    async def failing(channel_id=None, clock=clock, **settings):
        failing.checks = checks = []
        await examine(Settings(**{"token": TOKEN} | settings), clock, checks.append, channel_id)
        return {check.name: f"{check.finding} {check.remedy}" for check in checks if not check.ok}

    return failing
