"""The demo's made-up players. They draw their picks from the forecast, and their scores from xR."""

from collections.abc import Sequence
from random import Random

from analytics.points import Call
from analytics.xr.round_model import MARGINS
from bot.app import Cageside
from bot.feeds.cards import Stage
from bot.league.cards import Card, CardBout, current_event, load_card, open_events
from bot.league.ingest.best_pick import advice_on
from bot.league.live.rounds import load_rounds
from bot.league.live.scorecards import score_round
from bot.league.picks.store import save_picks
from bot.league.players import Member


def _is_at_a_break(entry: CardBout) -> bool:
    """A stoppage is shown as a break too, until its result comes."""
    return entry.bout.stage == Stage.BREAK and not entry.bout.end_seconds and not entry.result


class Rivals:
    def __init__(self, bot: Cageside, members: Sequence[Member]) -> None:
        self._bot = bot
        self._members = members
        self._league_id = members[0].league_id
        self._random = Random(0)
        self._picked_events: set[int] = set()

    async def pick(self) -> None:
        """Pick each open card, once."""
        bot = self._bot
        async with bot.database.read() as session:
            events = {event.id for event in await open_events(session, self._league_id, bot.clock())}
            cards = [await load_card(session, self._league_id, id_) for id_ in events - self._picked_events]
        self._picked_events |= events
        for card in cards:
            for member in self._members:
                picks = {entry.bout.id: self._call(card, entry) for entry in card.booked}
                await save_picks(bot.database, bot.clock, member, picks)

    def _call(self, card: Card, entry: CardBout) -> Call:
        forecast, _ = advice_on(self._bot.history.snapshot, entry.bout, card.event.day)
        return self._random.choices(list(forecast.chances), list(forecast.chances.values()))[0]

    async def score(self) -> None:
        """Score the round that has just reached its horn, if one has."""
        bot, now = self._bot, self._bot.clock()
        async with bot.database.write() as session:
            event = await current_event(session, self._league_id, now)
            card = await load_card(session, self._league_id, event.id)
            at_a_break = [each for each in card.bouts if _is_at_a_break(each)]
            rounds_by_bout = await load_rounds(session, at_a_break, bot.history.snapshot.round_weights)
            for bout_id, rounds in rounds_by_bout.items():
                if rounds and rounds[-1].chances:
                    for member in self._members:
                        [margin] = self._random.choices(MARGINS, rounds[-1].chances)
                        await score_round(session, member, bout_id, rounds[-1].last, margin, now)
