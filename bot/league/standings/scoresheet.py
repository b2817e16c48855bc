"""The scored picks of some seasons, from which every table, record and highlight is counted.

A scoresheet is a grid. It has a row for each bout that had a winner, in the order that they were fought, and
a column for each player, with the bot's last.

It has only the picks that were really made, so no record can count an automatic fill. A table asks for the
sheet `with_fills`.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call
from bot.league.cards import in_play
from bot.league.outcomes import as_call
from bot.league.players import BOT_NAME
from bot.league.seasons import rules_of
from bot.league.standings.pick_codes import (
    FIRST_FILL,
    NO_PICK,
    PICKS,
    SCORE,
    code_in_sql,
    codes_from_text,
    picks_as_text,
    scores_by_code,
)
from bot.league.standings.ranking import Merit, places
from bot.league.wording import Names
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, Player, Season

# Columns of a scoresheet.
BOT = -1
PLAYERS = slice(None, BOT)

Grid = NDArray[Any]

# The bouts that had a winner, in the order that they were fought, each with its picks and its card.
DECIDED_BOUTS = (
    in_play()
    .with_only_columns(
        LeagueBout.id,
        LeagueBout.winner,
        LeagueBout.method,
        LeagueBout.round,
        LeagueBout.bot_chance,
        LeagueBout.underdog,
        code_in_sql(LeagueBout.bot_side, LeagueBout.bot_method, LeagueBout.bot_round).label("bot_code"),
        picks_as_text().label("picks"),
        Event.id.label("event_id"),
        Event.name.label("event_name"),
        Event.day,
    )
    .where(LeagueBout.winner.is_not(None))
    .order_by(Event.day, Event.starts_at, Event.id, Bout.starts_at, Bout.position.desc())
)


class ScoredCard(NamedTuple):
    event_id: int
    name: str
    day: date
    season: Season
    rows: slice  # Those of its bouts.


class CardTotals(NamedTuple):
    """Each has a row for each card, and a column for each entrant."""

    points: Grid
    perfect: Grid
    winners: Grid
    picks: Grid


class NamedBout(NamedTuple):
    """A bout's fighters and its card, by name."""

    names: Names
    event: str


@dataclass(frozen=True)
class Scoresheet:
    entrants: dict[int | None, str]  # Names by player id, in the columns' order. The bot's id is None.
    cards: list[ScoredCard]
    adjustments: list[Adjustment]
    # By row:
    league_bout_ids: list[int]
    results: list[Call]
    underdogs: list[int | None]
    bot_gave_winner: Grid  # The bot's chance for the fighter who won. NaN where it had no forecast.
    # By row and column:
    codes: Grid  # The picks. See `pick_codes`.
    codes_with_fills: Grid | None = None  # None if there are no fills.

    @property
    def with_fills(self) -> "Scoresheet":
        """Not cached itself: a sheet that held itself would stay in memory until garbage is collected."""
        return self if self.codes_with_fills is None else self._filled

    @cached_property
    def _filled(self) -> "Scoresheet":
        assert self.codes_with_fills is not None
        return replace(self, codes=self.codes_with_fills, codes_with_fills=None)

    def column(self, player_id: int | None) -> int:
        return list(self.entrants).index(player_id)

    def pick(self, row: int, column: int) -> Call:
        pick = PICKS[int(self.codes[row, column])]
        if pick is None:
            raise LookupError(f"Row {row} has no pick in column {column}.")
        return pick

    def player_names(self, chosen: Grid) -> list[str]:
        """The players whose columns are true in `chosen`, in alphabetical order."""
        names = list(self.entrants.values())
        return sorted((names[column] for column in np.flatnonzero(chosen[PLAYERS])), key=str.casefold)

    @cached_property
    def scores(self) -> Grid:
        """Each pick's `Score`, under the rules of its card's season. `scores["points"]` is one part of it."""
        scores = np.zeros(self.codes.shape, SCORE)
        for card in self.cards:
            rules = rules_of(card.season)
            for row in range(card.rows.start, card.rows.stop):
                by_code = scores_by_code(self.results[row], rules.with_underdog(self.underdogs[row]))
                # "clip" changes no code. It spares NumPy a slow copy of each row.
                by_code.take(self.codes[row], out=scores[row], mode="clip")
        return scores

    @property
    def points(self) -> Grid:
        return self.scores["points"]

    @property
    def right(self) -> Grid:
        """Whether each pick had the winner."""
        return self.scores["winner"]

    @cached_property
    def picked(self) -> Grid:
        return np.not_equal(self.codes, NO_PICK)

    @cached_property
    def pickers(self) -> Grid:
        """How many players picked each bout."""
        return np.asarray(self.picked[:, PLAYERS].sum(axis=1))

    @cached_property
    def had_winner(self) -> Grid:
        """How many players had each bout's winner."""
        return np.asarray(self.right[:, PLAYERS].sum(axis=1))

    def sum_by_card(self, by_bout: Grid) -> Grid:
        """Add up each card's rows."""
        return np.add.reduceat(by_bout, [card.rows.start for card in self.cards], axis=0, dtype=np.int32)

    @cached_property
    def card_totals(self) -> CardTotals:
        return CardTotals(
            points=self.sum_by_card(self.points),
            perfect=self.sum_by_card(self.scores["perfect"]),
            winners=self.sum_by_card(self.right),
            picks=self.sum_by_card(self.picked),
        )

    @cached_property
    def card_places(self) -> Grid:
        """Each entrant's place among the players on each card, or 0 if they scored nothing there."""
        points, perfect, winners, _ = self.card_totals
        by_card = np.zeros_like(points)
        for card in range(len(self.cards)):
            merits = list(map(Merit, points[card].tolist(), perfect[card].tolist(), winners[card].tolist()))
            by_card[card] = places(merits, merits[PLAYERS])
        return np.where(points > 0, by_card, 0)

    @property
    def cards_won(self) -> Grid:
        """Whether each entrant came first on each card, by picks of their own."""
        return np.asarray((self.with_fills.card_places == 1) & (self.card_totals.picks > 0))


