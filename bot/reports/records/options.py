"""Makes a `Query` of the options of `/records`, as people type them."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

from analytics.records.query import Query
from analytics.records.search import find
from bot.common.errors import CagesideError

# None has the day and the month both in figures after the ISO one, since 03/04 is two days.
DAY_FORMATS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def query_of(
    stat: str,
    per: str | None,
    fewest: bool | None,
    division: str | None,
    years: str | None,
    title_fights: bool,
    active: bool,
    on: str | None,
) -> Query:
    """`per` and `fewest`, where given, overrule the words of `stat`."""
    named = find(stat)
    since, until = _years(years) if years else (None, None)
    return replace(
        named,
        per=per or named.per,
        fewest=named.fewest if fewest is None else fewest,
        division=division,
        since=since,
        until=until,
        title_fights=title_fights,
        active=active,
        on=_day(on) if on else None,
    )


def _years(text: str) -> tuple[int | None, int | None]:
    year = r"((?:19|20)\d\d)"
    span = re.fullmatch(rf"{year}? *(-|–|to|since)? *{year}?", text.strip().lower())
    if not span or not (span[1] or span[3]):
        raise CagesideError(f"“{text[:40]}” isn't a year or a span. Write 2024, 2010-2015 or since 2020.")
    first, last = (int(each) if each else None for each in (span[1], span[3]))
    if span[2] == "since":
        return last or first, None
    return first, last if span[2] or last else first


def _day(text: str) -> date:
    """A bare year is its last day."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)))
    for spelling in DAY_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(f"{words} 12 31" if words.isdigit() else words, spelling).date()  # noqa: DTZ007
    raise CagesideError(f"“{text[:40]}” isn't a date that I can be sure of. Write 2018-10-06 or 6 Oct 2018.")
