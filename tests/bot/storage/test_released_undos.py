"""Undos that release 0.2.0 could store, beyond those in its sample database."""

import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import select

from bot.league.audit_log import Act
from bot.league.cards import load_bout
from bot.league.commissioner.acts import carry_out
from bot.league.seasons import seasons_of
from bot.league.undo import undo_act
from db.copying import open_file
from db.league import Adjustment, PickVersion
from db.migrate import migrate
from tests.bot.storage.test_released import SECOND, write_database

LEAGUE = SECOND.ids[0]
THIS_SEASON, LINK, ENTERED = 2, 6, 9  # Log entries.
ADDED, HAND_MADE = 12, 11  # A log entry, and its bout.
BOB, HIS_IMPORTED_PICK, AN_ENTERED_PICK = 4, 2, 18


@pytest.fixture
def path(tmp_path):
    return write_database(SECOND, tmp_path / "old.db")


def change(path, entry_id, fields, *statements):
    """In the released database, set some fields of a log entry's undo and run some SQL."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)
        [undo] = connection.execute("SELECT undo FROM log_entries WHERE id = ?", [entry_id]).fetchone()
        undo = json.dumps(json.loads(undo) | fields)
        connection.execute("UPDATE log_entries SET undo = ? WHERE id = ?", [undo, entry_id])


async def upgrade_and_undo(database, entry_id):
    await migrate(database)
    async with database.write() as session:
        act = Act(LEAGUE, None, "", SECOND.written_at, yes_to_all=True)
        await carry_out(session, act, partial(undo_act, entry_id=entry_id))


async def test_a_link_gives_back_what_it_set_aside_but_no_undone_pick_or_reused_id(path):
    picks = HIS_IMPORTED_PICK, AN_ENTERED_PICK
    change(
        path,
        LINK,
        {"withdrawn": picks, "adjustments": [1]},
        f"UPDATE pick_versions SET set_aside = 'withdrawn' WHERE id IN {picks}",
        f"UPDATE log_entries SET undo = NULL, action = 'Undid: Entered a pick', player_id = {BOB} "
        f"WHERE id = {ENTERED}",
        f"UPDATE adjustments SET player_id = {BOB}",
    )
    async with open_file(path) as database:
        await upgrade_and_undo(database, LINK)
        async with database.read() as session:
            set_aside = await session.scalars(select(PickVersion.id).filter_by(set_aside="withdrawn"))
            assert list(set_aside) == [AN_ENTERED_PICK]
            assert await session.scalar(select(Adjustment.player_id)) == BOB


async def test_a_plan_that_removed_a_later_season_brings_it_back_and_keeps_those_planned_since(path):
    def season(name, starts, ends):
        return {
            "name": name,
            "starts": starts,
            "ends": ends,
            "points": {"winner": 1},
            "format": "total points",
        }

    replaced = [season("2025", "2025-01-01", "2025-08-31"), season("Autumn", "2025-09-01", "2026-08-31")]
    change(path, THIS_SEASON, {"replaced": replaced})
    async with open_file(path) as database:
        await upgrade_and_undo(database, THIS_SEASON)
        async with database.read() as session:
            seasons = await seasons_of(session, LEAGUE)
    assert [(each.name, str(each.ends)) for each in seasons[-3:]] == [
        ("2025", "2025-08-31"),
        ("Autumn", "2025-12-31"),
        ("Next year", "2026-12-31"),
    ]


@pytest.mark.parametrize(("ruled_at", "outcome"), [("NULL", "off"), ("'2025-06-17 00:00:00.000000'", "void")])
async def test_a_bout_that_an_undo_voided_is_off_unless_it_was_ruled_on_since(path, ruled_at, outcome):
    change(
        path,
        ADDED,
        {},
        "UPDATE log_entries SET action = 'Undid: Added Hal Handmade vs Ned Newcomer to X' "
        f"WHERE id = {ADDED}",
        f"UPDATE league_bouts SET voided = 1, outcome = 'void', ruled_at = {ruled_at} "
        f"WHERE bout_id = {HAND_MADE}",
    )
    async with open_file(path) as database:
        await migrate(database)
        async with database.read() as session:
            entry = await load_bout(session, LEAGUE, HAND_MADE)
    assert entry.league_bout.outcome == outcome
    assert entry.league_bout.voided == (outcome == "void")
    assert (entry.bout.state == "off") == (outcome == "off")
