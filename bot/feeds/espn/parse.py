"""Turns ESPN's JSON into the forms of `cards`. Any input gives a result or a FeedError."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from analytics.history import CATCHWEIGHT, DIVISIONS, OPEN_WEIGHT
from analytics.points import Method
from bot.feeds.cards import FeedAthlete, FeedBout, FeedCard, FeedResult, Listing, Phase, Segment, Stage
from bot.feeds.espn import schema
from bot.feeds.espn.odds import prices_on_card
from bot.feeds.espn.schema import each_readable, linked_id, read_or_none, require

SEGMENTS = {"main": Segment.MAIN, "prelims1": Segment.PRELIMS, "prelims2": Segment.EARLY}
TBA_ATHLETES = {"2431356": "TBA", "4402367": "Opponent TBA"}
OTHER_SHOWS = re.compile(r"contender series|road to (the )?ufc", re.IGNORECASE)
CALLED_OFF = {"STATUS_CANCELED", "STATUS_POSTPONED"}
NEXT_UP = "STATUS_PRE_FIGHT"
BREAKS = {"STATUS_END_OF_ROUND", "STATUS_END_OF_FIGHT"}
CARD = re.compile(r"\b(\d\d) ?- ?(\d\d)\b")
COUNTS = re.compile(r"[0-9]{1,3}(-[0-9]{1,3}){1,2}(?![0-9])")
# By the part of a result's name before "---", as in "decision---split".
METHODS = {
    "kotko": Method.KO,
    "tko": Method.KO,
    "submission": Method.SUB,
    "technical-submission": Method.SUB,
    "decision": Method.DEC,
    "technical-decision": Method.DEC,
    "dq": Method.DQ,
}
NO_WINNER = {"draw": "draw", "no-contest": "nc"}
DIVISION_NAMES = {name: name for name in (*DIVISIONS, CATCHWEIGHT, OPEN_WEIGHT)} | {
    "Catch Weight": CATCHWEIGHT,
    "Strawweight": "Women's Strawweight",
}
# Four periods are three rounds and a tie-break.
ROUNDS_OF_PERIODS = {3: 3, 4: 3, 5: 5}

Schedule = Mapping[str, int | None]  # Each bout's id and its scheduled rounds.


def parse_calendar(reply: object) -> list[Listing]:
    """The UFC's own events in a scoreboard reply, earliest first."""
    listings = {}
    for entry in each_readable(schema.CalendarEntry, require(schema.CalendarPage, reply, "calendar").entries):
        if (event_id := linked_id(entry.link)) and not OTHER_SHOWS.search(entry.label):
            listings[event_id] = Listing(event_id, entry.label, entry.start_date)
    return sorted(listings.values(), key=lambda listing: listing.around)


def parse_schedule(reply: object, event_id: str) -> Schedule:
    """What a scoreboard reply lists for one event; empty if it doesn't have the event."""
    events = each_readable(schema.ScheduledEvent, require(schema.Scoreboard, reply, "scoreboard").events)
    return {
        bout.id: ROUNDS_OF_PERIODS.get(bout.periods or 0)
        for event in events
        if event.id == event_id
        for bout in event.competitions
    }


def parse_card(reply: object, schedule: Schedule | None = None) -> FeedCard:
    """A fightcenter reply, with rounds from the scoreboard's `schedule` where there is one."""
    fightcenter = require(schema.Fightcenter, reply, "card")
    event, schedule = fightcenter.event, schedule or {}
    parts, all_read = _read_parts(fightcenter.cards or {})
    listed = [bout for part in parts.values() for bout in part]
    bouts: dict[str, FeedBout] = {}
    for segment, part in parts.items():
        starts_at = _segment_start(part)
        for bout in part:
            if _is_booked(bout) and bout.id not in bouts:
                position = bout.match_number or len(bouts) + 1
                bouts[bout.id] = _bout(bout, segment, starts_at, position, schedule.get(bout.id))
    complete = all_read and Segment.MAIN in parts and _nothing_missing(listed, event, schedule)
    in_order = tuple(sorted(bouts.values(), key=lambda bout: bout.position))
    return FeedCard(event.id, event.name, event.date, in_order, complete)


def _read_parts(cards: Mapping[str, object]) -> tuple[dict[Segment, list[schema.Competition]], bool]:
    """The readable bouts of each segment that has any, and whether that was everything."""
    parts = {}
    all_read = cards.keys() <= SEGMENTS.keys()
    for name, segment in SEGMENTS.items():
        if name not in cards:
            continue
        part = read_or_none(schema.CardPart, cards[name])
        bouts = each_readable(schema.Competition, part.competitions) if part else []
        all_read &= part is not None and len(bouts) == len(part.competitions)
        if bouts:
            parts[segment] = bouts
    return parts, all_read


