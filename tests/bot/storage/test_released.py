"""What a release stored must open, whole, in this one. The release's own code wrote the files."""

import asyncio
import csv
import io
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.common.clock import ManualClock
from bot.config import Settings
from bot.storage.connect import connect
from db.copying import copy_file, copy_from_file
from db.league import RoundScore
from db.migrate import migrate
from tests.support.server import answer, parts_of, serve, text_of
from tests.support.terminal import cageside
from tests.support.week import Week


@dataclass(frozen=True)
class Release:
    commit: str
    revision: str
    written_at: datetime
    id_endings: tuple[int, ...]  # Of the server, its channel, Dana, Ann, Bob and Cy.
    standings: dict[str, int]

    @property
    def folder(self):
        return Path(__file__).parent / "released" / self.commit

    @property
    def ids(self):
        return [1456074443980800000 + ending for ending in self.id_endings]


FIRST = Release(
    "a57b20c",
    "0002",
    datetime(2025, 6, 26, 21, 1, tzinfo=UTC),
    (18, 21, 23, 24, 25, 26),
    {"Ann": 6, "Bob": 5, "Cy": 3, "Old Timer": 0},
)
SECOND = Release(
    "8030cab",
    "0007",
    datetime(2025, 6, 16, 1, 24, tzinfo=UTC),
    (19, 22, 24, 25, 26, 27),
    {"Ann": 11, "Cy": 8, "Bob": 5, "Old Timer": 0},
)


def of(*releases):
    return pytest.mark.parametrize("release", releases, ids=lambda release: release.commit)


def write_database(release, path, new_ids=()):
    script = (release.folder / "database.sql").read_text("utf-8")
    # In one pass, since a new id can be another's old one.
    ids = {str(old): str(new) for old, new in new_ids}
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(re.sub(r"\d{19}", lambda found: ids.get(found[0], found[0]), script))
    return path


def picks_in(export, columns):
    rows = csv.DictReader(io.StringIO(export))
    return [[row[column] for column in columns] for row in rows if row["player"]]


@pytest.fixture
async def upgraded(release, database_url, tmp_path):
    """This release's bot, started on the released database."""
    async with serve(Settings(), ManualClock(release.written_at), None) as server:
        week = Week(server, None, None, None)
        here = server.guild, server.channel, server.commissioner, week.ann, week.bob, week.cy
        ids = zip(release.ids, (each.id for each in here), strict=True)
        old = write_database(release, tmp_path / "old.db", ids)
        settings = Settings(data_dir=tmp_path / "upgraded", database_url=database_url)
        async with connect(settings) as database:
            if database.file:
                copy_file(old, database.file)
            else:
                await migrate(database, release.revision)
                await copy_from_file(old, database)
        await server.simulation.restart(settings)
        yield week


@of(FIRST, SECOND)
async def test_the_table_and_the_export_are_as_they_were(upgraded, release):
    assert await upgraded.points() == release.standings
    export = upgraded.server.png(await upgraded.server.slash("league export")).decode("utf-8-sig")
    released = (release.folder / "export.csv").read_text("utf-8")
    columns = released.splitlines()[0].split(",")
    assert picks_in(export, columns) == picks_in(released, columns)


@of(FIRST)
async def test_the_log_and_the_settings_are_as_they_were(upgraded):
    log = await upgraded.server.slash("league log")
    older = answer(await upgraded.ann.click(log, label="Older"))
    for act in ("Moved the lock", "Set season Next year", "Voided Ulises", "Imported 4 picks", "Linked"):
        assert act in text_of(log) + text_of(older)
    assert "12 h" in await upgraded.server.says("league status")


@of(FIRST)
async def test_secret_picks_are_there_and_stay_secret_until_their_locks(upgraded):
    async def seen(member, by, card="208"):
        return await upgraded.server.says("picks", by, member=member, event=card)

    ann, bob, cy = upgraded.ann, upgraded.bob, upgraded.cy
    await upgraded.later()
    for name, owner, pick, card in (
        ("Ann", ann, "Bramwood Sub 3", "208"),
        ("Bob", bob, "Oakmere Dec", "208"),
        ("Cy", cy, "Handmade KO 1", "208"),
        ("Cy", cy, "Eldercroft KO 3", "207"),  # On a bout that was called off before its lock.
    ):
        assert pick in await seen(name, owner, card)
        assert pick not in await seen(name, upgraded.server.commissioner, card)

    await upgraded.at(FIRST.written_at + timedelta(hours=31))  # The lock that the commissioner had moved.
    assert "Oakmere Dec" in await seen("Bob", cy)
    assert "Bramwood Sub 3" not in await seen("Ann", cy)


