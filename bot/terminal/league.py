"""The `league` group, and the terminal twins of the league's look-ups."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.common.errors import CagesideError
from bot.terminal.history import write_csv
from bot.terminal.printer import AsJson, PngFile, ReportPrinter

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from analytics.snapshot import Snapshot
    from bot.charts.canvas import DataDate
    from bot.reports.base import Report

T = TypeVar("T")

app = typer.Typer()
league = typer.Typer(help="Work with one server's league.", no_args_is_help=True)
app.add_typer(league, name="league")

ServerId = Annotated[
    int, typer.Option("--server", metavar="ID", min=0, max=2**63 - 1, help="The Discord server's id.")
]
Season = Annotated[str | None, typer.Option(metavar="NAME", help="A season, such as 2026, or “all”.")]


def _ask(question: "Callable[[AsyncSession, datetime], Awaitable[T]]") -> T:
    from bot.common.clock import system_clock
    from bot.config import load_settings
    from bot.storage.connect import open_database

    async def ask() -> T:
        async with open_database(load_settings()) as database, database.read() as session:
            return await question(session, system_clock())

    return asyncio.run(ask())


async def known_league(session: "AsyncSession", server: int) -> None:
    from bot.league.lifecycle.settings import find_league

    if await find_league(session, server) is None:
        raise CagesideError(
            f"Server {server} has no league here. Check the id; Discord copies it in developer mode."
        )


def _data_date(now: datetime) -> "DataDate":
    from bot.charts.canvas import DataDate
    from bot.common.clock import fight_day

    return DataDate(fight_day(now))


@league.command()
def standings(
    server: ServerId,
    season: Season = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="One card, not a season.")] = None,
    records: Annotated[bool, typer.Option("--records", help="Show the season's records.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, without the bot's row.")] = False,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """The leaderboard."""
    import pandas as pd

    from bot.league.standings.leaderboards import load_board
    from bot.league.standings.records import load_records
    from bot.reports.league.board import board_report
    from bot.reports.league.highlights import record_tables

    async def question(session: "AsyncSession", now: datetime) -> "Report":
        await known_league(session, server)
        board = await load_board(session, server, now, season, event)
        report = board_report(board, _data_date(now))
        if records and board.sheet:
            held = await load_records(session, board.sheet)
            return replace(report, tables=record_tables(held), data={**report.data, "records": asdict(held)})
        return report

    report = _ask(question)
    if as_csv:
        players = [row for row in report.data["standings"] if row["rank"]]
        table = pd.DataFrame(
            players,
            columns=["rank", "name", "points", "perfect", "winners", "picks", "cards", "points_a_card"],
        )
        write_csv(table.round(2).rename(columns={"name": "player"}))
    else:
        ReportPrinter(as_json, png).present(report)


@league.command()
def stats(
    player: Annotated[str, typer.Argument(help="A player's name.")],
    server: ServerId,
    versus: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="A rival or “bot”, for the head to head.")
    ] = None,
    season: Season = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A player's record."""
    from bot.league.players import find_entrant
    from bot.reports.league.player import player_report

    async def question(session: "AsyncSession", now: datetime) -> "Report":
        await known_league(session, server)
        rival = await find_entrant(session, server, versus) if versus else None
        return await player_report(
            session,
            server,
            await find_entrant(session, server, player),
            rival,
            season or "all",
            _data_date(now),
        )

    ReportPrinter(as_json, png).present(_ask(question))


@app.command()
def card(
    event: Annotated[
        str | None, typer.Argument(help="Its number, name or main event; by default the next card.")
    ] = None,
    server: Annotated[
        int, typer.Option(metavar="ID", min=0, max=2**63 - 1, help="Use this server's bouts and points.")
    ] = 0,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """Any past card's results, or one that the bot has fetched, with our chances and the best picks."""
    from bot.league.labels import Labels, choose_card
    from bot.reports.xr.card import PastCard, past_events

    printer = ReportPrinter(as_json, png, with_cards=True)

    async def fetched_cards(session: "AsyncSession", now: datetime) -> Labels:
        from bot.league.search import event_labels

        return await event_labels(session, server, now, unplayed=True)

    if server:
        _ask(lambda session, _: known_league(session, server))
    chosen = None
    if event:
        chosen = choose_card(printer.ask_cards(fetched_cards, {}), past_events(printer.snapshot), event)
    if isinstance(chosen, str):
        printer.present(PastCard(chosen).report(printer.snapshot))
    else:
        printer.present(_fetched_card(printer.snapshot, server, chosen))


def _fetched_card(snapshot: "Snapshot", server: int, event_id: int | None) -> "Report":
    """The card with this id, or else the next."""
    from bot.league.cards import load_card, next_event
    from bot.reports.league.card import card_report
    from bot.reports.rankings.bookings import load_title_bouts

    async def question(session: "AsyncSession", now: datetime) -> "Report":
        card = await load_card(session, server, event_id or (await next_event(session, server, now)).id)
        return card_report(snapshot, card, now, await load_title_bouts(session, now))

    return _ask(question)
