"""Rulings on bouts: results, voids and locks. They lie over the feeds' word, which stays as it is."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.common.text import format_time
from bot.league.audit_log import Act, Subject
from bot.league.cards import NIGHT, CardBout, load_bout, load_card, load_event
from bot.league.commissioner.acts import ANYONES_POINTS, Done, NamedChange, Undo
from bot.league.lifecycle.follow import follow_card
from bot.league.lifecycle.layers import first_bell, planned_lock
from bot.league.lifecycle.open_cards import start_card_again
from bot.league.lifecycle.showing import show_now
from bot.league.outcomes import Result
from bot.league.wording import describe_result, versus
from db.cards import Bout, BoutState, Event
from db.league import LeagueEvent

AS_GOOD_AS_NOW = timedelta(minutes=10)  # A typed time further back than this is likely a slip.


class Rulings(BaseModel, from_attributes=True):
    voided: bool
    ruled_result: str | None
    kept_on: bool
    ruled_lock: datetime | None


class UndoRulings(Undo):
    kind: Literal["rulings"] = "rulings"
    changed: dict[int, tuple[Rulings, Rulings]]  # Before and after, by bout.
    card_start: datetime | None = None  # Of a hand-made card that it moved.

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        entries = [await load_bout(session, act.league_id, bout_id) for bout_id in self.changed]
        back = {}
        for entry in entries:
            before, after = map(dict, self.changed[entry.bout.id])
            back[entry.bout.id] = {name: value for name, value in before.items() if value != after[name]}
            if any(getattr(entry.league_bout, name) != after[name] for name in back[entry.bout.id]):
                raise CagesideError(f"{versus(entry.names)} has changed since, so undo the later act first.")
        if self.card_start:
            await _move_card(
                session, await load_event(session, act.league_id, entries[0].bout.event_id), self.card_start
            )
        await _rule(session, act, entries, back)
        return [
            NamedChange([Subject.CARD], event_id=entries[0].bout.event_id),
            *(NamedChange([Subject.RESULT, Subject.LOCK], bout_id=bout_id) for bout_id in self.changed),
        ]


def _ruled_on_result(bout_id: int, action: str, spoiler: str, undo: UndoRulings) -> Done:
    """Such a ruling also shows the picks of a bout that has locked.

    It is kept even if the feeds have the same result, since it decides whether they can still change that.
    """
    named = [NamedChange([Subject.BOUT, Subject.RESULT, Subject.LOCK], bout_id=bout_id), ANYONES_POINTS]
    return Done(action, named, undo, spoiler=spoiler, keep_if_unchanged=True)


async def set_result(session: AsyncSession, act: Act, bout_id: int, result: Result) -> Done:
    """Score a bout so, whatever any feed says."""
    entry = await load_bout(session, act.league_id, bout_id)
    if result.call and (result.call.round or 1) > entry.bout.rounds:
        if entry.bout.league_id is None:
            raise CagesideError(
                f"{versus(entry.names)} has {entry.bout.rounds} rounds, not {result.call.round}."
            )
        entry.bout.rounds = 5  # It was added with the default.
    action, spoiler = f"Set the result of {versus(entry.names)}", f": {describe_result(result, entry.names)}"
    spoiler += _was(entry)
    undo = await _rule(session, act, [entry], {bout_id: {"ruled_result": result.code, "voided": False}})
    return _ruled_on_result(bout_id, action, spoiler, undo)


async def void(session: AsyncSession, act: Act, bout_id: int) -> Done:
    entry = await load_bout(session, act.league_id, bout_id)
    if entry.league_bout.voided:
        raise CagesideError(f"{versus(entry.names)} is void already.")
    was = _was(entry)
    undo = await _rule(session, act, [entry], {bout_id: {"voided": True}})
    return _ruled_on_result(bout_id, f"Voided {versus(entry.names)}", was, undo)


async def restore(session: AsyncSession, act: Act, bout_id: int) -> Done:
    """Lift the top layer: a void, else a result set by hand, else the feed's word that the bout is off."""
    entry = await load_bout(session, act.league_id, bout_id)
    lifted: dict[str, Any]
    if entry.league_bout.voided:
        lifted = {"voided": False}
    elif entry.league_bout.ruled_result:
        lifted = {"ruled_result": None}
    elif entry.called_off:
        lifted = {"kept_on": True}
    else:
        raise CagesideError(f"{versus(entry.names)} is not void and has no result set by hand.")
    was = _was(entry)
    undo = await _rule(session, act, [entry], {bout_id: lifted})
    entry = await load_bout(session, act.league_id, bout_id)
    now = describe_result(entry.result, entry.names) if entry.result else "no result yet"
    return _ruled_on_result(bout_id, f"Restored {versus(entry.names)}", f": {now}{was}", undo)


