"""The `league` group, and the terminal twins of the league's look-ups."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.errors import CagesideError
from bot.terminal.history import write_csv
from bot.terminal.showing import AsJson, Desk, PngFile

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncSession

    from bot.charts.canvas import Stamp
    from bot.lookups.report import Report

T = TypeVar("T")

app = typer.Typer()
league = typer.Typer(help="Work with one server's league.", no_args_is_help=True)
app.add_typer(league, name="league")

ServerId = Annotated[
    int, typer.Option("--server", metavar="ID", min=0, max=2**63 - 1, help="The Discord server's id.")
]
Season = Annotated[str | None, typer.Option(metavar="NAME", help="A season, such as 2026, or “all”.")]


def _ask(question: "Callable[[AsyncSession, datetime], Awaitable[T]]") -> T:
    from bot.clock import system_clock
    from bot.config import load_settings
    from bot.storage import open_database

    async def ask() -> T:
        async with open_database(load_settings()) as database, database.read() as session:
            return await question(session, system_clock())

    return asyncio.run(ask())


async def known_league(session: "AsyncSession", server: int) -> None:
    from db.league import League

    if await session.get(League, server) is None:
        raise CagesideError(
            f"Server {server} has no league here. Check the id; Discord copies it in developer mode."
        )


def _stamp(now: datetime) -> "Stamp":
    from bot.charts.canvas import Stamp
    from bot.league.seasons import fight_day

    return Stamp(fight_day(now))


@league.command()
def standings(
    server: ServerId,
    season: Season = None,
    event: Annotated[str | None, typer.Option(metavar="NAME", help="One card, not a season.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, without the bot's row.")] = False,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """The leaderboard."""
    import pandas as pd

    from bot.league.boards import load_board
    from bot.lookups.league_board import board_report

    async def question(session: "AsyncSession", now: datetime) -> "Report":
        await known_league(session, server)
        return await board_report(session, await load_board(session, server, now, season, event), _stamp(now))

    report = _ask(question)
    if as_csv:
        players = [row for row in report.data["standings"] if row["rank"]]
        table = pd.DataFrame(players, columns=["rank", "name", "points", "perfect", "winners", "picks"])
        write_csv(table.rename(columns={"name": "player"}))
    else:
        Desk(as_json, png).present(report)


@league.command()
def stats(
    player: Annotated[str, typer.Argument(help="A player's name.")],
    server: ServerId,
    versus: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="A rival, for the head to head.")
    ] = None,
    season: Season = None,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """A player's record."""
    from bot.league.players import find_player
    from bot.lookups.league_player import player_report

    async def question(session: "AsyncSession", now: datetime) -> "Report":
        await known_league(session, server)
        rival = await find_player(session, server, versus) if versus else None
        return await player_report(
            session, await find_player(session, server, player), rival, season or "all", _stamp(now)
        )

    Desk(as_json, png).present(_ask(question))


@app.command()
def card(
    event: Annotated[
        str | None, typer.Argument(help="Words from its name; by default the next card.")
    ] = None,
    server: Annotated[
        int, typer.Option(metavar="ID", min=0, max=2**63 - 1, help="Use this server's bouts and points.")
    ] = 0,
    as_json: AsJson = False,
    png: PngFile = None,
) -> None:
    """An upcoming card that the running bot has fetched, with our chances and the best picks."""
    from bot.league.cards import load_card, next_event
    from bot.league.finding import find_event
    from bot.lookups.league_card import card_report

    desk = Desk(as_json, png)
    snapshot = desk.snapshot

    async def question(session: "AsyncSession", now: datetime) -> "Report":
        if server:
            await known_league(session, server)
        chosen = await (
            find_event(session, server, event, now) if event else next_event(session, server, now)
        )
        return card_report(snapshot, await load_card(session, server, chosen.id), now, hide_best_pick=False)

    desk.present(_ask(question))
