"""How a record's figures and conditions are written."""

import math
from datetime import date

from analytics.records.query import Query
from analytics.records.statistics import FIGHTS, RecordKind, Statistic
from bot.common.text import UNKNOWN, duration


def figure(statistic: Statistic, value: float) -> str:
    if math.isnan(value):
        return UNKNOWN
    if statistic.unit == "seconds":
        return duration(value)
    return format(value, {"count": ",.0f", "decimal": ".2f", "share": ".1%", "years": ".1f"}[statistic.unit])


def evidence(statistic: Statistic, count: float, base: float) -> str:
    """The counts behind a rate, such as "31 of 80" or "412 in 95 min"."""
    if statistic.base is None or statistic.base is FIGHTS:
        return ""
    if statistic.base.noun != "minutes":
        return f"{count:,.0f} of {base:,.0f}"
    if statistic.unit == "share":
        return f"{count / 60:,.0f} of {base:,.0f} min"
    return f"{count:,.0f} in {base:,.0f} min"


def minimum(query: Query, last_day: date) -> str:
    """What it takes to be ranked, if anything."""
    statistic, fights = query.statistic, query.min_fights(last_day)
    needs = [f"{fights} fights"] if fights > 1 else []
    if statistic.base and statistic.base is not FIGHTS:
        needs.append(f"{fights * statistic.base.minimum} {statistic.base.noun}")
    sentences = [f"At least {' and '.join(needs)}."] if needs else []
    if query.fewest and query.per != "career":
        sentences.append(
            "Only full rounds." if query.per == "round" else "Only fights that went to the cards."
        )
    if statistic.kind is RecordKind.CURRENT_STREAK:
        sentences.append("Only active fighters.")
    return " ".join(sentences)
