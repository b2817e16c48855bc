"""The record book's facts about a bout or a card, as sentences."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache, partial

from analytics.records.facts import Fact, FactKind, rare_facts, records_broken
from analytics.snapshot import Snapshot
from bot.common.text import counted, format_day
from bot.history.per_snapshot import per_snapshot
from bot.league.booked import pair_of
from bot.league.cards import SAME_NIGHT
from bot.reports.parts.career_source import new_bouts
from bot.reports.parts.updates import Updates
from bot.reports.records.wording import figure
from db.cards import Bout

MOST_BROKEN = 5
CACHED = 100  # Several cards' bouts.

ONE = {
    "title_wins": "title fight win",
    "wins": "win",
    "finishes": "finish",
    "knockouts": "knockout",
    "submissions": "submission",
    "knockdowns": "knockdown",
    "takedowns": "takedown",
    "strikes": "significant strike",
}
STREAKS = {"win_streak": "wins", "finish_streak": "finishes"}
NEVER = {"finish_losses": "finished", "knocked_down": "knocked down", "taken_down": "taken down"}


def facts_going_in(snapshot: Snapshot, bout: Bout, day: date, updates: Updates) -> list[str]:
    """What is rare about a bout on a card of that day, as the two went in.

    Nothing is said of a fighter who has had a bout that history lacks, since that may have ended it.
    """
    earlier = updates.before(day)
    up_to_date = tuple(id_ for id_ in pair_of(bout) if not new_bouts(snapshot, id_, earlier))
    through = day - SAME_NIGHT - timedelta(1)  # History may date the card itself a day earlier.
    facts = _cached_rare_facts(snapshot)(up_to_date, through, bout.division, bout.title)
    return [_sentence(snapshot, fact) for fact in facts]


def broken_records_text(snapshot: Snapshot, day: date) -> str:
    """Plain text under a title, or nothing. `day` is the card's date in history."""
    lines = [
        f"📜 {_sentence(snapshot, fact)}" for fact in _cached_records_broken(snapshot)(day)[:MOST_BROKEN]
    ]
    return "\n".join([f"Records broken on {format_day(day)}", *lines]) if lines else ""


# Every member's picker asks again, and so does each rewriting of a post.
@per_snapshot
def _cached_rare_facts(snapshot: Snapshot) -> Callable[..., list[Fact]]:
    return lru_cache(CACHED)(partial(rare_facts, snapshot.record_book))


@per_snapshot
def _cached_records_broken(snapshot: Snapshot) -> Callable[[date], list[Fact]]:
    return lru_cache(CACHED)(partial(records_broken, snapshot.record_book))


def _sentence(snapshot: Snapshot, fact: Fact) -> str:
    name, query = snapshot.roster[fact.fighter_id].name, fact.query
    value, record = (figure(query.statistic, each) for each in (fact.value, fact.record))
    whose = query.division.lower() if query.division else "UFC"
    others = f"Only {counted(fact.others, 'other')}" if fact.others else "Nobody else"
    match fact.kind:
        case FactKind.WITHIN_REACH:
            gap = int(fact.record - fact.value)
            more = f"{gap} more {query.statistic.label}" if gap > 1 else f"one more {ONE[query.stat]}"
            return f"{name} needs {more} to {'tie' if gap else 'break'} the {whose} record of {record}."
        case FactKind.STREAK:
            return (
                f"{name} has {value} straight UFC {STREAKS[query.stat]} at stake. {others} ever had as many."
            )
        case FactKind.NEVER:
            never = f"{name} has never been {NEVER[query.stat]} in {value} UFC fights."
            return f"{never} {others} with as many can say so."
        case FactKind.BROKEN:
            return f"{name} set the {whose} record for {query.title.lower()}: {value}. It was {record}."
