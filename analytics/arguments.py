"""Checks on what callers pass to the public API."""

from collections.abc import Collection
from datetime import date, datetime
from typing import TypeAlias

from analytics.errors import InvalidArgument

Day: TypeAlias = date | str  # A datetime or a Timestamp will do. Text is written like 2024-12-14.


def to_day(day: Day) -> date:
    try:
        return datetime.fromisoformat(str(day)).date()
    except ValueError:
        raise InvalidArgument(f"“{day}” is not a date such as 2024-12-14.") from None


def require_one_of(name: str, value: object, allowed: Collection[object]) -> None:
    if value not in allowed:
        raise InvalidArgument(f"{name} is {value!r}, but must be one of {', '.join(map(str, allowed))}.")
