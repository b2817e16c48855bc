"""What history's record of a night changes: results when ESPN has none, and a second opinion. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.league.ingest import bout_moves as moves
from bot.league.ingest.known import Changes, Fought, Known, KnownBout, MirrorReply
from bot.league.lifecycle.changes import Change
from bot.league.outcomes import Source
from bot.league.pairings import swapped
from db.cards import BoutState


def decide_mirror(known: Known, reply: MirrorReply, now: datetime) -> Changes:
    records, own = [*reply.night, *reply.tied], known.bouts_of(known.cards[reply.event_id])
    bouts = [bout if bout.state == BoutState.OFF else _settle(bout, records, now) for bout in own]
    # A replacement's record isn't that of the bout that it replaced, however alike their names are.
    taken = {bout.fight_id for bout in bouts if bout.state != BoutState.OFF}
    left = [record for record in records if record.fight_id not in taken]
    bouts = [_settle(bout, left, now) if bout.state == BoutState.OFF else bout for bout in bouts]
    changes = Changes(bouts=bouts)
    found = {bout.fight_id for bout in bouts} - {None}
    absent = [place for place, bout in enumerate(bouts) if bout.fight_id is None and bout.unfought]
    if len(found) <= len(absent):
        return changes  # History has too little of this card to say what didn't happen.
    accounted_for = all(record.fight_id in found for record in reply.night)
    for place in absent:
        # With a fighter unlinked, an absence could be only a different spelling.
        if all(bouts[place].fighter_ids) or accounted_for:
            bouts[place] = moves.call_off(bouts[place], Source.MIRROR, now)
            changes.news.append((Change.OFF, bouts[place].id))
    return changes


def _settle(bout: KnownBout, records: Sequence[Fought], now: datetime) -> KnownBout:
    """The bout tied to its one record, with that record's result."""
    twins = {record: swap for record in records if (swap := _is_swapped(bout, record)) is not None}
    if len(twins) != 1:
        return bout
    [(record, swap)] = twins.items()
    ids = record.fighter_ids[:: -1 if swap else 1]
    bout = replace(bout, fight_id=record.fight_id, first_id=ids[0], second_id=ids[1])
    return (
        moves.record_result(bout, record.result.swapped(swap), Source.MIRROR, now) if record.result else bout
    )


def _is_swapped(bout: KnownBout, record: Fought) -> bool | None:
    if bout.fight_id not in (None, record.fight_id):
        return None
    if (swap := swapped(bout, record)) is None and bout.fight_id:
        # A debutant's id changes when the fighter files catch up with them.
        return swapped(replace(bout, first_id=None, second_id=None), record)
    return swap
