"""A league's records: the best card, the longest streak, the biggest upset called and the most cards won."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.standings.scoresheet import PLAYERS, Grid, NamedBout, Scoresheet, name_bouts

PLACES = 3


@dataclass(frozen=True)
class LeagueRecord:
    players: list[str]  # All who share it.
    figure: int
    event: str = ""


@dataclass(frozen=True)
class CalledUpset:
    players: list[str]
    bout: NamedBout
    winner: int  # A side.
    chance: float | None  # The bot's, if it had one.
    pickers: int


@dataclass(frozen=True)
class LeagueRecords:
    """The top few of each."""

    best_cards: list[LeagueRecord]
    streaks: list[LeagueRecord]
    upsets: list[CalledUpset]
    cards_won: list[LeagueRecord]


async def load_records(session: AsyncSession, sheet: Scoresheet) -> LeagueRecords:
    return LeagueRecords(
        best_cards=_best_cards(sheet),
        streaks=_highest(sheet, streaks(sheet.picked, sheet.right).max(axis=0, initial=0)),
        upsets=await _upsets(session, sheet),
        cards_won=_highest(sheet, sheet.cards_won.sum(axis=0)),
    )


def streaks(picked: Grid, right: Grid) -> Grid:
    """Right winners in a row, as of each bout. A bout left unpicked doesn't end a streak."""
    right_so_far = right.cumsum(axis=0, dtype=np.int32)
    missed = picked & ~right
    right_by_last_miss = np.maximum.accumulate(right_so_far * missed, axis=0)
    return np.asarray(right_so_far - right_by_last_miss)


def _highest(sheet: Scoresheet, by_entrant: Grid) -> list[LeagueRecord]:
    figures = sorted(set(by_entrant[PLAYERS].tolist()) - {0}, reverse=True)
    return [LeagueRecord(sheet.player_names(by_entrant == figure), figure) for figure in figures[:PLACES]]


def _best_cards(sheet: Scoresheet) -> list[LeagueRecord]:
    """The cards with the highest winning scores. Of two that are level, the earlier comes first."""
    records = []
    for card, points in zip(sheet.cards, sheet.card_totals.points, strict=True):
        if top := int(points[PLAYERS].max(initial=0)):
            records.append(LeagueRecord(sheet.player_names(points == top), top, card.name))
    return sorted(records, key=lambda record: -record.figure)[:PLACES]


async def _upsets(session: AsyncSession, sheet: Scoresheet) -> list[CalledUpset]:
    """The least likely winners that a player had.

    For a bout that the bot didn't forecast, as in a spreadsheet, the chance comes from how the players
    picked, with two added to each side so that one in three isn't taken for a long shot.
    """
    was_forecast = ~np.isnan(sheet.bot_gave_winner)
    chance_by_picks = (sheet.had_winner + 2) / (sheet.pickers + 4)
    chances = np.where(was_forecast, sheet.bot_gave_winner, chance_by_picks)
    called = np.flatnonzero((chances < 0.5) & (sheet.had_winner > 0)).tolist()
    rows = sorted(called, key=lambda row: chances[row])[:PLACES]
    bouts = await name_bouts(session, sheet, rows)
    return [
        CalledUpset(
            players=sheet.player_names(sheet.right[row]),
            bout=bouts[row],
            winner=sheet.results[row].side,
            chance=float(chances[row]) if was_forecast[row] else None,
            pickers=int(sheet.pickers[row]),
        )
        for row in rows
    ]
