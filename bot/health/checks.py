"""Health checks that need no network, shared by `cageside doctor` and `/league status`."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.common.memory import NEEDED_MB, allowed_mb
from bot.common.text import format_day
from bot.config import Settings
from bot.feeds.mirror import Mirror
from bot.history.status import history_remedy, is_stale
from bot.league.overdue import describe_overdue, overdue_card
from bot.storage.backups import list_backups
from bot.storage.small_backup import has_leagues
from db.database import Database
from db.history import current_edition

BACKUP_OVERDUE_AFTER = timedelta(days=2)
LEAST_FREE_BYTES = 200_000_000


@dataclass(frozen=True)
class Check:
    """What was checked, and what was found. A check that failed has a remedy."""

    name: str
    finding: str
    remedy: str = ""

    @property
    def ok(self) -> bool:
        return not self.remedy


Reporter = Callable[[Check], None]


async def check_host(settings: Settings, database: Database, now: datetime, problem: str = "") -> list[Check]:
    """Check the history, the backups, the disk and the memory.

    `problem` is why the running bot's latest refresh failed, if it did.
    """
    return [
        await _check_history(settings, database, now, problem or Mirror(settings).refusal(now)),
        await _check_backups(settings, database, now),
        _check_disk(settings),
        _check_memory(),
    ]


async def _check_history(settings: Settings, database: Database, now: datetime, problem: str) -> Check:
    async with database.read() as session:
        edition, overdue = await current_edition(session), await overdue_card(session, now)
    remedy = history_remedy(settings, mirror_stopped=bool(overdue and not problem))
    if overdue:
        problem = f"{describe_overdue(overdue)} {problem}"
    if not edition:
        return Check("History", f"None is loaded yet. {problem}".strip(), remedy)
    finding = (
        f"{edition.bouts:,} bouts, up to {format_day(edition.newest_bout)}; "
        f"last checked on {format_day(edition.checked_at)}. {problem}"
    )
    failing = problem or is_stale(edition.newest_bout, edition.checked_at, now)
    return Check("History", finding.strip(), remedy if failing else "")


async def _check_backups(settings: Settings, database: Database, now: datetime) -> Check:
    remedy = "The host can run `cageside backup`, which says what is wrong if it fails."
    if backups := list_backups(settings, now):
        newest = backups[0].made
        finding = f"{len(backups)} kept; the newest is from {format_day(newest)}, {newest:%H:%M} UTC."
        return Check("Backups", finding, remedy if abs(now - newest) > BACKUP_OVERDUE_AFTER else "")
    in_use = await has_leagues(database)
    return Check("Backups", "None yet; the running bot makes one every day.", remedy if in_use else "")


def _check_disk(settings: Settings) -> Check:
    free = shutil.disk_usage(settings.data_dir).free
    remedy = "The host can free some space, or lower backups_kept." if free < LEAST_FREE_BYTES else ""
    return Check("Disk", f"{free / 1e9:,.1f} GB free.", remedy)


def _check_memory() -> Check:
    allowed = allowed_mb()
    remedy = "The host can give it more. Until then picks work, but the look-ups may not be kept up to date."
    finding = f"It may use {allowed:,} MB, and needs {NEEDED_MB} MB while it refits the models."
    return Check("Memory", finding, remedy if allowed < NEEDED_MB else "")
