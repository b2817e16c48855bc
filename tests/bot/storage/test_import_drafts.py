"""Revision 0007 wrote an import to a league with a negative id first, and a kill could leave that behind."""

import sqlite3
from contextlib import closing

from db.copying import open_file
from db.migrate import migrate
from tests.bot.storage.test_released import FIRST, write_database

HALF_DONE = """
INSERT INTO leagues (id, numbered_only, main_only, first_bell, hide_spoilers, hide_best_pick, reminder_hours)
    VALUES (-5, 0, 0, 0, 0, 1, 6);
INSERT INTO sheet_imports (id, league_id, at, file_name, made) VALUES (900, -5, '2025-06-26', 'a.csv', '{}');
INSERT INTO players (id, league_id, name, reminders, chose_reminders) VALUES (900, -5, 'Mo', 'channel', 0);
INSERT INTO events (id, league_id, name, day, starts_at) VALUES (900, -5, 'Old', '2020-01-04', '2020-01-04');
INSERT INTO pick_versions (league_bout_id, player_id, side, made_at, after_lock, set_aside, import_id)
    SELECT (SELECT min(id) FROM league_bouts), id, 0, '2025-06-26', 1, 'draft', 900 FROM players;
"""
TABLES = ("leagues", "sheet_imports", "players", "events", "pick_versions", "picks")


def sizes(file):
    with closing(sqlite3.connect(file)) as connection:
        return [connection.execute(f"SELECT count(*) FROM {table}").fetchone() for table in TABLES]


async def test_a_half_done_import_is_gone_after_the_upgrade(tmp_path):
    file = write_database(FIRST, tmp_path / "old.db")
    async with open_file(file) as database:
        await migrate(database, "0007")
        before = sizes(file)
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(HALF_DONE)
        await migrate(database)
    assert sizes(file) == before
