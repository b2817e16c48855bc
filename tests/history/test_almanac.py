import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta

import psutil
import pytest

from bot.config import Settings
from bot.errors import CagesideError
from bot.history.almanac import Almanac
from bot.history.sync import sync
from bot.storage import open_database
from tests.hosting.discord_stand_in import until


@asynccontextmanager
async def loaded(settings, clock, **options):
    async with open_database(settings) as database:
        almanac = Almanac(settings, database, clock, **options)
        await almanac.load()
        yield almanac
        await almanac.close()


async def running_worker():
    def workers():
        return [child for child in psutil.Process().children() if "bot.history.worker" in child.cmdline()]

    return (await until(workers))[0]


async def test_a_dead_worker_is_reported_and_the_next_try_swaps_new_history_in(synced, editions, clock):
    async with loaded(Settings(history_dir=editions / "newer"), clock) as almanac:
        old, seen = almanac.snapshot, []

        async def listener(snapshot):
            seen.append((snapshot, almanac.snapshot))

        almanac.on_change(listener)
        refreshing = asyncio.create_task(almanac.refresh_if_due())
        (await running_worker()).kill()
        await refreshing
        await almanac.refresh_if_due()
        assert "worker died" in almanac.problem
        assert almanac.snapshot is old

        clock.now += timedelta(minutes=5)
        await almanac.refresh_if_due()
        assert not almanac.problem
        assert len(almanac.snapshot.history.bouts) > len(old.history.bouts)
        assert seen == [(almanac.snapshot, old)]


async def test_it_is_still_loading_until_there_is_history_and_closing_stops_the_worker(editions, clock):
    async with loaded(Settings(history_dir=editions / "older"), clock) as almanac:
        refreshing = asyncio.create_task(almanac.refresh())
        worker = await running_worker()
        with pytest.raises(CagesideError, match="still loading"):
            _ = almanac.snapshot
    await refreshing
    assert not worker.is_running()
    assert not almanac.ready


async def test_a_bad_cache_and_source_recover_and_a_sync_by_hand_is_taken_up(
    synced, editions, tmp_path, clock
):
    (synced.data_dir / "models.cache").write_bytes(b"junk")
    async with loaded(Settings(history_dir=tmp_path / "gone"), clock) as almanac:
        assert not almanac.ready
        await almanac.refresh()
        assert almanac.ready
        assert "Can't read" in almanac.problem

        by_hand = await sync(Settings(history_dir=editions / "newer"), clock())
        await almanac.refresh_if_due()
        assert len(almanac.snapshot.history.bouts) == by_hand.bouts
        assert not almanac.problem


async def test_stale_or_fictional_data_is_never_silent(synced, clock):
    async with loaded(synced, clock) as almanac:
        assert not almanac.notice
        clock.now += timedelta(days=8)
        assert almanac.notice == "The fight data ends on 14 Jun 2025 and may be out of date."
    async with loaded(synced, clock, fictional=True) as almanac:
        assert almanac.snapshot.fictional
        assert "fictional" in almanac.notice
