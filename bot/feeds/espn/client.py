"""The client for ESPN's public JSON: cards, live results, odds and careers."""

import json
import logging
import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

import aiohttp

from bot.common.backoff import Backoff
from bot.common.clock import EASTERN, Clock, fight_day
from bot.common.errors import FeedError
from bot.config import Settings
from bot.feeds.cards import FeedCard, Listing, Prices
from bot.feeds.careers import ProCareer
from bot.feeds.espn import parse
from bot.feeds.espn.career import parse_career
from bot.feeds.espn.odds import parse_odds
from bot.feeds.espn.rate_limit import RateLimit
from bot.feeds.espn.statistics import parse_statistics
from bot.feeds.http import REFUSALS, USER_AGENT

log = logging.getLogger(__name__)

SCOREBOARD = "/apis/site/v2/sports/mma/ufc/scoreboard"
FIGHTCENTER = "/apis/common/v3/sports/mma/ufc/fightcenter/{event}"
ODDS = "/v2/sports/mma/leagues/ufc/events/{event}/competitions/{bout}/odds"
STATISTICS = "/v2/sports/mma/leagues/ufc/events/{event}/competitions/{bout}/competitors/{athlete}/statistics"
CAREER = "/apis/common/v3/sports/mma/athletes/{athlete}"

TIMEOUT = aiohttp.ClientTimeout(total=15, sock_connect=5)
MAX_BYTES = 4 * 2**20  # A whole card is about 150 kB.
GZIP_MAGIC = b"\x1f\x8b"
PAUSES = Backoff(timedelta(minutes=2), timedelta(hours=6))


class EspnRefusal(FeedError):
    """ESPN answered 403 or 429, and we are leaving it alone for a while. The host should hear of it."""


@dataclass(frozen=True)
class _Pause:
    status: int
    length: timedelta
    until: datetime

    def holds(self, now: datetime) -> bool:
        return self.until - self.length <= now < self.until

    def __str__(self) -> str:
        return (
            f"ESPN is refusing this bot's requests (HTTP {self.status}), so it won't ask again before "
            f"{self.until:%d %b %H:%M} UTC. If that goes on, set espn = false and enter cards by hand."
        )


