"""Running totals from history's rounds, in ESPN's shape: late, and as wrong as the bout's faults say."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from bot.demo.espn.cards import ServedBout
from bot.demo.espn.replies import Json
from bot.feeds.espn.statistics import COUNTS, POSITIONS, SUMS, TARGETS, landed

Rounds = Sequence[Mapping[str, float]]  # One fighter's, from the first.

STRIKES = {stat for stat in SUMS if stat.endswith(("_landed", "_attempted")) and not stat.startswith("td_")}


def statistics(bout: ServedBout, rounds: Sequence[Rounds], side: int, now: datetime) -> Json:
    """One side's totals. `rounds` has both sides', and each round's counts build up evenly."""
    updated_at, faults, miscount = bout.last_update(now), bout.faults, 1.0
    if now < bout.ends_at + faults.recount_after:
        misreading = faults.misreading(updated_at)
        side ^= misreading.swapped
        miscount = faults.miscounts[side] * misreading.scale
    totals = dict.fromkeys(SUMS, 0.0)
    for number, counts in enumerate(rounds[side], start=1):
        length = max(bout.horn(number) - bout.bell(number), timedelta(seconds=1))
        share_fought = min(max((updated_at - bout.bell(number)) / length, 0), 1)
        for stat in SUMS:
            totals[stat] += share_fought * counts[stat] * (miscount if stat in STRIKES else 1)
    return _reply({stat: 0 if math.isnan(total) else round(total) for stat, total in totals.items()})


def _reply(totals: dict[str, int]) -> Json:
    values = {name: totals[stat] for stat, name in COUNTS.items()}
    # History counts strikes by position and by target, but not by both, so any table with those sums will do.
    for position in POSITIONS:
        for target in TARGETS:
            sums = f"{position.lower()}_landed", f"{target.lower()}_landed"
            values[landed(position, target)] = both = min(totals[stat] for stat in sums)
            totals = totals | {stat: totals[stat] - both for stat in sums}
    stats = [
        {"name": name, "value": float(value), "displayValue": str(value)} for name, value in values.items()
    ]
    return {"splits": {"categories": [{"name": "general", "stats": stats}]}}
