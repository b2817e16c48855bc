"""Brings the stored history and the fitted models up to date. Heavy: the bot runs it in a worker process."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from filelock import AsyncFileLock, Timeout

from analytics.errors import DataError
from analytics.history import History
from analytics.snapshot import Snapshot
from analytics.sources.mirror.aliases import SHIPPED
from analytics.sources.mirror.files import FILES
from analytics.sources.mirror.read import read_mirror
from bot.common.errors import CagesideError, FeedError
from bot.common.memory import return_free_memory
from bot.config import Settings
from bot.feeds.mirror import Mirror
from bot.history.cache import cached_digest, write_cache
from bot.history.fingerprints import digest_of, package_files
from bot.history.lines import Lines, recorded_lines, update_kept
from bot.history.status import Synced
from bot.history.store import store_history, stored_history
from bot.storage.connect import open_database
from db.database import Database
from db.history import Edition, current_edition, mark_checked

WAIT_FOR_OTHER_SYNC_SECONDS = 300
SHRINKAGE_ALLOWED = 0.01
CHECKING = "Checking the mirror"

Progress = Callable[[str], None]


def _quiet(_step: str) -> None:
    """Progress that no one watches."""


async def sync(settings: Settings, now: datetime, progress: Progress = _quiet) -> Synced:
    """Takes in whatever is new. After a FeedError the last good history is still stored, and fitted.

    Trouble with the past lines is never raised, only reported: the forecast can do without them.
    """
    async with _sole_access(settings) as database:
        notes, lines_problem = [], ""
        try:
            notes = await update_kept(settings, now)
        except (DataError, FeedError) as error:
            lines_problem = f"Past lines were not updated: {error} Any that were kept stay in use."
        job = _Sync(settings, database, now, progress, await recorded_lines(settings, database))
        try:
            if settings.history_dir:
                await job.take(settings.history_dir, str(settings.history_dir))
            elif not settings.offline:
                await job.download()
        except (DataError, FeedError) as error:
            if not await job.edition():
                raise
            await job.repair_cache()
            raise FeedError(f"{error} The last good history stays in use.") from None
        edition = await job.edition()
        if not edition:
            raise CagesideError(
                "There is no history yet and offline is set; unset it, or run `cageside sync --from DIR`."
            )
        await job.repair_cache()
        return Synced(
            edition.bouts, edition.newest_bout, job.refitted, notes + job.notes, job.priced, lines_problem
        )


async def refit_stored(settings: Settings) -> Snapshot:
    async with _sole_access(settings) as database:
        return await _refit_stored(settings, database, await recorded_lines(settings, database), _quiet)


@asynccontextmanager
async def _sole_access(settings: Settings) -> AsyncIterator[Database]:
    async with open_database(settings) as database:
        try:
            async with AsyncFileLock(settings.data_dir / "sync.lock", timeout=WAIT_FOR_OTHER_SYNC_SECONDS):
                yield database
        except Timeout:
            raise CagesideError(
                "Another sync is still running on this data; try again when it ends."
            ) from None


def _fit(history: History, lines: Lines, progress: Progress) -> Snapshot:
    def start_step(name: str) -> None:
        return_free_memory()
        progress(name)

    history = lines.added_to(history)
    return_free_memory()
    # Imported late: a sync with nothing new shouldn't wait for SciPy.
    from analytics.fitting import fit

    snapshot = fit(history, start_step)
    return_free_memory()
    return snapshot


def _fitted_on(history_digest: str, lines: Lines) -> str:
    return f"{history_digest}+{lines.digest}"


async def _refit_stored(settings: Settings, database: Database, lines: Lines, progress: Progress) -> Snapshot:
    stored = await stored_history(database)
    if not stored:
        raise CagesideError("There is no fight history yet; run `cageside sync` first.")
    history, edition = stored
    snapshot = _fit(history, lines, progress)
    write_cache(settings, snapshot, _fitted_on(edition.digest, lines))
    return snapshot


@dataclass
class _Sync:
    settings: Settings
    database: Database
    now: datetime
    progress: Progress
    lines: Lines
    refitted: bool = False
    priced: int = 0
    notes: list[str] = field(default_factory=list)

    async def edition(self) -> Edition | None:
        async with self.database.read() as session:
            return await current_edition(session)

    async def download(self) -> None:
        self.progress(CHECKING)
        mirror = Mirror(self.settings)
        await mirror.download(self.now)
        try:
            await self.take(mirror.folder, self.settings.mirror_url)
        except (DataError, FeedError):
            mirror.distrust()
            raise

    async def take(self, folder: Path, source: str) -> None:
        digest, edition = self._digest(folder), await self.edition()
        if edition and edition.digest == digest:
            await mark_checked(self.database, self.now)
            return
        self.progress("Reading the six files")
        history, self.notes = read_mirror(folder, self.settings.aliases_file)
        downloaded_again = edition and edition.source == source == self.settings.mirror_url
        if edition and downloaded_again and len(history.bouts) < (1 - SHRINKAGE_ALLOWED) * edition.bouts:
            raise FeedError(
                f"The mirror has {len(history.bouts):,} bouts where it had {edition.bouts:,}; "
                f"if that is right, run `cageside sync --from {folder}`."
            )
        # Fitted first, so that history that can't be fitted never replaces history that can.
        snapshot = _fit(history, self.lines, self.progress)
        self.progress("Saving")
        await store_history(self.database, history, digest, source, self.now)
        return_free_memory()
        write_cache(self.settings, snapshot, _fitted_on(digest, self.lines))
        self.refitted, self.priced = True, len(snapshot.history.lines)

    async def repair_cache(self) -> None:
        """Fit the stored history again if the cache is damaged, or is of other lines or other code."""
        if self.refitted:
            return
        cached, edition = cached_digest(self.settings, verify=True), await self.edition()
        if edition and cached != _fitted_on(edition.digest, self.lines):
            snapshot = await _refit_stored(self.settings, self.database, self.lines, self.progress)
            self.refitted, self.priced = True, len(snapshot.history.lines)

    def _digest(self, folder: Path) -> str:
        """A fingerprint of the files, the aliases and the code that reads them."""
        readers = [
            *package_files("analytics", "sources/**/*.py"),
            *package_files("analytics", "names/surnames.py"),
            *package_files("analytics", "text.py"),
        ]
        aliases = [SHIPPED, *filter(None, [self.settings.aliases_file])]
        try:
            return digest_of([*(folder / name for name in FILES), *aliases, *readers])
        except OSError as error:
            raise FeedError(f"Can't read {error.filename} ({error.strerror}).") from None
