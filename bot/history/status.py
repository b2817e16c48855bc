"""How a sync went, and when history counts as stale."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.common.text import format_day
from bot.config import Settings

# The longest gap between two cards, the winter break, is six weeks.
NEWEST_BOUT_STALE_AFTER = timedelta(weeks=8)
CHECK_STALE_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Synced:
    bouts: int
    newest_bout: date
    refitted: bool
    notes: list[str]
    priced: int  # Bouts with a closing line, if the models were fitted.
    lines_problem: str  # Why the file of past lines wasn't taken in, in words for the host.

    def __str__(self) -> str:
        news = "The models are fitted" if self.refitted else "Nothing is new"
        priced = f" {self.priced:,} have a closing line." if self.priced else ""
        return f"{news}: {self.bouts:,} bouts, up to {format_day(self.newest_bout)}.{priced}"


def is_stale(newest_bout: date, checked_at: datetime | None, now: datetime) -> bool:
    unchecked = checked_at is not None and now - checked_at > CHECK_STALE_AFTER
    return unchecked or now.date() - newest_bout > NEWEST_BOUT_STALE_AFTER


def history_remedy(settings: Settings, *, mirror_stopped: bool) -> str:
    """What the host can do about old history. `mirror_stopped` is that it answers, but with nothing new."""
    if settings.history_dir:
        return "The host can put newer files in history_dir, or unset it, and run `cageside sync`."
    if settings.offline:
        return "The host can unset offline, or run `cageside sync --from DIR`."
    if mirror_stopped:
        return (
            "The mirror may have stopped. The bot keeps trying; the host can set mirror_url to another copy "
            "of it, or run `cageside sync --from DIR`."
        )
    return "The bot keeps trying; the host can run `cageside sync` to try now."
