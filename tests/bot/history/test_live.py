import asyncio
import pickle
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from subprocess import PIPE

import psutil
import pytest

from bot.common.errors import CagesideError
from bot.config import Settings
from bot.history.live import LiveHistory
from bot.history.sync import sync
from bot.storage.connect import open_database
from tests.support.discord_stand_in import until
from tests.support.mirror import MirrorServer


@asynccontextmanager
async def loaded(settings, clock, **options):
    async with open_database(settings) as database:
        live = LiveHistory(settings, database, clock, **options)
        await live.load()
        yield live
        await live.close()


async def running_worker():
    def workers():
        return [child for child in psutil.Process().children() if "bot.history.worker" in child.cmdline()]

    return (await until(workers))[0]


async def test_a_dead_worker_is_reported_and_the_next_try_swaps_new_history_in(synced, editions, clock):
    async with loaded(Settings(history_dir=editions / "newer"), clock) as live:
        old, seen = live.snapshot, []

        async def listener(snapshot):
            seen.append((snapshot, live.snapshot))

        live.on_change(listener)
        refreshing = asyncio.create_task(live.refresh_if_due())
        (await running_worker()).kill()
        await refreshing
        await live.refresh_if_due()
        assert "killed, most likely for want of memory" in live.problem
        assert live.snapshot is old

        clock.now += timedelta(minutes=5)
        await live.refresh_if_due()
        assert not live.problem
        assert len(live.snapshot.history.bouts) > len(old.history.bouts)
        assert seen == [(live.snapshot, old)]


async def test_it_is_still_loading_until_there_is_history_and_closing_stops_the_worker(editions, clock):
    async with loaded(Settings(history_dir=editions / "older"), clock) as live:
        refreshing = asyncio.create_task(live.refresh())
        worker = await running_worker()
        with pytest.raises(CagesideError, match="still loading"):
            _ = live.snapshot
    await refreshing
    assert not worker.is_running()
    assert not live.ready


async def test_a_bad_cache_and_source_recover_and_a_sync_by_hand_is_taken_up(
    synced, editions, tmp_path, clock
):
    (synced.data_dir / "models.cache").write_bytes(b"junk")
    async with loaded(Settings(history_dir=tmp_path / "gone"), clock) as live:
        assert not live.ready
        await live.refresh()
        assert live.ready
        assert "Can't read" in live.problem

        by_hand = await sync(Settings(history_dir=editions / "newer"), clock())
        await live.refresh_if_due()
        assert len(live.snapshot.history.bouts) == by_hand.bouts
        assert not live.problem


async def test_a_restart_straight_after_a_download_asks_the_mirror_a_minute_later(synced, editions, clock):
    with closing(MirrorServer(editions / "older")) as site:
        online = Settings(offline=False, mirror_url=site.url)
        await sync(online, clock())
        asked = site.statuses.total()
        async with loaded(online, clock) as live:
            await live.refresh_if_due()
            assert site.statuses.total() == asked
            clock.now += timedelta(minutes=1)
            await live.refresh_if_due()
            assert site.statuses.total() == 2 * asked


async def test_stale_or_fictional_data_is_never_silent(synced, clock):
    async with loaded(synced, clock) as live:
        assert not live.notice
        clock.now += timedelta(days=8)
        assert live.notice == "The fight data ends on 14 Jun 2025 and may be out of date."
    async with loaded(synced, clock, fictional=True) as live:
        assert live.snapshot.fictional
        assert "fictional" in live.notice


def test_a_restart_imports_nothing_that_only_fitting_migrating_or_postgresql_needs(synced):
    script = """
import asyncio, sys
from bot.terminal.run import Settings, create_bot

async def restart():
    bot = create_bot(Settings(), scheduled=False)
    await bot.open_parts()
    await bot.history.load()
    assert bot.history.ready
    await bot.stop_work()

asyncio.run(restart())
print({"alembic", "openpyxl", "scipy", "sklearn", "sqlalchemy.dialects.postgresql"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", script], stdout=PIPE, text=True).stdout == "set()\n"


def test_the_worker_ends_quietly_with_the_bot_and_not_with_its_input(editions, clock):
    settings, command = Settings(history_dir=editions / "older"), [sys.executable, "-m", "bot.history.worker"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as worker:
        pickle.dump((settings, clock()), worker.stdin)
        worker.stdin.close()
        assert worker.stdout.read(1)
        worker.stdout.close()
        assert not worker.stderr.read()
    assert worker.returncode == 1
    assert not (settings.data_dir / "models.cache").exists()
