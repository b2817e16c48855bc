"""What ESPN's reply about one card changes. Pure. `doubts` holds back what one false reply could spoil."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.common.clock import fight_day
from bot.feeds.cards import FeedBout, FeedCard, FeedResult, Phase
from bot.league.cards import NIGHT
from bot.league.ingest import bout_moves as moves
from bot.league.ingest import doubts
from bot.league.ingest.identity import find_bout, find_elsewhere, is_swapped, listed_before, moves_here
from bot.league.ingest.known import CardReply, Changes, Known, KnownBout, KnownCard
from bot.league.ingest.progress import follow_progress
from bot.league.lifecycle.changes import Change
from bot.league.outcomes import Outcome, Result, Source
from db.cards import BoutState

WARM_UP = timedelta(minutes=90)  # A card can start this long before its published time.
NEXT_UP = timedelta(minutes=30)  # An opener can be next up this long before its segment, and wait.
DELAY = timedelta(hours=3)  # A card that starts later than this is postponed.
# A reply that lacks more bouts than this, and over half the card, is taken for a broken one.
MOST_SCRATCHES = 3
PROGRESS = (Phase.CANCELLED, Phase.SCHEDULED, Phase.LIVE, Phase.FINAL)


def decide_card(known: Known, reply: CardReply, now: datetime) -> Changes:
    card, fed, changes = known.cards[reply.event_id], reply.card, Changes()
    if fed is None or not fed.bouts:
        if any(bout.league_id is None for bout in known.bouts_of(card)):
            changes.cards.append(replace(card, empty_since=min(card.empty_since or now, now)))
        return changes
    if earlier := listed_before(known, card, fed):
        changes.duplicate, card = card.id, replace(earlier, espn_id=card.espn_id, unlisted_since=None)
    own = known.bouts_of(card)
    moment = doubts.Moment(now, card.answered_at, any(bout.began_at for bout in own))
    listed = [
        (bout, _follow(bout, card, each, moment, is_new_card=not own))
        for bout, each in _match(known, card, fed, now)
    ]
    for old, new in listed:
        _note(changes, old, new, fed, now)
    if fed.complete:
        present = {old.id for old, _ in listed}
        missing = [bout for bout in own if bout.unfought and not bout.league_id and bout.id not in present]
        for bout in missing:
            _note(changes, bout, _doubt_missing(bout, fed, len(missing), now), fed, now)

    has_closed = any(new.began_at or new.starts_at <= now for _, new in listed)
    if own and has_closed and not moment.card_has_begun and now < card.starts_at - WARM_UP:
        changes.news.append((Change.EARLY, None))
    card = replace(card, name=fed.name, empty_since=None)
    if any(new.doubted_since for _, new in listed):
        changes.cards.append(card)  # Its times wait with the bout's.
    else:
        _follow_times(changes, card, own, fed, now)
    return changes


def _follow_times(
    changes: Changes, card: KnownCard, own: list[KnownBout], fed: FeedCard, now: datetime
) -> None:
    """Take the card's start from a reply that is wholly believed."""
    for bout in own:
        if bout.league_id:
            _note(changes, bout, _follow_segment(bout, card, fed, now), fed, now)
    if own and fed.starts_at > max(now, card.starts_at + (NIGHT if fed.has_begun else DELAY)):
        # One notice does for every bout on it.
        changes.news = [
            (Change.POSTPONED, None),
            *(each for each in changes.news if each[0] not in (Change.BACK, Change.REOPENED)),
        ]
    changes.cards.append(
        replace(
            card,
            starts_at=fed.starts_at,
            day=fight_day(fed.starts_at),
            answered_at=now if fed.complete else card.answered_at,
            stalled=not fed.has_begun and now > fed.starts_at + DELAY,
        )
    )