@of(FIRST)
async def test_the_unsent_post_is_sent_and_no_other_is_sent_again(upgraded):
    await upgraded.later(times=2)
    # The open card's post is edited to count its players. This server lacks it, so it is sent anew.
    post, card = upgraded.server.posts
    assert text_of(card).endswith("3 players have picked")
    assert "Moved the lock of Matteo Oakmere" in text_of(post)


@of(FIRST)
async def test_the_correction_the_void_and_the_import_can_still_be_undone(upgraded):
    await upgraded.commish("commish restore", bout="Fairberg", reason="test")
    await upgraded.commish("commish restore", bout="Hartetti", reason="test")
    assert await upgraded.points() == {"Ann": 9, "Cy": 7, "Bob": 1, "Old Timer": 0}
    question = await upgraded.server.slash("league undo-import", upgraded.server.commissioner)
    await upgraded.server.commissioner.click(question, label="Undo the import")
    assert await upgraded.points() == {"Ann": 7, "Cy": 7, "Bob": 1}


@of(SECOND)
async def test_settings_scorecards_and_secret_picks_are_there(upgraded):
    server = upgraded.server
    status = await server.says("league status")
    for kept in ("12 h", "movers are not posted", "best 5 cards"):
        assert kept in status
    for name, owner, pick in (("Ann", upgraded.ann, "Torholm Sub 3"), ("Cy", upgraded.cy, "Handmade KO 1")):
        assert pick in await server.says("picks", owner, member=name, event="208")
        assert pick not in await server.says("picks", server.commissioner, member=name, event="208")
    async with server.bot.database.read() as session:
        assert sorted(await session.scalars(select(RoundScore.margin))) == [-1, 1]


@of(SECOND)
async def test_an_upgrade_sends_no_old_post_again(upgraded):
    await upgraded.later(times=2)
    assert not [post for post in upgraded.server.posts if "Night 208" not in text_of(post)]


@of(SECOND)
async def test_every_kind_of_act_can_still_be_undone(upgraded):
    server, boss = upgraded.server, upgraded.server.commissioner
    for entry_id in (*range(16, 4, -1), 2):
        log = await server.slash("league log", boss)
        while not (menu := undo_menu(log, entry_id)):
            log = answer(await boss.click(log, label="Older"))
        reply = answer(await boss.select(log, [str(entry_id)], custom_id=menu["custom_id"]))
        if any(part.get("label") == "Confirm" for part in parts_of(reply)):
            reply = await upgraded.confirm(reply)
        assert text_of(reply).startswith("✅"), text_of(reply)
    assert await upgraded.points() == {"Ann": 14, "Cy": 5, "Bob": 3}
    assert "best 5 cards" not in await server.says("league status")


def undo_menu(log, entry_id):
    menus = (part for part in parts_of(log) if "options" in part)
    return next(
        (menu for menu in menus if str(entry_id) in (each["value"] for each in menu["options"])), None
    )


def standings(server):
    table = cageside("league", "standings", "--server", server, "--season", "2025", "--csv").stdout
    return {row["player"]: int(row["points"]) for row in csv.DictReader(io.StringIO(table))}


@of(FIRST, SECOND)
async def test_a_released_backup_is_restored(release, tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("CAGESIDE_DATABASE_URL", database_url or "")
    await asyncio.to_thread(cageside, "restore", write_database(release, tmp_path / "backup.db"), "--yes")
    assert await asyncio.to_thread(standings, release.ids[0]) == release.standings


@of(FIRST, SECOND)
def test_a_released_export_is_imported(release, terminal):
    terminal("league", "import", release.folder / "export.csv", "--server", 1, "--yes")
    assert standings(1) == release.standings
