"""A card as one league plays it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Select,
    bindparam,
    desc,
    exists,
    func,
    or_,
    select,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from analytics.points import Call, Rules
from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.feeds.cards import Segment
from bot.league.locks import has_vanished, is_before_lock, is_open, is_shown
from bot.league.outcomes import Outcome, Result, as_call, result_columns, result_of
from bot.league.seasons import rules_on, season_on, seasons_of
from db.cards import Bout, BoutState, Event
from db.league import League, LeagueBout, LeagueEvent, Season

NIGHT = timedelta(hours=12)  # Every card is over this long after it starts.
SETTLING = timedelta(minutes=10)  # ESPN's last result may still change.
FIGHT_WEEK = timedelta(days=6)  # A card opens this long before it starts, if it isn't open as the next.
NUMBERED = r"UFC \d"  # "UFC 310: …", and not "UFC Fight Night 190".
SAME_NIGHT = timedelta(days=1)  # Sources date one card differently across time zones.


@dataclass(frozen=True)
class CardBout:
    bout: Bout
    league_bout: LeagueBout

    @property
    def names(self) -> tuple[str, str]:
        return self.bout.names

    @property
    def result(self) -> Result | None:
        return result_of(self.league_bout)

    @property
    def called_off(self) -> bool:
        return self.league_bout.outcome in (Outcome.OFF, Outcome.VOID)

    @property
    def bot_pick(self) -> Call | None:
        league_bout = self.league_bout
        return (
            None
            if league_bout.bot_side is None
            else as_call(league_bout.bot_side, league_bout.bot_method, league_bout.bot_round)
        )

    @property
    def shown(self) -> bool:
        """Whether its picks are public."""
        return bool(is_shown(self.league_bout))

    @property
    def _has_lock(self) -> bool:
        """False on a card that the league hasn't opened, whose bouts are neither open nor locked."""
        return self.league_bout.locks_at is not None

    def locked(self, now: datetime) -> bool:
        """Whether the time for picks is over. They may not be shown yet."""
        return self._has_lock and not is_before_lock(now, self.league_bout)

    def lacks(self, pick: Call | None) -> bool:
        """Whether a player with this pick has one to make: none, or a round that the bout no longer has."""
        return pick is None or (pick.round or 0) > self.bout.rounds

    def open(self, now: datetime) -> bool:
        return self._has_lock and is_open(now, self.league_bout)


@dataclass(frozen=True)
class Card:
    league_id: int
    event: Event
    bouts: list[CardBout]  # Main event first, and those called off too.
    rules: Rules  # The season's. A pick is scored by `rules_for` its bout.
    playing: bool  # False for a card that the league skipped or hasn't opened yet.
    hide_best_pick: bool = False
    hide_forecasts: bool = False
    can_open_ahead: bool = False  # The league hasn't opened it, but will.

    @property
    def booked(self) -> list[CardBout]:
        return [entry for entry in self.bouts if not entry.called_off]

    def rules_for(self, entry: CardBout) -> Rules:
        return self.rules.with_underdog(entry.league_bout.underdog)

    def open_bouts(self, now: datetime) -> list[CardBout]:
        return [entry for entry in self.bouts if entry.open(now)] if self.playing else []

    def takes_picks(self, now: datetime) -> bool:
        """Whether it has a bout to pick, or would have once it was opened ahead."""
        return bool(self.open_bouts(now)) or (self.can_open_ahead and self.event.starts_at > now)

    @property
    def secret_bouts(self) -> list[CardBout]:
        """The bouts to come whose picks aren't shown yet. Unlike `open_bouts`, it doesn't go by the clock."""
        return (
            [entry for entry in self.bouts if entry.result is None and not entry.shown]
            if self.playing
            else []
        )

    def find(self, bout_id: int | None) -> CardBout | None:
        return next((entry for entry in self.bouts if entry.bout.id == bout_id), None)


def card_order(bout: Bout) -> tuple[int, int, int]:
    """Sorts a card's bouts from the main event down, which is the reverse of how they are fought."""
    return list(Segment).index(Segment(bout.segment)), bout.position, bout.id


def fought_order(bout: Bout) -> tuple[datetime, list[int]]:
    """Sorts bouts by when they began, and those that were first seen together from the opener up."""
    return bout.began_at or bout.starts_at, [-part for part in card_order(bout)]


def by_segment(bouts: list[CardBout]) -> dict[Segment, list[CardBout]]:
    groups = {segment: [entry for entry in bouts if entry.bout.segment == segment] for segment in Segment}
    return {segment: entries for segment, entries in groups.items() if entries}


def league_bouts(league_id: int | BindParameter[int]) -> Select[Bout, LeagueBout]:
    # Read afresh, since `follow_card` writes many leagues' rows at once, past the session.
    bouts = select(Bout, LeagueBout).join(LeagueBout).where(LeagueBout.league_id == league_id)
    return bouts.execution_options(populate_existing=True)


