"""What one entrant's picks add up to, alone and against another's."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.seasons import seasons_of
from bot.league.standings.pick_codes import PICKS
from bot.league.standings.records import streaks
from bot.league.standings.scoresheet import BOT, Grid, ScoredCard, Scoresheet, load_scoresheet

# By a pick's code.
NAMES_A_METHOD = np.array([bool(pick and pick.method) for pick in PICKS])
NAMES_A_ROUND = np.array([bool(pick and pick.round) for pick in PICKS])


class HitRate(NamedTuple):
    right: int
    of: int


def _hit_rate(hits: Grid, tries: Grid) -> HitRate:
    return HitRate(int(hits.sum()), int(tries.sum()))


@dataclass(frozen=True)
class PlayerStats:
    points: int  # From picks alone, whatever the season's format.
    perfect: int
    winners: HitRate
    methods: HitRate  # Of the picks that named one. Like the points, it needs the right winner.
    rounds: HitRate
    streak: int
    best_streak: int
    event_wins: HitRate


def player_stats(sheet: Scoresheet, column: int) -> PlayerStats:
    codes, scores, picked = sheet.codes[:, column], sheet.scores[:, column], sheet.picked[:, column]
    streak_by_bout = streaks(picked, scores["winner"])
    return PlayerStats(
        points=int(scores["points"].sum()),
        perfect=int(scores["perfect"].sum()),
        winners=_hit_rate(scores["winner"], picked),
        methods=_hit_rate(scores["method"], NAMES_A_METHOD[codes]),
        rounds=_hit_rate(scores["round"], NAMES_A_ROUND[codes]),
        streak=int(streak_by_bout[-1]) if len(streak_by_bout) else 0,
        best_streak=int(streak_by_bout.max(initial=0)),
        event_wins=_hit_rate(sheet.cards_won[:, column], sheet.card_totals.picks[:, column] > 0),
    )


def best_card(sheet: Scoresheet, column: int) -> tuple[ScoredCard, int] | None:
    """The card on which an entrant scored most, and their points on it. None if they never scored."""
    points = sheet.card_totals.points[:, column]
    return (sheet.cards[points.argmax()], int(points.max())) if points.any() else None


@dataclass(frozen=True)
class HeadToHead:
    """Over the bouts that both picked."""

    bouts: int
    points: tuple[int, int]
    cards: tuple[int, int, int]  # Won, lost and tied.


def head_to_head(sheet: Scoresheet, column: int, rival: int) -> HeadToHead:
    both_picked = sheet.picked[:, column] & sheet.picked[:, rival]
    shared_cards = sheet.sum_by_card(both_picked) > 0
    ours = sheet.sum_by_card(sheet.points[:, column] * both_picked)[shared_cards]
    theirs = sheet.sum_by_card(sheet.points[:, rival] * both_picked)[shared_cards]
    return HeadToHead(
        bouts=int(both_picked.sum()),
        points=(int(ours.sum()), int(theirs.sum())),
        cards=(int((ours > theirs).sum()), int((ours < theirs).sum()), int((ours == theirs).sum())),
    )


@dataclass(frozen=True)
class BotRecord:
    picks: int
    winners: int
    points: int
    perfect: int
    log_loss: float | None


async def bot_record(session: AsyncSession, league_id: int) -> BotRecord:
    sheet = await load_scoresheet(session, await seasons_of(session, league_id))
    picked, scores = sheet.picked[:, BOT], sheet.scores[:, BOT]
    chances = sheet.bot_gave_winner[picked & (sheet.bot_gave_winner > 0)]
    return BotRecord(
        picks=int(picked.sum()),
        winners=int(scores["winner"].sum()),
        points=int(scores["points"].sum()),
        perfect=int(scores["perfect"].sum()),
        log_loss=float(-np.log(chances).mean()) if len(chances) else None,
    )
