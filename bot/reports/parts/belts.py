"""How a belt's holder is marked wherever fighters are listed."""

from collections.abc import Iterable

from analytics.names.roster import Fighter
from analytics.rankings.belts import Belt
from bot.league.wording import listed

BELTS_NOTE = "Belts follow title bouts, and not announcements."
MARKS = {"C": "champion", "IC": "interim champion"}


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