async def load_scoresheet(
    session: AsyncSession,
    seasons: Sequence[Season],
    event_id: int | None = None,
    *,
    without_bouts: Collection[int] = (),
) -> Scoresheet:
    """Read one league's seasons, oldest first and with none left out between, or one card of them."""
    if not seasons:
        return Scoresheet({None: BOT_NAME}, [], [], [], [], [], np.zeros(0), np.zeros((0, 1), np.uint8))
    league_id, days = seasons[0].league_id, (seasons[0].starts, seasons[-1].ends)
    players = await session.execute(
        select(Player.id, Player.name).filter_by(league_id=league_id).order_by(Player.id)
    )
    names = dict(players.all())
    adjustments = await session.scalars(
        select(Adjustment).join(Player).where(Player.league_id == league_id, Adjustment.day.between(*days))
    )
    query = DECIDED_BOUTS.where(LeagueBout.league_id == league_id, Event.day.between(*days))
    if event_id is not None:
        query = query.where(Event.id == event_id)
    if without_bouts:
        query = query.where(Bout.id.not_in(without_bouts))
    bouts = (await session.execute(query)).all()

    results = [as_call(bout.winner, bout.method, bout.round) for bout in bouts]
    first_won = [result.side == 0 for result in results]
    chance_of_first = np.array([bout.bot_chance for bout in bouts], float)
    codes = _codes(bouts, sorted(names))
    is_fill = codes >= FIRST_FILL
    return Scoresheet(
        entrants=dict([*names.items(), (None, BOT_NAME)]),
        cards=_cards(bouts, seasons),
        adjustments=list(adjustments),
        league_bout_ids=[bout.id for bout in bouts],
        results=results,
        underdogs=[bout.underdog for bout in bouts],
        bot_gave_winner=np.where(first_won, chance_of_first, 1 - chance_of_first),
        codes=np.where(is_fill, NO_PICK, codes),
        codes_with_fills=codes if is_fill.any() else None,
    )


def _cards(bouts: Sequence[Any], seasons: Sequence[Season]) -> list[ScoredCard]:
    cards, first_row = [], 0
    for event_id, grouped in groupby(bouts, lambda bout: bout.event_id):
        on_card = list(grouped)
        name, day = on_card[0].event_name, on_card[0].day
        season = next(season for season in seasons if day <= season.ends)
        cards.append(ScoredCard(event_id, name, day, season, slice(first_row, first_row + len(on_card))))
        first_row += len(on_card)
    return cards


def _codes(bouts: Sequence[Any], player_ids: list[int]) -> Grid:
    """The grid of picks. `player_ids` are in the columns' order, which is ascending."""
    texts = [bout.picks or "" for bout in bouts]
    picked_by, pick_codes = codes_from_text(" ".join(filter(None, texts)))
    picks_on_each = [text.count(" ") + 1 if text else 0 for text in texts]
    rows = np.repeat(np.arange(len(bouts)), picks_on_each)

    codes = np.full((len(bouts), len(player_ids) + 1), NO_PICK, np.uint8)
    codes[rows, np.searchsorted(player_ids, picked_by)] = pick_codes
    codes[:, BOT] = [bout.bot_code or NO_PICK for bout in bouts]
    return codes


async def name_bouts(session: AsyncSession, sheet: Scoresheet, rows: Collection[int]) -> dict[int, NamedBout]:
    """The names of the bouts in some rows."""
    row_of = {sheet.league_bout_ids[row]: row for row in rows}
    found = await session.execute(
        in_play()
        .with_only_columns(LeagueBout.id, Bout.first_name, Bout.second_name, Event.name)
        .where(LeagueBout.id.in_(row_of))
    )
    return {row_of[id_]: NamedBout((first, second), event) for id_, first, second, event in found}