class Espn:
    """Asks ESPN. Every method gives its result or raises FeedError.

    Every request counts against its host's `RateLimit`. Those that are not `urgent` get TooSoon first.
    """

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._enabled = settings.espn and not settings.offline
        self._site = settings.espn_site_url
        self._core = settings.espn_core_url
        self._clock = clock
        self._limit = RateLimit(clock)
        self._limit_file = settings.data_dir / "espn-requests.json"
        self._session: aiohttp.ClientSession | None = None
        # By host, and apart for its athletes' pages: a refusal of odds or of a career mustn't stop results.
        self._pauses: dict[tuple[str, bool], _Pause] = {}

    def count_across_restarts(self) -> None:
        """For the running bot alone: a one-off check shouldn't fail because the bot is busy."""
        self._limit.keep_in(self._limit_file)

    async def calendar(self, year: int) -> list[Listing]:
        # Any one day brings its year's whole calendar; asking for the year would bring every bout too.
        return parse.parse_calendar(
            await self._get(self._site, f"{SCOREBOARD}?dates={year}0701", urgent=True)
        )

    async def card(self, event_id: str, around: datetime | None, *, urgent: bool = True) -> FeedCard | None:
        """An event's bouts and results; None if ESPN has no page for it, as happens weeks ahead.

        One request if `around` is None. Given the event's rough time, scheduled rounds are fetched too.
        """
        reply = await self._get(self._site, FIGHTCENTER.format(event=event_id), may_lack=True, urgent=urgent)
        if reply == {}:
            return None
        card = parse.parse_card(reply)
        if card.id != event_id:
            raise FeedError(f"ESPN was asked for event {event_id} and sent event {card.id}.")
        if around is None:
            return card
        return parse.parse_card(reply, await self._schedule(event_id, card.starts_at, around))

    async def odds(self, event_id: str, bout_id: str) -> dict[str, Prices]:
        """Prices by athlete id, for a bout whose card lacks them; empty if it has none here either."""
        reply = await self._get(self._core, ODDS.format(event=event_id, bout=bout_id), may_lack=True)
        return {} if reply == {} else parse_odds(reply)

    async def statistics(self, event_id: str, bout_id: str, athlete_id: str) -> dict[str, float]:
        """A fighter's running totals in a bout; empty if ESPN keeps none for it."""
        path = STATISTICS.format(event=event_id, bout=bout_id, athlete=athlete_id)
        return parse_statistics(await self._get(self._core, path, may_lack=True, urgent=True))

    async def career(self, athlete_id: str) -> ProCareer | None:
        """An athlete's build, record and latest fights in any promotion; None if ESPN has no such page."""
        reply = await self._get(self._site, CAREER.format(athlete=athlete_id), may_lack=True, of_athlete=True)
        return None if reply == {} else parse_career(reply, athlete_id, fight_day(self._clock()))

    async def close(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def _schedule(self, event_id: str, *times: datetime) -> parse.Schedule:
        """The scoreboard's bouts for an event.

        An event that has just moved can still be filed under its old day, so each time's day is tried.
        These requests are urgent, since they finish a card that has been read.
        """
        try:
            for day in dict.fromkeys(f"{time.astimezone(EASTERN):%Y%m%d}" for time in times):
                reply = await self._get(self._site, f"{SCOREBOARD}?dates={day}", urgent=True)
                if schedule := parse.parse_schedule(reply, event_id):
                    return schedule
        except FeedError as error:
            log.info("No scheduled rounds for event %s: %s", event_id, error)
        return {}

    async def _get(
        self, host: str, path: str, *, may_lack: bool = False, urgent: bool = False, of_athlete: bool = False
    ) -> object:
        """The decoded reply. Where ESPN `may_lack` the page, a 404 is an empty object."""
        if not self._enabled:
            raise FeedError("ESPN is switched off in this bot's settings.")
        pages = host, of_athlete
        for pause in map(self._pauses.get, {pages, (host, False)}):
            if pause and pause.holds(self._clock()):
                raise EspnRefusal(str(pause))
        self._limit.count(host, urgent=urgent)
        if self._session is None:
            self._session = aiohttp.ClientSession(headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT)
        try:
            async with self._session.get(host + path) as response:
                if response.status in REFUSALS:
                    raise EspnRefusal(str(self._back_off(pages, response)))
                if may_lack and response.status == HTTPStatus.NOT_FOUND:
                    return {}
                if response.status != HTTPStatus.OK:
                    raise FeedError(f"ESPN answered with HTTP {response.status}.")
                self._pauses.pop(pages, None)
                return decode(await _body(response))
        except TimeoutError:
            raise FeedError("ESPN took too long to answer.") from None
        except aiohttp.ClientError as error:
            raise FeedError(f"ESPN can't be reached ({type(error).__name__}).") from error

    def _back_off(self, pages: tuple[str, bool], response: aiohttp.ClientResponse) -> _Pause:
        """Leave these pages alone for a while."""
        now, last = self._clock(), self._pauses.get(pages)
        if last and last.holds(now):  # Requests that were in flight together count once.
            return last
        length = PAUSES.after(last.length if last else timedelta(), response.headers.get("Retry-After", ""))
        pause = self._pauses[pages] = _Pause(response.status, length, now + length)
        log.warning("%s", pause)
        return pause


def decode(body: bytes) -> object:
    """ESPN sometimes gzips a body without saying so. A broken character is left for `schema` to mend."""
    try:
        if body.startswith(GZIP_MAGIC):
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_BYTES + 1)
            _check_size(body)
        return json.loads(body.decode(errors="replace"), strict=False)
    except (ValueError, RecursionError, zlib.error):
        raise FeedError("ESPN sent something that is not JSON.") from None


async def _body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        _check_size(body)
    return bytes(body)


def _check_size(body: bytes | bytearray) -> None:
    if len(body) > MAX_BYTES:
        raise FeedError(f"ESPN sent more than {MAX_BYTES // 2**20} MB, far more than any card needs.")
