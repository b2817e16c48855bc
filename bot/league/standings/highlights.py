"""The picks worth talking about: bold calls, and misses that nearly everyone else avoided."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call
from bot.league.standings.scoresheet import PLAYERS, NamedBout, Scoresheet, name_bouts


class SheetCell(NamedTuple):
    """Where one pick is on a scoresheet."""

    row: int
    column: int


class BoldCall(NamedTuple):
    """A pick whose points at most half the players matched. The greater is the bolder."""

    surprise: float  # Its points, times the share of players who missed the winner.
    unmatched: float  # The share of players who earned less.
    points: int
    cell: SheetCell


@dataclass(frozen=True)
class Highlight:
    """One pick, with how the other players did on its bout. The counts include it."""

    players: list[str]  # All who made it.
    pick: Call
    bout: NamedBout
    points: int
    pickers: int
    had_winner: int
    as_much: int  # How many earned at least its points.
    outscored: bool  # Whether any of them earned more.


def bold_calls(sheet: Scoresheet, column: int) -> list[SheetCell]:
    """An entrant's bold calls, boldest first."""
    return [call.cell for call in sorted(_bold_calls(sheet, column), reverse=True)]


def call_of_the_night(sheet: Scoresheet) -> SheetCell | None:
    """The boldest of the players' calls."""
    columns = range(len(sheet.entrants))[PLAYERS]
    calls = [call for column in columns for call in _bold_calls(sheet, column)]
    return max(calls).cell if calls else None


def _bold_calls(sheet: Scoresheet, column: int) -> list[BoldCall]:
    points, pickers = sheet.points[:, column], np.maximum(sheet.pickers, 1)
    matched = (sheet.points[:, PLAYERS] >= points[:, None]).sum(axis=1) / pickers
    missed_winner = 1 - sheet.had_winner / pickers
    is_bold = (points > 0) & (matched <= 0.5) & (sheet.pickers > 0)
    return [
        BoldCall(points[row] * missed_winner[row], 1 - matched[row], points[row], SheetCell(row, column))
        for row in np.flatnonzero(is_bold).tolist()
    ]


def worst_miss(sheet: Scoresheet) -> SheetCell | None:
    """A wrong pick on the bout whose winner the most players had, if at least half did but not all."""
    share_right = sheet.had_winner / np.maximum(sheet.pickers, 1)
    rows = np.flatnonzero((share_right >= 0.5) & (share_right < 1)).tolist()
    if not rows:
        return None
    bot_chance = np.nan_to_num(sheet.bot_gave_winner, nan=0.5)
    row = max(rows, key=lambda row: (share_right[row], bot_chance[row], row))
    wrong_columns = np.flatnonzero(sheet.picked[row] & ~sheet.right[row])
    return SheetCell(row, int(wrong_columns[0]))


async def describe(session: AsyncSession, sheet: Scoresheet, cells: Sequence[SheetCell]) -> list[Highlight]:
    bouts = await name_bouts(session, sheet, {cell.row for cell in cells})
    return [_highlight(sheet, cell, bouts[cell.row]) for cell in cells]


def _highlight(sheet: Scoresheet, cell: SheetCell, bout: NamedBout) -> Highlight:
    row, pick = cell.row, sheet.pick(*cell)
    if sheet.right[cell]:
        made_it = sheet.codes[row] == sheet.codes[cell]
    else:  # Everyone who had the loser made the same miss, whatever ending they gave.
        made_it, pick = sheet.picked[row] & ~sheet.right[row], Call(pick.side)
    points, players_points = int(sheet.points[cell]), sheet.points[row, PLAYERS]
    return Highlight(
        players=sheet.player_names(made_it),
        pick=pick,
        bout=bout,
        points=points,
        pickers=int(sheet.pickers[row]),
        had_winner=int(sheet.had_winner[row]),
        as_much=int((players_points >= points).sum()),
        outscored=bool((players_points > points).any()),
    )