def _match(known: Known, card: KnownCard, fed: FeedCard, now: datetime) -> list[tuple[KnownBout, FeedBout]]:
    """Each bout of the reply with the one that it is: on this card, moving here from another, or new."""
    own, listed = known.bouts_of(card), list[tuple[KnownBout, FeedBout]]()
    # Where one pairing is listed twice, the entry that is furthest on wins.
    for each in sorted(fed.bouts, key=lambda each: PROGRESS.index(each.phase), reverse=True):
        taken = [bout for bout, _ in listed]
        if bout := find_bout([*taken, *own], each):
            if bout not in taken:
                listed.append((bout, each))
        elif each.phase is Phase.CANCELLED:
            continue
        elif not (bout := find_elsewhere(known, card, each, now)):
            listed.append((_new_bout(each), each))
        elif moves_here(known, bout, card, each, now):
            listed.append((bout, each))
    return listed


def _new_bout(fed: FeedBout) -> KnownBout:
    """It is on no card yet."""
    first, second = fed.athletes
    return KnownBout(
        None,
        first.name,
        second.name,
        rounds=5 if fed.title or fed.position == 1 else 3,
        segment=fed.segment,
        position=fed.position,
        starts_at=fed.starts_at,
        first_espn_id=first.id,
        second_espn_id=second.id,
    )


def _follow(
    bout: KnownBout, card: KnownCard, fed: FeedBout, moment: doubts.Moment, *, is_new_card: bool
) -> KnownBout:
    """One listed bout, brought up to date as far as the reply is believed."""
    now = moment.now
    if fed.phase is Phase.CANCELLED:
        can_be_off = bout.unfought or moves.may_correct(bout, Source.ESPN, now)
        return doubts.weigh(bout, moves.call_off(bout, Source.ESPN, now) if can_be_off else bout, moment)
    if bout.event_id != card.id:
        # For a card with no bouts yet we have only the calendar's time, which can be hours late.
        card_start = card.starts_at - NIGHT if is_new_card else card.starts_at
        bout = replace(moves.book_again(bout), event_id=card.id, starts_at=max(fed.starts_at, card_start))
    known = _follow_billing(bout, fed)
    said = _follow_state(known, fed, moment)
    said = replace(follow_progress(said, fed, now), starts_at=_start(known, card, fed.starts_at, now))
    return doubts.weigh(known, said, moment)


def _follow_billing(bout: KnownBout, fed: FeedBout) -> KnownBout:
    """Its names, ids and place on the card, which are never doubted."""
    first, second = fed.athletes[:: -1 if is_swapped(bout, fed) else 1]
    return replace(
        bout,
        espn_id=fed.id,
        first_name=first.name,
        second_name=second.name,
        first_espn_id=first.id,
        second_espn_id=second.id,
        division=fed.division,
        title=fed.title,
        for_belt=fed.for_belt,
        rounds=fed.rounds or bout.rounds,
        segment=fed.segment,
        position=fed.position,
        missing_since=None,
        missing_replies=0,
    )


def _follow_state(bout: KnownBout, fed: FeedBout, moment: doubts.Moment) -> KnownBout:
    """The bout's state and result, were the reply true."""
    now, began_at = moment.now, doubts.first_seen(bout, moment)
    ahead = fed.phase is Phase.SCHEDULED and fed.starts_at > now
    if bout.state == BoutState.OFF:
        # The mirror knows better than ESPN what didn't happen, but nothing of what is to come.
        if not (bout.source == Source.ESPN or ahead or fed.result):
            return bout
        bout = moves.book_again(bout)
    if fed.phase is Phase.SCHEDULED:
        return moves.book_again(bout) if bout.began_at and _may_take_back(bout, now, ahead=ahead) else bout
    bout = moves.begin(bout, began_at)
    if fed.phase is Phase.LIVE:
        return moves.resume(bout) if not bout.unfought and _may_take_back(bout, now, ahead=False) else bout
    if fed.result:
        return moves.record_result(bout, _result(fed.result, bout), Source.ESPN, now)
    unknown = f"a method that I know (ESPN says “{fed.unknown_method[:60]}”)"
    return moves.end_without_result(bout, unknown if fed.unknown_method else "the method")