def in_play() -> Select[LeagueBout]:
    """Every league's bouts on cards that it hasn't skipped, joined to their Bout, Event and LeagueEvent."""
    return (
        select(LeagueBout)
        .join(Bout, Bout.id == LeagueBout.bout_id)
        .join(Event, Event.id == Bout.event_id)
        .join(
            LeagueEvent, (LeagueEvent.event_id == Event.id) & (LeagueEvent.league_id == LeagueBout.league_id)
        )
        .where(~LeagueEvent.skipped)
    )


def plays(event_id: Any) -> ColumnElement[bool]:
    """Whether the enclosing query's league takes an event of this kind by itself."""
    event = aliased(Event)
    own_or_numbered = event.league_id.is_not(None) | event.name.regexp_match(NUMBERED)
    return ~League.numbered_only | exists().where(event.id == event_id, own_or_numbered).correlate_except(
        event
    )


def visible_events(league_id: int | BindParameter[int]) -> Select[Event]:
    return select(Event).where(or_(Event.league_id.is_(None), Event.league_id == league_id))


def best_pick_is_secret(bout: Any = Bout) -> ColumnElement[bool]:
    """Whether any league that hides best picks has yet to show the picks on the enclosing query's bout.

    Outside a league no best pick is given for such a bout, since it is the one that the bot will play.
    """
    league, theirs = aliased(League), aliased(LeagueBout)
    return (
        exists()
        .where(theirs.bout_id == bout.id, ~is_shown(theirs), theirs.outcome.is_(None))
        .where(league.id == theirs.league_id, league.hide_best_pick)
        .correlate_except(league, theirs)
    )


def _has_a_hidden_best_pick() -> ColumnElement[bool]:
    bout = aliased(Bout)
    return exists().where(bout.event_id == Event.id, best_pick_is_secret(bout)).correlate(Event)


def _can_open_ahead() -> ColumnElement[bool]:
    """For a query of an Event and a League, with their LeagueEvent if they have one."""
    bout = aliased(Bout)
    booked = exists().where(
        bout.event_id == Event.id, bout.league_id.is_(None), bout.state == BoutState.BOOKED
    )
    will_play = League.channel_id.is_not(None) & plays(Event.id) & ~has_vanished()
    return LeagueEvent.event_id.is_(None) & will_play & booked.correlate(Event)


# Every pick runs these, and making one takes longer than running it.
LEAGUE: BindParameter[int] = bindparam("league")
NOW: Any = bindparam("now")
EVENTS_AND_LEAGUE = (
    visible_events(LEAGUE)
    .select_from(Event)
    .outerjoin(League, League.id == LEAGUE)
    .outerjoin(LeagueEvent, (LeagueEvent.event_id == Event.id) & (LeagueEvent.league_id == LEAGUE))
)
EVENT = (
    EVENTS_AND_LEAGUE.add_columns(
        LeagueEvent.skipped,
        Season.points,
        func.coalesce(League.hide_best_pick, _has_a_hidden_best_pick()),
        League.hide_forecasts,
        _can_open_ahead().label("can_open_ahead"),
    )
    .outerjoin(Season, (Season.league_id == LEAGUE) & Event.day.between(Season.starts, Season.ends))
    .where(Event.id == bindparam("event"))
)
BOUTS = league_bouts(LEAGUE).where(Bout.event_id == bindparam("event"))
OPEN_EVENTS = (
    in_play()
    .with_only_columns(Event)
    .where(LeagueEvent.league_id == LEAGUE, ~LeagueEvent.closed, is_open(NOW))
    .distinct()
    .order_by(Event.starts_at)
)
PICKABLE_EVENTS = EVENTS_AND_LEAGUE.where(
    Event.id.in_(OPEN_EVENTS.with_only_columns(Event.id).order_by(None).correlate(None))
    | ((Event.starts_at > NOW) & _can_open_ahead())
).order_by(Event.starts_at)


async def load_event(session: AsyncSession, league_id: int, event_id: int) -> Event:
    event: Event = (await _event_row(session, league_id, event_id))[0]
    return event


async def event_name(session: AsyncSession, event_id: int) -> str | None:
    """None if the card has been deleted."""
    return await session.scalar(select(Event.name).filter_by(id=event_id))


async def _event_row(session: AsyncSession, league_id: int, event_id: int) -> Any:
    """An event, and what a league makes of it. That is None wherever the league has no row."""
    row = (await session.execute(EVENT, {"league": league_id, "event": event_id})).first()
    if row is None:
        raise CagesideError("That card no longer exists. /card shows the next one.")
    return row


