"""What there is to know of one bout on a card, for someone who is about to pick it."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from analytics.rankings.model import Bookings
from analytics.snapshot import Snapshot
from bot.league.booked import pair_of
from bot.league.cards import CardBout
from bot.league.picks.state import PickerState, read_once
from bot.reports.league.card import BoutForecast, bout_forecast
from bot.reports.parts.career import Career
from bot.reports.parts.career_source import career
from bot.reports.parts.updates import Updates
from bot.reports.parts.updates_query import load_updates
from bot.reports.rankings.bookings import load_title_bouts
from bot.reports.records.facts import facts_going_in


@dataclass(frozen=True)
class Step:
    """One bout of a member's picker, with all that the database has to say of it."""

    state: PickerState
    entry: CardBout
    updates: Updates
    title_bouts: Bookings


@dataclass(frozen=True)
class BoutFacts:
    careers: list[Career]  # By side.
    forecast: BoutForecast
    rarities: list[str]  # From the record book.


async def load_step(session: AsyncSession, state: PickerState, entry: CardBout) -> Step:
    league_id, pair = state.card.league_id, pair_of(entry.bout)
    updates = await read_once(session, load_updates, league_id, pair, state.now)
    return Step(state, entry, updates, await read_once(session, load_title_bouts, state.now))


def bout_facts(snapshot: Snapshot, step: Step) -> BoutFacts:
    """The careers are as the two go in, or as they stand today once the bout is over."""
    card, entry = step.state.card, step.entry
    known = step.updates if entry.result else step.updates.before(card.event.day)
    return BoutFacts(
        [career(snapshot, fighter_id, known) for fighter_id in pair_of(entry.bout)],
        bout_forecast(snapshot, card, entry, step.state.now, step.title_bouts),
        facts_going_in(snapshot, entry.bout, card.event.day, step.updates),
    )
