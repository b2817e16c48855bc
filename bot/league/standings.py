"""Standings, derived each time from picks, results and adjustments."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, func, null, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call, Score, score
from bot.league.cards import in_play
from bot.league.outcomes import Outcome, as_call
from bot.league.seasons import rules_of
from db.cards import Event
from db.league import Adjustment, LeagueBout, Pick, Player, Season

BOT_NAME = "Cageside"


@dataclass
class Standing:
    """`picks` counts only those on bouts that had a winner. The bot has no `player_id` and no `rank`."""

    player_id: int | None
    name: str
    rank: int | None = None
    points: int = 0
    perfect: int = 0
    winners: int = 0
    picks: int = 0

    def add(self, earned: Score, times: int = 1) -> None:
        self.points += earned.points * times
        self.perfect += earned.perfect * times
        self.winners += earned.winner * times
        self.picks += times

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.perfect, self.winners


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Best first. Ties go to perfect picks, then right winners, and then share a rank."""
    table = sorted(
        standings,
        key=lambda row: (tuple(-part for part in row.merit), row.player_id is None, row.name.casefold()),
    )
    players = [row for row in table if row.player_id is not None]
    for index, row in enumerate(players):
        row.rank = players[index - 1].rank if index and row.merit == players[index - 1].merit else index + 1
    return table


def leaders(table: list[Standing]) -> list[Standing]:
    return [row for row in table if row.rank == 1]


async def standings(
    session: AsyncSession,
    seasons: list[Season],
    *,
    through: date = date.max,
    without_event: int | None = None,
) -> list[Standing]:
    """The table over some of one league's seasons, each under its own rules."""
    if not seasons:
        return []
    rows = await session.execute(select(Player.id, Player.name).filter_by(league_id=seasons[0].league_id))
    everyone = {None: Standing(None, BOT_NAME)} | {id_: Standing(id_, name) for id_, name in rows}
    took_part = set()
    for season in seasons:
        rules, ends = rules_of(season), min(season.ends, through)
        which = (
            (LeagueBout.league_id == season.league_id)
            & Event.day.between(season.starts, ends)
            & (Event.id != without_event)
        )
        for player_id, pick, result, times in await _alike_picks(session, which):
            everyone[player_id].add(score(pick, result, rules), times)
            took_part.add(player_id)
        adjustments = await session.execute(
            select(Adjustment.player_id, Adjustment.points)
            .join(Player)
            .where(Player.league_id == season.league_id, Adjustment.day.between(season.starts, ends))
        )
        for player_id, points in adjustments:
            everyone[player_id].points += points
            took_part.add(player_id)
    return ranked(everyone[player_id] for player_id in took_part)


async def _alike_picks(
    session: AsyncSession, which: ColumnElement[bool]
) -> list[tuple[int | None, Call, Call, int]]:
    """Counts of picks that must score alike, each with one example: years of picks come to a few rows a player."""
    decided = in_play().where(which, LeagueBout.outcome == Outcome.WIN)
    sources: list[tuple[Any, ...]] = [
        (decided.join(Pick), Pick.player_id, Pick.side, Pick.method, Pick.round),
        (
            decided.where(LeagueBout.bot_side.is_not(None)),
            None,
            LeagueBout.bot_side,
            LeagueBout.bot_method,
            LeagueBout.bot_round,
        ),
    ]
    groups = []
    for query, player, side, method, round_ in sources:
        likeness = [side == LeagueBout.winner, method, LeagueBout.method, round_ == LeagueBout.round]
        who = [] if player is None else [player]
        counted = query.with_only_columns(*(who or [null()]), *likeness, func.count()).group_by(
            *who, *likeness
        )
        for player_id, same_side, picked, ended, same_round, times in await session.execute(counted):
            pick = as_call(0 if same_side else 1, picked, 1 if same_round else None)
            groups.append((player_id, pick, as_call(0, ended, 1), times))
    return groups
