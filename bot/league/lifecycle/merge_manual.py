"""When the feed catches up with a bout that a commissioner added, the two become one, and score once."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.audit_log import THE_BOT, Act, record
from bot.league.cards import SAME_NIGHT
from bot.league.outcomes import FOUGHT, Result
from bot.league.pairings import ONE_FIGHT, nearly_swapped, swapped
from bot.league.versions import recount_picks
from bot.league.wording import versus
from db.cards import Bout, BoutState, Event
from db.league import BotPick, LeagueBout, LeagueEvent, PickVersion, RoundScore

# A hand-made card's date can be wrong. Once its bout has a result, a later meeting could be a rematch.
UNFOUGHT_WITHIN = timedelta(days=45)


async def merge_hand_made(
    session: AsyncSession, event: Event, playing: ColumnElement[bool], now: datetime
) -> None:
    """Merge into this event's shared bouts any twin that one of the leagues `playing` it has made by hand.

    A merge can swap a bout's sides, so the caller must then work out those leagues' results again.
    """
    nearby = await session.execute(
        select(Bout, LeagueBout, Event.day)
        .join(LeagueBout, LeagueBout.bout_id == Bout.id)
        .join(Event, Event.id == Bout.event_id)
        .join(LeagueEvent, (LeagueEvent.league_id == Bout.league_id) & playing)
        .where(
            ~LeagueEvent.skipped, Event.day.between(event.day - UNFOUGHT_WITHIN, event.day + UNFOUGHT_WITHIN)
        )
        .where(
            LeagueBout.outcome.is_(None)
            | LeagueBout.outcome.not_in(FOUGHT)
            | Event.day.between(event.day - ONE_FIGHT, event.day + ONE_FIGHT)
        )
        .execution_options(populate_existing=True)
    )
    if not (hand_made := nearby.all()):
        return
    listed = select(Bout).filter_by(event_id=event.id, league_id=None).where(Bout.state != BoutState.OFF)
    bouts = (await session.scalars(listed)).all()
    for own, league_bout, day in hand_made:
        for bout in bouts:
            if (swap := _twin_swapped(own, league_bout, bout, abs(day - event.day))) is not None:
                if abs(day - event.day) > SAME_NIGHT and league_bout.outcome not in FOUGHT:
                    # These were for the other date.
                    league_bout.shown_at = league_bout.ruled_lock = league_bout.ruled_result = None
                    league_bout.voided = False
                await _merge(session, own, league_bout, bout, now, swap=swap)
                break


def _twin_swapped(own: Bout, league_bout: LeagueBout, bout: Bout, apart: timedelta) -> bool | None:
    """Whether the feed has the hand-made bout's fighters the other way round; None if it is another bout."""
    if bout.began_at and own.starts_at > bout.starts_at + ONE_FIGHT:
        return None  # A rematch.
    if (swap := swapped(own, bout)) is not None or apart > SAME_NIGHT:
        return swap
    # Nobody fights twice in a night. Until both are fought, one that the feed had first may be the bout
    # replaced.
    both_fought = bout.began_at is not None and league_bout.outcome in FOUGHT
    return nearly_swapped(own, bout, any_opponent=both_fought) if both_fought or bout.id > own.id else None


async def _merge(
    session: AsyncSession, own: Bout, league_bout: LeagueBout, bout: Bout, now: datetime, *, swap: bool
) -> None:
    if league_bout.outcome or own.names[:: -1 if swap else 1] != bout.names:
        done = f"Merged the hand-made {versus(own.names)} into ESPN's {versus(bout.names)}"
        await record(session, Act(league_bout.league_id, THE_BOT, "", now), done)
    if swap:
        await _swap_sides(session, league_bout)
    if own.state == BoutState.SETTLED and own.result and not bout.result:  # The mirror scored it.
        league_bout.ruled_result = league_bout.ruled_result or Result.from_code(own.result).swapped(swap).code
    twin = await session.scalar(
        select(LeagueBout)
        .filter_by(league_id=league_bout.league_id, bout_id=bout.id)
        .execution_options(populate_existing=True)
    )
    if twin:
        await _absorb(session, league_bout, twin)
    league_bout.bout_id = bout.id
    await session.flush()
    await recount_picks(session, [league_bout.id])
    await session.delete(own)
    await session.flush()
    emptied = select(Event.id).where(
        Event.id == own.event_id, Event.league_id.is_not(None), ~exists().where(Bout.event_id == Event.id)
    )
    await session.execute(delete(Event).where(Event.id.in_(emptied)))


async def _swap_sides(session: AsyncSession, league_bout: LeagueBout) -> None:
    await session.execute(
        update(PickVersion).filter_by(league_bout_id=league_bout.id).values(side=1 - PickVersion.side)
    )
    bot_picks = update(BotPick).filter_by(league_bout_id=league_bout.id)
    await session.execute(bot_picks.values(side=1 - BotPick.side, chance=1 - BotPick.chance, forecast=None))
    league_bout.bot_forecast = None
    for column in ("winner", "bot_side", "bot_chance", "underdog"):
        if (value := getattr(league_bout, column)) is not None:
            setattr(league_bout, column, 1 - value)
    if league_bout.ruled_result:
        league_bout.ruled_result = Result.from_code(league_bout.ruled_result).swapped(True).code


async def _absorb(session: AsyncSession, league_bout: LeagueBout, twin: LeagueBout) -> None:
    """The league has been playing one bout twice. A player's later pick stands, and a secret one stays so.

    A void on only one of the two was how the commissioner stopped it scoring twice.
    """
    await session.execute(
        update(PickVersion).filter_by(league_bout_id=twin.id).values(league_bout_id=league_bout.id)
    )
    await session.execute(
        update(RoundScore).filter_by(league_bout_id=twin.id).values(league_bout_id=league_bout.id)
    )
    if league_bout.underdog is None:
        league_bout.underdog = twin.underdog
    league_bout.voided &= twin.voided
    league_bout.ruled_result = twin.ruled_result or league_bout.ruled_result
    league_bout.ruled_lock, league_bout.shown_at = twin.ruled_lock, twin.shown_at
    await session.delete(twin)
    await session.flush()