async def load_bout(session: AsyncSession, league_id: int, bout_id: int) -> CardBout:
    row = (await session.execute(league_bouts(league_id).where(Bout.id == bout_id))).first()
    if row is None:
        raise CagesideError(
            "That bout has been removed, or merged into ESPN's. Choose it from the list again."
        )
    return CardBout(*row)


async def load_card(session: AsyncSession, league_id: int, event_id: int) -> Card:
    """The card as the league plays it. One that it hasn't opened comes as the feed has it, with no locks."""
    event, skipped, points, hide_best_pick, hide_forecasts, can_open_ahead = await _event_row(
        session, league_id, event_id
    )
    rows, playing = await session.execute(BOUTS, {"league": league_id, "event": event_id}), skipped is False
    bouts = [CardBout(bout, league_bout) for bout, league_bout in rows]
    if not bouts and not playing:
        listed = select(Bout).filter_by(event_id=event_id, league_id=None).where(Bout.state != BoutState.OFF)
        bouts = [
            CardBout(
                bout, LeagueBout(**result_columns(Result.from_code(bout.result) if bout.result else None))
            )
            for bout in await session.scalars(listed)
        ]
    bouts.sort(key=lambda entry: card_order(entry.bout))
    rules = Rules(**points) if points else await rules_on(session, league_id, event.day)
    return Card(
        league_id,
        event,
        bouts,
        rules,
        playing,
        bool(hide_best_pick),
        bool(hide_forecasts),
        bool(can_open_ahead),
    )


async def open_events(session: AsyncSession, league_id: int, now: datetime) -> list[Event]:
    """The cards that still take picks, soonest first, without those that were only opened ahead."""
    posted = OPEN_EVENTS.where(~LeagueEvent.ahead)
    return list(await session.scalars(posted, {"league": league_id, "now": now}))


async def pickable_events(session: AsyncSession, league_id: int, now: datetime) -> list[Event]:
    """The open cards and all that can be picked ahead, soonest first."""
    return list(await session.scalars(PICKABLE_EVENTS, {"league": league_id, "now": now}))


async def season_in_play(session: AsyncSession, league_id: int, now: datetime) -> Season:
    """The season of the card that is open or, with none, today's."""
    events = await open_events(session, league_id, now)
    day = events[0].day if events else fight_day(now)
    return season_on(await seasons_of(session, league_id), league_id, day)


def _played_events(league_id: int) -> Select[Event]:
    return select(Event).join(LeagueEvent).where(LeagueEvent.league_id == league_id, ~LeagueEvent.skipped)


async def cards_either_side(session: AsyncSession, card: Card) -> tuple[int | None, int | None]:
    """The ids of the league's card before this one and of the one after."""
    ids, place = (
        _played_events(card.league_id).with_only_columns(Event.id).limit(1),
        (Event.starts_at, Event.id),
    )
    here = card.event.starts_at, card.event.id
    return (
        await session.scalar(ids.where(tuple_(*place) < here).order_by(*map(desc, place))),
        await session.scalar(ids.where(tuple_(*place) > here).order_by(*place)),
    )


async def current_event(
    session: AsyncSession, league_id: int, now: datetime, just_picked: int | None = None
) -> Event:
    """The card that a member means by default: tonight's, else the next, else the last one played.

    The one that they `just_picked` comes before any but a card that is under way.
    """
    playing, upcoming = _played_events(league_id), Event.starts_at > now - NIGHT
    posted = playing.where(~LeagueEvent.ahead | (Event.starts_at <= now))
    live_or_picked = ~LeagueEvent.closed & ((Event.starts_at <= now) | (Event.id == just_picked))
    for query in (
        playing.where(upcoming, live_or_picked).order_by(Event.starts_at),
        posted.where(upcoming).order_by(Event.starts_at),
        posted.order_by(Event.starts_at.desc()),
    ):
        if event := await session.scalar(query.limit(1)):
            return event
    raise CagesideError("This league has no card yet. /league status says why.")


async def next_event(session: AsyncSession, league_id: int, now: datetime) -> Event:
    """Tonight's card or the next, whether or not the league has opened it."""
    entered = (
        exists().where(LeagueEvent.league_id == league_id, LeagueEvent.event_id == Event.id).correlate(Event)
    )
    done = (
        exists().where(
            LeagueEvent.league_id == league_id,
            LeagueEvent.event_id == Event.id,
            LeagueEvent.skipped | LeagueEvent.closed,
        )
        | has_vanished()
        | exists().where(League.id == league_id, ~plays(Event.id), ~entered)
    )
    event = await session.scalar(
        visible_events(league_id)
        .where(Event.starts_at > now - NIGHT, ~done)
        .order_by(Event.starts_at)
        .limit(1)
    )
    if event is None:
        raise CagesideError("I know of no upcoming card. /league status says whether ESPN is answering.")
    return event