def _was(entry: CardBout) -> str:
    return f" (was: {describe_result(entry.result, entry.names)})" if entry.result else ""


async def move_lock(
    session: AsyncSession, act: Act, event_id: int, bout_id: int | None, to: datetime
) -> Done:
    """Move the lock of one bout or, with None, of the whole card."""
    card = await load_card(session, act.league_id, event_id)
    chosen = [entry for entry in card.bouts if card.playing and bout_id in (None, entry.bout.id)]
    subject = versus(chosen[0].names) if bout_id and chosen else card.event.name
    if to > act.now:
        action = f"Moved the lock of {subject} to {format_time(to)}"
    elif to > act.now - AS_GOOD_AS_NOW:
        action = f"Locked {subject}"
    else:
        action = f"Locked {subject}, since {format_time(to)} is in the past"
    to = max(to, act.now)  # So that no pick becomes late.
    movable = [
        entry
        for entry in chosen
        if entry.result is None and entry.bout.began_at is None and (to > act.now or not entry.shown)
    ]
    if not movable:
        raise CagesideError(
            f"{subject} has no lock to move: it is not open here, or it is under way or over."
        )
    card_start = None
    if card.event.league_id and not bout_id and not any(entry.result for entry in card.booked):
        card_start = card.event.starts_at
        await _move_card(session, card.event, to)
    rulings = {
        entry.bout.id: {"ruled_lock": min(to, entry.league_bout.locks_at or to) if to == act.now else to}
        for entry in movable
    }
    undo = await _rule(session, act, movable, rulings)
    undo.card_start = card_start
    named = [
        NamedChange([Subject.CARD], event_id=event_id),
        NamedChange([Subject.LOCK], event_id=event_id, bout_id=bout_id),
    ]
    return Done(action, named, undo)


async def _move_card(session: AsyncSession, event: Event, to: datetime) -> None:
    """No feed keeps a hand-made card's time, so it goes with its lock."""
    if to > event.starts_at + NIGHT:
        await start_card_again(session, event, to - event.starts_at)
    event.starts_at, event.day = to, fight_day(to)
    await session.execute(update(Bout).filter_by(event_id=event.id).values(starts_at=to))


async def _rule(
    session: AsyncSession, act: Act, entries: Sequence[CardBout], rulings: Mapping[int, Mapping[str, Any]]
) -> UndoRulings:
    """Lay rulings on bouts, by bout id, and bring their locks, results and secrecy into line."""
    changed = {}
    for entry in entries:
        before = Rulings.model_validate(entry.league_bout)
        for name, value in {**rulings[entry.bout.id], "ruled_at": act.now}.items():
            setattr(entry.league_bout, name, value)
        changed[entry.bout.id] = (before, Rulings.model_validate(entry.league_bout))
        if entry.shown and await _is_still_to_come(session, act, entry):
            entry.league_bout.shown_at = None
    for event_id in {entry.bout.event_id for entry in entries}:
        event = await session.get_one(Event, event_id)
        await follow_card(session, event, act.now, act.league_id, by_hand=True)
    locked_by_hand = [entry.league_bout.id for entry in entries if "ruled_lock" in rulings[entry.bout.id]]
    await show_now(session, locked_by_hand, act.now)
    return UndoRulings(changed=changed)


async def _is_still_to_come(session: AsyncSession, act: Act, entry: CardBout) -> bool:
    """Whether the bout would take picks, with its rulings as they now are, had they never been shown."""
    bout, rulings = entry.bout, entry.league_bout
    if bout.state != BoutState.BOOKED or rulings.voided or rulings.ruled_result:
        return False
    event = await session.get_one(Event, bout.event_id)
    played = await session.get_one(LeagueEvent, (act.league_id, event.id))
    bell = first_bell(await session.scalars(select(Bout).filter_by(event_id=event.id)), event.starts_at)
    return planned_lock(bout, rulings.ruled_lock, bell if played.first_bell else None) > act.now
