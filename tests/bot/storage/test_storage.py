import asyncio
import errno
import re
import sqlite3
import tomllib
from contextlib import closing, nullcontext
from datetime import timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import delete, select, text

from analytics.sources.read import read_history
from bot.common.clock import system_clock
from bot.common.errors import CagesideError
from bot.config import Settings
from bot.history.store import store_history
from bot.storage import backups
from bot.storage.backups import Occasion, back_up, back_up_if_due, list_backups
from bot.storage.connect import connect, open_database
from bot.storage.faults import faults_explained
from bot.storage.instance_lock import instance_lock
from db.base import Base
from db.league import Adjustment, League, Player, Season
from db.migrate import SCRIPTS, known_revisions, migrate, stored_revision
from tests.support.terminal import cageside as in_process

BIG_ID = 1234567890123456789


async def cageside(*arguments):
    return await asyncio.to_thread(in_process, *arguments)


@pytest.fixture
def settings(database_url, monkeypatch):
    monkeypatch.setenv("CAGESIDE_DATABASE_URL", database_url or "")
    return Settings()


async def fill(settings, clock):
    async with open_database(settings) as database, database.write() as session:
        today = clock().date()
        session.add(League(id=BIG_ID, main_only=True))
        await session.flush()
        session.add(player := Player(league_id=BIG_ID, name="Zoë'); --"))
        session.add(Season(league_id=BIG_ID, name="2025", starts=today, ends=today, points={"winner": 1}))
        await session.flush()
        session.add(Adjustment(player_id=player.id, day=today, points=-2, reason="late"))


async def contents(settings):
    async with open_database(settings) as database, database.read() as session:
        return {
            name: (
                await session.execute(
                    select(*(c for c in table.c if c.name != "restored_after")).order_by(*table.primary_key)
                )
            ).all()
            for name, table in Base.metadata.tables.items()
            if name != "changes"  # It only says which posts to look at again, and copying adds to it.
        }


async def test_the_migrations_match_the_models(settings):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), Base.metadata)

    async with open_database(settings) as database, database.reader.connect() as connection:
        assert await connection.run_sync(differences) == []


def test_the_files_names_give_the_revisions_in_alembics_order():
    assert known_revisions() == [script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()]


async def test_backup_and_restore_are_a_round_trip_that_can_be_undone(settings, clock, editions):
    await fill(settings, clock)
    async with open_database(settings) as database:
        await store_history(database, read_history(editions / "older"), "digest", "test", clock())
    before = await contents(settings)
    await cageside("backup")
    async with open_database(settings) as database, database.write() as session:
        await session.execute(delete(League))
        session.add(League(id=2))
    after = await contents(settings)

    said = (await cageside("restore", "--yes")).stdout
    assert await contents(settings) == before != after
    await cageside("restore", re.search(r"is in (.+)\.$", said)[1], "--yes")
    assert await contents(settings) == after


async def test_a_backup_moves_a_league_from_sqlite_to_postgres(postgres_url, clock, tmp_path, monkeypatch):
    await fill(Settings(), clock)
    on_sqlite = await contents(Settings())
    await cageside("backup", tmp_path / "move.db")
    monkeypatch.setenv("CAGESIDE_DATABASE_URL", f"{postgres_url}?sslmode=disable")
    await cageside("restore", tmp_path / "move.db", "--yes")
    assert await contents(Settings()) == on_sqlite
    async with open_database(Settings()) as database, database.write() as session:
        session.add(newcomer := Player(league_id=BIG_ID, name="New"))
    assert newcomer.id > 1_000_000


async def test_a_damaged_database_is_named_and_restored(clock):
    await fill(Settings(), clock)
    before = await contents(Settings())
    await cageside("backup")
    (Settings().data_dir / "cageside.db").write_bytes(b"scribbled over" * 1000)
    with pytest.raises(CagesideError, match=r"damaged.*cageside restore"):
        await contents(Settings())
    assert "damaged-" in (await cageside("restore", "--yes")).stdout
    assert await contents(Settings()) == before


async def test_restore_refuses_a_bad_file_a_running_bot_and_a_missing_yes(settings, clock, tmp_path):
    await fill(settings, clock)
    before = await contents(settings)
    whole = Path((await cageside("backup")).stdout.strip())
    (tmp_path / "half.db").write_bytes(await asyncio.to_thread(lambda: whole.read_bytes()[:20_000]))
    with pytest.raises(CagesideError, match="damaged or is not"):
        await cageside("restore", tmp_path / "half.db", "--yes")
    with pytest.raises(CagesideError, match="already exists"):
        await cageside("backup", whole)
    async with connect(settings) as database, instance_lock(database):
        with pytest.raises(CagesideError, match="already running"):
            await cageside("restore", "--yes")
    assert (await cageside("restore")).exit_code == 1
    assert await contents(settings) == before


