"""Keeps a copy of a site's files in the data folder, by conditional GET."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel, ValidationError

from analytics.sources.tables import MAX_FILE_BYTES
from bot.common.backoff import Backoff
from bot.common.errors import FeedError
from bot.common.files import replacing
from bot.feeds.http import REFUSALS, USER_AGENT

if TYPE_CHECKING:
    from aiohttp import ClientResponse

TIMEOUT_SECONDS = {"total": 600, "sock_connect": 10, "sock_read": 60}
PAUSES = Backoff(timedelta(hours=1), timedelta(days=1))
VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class DownloadSite(NamedTuple):
    """What messages to the host call a site."""

    name: str
    setting: str  # That holds its address.
    option: str  # Of `cageside sync`, that reads a copy instead.


class _Memory(BaseModel):
    """Kept on disk, so that a restart neither downloads again nor cuts a pause short."""

    addresses: dict[str, str]
    conditions: dict[str, dict[str, str]] = {}
    pause: timedelta = timedelta()
    paused_until: datetime | None = None


class Downloader:
    def __init__(self, source: DownloadSite, addresses: dict[str, str], folder: Path) -> None:
        """`addresses` has each file's, by the name that its copy gets in `folder`."""
        self.folder = folder
        self._source = source
        self._file = self.folder / "downloads.json"
        self._memory = _Memory(addresses=addresses)
        with suppress(OSError, ValidationError):
            saved = _Memory.model_validate_json(self._file.read_bytes())
            if saved.addresses == addresses:
                self._memory = saved

    def refusal(self, now: datetime) -> str:
        """Words for the host while the site is being left alone, or ""."""
        until = self._memory.paused_until
        if not until or not until - self._memory.pause <= now < until:
            return ""
        return (
            f"{self._source.name} is refusing downloads, "
            f"so it won't be asked again before {until:%d %b %H:%M} UTC."
        )

    async def download(self, now: datetime) -> None:
        for name in self._memory.addresses:
            await self._download(name, now)
        self._memory.pause = timedelta()
        self._save()

    async def probe(self, now: datetime) -> None:
        """Raises FeedError unless the site answers. Nothing is downloaded."""
        async with self._ask("HEAD", next(iter(self._memory.addresses)), {}, now):
            pass

    def distrust(self) -> None:
        """The copy turned out unusable, so the next download fetches every file afresh."""
        self._memory.conditions.clear()
        self._save()

    async def _download(self, name: str, now: datetime) -> None:
        path = self.folder / name
        conditions = self._memory.conditions.get(name, {}) if path.exists() else {}
        async with self._ask("GET", name, conditions, now) as response:
            if response.status == HTTPStatus.NOT_MODIFIED:
                return
            with replacing(path) as draft, draft.open("wb") as file:
                async for chunk in response.content.iter_any():
                    if file.tell() + len(chunk) > MAX_FILE_BYTES:
                        raise FeedError(
                            f"{self._source.name}'s {name} is over the limit of {MAX_FILE_BYTES // 10**6} MB."
                        )
                    file.write(chunk)
        self._memory.conditions[name] = {
            ask: response.headers[told] for told, ask in VALIDATORS.items() if told in response.headers
        }
        self._save()

    @asynccontextmanager
    async def _ask(
        self, method: str, name: str, conditions: dict[str, str], now: datetime
    ) -> AsyncIterator["ClientResponse"]:
        import aiohttp  # Late: a sync from a folder would hold its 10 MB for nothing.

        if refusal := self.refusal(now):
            raise FeedError(refusal)
        url, headers = self._memory.addresses[name], {"User-Agent": USER_AGENT, **conditions}
        timeout = aiohttp.ClientTimeout(**TIMEOUT_SECONDS)
        try:
            async with aiohttp.request(method, url, headers=headers, timeout=timeout) as response:
                if response.status in REFUSALS:
                    self._back_off(response.headers.get("Retry-After", ""), now)
                    raise FeedError(f"{self.refusal(now)} It answered HTTP {response.status}.")
                if response.status not in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
                    raise FeedError(
                        f"{self._source.name} answered HTTP {response.status} for {name}; "
                        f"check {self._source.setting}."
                    )
                yield response
        except aiohttp.ClientPayloadError:
            raise FeedError(f"The download of {name} was cut short.") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise FeedError(
                f"{self._source.name} can't be reached ({type(error).__name__}); "
                f"check the connection, or load a copy with `cageside sync {self._source.option}`."
            ) from None

    def _back_off(self, retry_after: str, now: datetime) -> None:
        self._memory.pause = PAUSES.after(self._memory.pause, retry_after)
        self._memory.paused_until = now + self._memory.pause
        self._save()

    def _save(self) -> None:
        with replacing(self._file) as draft:
            draft.write_text(self._memory.model_dump_json(), encoding="utf-8")
