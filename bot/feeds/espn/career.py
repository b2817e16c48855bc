"""Turns ESPN's page of an athlete into a career. A part that can't be read is only left unknown."""

import re
from datetime import date

from bot.common.clock import fight_day
from bot.common.errors import FeedError
from bot.feeds.careers import ProCareer, ProFight, ProRecord
from bot.feeds.espn import schema
from bot.feeds.espn.parse import read_counts
from bot.feeds.espn.schema import each_readable, require

FIGHTS_KEPT = 8
RESULTS = {"W": "win", "L": "loss", "D": "draw", "NC": "nc"}
# By any word of a result's name, since smaller promotions have "tko-retirement" and "unanimous-decision".
METHODS = {"kotko": "ko", "tko": "ko", "ko": "ko", "submission": "sub", "decision": "dec", "dq": "dq"}
DECISIONS = ("unanimous", "split", "majority")
STANCES = ("Orthodox", "Southpaw", "Switch")
LENGTH = re.compile(r"(?:(\d)' ?)?(?:(\d\d?(?:\.\d+)?)\")?")  # As in 5' 9" and 74.5".
LIKELY_INCHES = (54, 90)
LIKELY_AGES = range(16, 65)


def parse_career(reply: object, athlete_id: str, today: date) -> ProCareer:
    page = require(schema.CareerPage, reply, "career")
    athlete = page.athlete
    if athlete.id != athlete_id:
        raise FeedError(f"ESPN was asked for athlete {athlete_id} and sent athlete {athlete.id}.")
    fights = filter(None, map(_fight, each_readable(schema.PastFight, [*(page.events_map or {}).values()])))
    return ProCareer(
        as_of=today,
        record=_record(athlete.statistics or []),
        fights=tuple(sorted(fights, key=lambda fight: fight.day, reverse=True)[:FIGHTS_KEPT]),
        nickname=athlete.nickname or "",
        gym=athlete.gym or "",
        country=athlete.citizenship or "",
        born=_birth_date(athlete.born or "", today),
        height_in=_inches(athlete.display_height or ""),
        reach_in=_inches(athlete.display_reach or ""),
        stance=athlete.stance if athlete.stance in STANCES else "",
    )


def _record(statistics: list[object]) -> ProRecord | None:
    given = {
        each.name.lower(): read_counts(each.display_value) for each in each_readable(schema.Total, statistics)
    }
    totals = given.get("wins-losses-draws", ())
    if len(totals) != 3 or not any(totals):  # All zeros is how a page looks before it is filled in.
        return None
    wins, losses, draws = totals
    ko, sub = given.get("tkos-tkolosses", ()), given.get("submissions-submissionlosses", ())
    if len(ko) == len(sub) == 2 and ko[0] + sub[0] <= wins and ko[1] + sub[1] <= losses:
        return ProRecord(wins, losses, draws, (ko[0], ko[1]), (sub[0], sub[1]))
    return ProRecord(wins, losses, draws)


def _fight(fight: schema.PastFight) -> ProFight | None:
    """None for one that is only booked."""
    how = fight.how or ""
    words = how.split("-")
    result = "nc" if how.startswith("no-contest") else RESULTS.get(fight.game_result or "")
    if result is None:
        return None
    return ProFight(
        day=fight_day(fight.game_date),
        result=result,
        opponent=fight.opponent,
        event=fight.short_name or fight.name or "",
        method=next((METHODS[word] for word in words if word in METHODS), ""),
        decision=next((kind.capitalize() for kind in DECISIONS if kind in words), ""),
        round=fight.period,
    )


def _inches(text: str) -> float | None:
    found = LENGTH.fullmatch(text)
    inches = 12 * int(found[1] or 0) + float(found[2] or 0) if found else 0
    return inches if LIKELY_INCHES[0] <= inches <= LIKELY_INCHES[1] else None


def _birth_date(text: str, today: date) -> date | None:
    """ESPN writes the day first, as in 14/7/1988."""
    try:
        day, month, year = map(int, text.split("/"))
        return date(year, month, day) if today.year - year in LIKELY_AGES else None
    except (ValueError, OverflowError):
        return None
