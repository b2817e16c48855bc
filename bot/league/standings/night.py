"""One card's contest: its table, and who can still win it. It sees only shown picks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

import numpy as np
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call, full_calls, most_points, score
from bot.league.cards import FIGHT_WEEK, Card, CardBout, fought_order, load_card
from bot.league.picks.store import Picks, shown_picks
from bot.league.players import BOT_NAME
from bot.league.seasons import season_on, seasons_of
from bot.league.standings.catching_up import Points, can_catch, payouts
from bot.league.standings.highlights import Highlight, SheetCell, call_of_the_night, describe, worst_miss
from bot.league.standings.scoresheet import load_scoresheet
from bot.league.standings.table import Standing, ranked, table_of
from db.league import Player

LONG_AGO = datetime.min.replace(tzinfo=UTC)  # For a result whose time wasn't kept.


@dataclass(frozen=True)
class Night:
    card: Card
    picks: dict[Player, Picks]

    @property
    def decided(self) -> list[tuple[CardBout, Call]]:
        return [(entry, entry.result.call) for entry in self.card.bouts if entry.result and entry.result.call]

    @property
    def to_come(self) -> list[CardBout]:
        return [entry for entry in self.card.bouts if entry.result is None]

    @cached_property
    def entrants(self) -> dict[int | None, Picks]:
        """Everyone's picks, by player id, with the bot's under None."""
        bot = {entry.bout.id: entry.bot_pick for entry in self.card.bouts if entry.bot_pick and entry.shown}
        return {player.id: picks for player, picks in self.picks.items()} | ({None: bot} if bot else {})

    @cached_property
    def table(self) -> list[Standing]:
        names: dict[int | None, str] = {player.id: player.name for player in self.picks}
        rows = {player_id: Standing(player_id, names.get(player_id, BOT_NAME)) for player_id in self.entrants}
        for entry, result in self.decided:
            for player_id, picks in self.entrants.items():
                if pick := picks.get(entry.bout.id):
                    rows[player_id].add(score(pick, result, self.card.rules_for(entry)))
        return ranked(rows.values())

    def after(self, entry: CardBout) -> "Night":
        """The night as it stood at this bout's result, whatever order the bouts were billed in."""

        def result_order(each: CardBout) -> tuple[datetime, object]:
            return each.league_bout.result_at or LONG_AGO, fought_order(each.bout)

        bouts = [each for each in self.card.bouts if result_order(each) <= result_order(entry)]
        return Night(replace(self.card, bouts=bouts), self.picks)

    @property
    def players(self) -> list[Standing]:
        return [row for row in self.table if row.player_id is not None]

    def contenders(self) -> list[Standing]:
        """Those for whom some run of results ends with nobody on more points.

        A bout that isn't shown is taken to go as well for them as it could, so this gives no pick away.
        """
        can_win = self._can_win(self.to_come)
        points = np.array([row.points for row in self.players])
        return [row for index, row in enumerate(self.players) if can_win(index, points)]

    def needs(self, entry: CardBout, most: int) -> list[tuple[Standing, list[Call]]]:
        """The first few who can still win, each with the endings of this bout that keep them in it."""
        later_bouts = [other for other in self.to_come if other is not entry]
        can_win = self._can_win(later_bouts)
        tables = {ending: self._players_after(entry, ending) for ending in full_calls(entry.bout.rounds)}
        points = {ending: np.array([row.points for row in table]) for ending, table in tables.items()}
        best = {ending: max((row.merit for row in table), default=None) for ending, table in tables.items()}

        def keeps_in(index: int, ending: Call) -> bool:
            if later_bouts:
                return can_win(index, points[ending])
            return tables[ending][index].merit == best[ending]  # After the last bout, tie-breaks are known.

        needs: list[tuple[Standing, list[Call]]] = []
        for index, row in enumerate(self.players):
            if len(needs) < most and (endings := [ending for ending in tables if keeps_in(index, ending)]):
                needs.append((row, endings))
        return needs

    def _picks_on(self, entry: CardBout) -> list[Call | None]:
        """In the order of `players`."""
        return [self.entrants[row.player_id].get(entry.bout.id) for row in self.players]

    def _players_after(self, entry: CardBout, ending: Call) -> list[Standing]:
        """A copy of `players`, in the same order, with one more bout scored."""
        rows = [replace(row) for row in self.players]
        for row, pick in zip(rows, self._picks_on(entry), strict=True):
            if pick:
                row.add(score(pick, ending, self.card.rules_for(entry)))
        return rows

    def _can_win(self, to_come: list[CardBout]) -> Callable[[int, Points], bool]:
        """A test of whether the player at an index can end on top, from the points before these bouts."""
        rules_for = self.card.rules_for
        shown = [
            payouts(self._picks_on(entry), entry.bout.rounds, rules_for(entry))
            for entry in to_come
            if entry.shown
        ]
        most_from_secret_bouts = sum(most_points(rules_for(entry)) for entry in to_come if not entry.shown)

        def can_win(index: int, points: Points) -> bool:
            lead = points[index] + most_from_secret_bouts - points
            return can_catch(lead, [paid[:, [index]] - paid for paid in shown])

        return can_win


async def load_night(session: AsyncSession, league_id: int, event_id: int) -> Night:
    card = await load_card(session, league_id, event_id)
    return Night(card, await shown_picks(session, card))


@dataclass(frozen=True)
class CardSummary:
    """What a card did to its season, and what stood out on it."""

    table: list[Standing]  # After the card.
    ranks_before: dict[int | None, int | None]
    best_call: Highlight | None = None
    worst_miss: Highlight | None = None


async def load_card_summary(session: AsyncSession, card: Card) -> CardSummary:
    day = card.event.day
    seasons = [season_on(await seasons_of(session, card.league_id), card.league_id, day)]
    sheet = await load_scoresheet(session, seasons)
    night = await load_scoresheet(session, seasons, card.event.id)
    week_after = day + FIGHT_WEEK  # An adjustment made by then is usually about this card.
    before = table_of(sheet, through=day, without=card.event.id, adjusted_through=week_after)

    async def described(cell: SheetCell | None) -> Highlight | None:
        return (await describe(session, night, [cell]))[0] if cell else None

    return CardSummary(
        table=table_of(sheet, through=day, adjusted_through=week_after),
        ranks_before={row.player_id: row.rank for row in before},
        best_call=await described(call_of_the_night(night)),
        worst_miss=await described(worst_miss(night)),
    )
