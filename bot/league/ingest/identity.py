"""Knows a bout or a card again in ESPN's replies, whose ids, corners and spellings all change."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from bot.feeds.cards import FeedBout, FeedCard, Phase
from bot.league.ingest.known import Known, KnownBout, KnownCard
from bot.league.pairings import ONE_FIGHT, orientation, same_name
from db.cards import BoutState

MOVE_WINDOW = timedelta(days=45)  # Beyond it, a bout with no word of its fate may have been fought.
REBOOK_WINDOW = timedelta(days=365)  # For one that wasn't.
ABANDONED = timedelta(days=2)  # A card with no result by then did not take place.


def is_swapped(bout: KnownBout, fed: FeedBout) -> bool | None:
    """Whether the reply has the bout's two fighters the other way round; None if it has others."""

    def same(ours: int, theirs: int) -> bool:
        athlete = fed.athletes[theirs]
        return bout.espn_ids[ours] == athlete.id or same_name(bout.names[ours], athlete.name)

    ids = tuple(athlete.id for athlete in fed.athletes)
    return bout.espn_ids != ids if set(bout.espn_ids) == set(ids) else orientation(same)


def find_bout(bouts: Iterable[KnownBout], fed: FeedBout) -> KnownBout | None:
    """The bout that this is, by its athletes' ids for choice."""
    ids = {athlete.id for athlete in fed.athletes}
    same = (bout for bout in bouts if bout.league_id is None and is_swapped(bout, fed) is not None)
    return max(same, key=lambda bout: len(ids.intersection(bout.espn_ids)), default=None)


def find_elsewhere(known: Known, card: KnownCard, fed: FeedBout, now: datetime) -> KnownBout | None:
    """The same bout on another card. An earlier meeting of the two is not the same bout."""

    def is_same_meeting(bout: KnownBout) -> bool:
        apart = abs(bout.starts_at - fed.starts_at)
        if bout.state in (BoutState.OVER, BoutState.SETTLED):
            return apart <= ONE_FIGHT
        if bout.state == BoutState.BOOKED and bout.starts_at > now and fed.phase is Phase.SCHEDULED:
            return True  # Two fighters are never booked to meet twice, whatever date a reply gives.
        surely_unfought = bout.state == BoutState.OFF or bout.missing_since or bout.starts_at > now
        return apart <= (REBOOK_WINDOW if surely_unfought else MOVE_WINDOW)

    return find_bout(
        (bout for bout in known.bouts if bout.event_id != card.id and is_same_meeting(bout)), fed
    )


def moves_here(known: Known, bout: KnownBout, card: KnownCard, fed: FeedBout, now: datetime) -> bool:
    """Whether a bout leaves its card for this one. While both list it, the earlier lock is the safe one."""
    if bout.state in (BoutState.OVER, BoutState.SETTLED):
        return False
    if fed.phase is not Phase.SCHEDULED:
        return True
    old = known.cards[bout.event_id]
    left = bout.state == BoutState.OFF or bout.missing_since or old.gone or now > old.starts_at + ABANDONED
    return fed.starts_at > now and not card.unlisted_since and bool(left or card.starts_at < old.starts_at)


def listed_before(known: Known, card: KnownCard, fed: FeedCard) -> KnownCard | None:
    """The card, gone from the calendar, that this new one is under another id."""
    if card.id in known.opened or known.bouts_of(card):
        return None
    for old in known.cards.values():
        bouts = [bout for bout in known.bouts_of(old) if bout.league_id is None] if old.gone else []
        booked = [bout for bout in bouts if bout.state != BoutState.OFF] or bouts
        rematches = abs(old.starts_at - fed.starts_at) > ONE_FIGHT and any(bout.began_at for bout in bouts)
        if not rematches and 2 * sum(find_bout(booked, each) is not None for each in fed.bouts) > len(booked):
            return old
    return None
