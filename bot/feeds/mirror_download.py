"""Keeps a copy of the mirror's six files in the data folder, by conditional GET."""

from contextlib import suppress
from datetime import datetime, timedelta
from http import HTTPStatus

import aiohttp
from pydantic import BaseModel, ValidationError

from bot.config import Settings
from bot.errors import FeedError
from bot.feeds.espn import USER_AGENT
from bot.feeds.mirror_files import FILES
from bot.feeds.mirror_tables import MAX_FILE_BYTES
from bot.files import replacing

TIMEOUT = aiohttp.ClientTimeout(total=600, sock_connect=10, sock_read=60)
FIRST_PAUSE = timedelta(hours=1)
LONGEST_PAUSE = timedelta(days=1)
VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class _Memory(BaseModel):
    """Kept on disk, so that a restart neither downloads again nor cuts a pause short."""

    url: str
    conditions: dict[str, dict[str, str]] = {}
    pause: timedelta = timedelta()
    paused_until: datetime | None = None


class Mirror:
    def __init__(self, settings: Settings) -> None:
        self.folder = settings.data_dir / "mirror"
        self._file = self.folder / "downloads.json"
        self._memory = _Memory(url=settings.mirror_url)
        with suppress(FileNotFoundError, ValidationError):
            saved = _Memory.model_validate_json(self._file.read_bytes())
            if saved.url == settings.mirror_url:
                self._memory = saved

    def refusal(self, now: datetime) -> str:
        """Words for the host while the mirror is being left alone, or ""."""
        until = self._memory.paused_until
        if not until or now >= until:
            return ""
        return f"The mirror is refusing downloads, so it won't be asked again before {until:%d %b %H:%M} UTC."

    async def download(self, now: datetime) -> None:
        if refusal := self.refusal(now):
            raise FeedError(refusal)
        async with aiohttp.ClientSession(headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT) as session:
            for name in FILES:
                try:
                    await self._download(session, name, now)
                except aiohttp.ClientPayloadError:
                    raise FeedError(f"The download of {name} was cut short.") from None
                except (aiohttp.ClientError, TimeoutError) as error:
                    raise FeedError(
                        f"The mirror at {self._memory.url} can't be reached ({type(error).__name__}); "
                        "check the connection, or load a copy with `cageside sync --from DIR`."
                    ) from None

    def distrust(self) -> None:
        """The copy turned out unusable, so the next download fetches every file afresh."""
        self._memory.conditions.clear()
        self._save()

    async def _download(self, session: aiohttp.ClientSession, name: str, now: datetime) -> None:
        memory, path = self._memory, self.folder / name
        conditions = memory.conditions.get(name) if path.exists() else None
        async with session.get(f"{memory.url}/{name}", headers=conditions) as response:
            if response.status in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
                self._back_off(response.headers.get("Retry-After", ""), now)
                raise FeedError(f"{self.refusal(now)} It answered with HTTP {response.status}.")
            if response.status == HTTPStatus.OK:
                with replacing(path) as draft, draft.open("wb") as file:
                    async for chunk in response.content.iter_any():
                        if file.tell() + len(chunk) > MAX_FILE_BYTES:
                            raise FeedError(
                                f"The mirror's {name} is over the limit of {MAX_FILE_BYTES // 10**6} MB."
                            )
                        file.write(chunk)
                memory.conditions[name] = {
                    ask: response.headers[told]
                    for told, ask in VALIDATORS.items()
                    if told in response.headers
                }
            elif response.status != HTTPStatus.NOT_MODIFIED or not conditions:
                raise FeedError(
                    f"The mirror answered HTTP {response.status} for {name}; check mirror_url if that goes on."
                )
        if name == FILES[-1]:
            memory.pause = timedelta()
        self._save()

    def _back_off(self, retry_after: str, now: datetime) -> None:
        """Each refusal in a row doubles the pause, which is never shorter than the mirror asks."""
        asked = min(float(retry_after), LONGEST_PAUSE.total_seconds()) if retry_after.isdecimal() else 0
        self._memory.pause = min(
            max(2 * self._memory.pause, FIRST_PAUSE, timedelta(seconds=asked)), LONGEST_PAUSE
        )
        self._memory.paused_until = now + self._memory.pause
        self._save()

    def _save(self) -> None:
        with replacing(self._file) as draft:
            draft.write_text(self._memory.model_dump_json(), encoding="utf-8")
