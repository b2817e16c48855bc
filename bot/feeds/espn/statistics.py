"""Turns ESPN's running totals for one fighter into the round model's statistics."""

from bot.feeds.espn import schema
from bot.feeds.espn.schema import each_readable, require

POSITIONS, TARGETS = ("Distance", "Clinch", "Ground"), ("Head", "Body", "Leg")


def landed(position: str, target: str) -> str:
    """ESPN's name for the significant strikes landed from a position on a target."""
    return f"sig{position}{target}StrikesLanded"


COUNTS = {
    "knockdowns": "knockDowns",
    "sub_attempts": "submissions",
    "reversals": "reversals",
    "control_seconds": "timeInControl",
    "td_landed": "takedownsLanded",
    "td_attempted": "takedownsAttempted",
    "sig_landed": "sigStrikesLanded",
    "sig_attempted": "sigStrikesAttempted",
    "total_landed": "totalStrikesLanded",
    "total_attempted": "totalStrikesAttempted",
}
SUMS = {
    **{stat: [name] for stat, name in COUNTS.items()},
    **{
        f"{position.lower()}_landed": [landed(position, target) for target in TARGETS]
        for position in POSITIONS
    },
    **{
        f"{target.lower()}_landed": [landed(position, target) for position in POSITIONS] for target in TARGETS
    },
}


def parse_statistics(reply: object) -> dict[str, float]:
    """Those of the model's statistics that the reply has."""
    categories = require(schema.StatisticsReply, reply, "statistics").categories
    given = {
        stat.name: stat.value
        for each in categories
        for stat in each_readable(schema.StatisticEntry, each.stats)
    }
    return {
        stat: sum(given[name] for name in names) for stat, names in SUMS.items() if given.keys() >= set(names)
    }
