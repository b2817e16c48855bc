"""A league's scored picks, one by one, and what they say about each player."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call, Rules, Score, score
from bot.league.cards import in_play
from bot.league.outcomes import Outcome, as_call
from bot.league.seasons import rules_of, seasons_of
from bot.league.standings import Standing, leaders, ranked
from db.cards import Bout, Event
from db.league import LeagueBout, Pick, Season

ROWS_AT_ONCE = 2000  # Between these the event loop gets a turn.
BEST_CALLS = 3

Entrant = int | None  # A player's id, or None for the bot.


@dataclass(frozen=True, eq=False)
class Decided:
    """A bout that had a winner, with every pick made on it."""

    event_id: int
    event: str
    day: date
    names: tuple[str, str]
    result: Call
    rules: Rules
    bot_chance: float | None
    picks: dict[Entrant, Call]

    @cached_property
    def scores(self) -> dict[Entrant, Score]:
        scores = {pick: score(pick, self.result, self.rules) for pick in set(self.picks.values())}
        return {entrant: scores[pick] for entrant, pick in self.picks.items()}

    @cached_property
    def crowd(self) -> tuple[int, int]:
        """How many players had the winner, out of how many picked."""
        right = [earned.winner for entrant, earned in self.scores.items() if entrant is not None]
        return sum(right), len(right)


async def decided_bouts(
    session: AsyncSession, seasons: list[Season], *, players: bool = True
) -> list[Decided]:
    """In the order they were fought. Without `players`, they hold only the bot's picks."""
    call = cache(as_call)
    bouts: dict[int, Decided] = {}
    for season in seasons:
        won = in_play().where(
            LeagueBout.league_id == season.league_id,
            LeagueBout.outcome == Outcome.WIN,
            Event.day.between(season.starts, season.ends),
        )
        rules = rules_of(season)
        details = won.with_only_columns(
            *LeagueBout.__table__.c,
            Event.id.label("event_id"),
            Event.name,
            Event.day,
            Bout.first_name,
            Bout.second_name,
        )
        for row in await session.execute(
            details.order_by(Event.starts_at, Event.id, Bout.starts_at, Bout.position.desc())
        ):
            picks: dict[Entrant, Call] = (
                {} if row.bot_side is None else {None: call(row.bot_side, row.bot_method, row.bot_round)}
            )
            result, names = call(row.winner, row.method, row.round), (row.first_name, row.second_name)
            bouts[row.id] = Decided(
                row.event_id, row.name, row.day, names, result, rules, row.bot_chance, picks
            )
        if players:
            made = select(Pick.league_bout_id, Pick.player_id, Pick.side, Pick.method, Pick.round)
            stream = await session.stream(
                made.where(Pick.league_bout_id.in_(won.with_only_columns(LeagueBout.id)))
            )
            async for rows in stream.partitions(ROWS_AT_ONCE):
                for league_bout_id, player_id, side, method, round_ in rows:
                    bouts[league_bout_id].picks[player_id] = call(side, method, round_)
    return list(bouts.values())


def by_event(bouts: Iterable[Decided]) -> list[tuple[Decided, list[Standing]]]:
    """Each event's first bout, for its name and day, and its table."""
    tables = []
    for _, group in groupby(bouts, lambda bout: bout.event_id):
        card = list(group)
        rows: dict[Entrant, Standing] = {}
        for entrant, earned in (item for bout in card for item in bout.scores.items()):
            (rows.get(entrant) or rows.setdefault(entrant, Standing(entrant, ""))).add(earned)
        tables.append((card[0], ranked(rows.values())))
    return tables


class Rate(NamedTuple):
    right: int
    of: int


@dataclass(frozen=True)
class Form:
    points: int
    perfect: int
    winners: Rate
    methods: Rate  # Of the picks that named one. Like the points, it needs the right winner.
    rounds: Rate
    streak: int
    best_streak: int
    event_wins: Rate
    best_calls: list[Decided]


def form(bouts: list[Decided], entrant: Entrant) -> Form:
    own = [bout for bout in bouts if entrant in bout.picks]
    picks, scores = [bout.picks[entrant] for bout in own], [bout.scores[entrant] for bout in own]
    runs = [len(list(run)) * right for right, run in groupby(earned.winner for earned in scores)]
    tables = [table for _, table in by_event(bouts) if any(row.player_id == entrant for row in table)]
    right = [bout for bout in own if bout.scores[entrant].winner]
    return Form(
        points=sum(earned.points for earned in scores),
        perfect=sum(earned.perfect for earned in scores),
        winners=Rate(len(right), len(own)),
        methods=Rate(sum(earned.method for earned in scores), sum(pick.method is not None for pick in picks)),
        rounds=Rate(sum(earned.round for earned in scores), sum(pick.round is not None for pick in picks)),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        event_wins=Rate(
            sum(
                any(row.player_id == entrant and row.points > 0 for row in leaders(table)) for table in tables
            ),
            len(tables),
        ),
        best_calls=sorted(
            right, key=lambda bout: (-bout.scores[entrant].points, bout.crowd[0] / max(bout.crowd[1], 1))
        )[:BEST_CALLS],
    )


@dataclass(frozen=True)
class HeadToHead:
    """Over the bouts that both picked."""

    bouts: int
    points: tuple[int, int]
    cards: tuple[int, int, int]  # Won, lost and tied.


def head_to_head(bouts: list[Decided], one: Entrant, other: Entrant) -> HeadToHead:
    both = [bout for bout in bouts if one in bout.picks and other in bout.picks]
    leads: dict[int, int] = defaultdict(int)
    for bout in both:
        leads[bout.event_id] += bout.scores[one].points - bout.scores[other].points
    signs = Counter((lead > 0) - (lead < 0) for lead in leads.values())
    ours, theirs = (sum(bout.scores[entrant].points for bout in both) for entrant in (one, other))
    return HeadToHead(len(both), (ours, theirs), (signs[1], signs[-1], signs[0]))


@dataclass(frozen=True)
class BotRecord:
    picks: int
    winners: int
    points: int
    perfect: int
    log_loss: float | None  # Of the model's own chances, without the market.


async def bot_record(session: AsyncSession, league_id: int) -> BotRecord:
    bouts = await decided_bouts(session, await seasons_of(session, league_id), players=False)
    total, losses = Standing(None, ""), []
    for bout in bouts:
        if bout.bot_chance is not None:
            total.add(bout.scores[None])
            losses.append(-math.log(1 - bout.bot_chance if bout.result.side else bout.bot_chance))
    return BotRecord(
        total.picks, total.winners, total.points, total.perfect, sum(losses) / len(losses) if losses else None
    )
