"""Standings, derived each time from picks, results and adjustments."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise

import numpy as np
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Score
from bot.league.formats import PLACE_POINTS, Format
from bot.league.seasons import format_of
from bot.league.standings.ranking import Merit, places, tie_break
from bot.league.standings.scoresheet import Grid, ScoredCard, Scoresheet, load_scoresheet
from db.league import Season


@dataclass
class Standing:
    """A row of a table.

    `picks` counts only those on bouts that had a winner. The bot has no `player_id` and no `rank`.
    """

    player_id: int | None
    name: str
    rank: int | None = None
    points: int = 0
    perfect: int = 0
    winners: int = 0
    picks: int = 0
    cards: int = 0  # Left at 0 in one card's table.
    filled: int = 0  # Of those cards, the ones that were filled automatically.
    points_a_card: float = 0  # Over every card played, whether or not it counts.
    # Once a player has more cards than a best-cards season counts, or as many:
    cards_counted: int = 0
    to_beat: int = 0  # The points on the worst of them.
    tie_break: str = ""  # What puts them above the next player, if that one has as many points.

    def add(self, earned: Score) -> None:
        self.points += earned.points
        self.perfect += earned.perfect
        self.winners += earned.winner
        self.picks += 1

    @property
    def merit(self) -> Merit:
        return Merit(self.points, self.perfect, self.winners)


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Put rows in order, best first and the bot last, and give each player a rank."""
    table = sorted(standings, key=lambda row: row.name.casefold())
    table.sort(key=lambda row: (row.player_id is not None, row.merit), reverse=True)
    players = [row for row in table if row.player_id is not None]
    merits = [row.merit for row in players]
    next_below = dict(pairwise(sorted(set(merits), reverse=True)))
    for row, place in zip(players, places(merits, merits), strict=True):
        row.rank = place
        if row.merit in next_below:
            row.tie_break = tie_break(row.merit, next_below[row.merit])
    return table


def leaders(table: list[Standing]) -> list[Standing]:
    return [row for row in table if row.rank == 1]


def winner_ids(table: list[Standing]) -> list[int]:
    """The ids of the players who lead, in a fixed order."""
    return sorted(row.player_id for row in leaders(table) if row.player_id)


async def standings(session: AsyncSession, seasons: Sequence[Season]) -> list[Standing]:
    return table_of(await load_scoresheet(session, seasons))


def table_of(
    sheet: Scoresheet,
    *,
    through: date = date.max,
    without: int | None = None,
    adjusted_through: date = date.max,
) -> list[Standing]:
    """The table of the cards up to a day, perhaps `without` one. Each season counts under its own rules.

    An automatic fill earns points, but adds nothing to the counts of picks that break ties.
    """
    counted = np.array([card.day <= through and card.event_id != without for card in sheet.cards], bool)

    def total(by_card: Grid) -> list[int]:
        """Each entrant's sum over the cards that are counted."""
        return list(by_card[counted].sum(axis=0).tolist())

    totals = sheet.card_totals
    worth = _card_worth(sheet)
    worth[~counted] = 0  # Else it could displace a counted card from someone's best.
    points, worth_of_all = total(_card_gains(sheet, worth)), total(worth)
    perfect, winners, picks = total(totals.perfect), total(totals.winners), total(totals.picks)
    picks_with_fills = sheet.with_fills.card_totals.picks
    cards_played, filled = total(picks_with_fills > 0), total(picks_with_fills > totals.picks)
    best_cards = best_cards_of(sheet)
    cards_counted = [best_cards if played >= best_cards else 0 for played in cards_played]
    best_first = -np.sort(-worth, axis=0)

    adjusted: Counter[int | None] = Counter()
    for adjustment in sheet.adjustments:
        if adjustment.day <= adjusted_through:
            adjusted[adjustment.player_id] += adjustment.points
    return ranked(
        Standing(
            player_id,
            name,
            points=points[column] + adjusted[player_id],
            perfect=perfect[column],
            winners=winners[column],
            picks=picks[column],
            cards=cards_played[column],
            filled=filled[column],
            cards_counted=cards_counted[column],
            to_beat=int(best_first[best_cards - 1, column]) if cards_counted[column] else 0,
            points_a_card=worth_of_all[column] / max(cards_played[column], 1),
        )
        for column, (player_id, name) in enumerate(sheet.entrants.items())
        if cards_played[column] or player_id in adjusted
    )


def best_cards_of(sheet: Scoresheet) -> int:
    """How many cards count, on a sheet of one best-cards season. Otherwise 0."""
    formats = [format_ for format_, _ in _cards_by_season(sheet)]
    return (formats[0].best_cards or 0) if len(formats) == 1 else 0


def cards_by_points(sheet: Scoresheet, player_id: int) -> list[tuple[ScoredCard, int, bool]]:
    """The cards that a player has played, best first, each with their points and whether it was filled."""
    column, totals = sheet.column(player_id), sheet.with_fills.card_totals
    picks, own_picks = totals.picks[:, column], sheet.card_totals.picks[:, column]
    played = [
        (card, int(totals.points[index, column]), bool(picks[index] > own_picks[index]))
        for index, card in enumerate(sheet.cards)
        if picks[index]
    ]
    return sorted(played, key=lambda each: -each[1])


def race(sheet: Scoresheet) -> tuple[list[date], dict[int | None, list[int]]]:
    """The days on which points were earned, and each entrant's total at the end of each."""
    days = sorted({card.day for card in sheet.cards} | {adjustment.day for adjustment in sheet.adjustments})
    gains_by_day = np.zeros((len(days), len(sheet.entrants)), int)
    for card, gains in zip(sheet.cards, _card_gains(sheet, _card_worth(sheet)), strict=True):
        gains_by_day[days.index(card.day)] += gains
    for adjustment in sheet.adjustments:
        gains_by_day[days.index(adjustment.day), sheet.column(adjustment.player_id)] += adjustment.points
    running_totals = gains_by_day.cumsum(axis=0)
    return days, {id_: running_totals[:, column].tolist() for column, id_ in enumerate(sheet.entrants)}


def _cards_by_season(sheet: Scoresheet) -> Iterator[tuple[Format, list[int]]]:
    """Each season's format, with the indexes of its cards."""
    for season, cards in groupby(range(len(sheet.cards)), lambda card: sheet.cards[card].season):
        yield format_of(season), list(cards)


def _card_worth(sheet: Scoresheet) -> Grid:
    """What each card is worth to each entrant: their points on it, or the points for their place."""
    sheet = sheet.with_fills
    worth = sheet.card_totals.points.copy()
    points_by_place = np.array([0, *PLACE_POINTS])  # Place 0 is for those who scored nothing.
    for format_, cards in _cards_by_season(sheet):
        if format_.by_place:
            worth[cards] = points_by_place[np.minimum(sheet.card_places[cards], len(PLACE_POINTS))]
    return worth


def _card_gains(sheet: Scoresheet, worth: Grid) -> Grid:
    """What each card added to each entrant's total.

    That is its worth, unless only their best cards count. Then it is how far it beats the worst of those.
    """
    gains = worth.copy()
    for format_, cards in _cards_by_season(sheet):
        if not format_.best_cards:
            continue
        best = np.zeros((format_.best_cards, len(sheet.entrants)), int)  # Each column has its worst first.
        for card in cards:
            gains[card] = np.maximum(worth[card] - best[0], 0)
            best[0] += gains[card]
            best.sort(axis=0)
    return gains