def _may_take_back(bout: KnownBout, now: datetime, *, ahead: bool) -> bool:
    """ESPN may take back a start, a result that it may still correct, and one that it gave days early."""
    if bout.state != BoutState.SETTLED or moves.may_correct(bout, Source.ESPN, now):
        return True
    days_early = bout.began_at is not None and bout.began_at < bout.starts_at - NIGHT
    return ahead and days_early and bout.source == Source.ESPN


def _start(bout: KnownBout, card: KnownCard, published: datetime, now: datetime) -> datetime:
    """The published start, but on one night no earlier than the last reply that had the bout open."""
    on_another_day = bout.starts_at > max(published + NIGHT, now)
    if card.answered_at is None or on_another_day:
        return published
    return max(published, min(bout.starts_at, card.answered_at, now))


def _result(said: FeedResult, bout: KnownBout) -> Result:
    if said.method is None or said.winner_id is None:
        return Result(Outcome(said.outcome))
    return Result.win(int(said.winner_id != bout.first_espn_id), said.method, said.round)


def _follow_segment(bout: KnownBout, card: KnownCard, fed: FeedCard, now: datetime) -> KnownBout:
    """A bout that a commissioner added to this card starts when its segment does."""
    starts = [each.starts_at for each in fed.bouts if each.segment == bout.segment]
    if not starts and not fed.complete:
        return bout
    return replace(bout, starts_at=_start(bout, card, min(starts, default=fed.starts_at), now))


def _doubt_missing(bout: KnownBout, fed: FeedCard, missing: int, now: datetime) -> KnownBout:
    """A bout that the reply lacks: off at once if one of its fighters has a new opponent, else in time."""
    booked = [athlete for each in fed.bouts if each.phase is not Phase.CANCELLED for athlete in each.athletes]
    if any(athlete.id in bout.espn_ids or athlete.name in bout.names for athlete in booked):
        return moves.call_off(bout, Source.ESPN, now)
    if missing > max(MOST_SCRATCHES, len(fed.bouts)):
        return bout
    since, replies = min(bout.missing_since or now, now), bout.missing_replies + 1
    if doubts.has_lasted(since, replies, now):
        return moves.call_off(bout, Source.ESPN, now)
    return replace(bout, missing_since=since, missing_replies=replies)


def _note(changes: Changes, old: KnownBout, new: KnownBout, fed: FeedCard, now: datetime) -> None:
    """Add a bout to the changes, with what its players are to be told and whether it opens again."""
    changes.bouts.append(new)
    if old.id is None:
        return
    was_off, is_off = old.state == BoutState.OFF, new.state == BoutState.OFF
    same_card = old.event_id == new.event_id
    taken_back = old.began_at is not None and new.state == BoutState.BOOKED and same_card
    false_start = taken_back and new.starts_at > now + NEXT_UP
    # On one night a bout can drop to a later segment, and that reopens nothing.
    same_night = same_card and (fed.has_begun or old.segment != new.segment)
    put_off = new.starts_at > old.starts_at + (NIGHT if same_night else DELAY)
    if false_start or (put_off and old.state not in (BoutState.OVER, BoutState.SETTLED) and not is_off):
        changes.reopened.append(new.id)
    if was_off != is_off:
        changes.news.append((Change.OFF if is_off else Change.BACK, new.id))
    elif not same_card:
        changes.news.append((Change.MOVED, new.id))
    elif false_start:
        whole_card = not fed.has_begun and fed.starts_at > now
        if (news := (Change.REOPENED, None if whole_card else new.id)) not in changes.news:
            changes.news.append(news)
    if new.rounds < old.rounds and new.state == BoutState.BOOKED:
        changes.news.append((Change.SHORTENED, new.id))