def _nothing_missing(listed: list[schema.Competition], event: schema.EventHeader, schedule: Schedule) -> bool:
    ids = {bout.id for bout in listed}
    if len(ids) < len(listed) or any(_fights_self(bout) for bout in listed):
        return False
    if schedule:
        return schedule.keys() <= ids
    # With no second source, a lost bout shows as a gap in the numbers, and a lost opening segment as a
    # card that starts later than its event.
    numbered = {bout.match_number for bout in listed} == set(range(1, len(listed) + 1))
    return numbered and min(bout.date for bout in listed) <= event.date


def _segment_start(part: list[schema.Competition]) -> datetime:
    """Weeks out, a segment's bouts disagree on its time. Take the commonest, and the earliest of equals."""
    counts = Counter(bout.date for bout in part)
    return min(counts, key=lambda time: (-counts[time], time))


def _is_booked(bout: schema.Competition) -> bool:
    return not _fights_self(bout) and not any(side.id in TBA_ATHLETES for side in bout.competitors)


def _fights_self(bout: schema.Competition) -> bool:
    first, second = bout.competitors
    return first.id == second.id and first.id not in TBA_ATHLETES


def _bout(
    bout: schema.Competition, segment: Segment, starts_at: datetime, position: int, rounds: int | None
) -> FeedBout:
    first, second = (
        FeedAthlete(side.id, side.name, side.display_record or "")
        for side in sorted(bout.competitors, key=lambda side: side.order)
    )
    labels = [bout.note, *(label.text for label in bout.types or [])]
    phase = _phase(bout.status.type)
    result, unknown_method = _result(bout) if phase is Phase.FINAL else (None, "")
    division = DIVISION_NAMES.get(bout.type.text or "", "") if bout.type else ""
    return FeedBout(
        id=bout.id,
        athletes=(first, second),
        division=division,
        title=any("Title" in label for label in labels if label),
        for_belt=f"UFC {division} Title" in labels,
        position=position,
        segment=segment,
        starts_at=starts_at,
        rounds=rounds,
        phase=phase,
        result=result,
        unknown_method=unknown_method,
        stage=_stage(bout.status) if phase is Phase.LIVE else None,
        period=min(max(bout.status.period or 0, 0), 5),
        clock=round(bout.status.clock or 0),
        prices=prices_on_card(bout) if phase is Phase.SCHEDULED else {},
    )


def _phase(status: schema.StatusType) -> Phase:
    if status.name in CALLED_OFF:
        return Phase.CANCELLED
    if status.state == "pre":
        return Phase.SCHEDULED
    return Phase.FINAL if status.state == "post" and status.completed else Phase.LIVE


def _stage(status: schema.Status) -> Stage | None:
    if status.type.name in BREAKS and status.period:
        return Stage.BREAK
    if status.type.name == NEXT_UP:
        return None
    return Stage.ROUND if status.period else Stage.WALKOUT


def _judges(bout: schema.Competition) -> tuple[tuple[int, int], ...]:
    """The cards in corner order. Where there is a winner, they say which way round ESPN wrote them."""
    cards = [(int(one), int(other)) for one, other in CARD.findall(bout.judges_scores or "")][:3]
    first, second = sorted(bout.competitors, key=lambda side: side.order)
    lead = sum((one > other) - (one < other) for one, other in cards)
    turned = (lead < 0 and first.winner) or (lead > 0 and second.winner)
    return tuple((other, one) if turned else (one, other) for one, other in cards)


def _result(bout: schema.Competition) -> tuple[FeedResult | None, str]:
    """The result if it is whole and agrees with itself, and ESPN's words for a method that we don't know."""
    given = bout.status.result
    if given is None or not given.name:
        return None, ""
    kind = given.name.partition("---")[0]
    winners = [side.id for side in bout.competitors if side.winner]
    if kind in NO_WINNER:
        return (None if winners else FeedResult(NO_WINNER[kind], judges=_judges(bout))), ""
    if kind not in METHODS:
        return None, given.display_name or given.name
    if len(winners) != 1 or bout.status.period not in range(1, 6):
        return None, ""
    detail = given.description or given.name.partition("---")[2].replace("-", " ").capitalize()
    return FeedResult("win", winners[0], METHODS[kind], bout.status.period, detail, _judges(bout)), ""


def read_counts(text: str) -> tuple[int, ...]:
    """The numbers of a record, such as "22-7-0" or "27-1-0, 1NC". Empty if it isn't one."""
    found = COUNTS.match(text)
    return tuple(map(int, found[0].split("-"))) if found else ()
