"""Who holds a belt, and how they are marked wherever fighters are listed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Self

from analytics.names.roster import Fighter
from analytics.rankings.belts import Belt
from analytics.rankings.model import NO_BOOKINGS, Bookings, Rankings
from analytics.snapshot import Snapshot
from bot.history.per_snapshot import per_snapshot
from bot.league.wording import listed

BELTS_NOTE = "Belts follow title bouts, and not announcements."
MARKS = {"C": "champion", "IC": "interim champion"}


@dataclass(frozen=True)
class NeedsBookings:
    """Mixed into a look-up that marks champions. `current` fills in its `bookings`.

    They are only the title bouts, unless it `shows_places` in the rankings, which any booking can move.
    """

    bookings: Bookings = field(default=NO_BOOKINGS, kw_only=True)
    shows_places: ClassVar[bool] = False

    def with_bookings(self, bookings: Bookings) -> Self:
        return replace(self, bookings=bookings)

    def fighter(self, snapshot: Snapshot, fighter_id: str) -> Fighter:
        return without_vacated(snapshot.roster[fighter_id], self.bookings)

    def rankings(self, snapshot: Snapshot) -> Rankings:
        return _rankings_given(snapshot)(self.bookings)


@per_snapshot
def _rankings_given(snapshot: Snapshot) -> Callable[[Bookings], Rankings]:
    """Ranking everyone again takes longer than a picture, and the bookings seldom change."""
    return lru_cache(1)(snapshot.rankings.given)


def without_vacated(fighter: Fighter, bookings: Bookings) -> Fighter:
    """Less any belt that two others are booked to fight for, as the rankings have it."""
    return replace(fighter, belts=tuple(belt for belt in fighter.belts if not bookings.vacates(belt)))


def mark_of(belts: Iterable[Belt]) -> str:
    """The highest of MARKS that these belts earn, or nothing."""
    return min(("IC" if belt.interim else "C" for belt in belts), default="")


def with_mark(name: str, mark: str) -> str:
    return f"{name} ({mark})" if mark else name


def marked(fighter: Fighter) -> str:
    """Such as "Ilia Topuria (C)"."""
    return with_mark(fighter.name, mark_of(fighter.belts))


def titles(fighter: Fighter) -> str:
    """Such as "Flyweight and Bantamweight champion", or nothing."""
    held = [f"Interim {belt.division}" if belt.interim else belt.division for belt in fighter.belts]
    return f"{listed(held)} champion" if held else ""


def belts_note(fighters: Iterable[Fighter]) -> str:
    """The small print for a list of these fighters. Nothing if none has a belt."""
    return key_to(mark_of(fighter.belts) for fighter in fighters)


def key_to(marks: Iterable[str]) -> str:
    """What these marks mean, and where belts come from. Nothing if there are none."""
    key = [f"{mark}: {MARKS[mark]}." for mark in sorted(set(marks)) if mark]
    return " ".join([*key, BELTS_NOTE]) if key else ""
