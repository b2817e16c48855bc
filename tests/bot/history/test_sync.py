import io
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pandas as pd
import pytest
from aiohttp import web
from sqlalchemy import func, select

from analytics.sources.mirror.files import RESULTS, STATS
from analytics.sources.read import read_history
from bot.common.errors import CagesideError, FeedError
from bot.config import Settings
from bot.feeds import download
from bot.history import cache, mapped_pickle
from bot.history.cache import cached_digest, read_cache, write_cache
from bot.history.load import load_snapshot
from bot.history.store import store_history, stored_history
from bot.history.sync import sync
from bot.storage.connect import connect, open_database
from db.history import TABLES, Edition, replace_history
from db.league import League
from db.migrate import migrate
from tests.support.mirror import MirrorServer
from tests.support.terminal import cageside


def bouts_in_use(settings):
    return len(read_cache(settings).snapshot.history.bouts)


@pytest.fixture
def site(editions):
    with closing(MirrorServer(editions / "older")) as site:
        yield site


@pytest.fixture
def online(synced, site):
    return Settings(offline=False, mirror_url=site.url)


def test_sync_fits_what_is_new_and_only_that_and_export_lists_it(synced, editions):
    assert "Nothing is new" in cageside("sync", "--from", editions / "older").stderr
    done = cageside("sync", "--from", editions / "newer")
    assert "The models are fitted" in done.stderr
    assert not done.stdout
    exported = pd.read_csv(io.StringIO(cageside("export", "bouts").stdout), dtype=str, index_col="fight_id")
    columns = ["first_id", "second_id"]
    assert exported[columns].equals(read_history(editions / "newer").bouts[columns])


async def test_a_new_alias_counts_as_new_history(synced, editions, clock, tmp_path):
    (tmp_path / "aliases.csv").write_text("name,fighter\nOld Iron,Augustin Ironside\n", encoding="utf-8")
    await sync(Settings(history_dir=editions / "older", aliases_file=tmp_path / "aliases.csv"), clock())
    assert ("Old Iron",) in set(read_cache(synced).snapshot.history.fighters["other_names"])


async def test_downloads_are_conditional_and_say_who_is_asking(online, site, editions, clock):
    await sync(online, clock())
    before = await sync(online, clock())
    assert (site.statuses, before.refitted) == ({200: 7, 304: 7}, False)
    site.folder = editions / "newer"
    after = await sync(online, clock())
    assert bouts_in_use(online) == after.bouts > before.bouts
    assert site.statuses == {200: 12, 304: 9}
    assert [agent.partition("/")[0] for agent in site.agents] == ["Cageside"]


async def dropped(request, body):
    response = web.StreamResponse(headers={"Content-Length": str(len(body))})
    await response.prepare(request)
    await response.write(body[:5000])
    request.transport.close()
    return response


def answering(**response):
    async def answer(request, body):
        return web.Response(**response)

    return answer


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (dropped, "cut short"),
        (answering(text="<html>Sign in to the Wi-Fi</html>", headers={"ETag": '"x"'}), "a web page"),
        (answering(text="EVENT,FIGHT\na,b\n"), "no column"),
        (answering(status=500), "HTTP 500"),
        (answering(body=bytes(1_000_001)), "over the limit"),
    ],
)
async def test_a_bad_download_leaves_the_last_good_history(online, site, clock, monkeypatch, fault, message):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 1_000_000)
    good = cached_digest(online)
    site.spoil[STATS] = fault
    with pytest.raises(FeedError, match=f"{message}.*last good history stays"):
        await sync(online, clock())
    assert read_cache(online).digest == good
    site.spoil.clear()
    assert not (await sync(online, clock())).refitted


@pytest.mark.parametrize("status", [403, 429])
async def test_a_refusal_pauses_downloads_for_longer_each_time(online, site, clock, status):
    site.spoil["ufc_event_details.csv"] = answering(status=status, headers={"Retry-After": "7200"})
    asked = []
    for hours in (0, 1.9, 2, 5.9, 6):
        with pytest.raises(FeedError, match="refusing"):
            await sync(online, clock() + timedelta(hours=hours))
        asked.append(site.statuses[status])
    assert asked == [1, 1, 2, 2, 3]


async def test_a_mirror_that_has_lost_bouts_is_not_believed(online, site, editions, clock):
    site.folder = editions / "newer"
    whole = await sync(online, clock())
    site.folder = editions / "older"
    with pytest.raises(FeedError, match=f"where it had {whole.bouts}"):
        await sync(online, clock())
    assert bouts_in_use(online) == whole.bouts


async def test_offline_sends_nothing(synced, site, clock, tmp_path):
    assert not (await sync(Settings(mirror_url=site.url), clock())).refitted
    with pytest.raises(CagesideError, match="--from DIR"):
        await sync(Settings(mirror_url=site.url, data_dir=tmp_path / "new"), clock())
    assert not site.statuses


