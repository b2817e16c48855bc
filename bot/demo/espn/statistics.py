"""Running totals from history's rounds, in ESPN's shape: late, and with the odd dip."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random

from bot.demo.espn.cards import ServedBout
from bot.demo.espn.replies import Json
from bot.feeds.espn.statistics import COUNTS, POSITIONS, SUMS, TARGETS, landed

LATEST = 20  # Seconds.
DIP_CHANCE, DIP = 0.08, 0.85


def statistics(bout: ServedBout, rounds: Sequence[Mapping[str, float]], now: datetime) -> Json:
    """`rounds` are one fighter's, from the first. Each one's counts build up evenly."""
    luck = Random(f"{bout.fight_id} {now.timestamp() // 10}")
    then = now - timedelta(seconds=luck.uniform(0, LATEST))
    shares = [
        min(
            max(
                (then - bout.bell(number)) / max(bout.horn(number) - bout.bell(number), timedelta(seconds=1)),
                0,
            ),
            1,
        )
        for number in range(1, len(rounds) + 1)
    ]
    scale = DIP if luck.random() < DIP_CHANCE else 1
    totals = {
        stat: scale * sum(share * each[stat] for share, each in zip(shares, rounds, strict=True))
        for stat in SUMS
    }
    whole = {stat: 0 if math.isnan(total) else int(total) for stat, total in totals.items()}
    values = {name: whole[stat] for stat, name in COUNTS.items()}
    # History counts strikes by position and by target, but not by both, so any table with those sums will do.
    for position in POSITIONS:
        for target in TARGETS:
            sums = f"{position.lower()}_landed", f"{target.lower()}_landed"
            values[landed(position, target)] = both = min(whole[stat] for stat in sums)
            whole |= {stat: whole[stat] - both for stat in sums}
    stats = [
        {"name": name, "value": float(value), "displayValue": str(value)} for name, value in values.items()
    ]
    return {"splits": {"categories": [{"name": "general", "stats": stats}]}}
