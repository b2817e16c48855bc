"""One card's contest: its table, now or after any of its bouts. It sees only shown picks."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call, score
from bot.league.cards import FIGHT_WEEK, Card, CardBout, fought_order, load_card
from bot.league.outcomes import AutomaticFill
from bot.league.picks.store import Picks, shown_picks
from bot.league.players import BOT_NAME
from bot.league.seasons import season_on, seasons_of
from bot.league.standings.highlights import Highlight, SheetCell, call_of_the_night, describe, worst_miss
from bot.league.standings.scoresheet import load_scoresheet
from bot.league.standings.table import Standing, ranked, table_of
from bot.league.wording import AUTOMATIC
from db.league import Player

LONG_AGO = datetime.min.replace(tzinfo=UTC)  # For a result whose time wasn't kept.


@dataclass(frozen=True)
class Night:
    card: Card
    picks: dict[Player, Picks]
    # In a night as it stood earlier, the ids of the bouts that had no result yet, and of those still secret.
    decided_later: frozenset[int] = frozenset()
    shown_later: frozenset[int] = frozenset()

    @property
    def decided(self) -> list[tuple[CardBout, Call]]:
        so_far = (entry for entry in self.card.bouts if entry.bout.id not in self.decided_later)
        return [(entry, entry.result.call) for entry in so_far if entry.result and entry.result.call]

    @property
    def to_come(self) -> list[CardBout]:
        return [each for each in self.card.bouts if each.result is None or each.bout.id in self.decided_later]

    @cached_property
    def entrants(self) -> dict[int | None, Picks]:
        """Everyone's picks, by player id, with the bot's under None."""
        bot = {entry.bout.id: entry.bot_pick for entry in self.card.bouts if entry.bot_pick and entry.shown}
        return {player.id: picks for player, picks in self.picks.items()} | ({None: bot} if bot else {})

    def was_filled(self, player_id: int) -> bool:
        """Whether the player missed the card, and had it filled automatically."""
        return any(isinstance(pick, AutomaticFill) for pick in self.entrants[player_id].values())

    @cached_property
    def table(self) -> list[Standing]:
        names: dict[int | None, str] = {
            player.id: f"{player.name} ({AUTOMATIC})" if self.was_filled(player.id) else player.name
            for player in self.picks
        }
        rows = {player_id: Standing(player_id, names.get(player_id, BOT_NAME)) for player_id in self.entrants}
        for entry, result in self.decided:
            for player_id, picks in self.entrants.items():
                if pick := picks.get(entry.bout.id):
                    rows[player_id].add(score(pick, result, self.card.rules_for(entry)))
        return ranked(rows.values())

    @property
    def players(self) -> list[Standing]:
        return [row for row in self.table if row.player_id is not None]

    @property
    def fought(self) -> list[CardBout]:
        """In the order of their results, whatever order they were billed in."""
        return sorted((each for each in self.card.booked if each.result), key=_result_order)

    def is_shown(self, entry: CardBout) -> bool:
        return entry.shown and entry.bout.id not in self.shown_later

    def after(self, entry: CardBout) -> "Night":
        """The night as it stood at this bout's result, or as it stands if there is none."""
        if entry.result is None:
            return self
        later = {each.bout.id for each in self.card.booked if _result_order(each) > _result_order(entry)}
        later |= {each.bout.id for each in self.to_come}
        then = max(entry.league_bout.result_at or LONG_AGO, entry.league_bout.shown_at or LONG_AGO)
        secret = {
            each.bout.id
            for each in self.card.bouts
            if each.bout.id in later and (each.league_bout.shown_at or then) > then
        }
        return self._rewound(frozenset(later), frozenset(secret))

    def before(self, entry: CardBout) -> "Night":
        """The same, but with that bout still to come."""
        if entry.result is None:
            return self
        night = self.after(entry)
        return self._rewound(night.decided_later | {entry.bout.id}, night.shown_later)

    def _rewound(self, later: frozenset[int], secret: frozenset[int]) -> "Night":
        if (later, secret) not in self._earlier:
            picks = {player: picks for player, picks in self.picks.items() if picks.keys() - secret}
            self._earlier[later, secret] = Night(self.card, picks, later, secret)
        return self._earlier[later, secret]

    @cached_property
    def _earlier(self) -> dict[tuple[frozenset[int], frozenset[int]], "Night"]:
        """Each moment's table is counted once, though several posts show it."""
        return {}


def _result_order(entry: CardBout) -> tuple[datetime, object]:
    return entry.league_bout.result_at or LONG_AGO, fought_order(entry.bout)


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
