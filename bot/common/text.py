"""How numbers, days and long text are written. An unknown number is NaN, and is written as a dash."""

import math
import re
from collections.abc import Callable
from datetime import UTC, date, datetime

UNKNOWN = "–"
WRITTEN_TIME = re.compile(r"\b\d\d? [A-Z][a-z]{2} \d{4}, \d\d:\d\d UTC")  # As `format_time` gives it.


def number(value: float, spec: str = ".1f") -> str:
    return UNKNOWN if math.isnan(value) else format(value, spec)


def percent(share: float) -> str:
    return number(share, ".0%")


def chance(probability: float) -> str:
    """A percentage that never claims certainty by rounding."""
    if 0 < probability <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= probability < 1 else percent(probability)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def feet_and_inches(inches: float) -> str:
    return UNKNOWN if math.isnan(inches) else "{}′ {}″".format(*divmod(round(inches), 12))


def clock(seconds: float) -> str:
    return UNKNOWN if math.isnan(seconds) else "{}:{:02}".format(*divmod(round(seconds), 60))


def duration(seconds: float) -> str:
    """As `clock`, with the hours if there are any."""
    if not seconds >= 3600:
        return clock(seconds)
    hours, rest = divmod(round(seconds), 3600)
    return f"{hours}:{clock(rest):0>5}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def format_day(day: date) -> str:
    """Such as "7 Dec 2024"."""
    return f"{day.day} {day:%b %Y}"


def format_time(moment: datetime) -> str:
    """Such as "7 Dec 2024, 23:00 UTC", for text that Discord won't put in the reader's own zone."""
    utc = moment.astimezone(UTC)
    return f"{format_day(utc)}, {utc:%H:%M} UTC"


def replace_times(text: str, rewrite: Callable[[datetime], str]) -> str:
    """Rewrite each time that `format_time` put in a text."""

    def rewritten(found: re.Match[str]) -> str:
        try:
            return rewrite(datetime.strptime(found[0], "%d %b %Y, %H:%M UTC").replace(tzinfo=UTC))
        except ValueError:  # Part of a name that someone typed.
            return found[0]

    return WRITTEN_TIME.sub(rewritten, text)