async def test_an_old_schema_is_backed_up_before_it_is_migrated(settings):
    oldest = known_revisions()[-1]
    async with connect(settings) as database:
        await migrate(database, oldest)
    async with open_database(settings) as database:
        assert await stored_revision(database) == known_revisions()[0]
    [backup] = list_backups(settings, system_clock())
    assert backup.occasion is Occasion.MIGRATION
    await cageside("restore", "--yes")
    with closing(sqlite3.connect(backup.path)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [(oldest,)]


async def test_daily_backups_rotate_and_a_failed_one_costs_none(clock, monkeypatch, caplog):
    async def no_room(database, path):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings = Settings(backups_kept=2)
    async with open_database(settings) as database:
        await back_up(settings, database, clock() - timedelta(days=9), Occasion.MANUAL)
        for hours in (0, 12, 24, 36, 48):
            await back_up_if_due(settings, database, clock() + timedelta(hours=hours))
        monkeypatch.setattr(backups, "copy_to_file", no_room)
        await back_up_if_due(settings, database, clock() + timedelta(hours=72))
    assert [
        (backup.made - clock()).days for backup in list_backups(settings, clock() + timedelta(days=3))
    ] == [2, 1, -9]
    assert len(list(backups.backup_folder(settings).iterdir())) == 3
    assert "disk is full" in caplog.text


async def test_a_full_disk_is_named_and_writing_works_again_once_there_is_room():
    async def add_leagues():
        with faults_explained():
            async with database.write() as session:
                await session.execute(text(f"PRAGMA max_page_count = {pages}"))
                session.add_all(League(id=number) for number in range(2000))

    async with open_database(Settings()) as database:
        pages = 1
        with pytest.raises(CagesideError, match="disk is full"):
            await add_leagues()
        pages = 100_000
        await add_leagues()
    assert len((await contents(Settings()))["leagues"]) == 2000


async def test_a_database_from_a_newer_release_is_left_alone(settings):
    async with open_database(settings) as database, database.write() as session:
        await session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CagesideError, match="newer release"):
        await contents(settings)


@pytest.mark.parametrize(
    "address",
    [
        "hunter22",
        "mysql://me:hunter22@127.0.0.1/db",
        "sqlite://",
        "postgresql://me:hunter22@127.0.0.1:port/db",
        "postgresql://me:hunter22@127.0.0.1:{port}/db",
    ],
)
async def test_a_bad_database_url_is_named_but_not_shown(address, unused_tcp_port):
    with pytest.raises(CagesideError, match="database_url") as raised:
        await contents(Settings(database_url=address.format(port=unused_tcp_port)))
    assert "hunter22" not in str(raised.value)


async def test_the_data_folder_may_have_any_name(tmp_path):
    await contents(Settings(data_dir=tmp_path / "100%20 #1"))
    assert (tmp_path / "100%20 #1" / "cageside.db").exists()


async def test_an_unusable_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CagesideError, match=r"Can't write to .*data_dir"):
        await contents(Settings(data_dir=tmp_path / "file" / "data"))


def test_the_example_config_explains_every_setting():
    example = (Path(__file__).parents[3] / "config.example.toml").read_text("utf-8")
    shown = tomllib.loads(re.sub(r"(?m)^# (\w+ = )", r"\1", example))
    assert set(shown) == set(Settings.model_fields)
    Settings(**shown)


async def test_a_lost_database_is_not_replaced_by_an_empty_one(clock):
    await fill(Settings(), clock)
    before = await contents(Settings())
    await cageside("backup")
    (Settings().data_dir / "cageside.db").unlink()
    for _ in range(2):
        with pytest.raises(CagesideError, match=r"missing or empty.*cageside restore"):
            await contents(Settings())
    await cageside("restore", "--yes")
    assert await contents(Settings()) == before


async def test_a_backup_dated_in_the_future_is_not_the_newest_and_stops_no_other(clock):
    settings = Settings(backups_kept=2)
    async with open_database(settings) as database:
        for hours in (9000, 12, 0):
            await back_up_if_due(settings, database, clock() + timedelta(hours=hours))
    assert [backup.made - clock() for backup in list_backups(settings, clock() + timedelta(days=400))] == [
        timedelta(),
        timedelta(hours=9000),
    ]


@pytest.mark.parametrize("another_is_quicker", [False, True])
async def test_the_lock_is_taken_again_when_postgres_drops_it(postgres_url, monkeypatch, another_is_quicker):
    settings, stopped = Settings(database_url=postgres_url), asyncio.Event()
    holders = (
        "FROM pg_locks WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE "
        "datname = current_database())"
    )
    monkeypatch.setattr("bot.storage.instance_lock.CHECK_SECONDS", 0.3)
    ending = pytest.raises(CagesideError, match="Another copy") if another_is_quicker else nullcontext()
    with ending:
        async with (
            connect(settings) as database,
            instance_lock(database, stopped.set),
            database.read() as session,
        ):
            await session.execute(text(f"SELECT pg_terminate_backend(pid, 5000) {holders}"))
            if another_is_quicker:
                async with instance_lock(database):
                    await stopped.wait()
            else:
                async with asyncio.timeout(30):
                    while not await session.scalar(text(f"SELECT count(*) {holders}")):  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
    assert stopped.is_set() == another_is_quicker
