import asyncio
import shutil
from datetime import UTC, datetime

import pytest

from bot.config import Settings
from bot.demo.fiction import write_history
from bot.history.sync import sync
from tests.conftest import TODAY, once
from tests.history.mirror import SmallMirror


@pytest.fixture
def mirror(tmp_path):
    return SmallMirror(tmp_path)


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """A short history as `older` and `newer` folders, one card apart, and `data` synced to the older."""

    def make(folder):
        write_history(folder / "older", until=TODAY, years=2, withhold=1)
        write_history(folder / "newer", until=TODAY, years=2)
        settings = Settings.model_construct(data_dir=folder / "data", history_dir=folder / "older")
        asyncio.run(sync(settings, datetime(TODAY.year, TODAY.month, TODAY.day, tzinfo=UTC)))
        return folder

    return once(tmp_path_factory, "editions", make)


@pytest.fixture
def synced(editions):
    """Settings for a data folder that holds the older history and its models."""
    shutil.copytree(editions / "data", Settings().data_dir)
    return Settings()
