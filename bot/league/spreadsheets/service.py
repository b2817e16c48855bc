"""Importing and exporting, as Discord and the terminal both do it. The slow parts run off the event loop."""

import asyncio
from datetime import date, datetime

from analytics.history import History
from analytics.names.roster import Roster
from bot.common.clock import fight_day
from bot.league.lifecycle.settings import league_of
from bot.league.spreadsheets.catalog import Catalog
from bot.league.spreadsheets.entries import Answers
from bot.league.spreadsheets.export import to_csv
from bot.league.spreadsheets.files import read_tabs
from bot.league.spreadsheets.plan import Plan, plan_picks
from bot.league.spreadsheets.preview import Preview, preview_of
from bot.league.spreadsheets.reading.sheet import read_sheet
from bot.league.spreadsheets.state import LeagueState, load_state
from bot.league.spreadsheets.totals import plan_points
from db.database import Database


def make_plan(
    data: bytes, answers: Answers, state: LeagueState, history: History, roster: Roster, today: date
) -> Plan:
    tabs = read_tabs(data)
    catalog = Catalog(history, roster, state.sheet_bouts, today)
    plan = Plan(state, read_sheet(tabs, catalog, answers), answers.take_likely)
    plan_picks(plan, catalog)
    plan_points(plan, today)
    return plan


async def prepare(
    database: Database,
    history: History,
    roster: Roster,
    league_id: int,
    data: bytes,
    answers: Answers,
    now: datetime,
) -> tuple[Plan, Preview]:
    """Read a file against the league as it stands. Nothing is written."""
    async with database.read() as session:
        state = await load_state(session, league_id)
    plan = await asyncio.to_thread(make_plan, data, answers, state, history, roster, fight_day(now))
    return plan, await asyncio.to_thread(preview_of, plan)


async def export(database: Database, league_id: int) -> str:
    async with database.read() as session:
        await league_of(session, league_id)
        state = await load_state(session, league_id)
    return await asyncio.to_thread(to_csv, state)