async def test_a_missing_file_is_named(editions, tmp_path, clock):
    folder = shutil.copytree(editions / "older", tmp_path / "five", ignore=shutil.ignore_patterns(RESULTS))
    with pytest.raises(FeedError, match=f"Can't read .*{RESULTS}"):
        await sync(Settings(history_dir=folder), clock())


def test_a_damaged_cache_is_rebuilt_from_the_database(synced, caplog):
    good = load_snapshot(synced)
    file = synced.data_dir / "models.cache"
    damaged = file.read_bytes()[:-100] + b"?" * 100
    file.unlink()  # `good` reads its arrays from this one.
    file.write_bytes(damaged)
    assert load_snapshot(synced).xr.rounds.equals(good.xr.rounds)
    assert "damaged" in caplog.text
    assert b"sqlalchemy" not in file.read_bytes()


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_loaded_snapshot_is_whole_and_outlasts_its_cache(snapshot, monkeypatch, platform):
    monkeypatch.setattr(mapped_pickle, "sys", SimpleNamespace(platform=platform))
    write_cache(Settings(), snapshot, "first")
    loaded = read_cache(Settings()).snapshot
    write_cache(Settings(), replace(snapshot, xr=replace(snapshot.xr, rounds=None)), "second")
    assert loaded.history.rounds.equals(snapshot.history.rounds)
    assert loaded.xr.rounds.equals(snapshot.xr.rounds)
    assert read_cache(Settings()).digest == "second"


def test_a_cache_made_by_other_code_is_not_used(synced, monkeypatch):
    assert read_cache(synced)
    monkeypatch.setattr(cache, "_code_key", lambda: "another-release")
    assert not read_cache(synced)


def test_a_look_up_before_any_sync_says_what_to_run():
    with pytest.raises(CagesideError, match="cageside sync"):
        load_snapshot(Settings())


async def test_history_comes_back_whole_and_an_interrupted_replacement_changes_nothing(
    database_url, editions, clock
):
    older, newer = (read_history(editions / name) for name in ("older", "newer"))
    newer = replace(newer, bouts=newer.bouts.assign(interim=newer.bouts["position"] == 1))

    def failing():
        yield dict.fromkeys(newer.rounds, [1] * 5) | dict.fromkeys(("fight_id", "fighter_id"), ["x"] * 5)
        raise InterruptedError

    async def holds(history):
        stored, _ = await stored_history(database)
        return all(getattr(stored, table).equals(getattr(history, table)) for table in TABLES)

    async with open_database(Settings(database_url=database_url)) as database:
        async with database.write() as session:
            session.add(League(id=7))
        await store_history(database, older, "1", "test", clock())
        half = Edition(digest="2", source="test", bouts=1, newest_bout=clock().date(), checked_at=clock())
        with pytest.raises(InterruptedError):
            await replace_history(database, half, {"rounds": failing()})
        assert await holds(older)

        await store_history(database, newer, "3", "test", clock())
        assert await holds(newer)
        async with database.read() as session:
            assert await session.scalar(select(func.count()).select_from(TABLES["rounds"])) == len(
                newer.rounds
            )
            assert await session.get(League, 7)


async def test_history_stored_before_interim_titles_and_referees_is_used_until_a_sync_reads_it_again(
    editions, clock, tmp_path
):
    settings = Settings()
    new = shutil.copytree(editions / "data", tmp_path / "new")
    async with connect(settings) as database:
        await migrate(database, "0002")
        with closing(sqlite3.connect(database.file)) as released, released:
            released.execute("ATTACH ? AS new", [str(next(new.glob("*.db")))])
            for table in ("editions", *TABLES):
                columns = ", ".join(
                    f'"{row[1]}"' for row in released.execute(f"PRAGMA table_info(history_{table})")
                )
                released.execute(
                    f"INSERT INTO main.history_{table} SELECT {columns} FROM new.history_{table}"
                )

    assert (await sync(settings, clock())).bouts == len(read_history(editions / "older").bouts)
    upgraded = read_cache(settings).snapshot
    assert upgraded.rankings.belts
    assert not upgraded.history.bouts["interim"].any()
    assert set(upgraded.history.bouts["referee"]) == {""}
    assert (await sync(settings.model_copy(update={"history_dir": editions / "older"}), clock())).refitted
    assert set(read_cache(settings).snapshot.history.bouts["referee"]) == {"Rex Whistler"}


def test_a_fingerprint_of_no_files_is_an_error():
    with pytest.raises(FileNotFoundError, match="mirror_"):
        cache.package_files("bot.feeds", "mirror_*.py")
