"""Who holds each belt, as far as title bouts tell."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from typing import Any

import pandas as pd

from analytics.history import DIVISIONS

# Nothing in history says that a belt was given up, but none has been kept for long undefended.
LAPSES_AFTER = timedelta(days=730)


@dataclass(frozen=True, slots=True)
class Belt:
    fighter_id: str
    division: str
    interim: bool
    won: date
    defences: int
    last_contested: date


Changes = list[tuple[date, tuple[Belt, ...]]]


def follow_belts(bouts: pd.DataFrame) -> dict[str, Changes]:
    """For each division, its belts after each bout that changed them, oldest first."""
    titles = bouts[bouts["title"]]
    holders = {*titles["first_id"], *titles["second_id"]}
    of_note = bouts["division"].isin(DIVISIONS) & (
        bouts["first_id"].isin(holders) | bouts["second_id"].isin(holders)
    )
    changes: dict[str, Changes] = {division: [] for division in DIVISIONS}
    rows: Any = bouts[of_note].itertuples()
    for bout in rows:
        day, log = bout.date.date(), changes[bout.division]
        before = held_on(log, day)
        if (after := _after(bout, day, before)) != before:
            log.append((day, after))
    return changes


def held_on(changes: Changes, day: date) -> tuple[Belt, ...]:
    """A division's belts on the night of `day`, the undisputed one first."""
    belts = next((belts for changed, belts in reversed(changes) if changed <= day), ())
    return tuple(belt for belt in belts if day - belt.last_contested <= LAPSES_AFTER)


def vacated(changes: Changes) -> dict[str, date]:
    """When each former champion's belt went. One who had no bout on that day had given it up."""
    return {
        belt.fighter_id: day
        for (_, before), (day, after) in pairwise(changes)
        for belt in before
        if not belt.interim and all(other.fighter_id != belt.fighter_id for other in after)
    }


def _after(bout: Any, day: date, belts: tuple[Belt, ...]) -> tuple[Belt, ...]:
    pair = bout.first_id, bout.second_id
    winner, loser = {"first": pair, "second": pair[::-1]}.get(bout.outcome, (None, None))
    if not bout.title:
        # A challenger who misses weight can take the belt off the line, so only a loss shows it gone.
        return tuple(belt for belt in belts if belt.fighter_id != loser)

    at_stake = [belt for belt in belts if belt.fighter_id in pair and (belt.interim or not bout.interim)]
    # With no winner the holder keeps it. An interim champion who fights for the real one was promoted.
    holder = winner or next((belt.fighter_id for belt in at_stake), None)
    defended = [belt for belt in at_stake if (belt.fighter_id, belt.interim) == (holder, bout.interim)]
    if defended:
        awarded = [replace(defended[0], defences=defended[0].defences + bool(winner), last_contested=day)]
    else:
        awarded = [Belt(holder, bout.division, bout.interim, day, 0, day)] if holder else []

    others = [belt for belt in belts if belt.interim != bout.interim and belt.fighter_id not in pair]
    if bout.interim:
        return (*others, *awarded)
    # An interim belt outlasts the champion's defence against someone else, but not a new start.
    return (*awarded, *(others if any(not belt.interim for belt in at_stake) else ()))
