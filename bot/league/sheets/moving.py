"""Importing and exporting, as Discord and the terminal both do it. The slow parts run off the event loop."""

import asyncio
from datetime import datetime

from analytics.history import History
from bot.league.leagues import league_of
from bot.league.log import Act
from bot.league.seasons import fight_day
from bot.league.sheets.export import to_csv
from bot.league.sheets.gains import gains_of
from bot.league.sheets.plan import Plan, make_plan
from bot.league.sheets.preview import Preview, preview_of
from bot.league.sheets.state import load_state
from bot.league.sheets.store import apply
from bot.league.sheets.undo import Imported
from db.database import Database


async def prepare(
    database: Database, history: History, league_id: int, data: bytes, now: datetime
) -> tuple[Plan, Preview]:
    """Read a file against the league as it stands. Nothing is written."""
    async with database.read() as session:
        state = await load_state(session, league_id, now)
    plan = await asyncio.to_thread(make_plan, data, history, state, fight_day(now))
    return plan, await asyncio.to_thread(preview_of, plan)


async def take_in(database: Database, plan: Plan, act: Act, file_name: str) -> Imported:
    gains = await asyncio.to_thread(gains_of, plan)
    async with database.write() as session:
        return await apply(session, plan, gains, act, file_name)


async def export(database: Database, league_id: int, now: datetime) -> str:
    async with database.read() as session:
        await league_of(session, league_id)
        state = await load_state(session, league_id, now)
    return await asyncio.to_thread(to_csv, state)
