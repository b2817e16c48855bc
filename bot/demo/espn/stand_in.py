"""A stand-in for ESPN on loopback. It serves history's cards as the injected clock passes them."""

from collections import Counter, deque
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from typing import Any, Self

from aiohttp import web
from aiohttp.typedefs import Handler

from analytics.history import History
from analytics.points import Call, Method
from bot.common.clock import EASTERN, Clock
from bot.demo.espn import replies
from bot.demo.espn.cards import RUNNING_ORDER, Outcome, ReportedResult, ServedBout, ServedEvent, events_of
from bot.demo.espn.careers import Careers
from bot.demo.espn.faults import recorded_faults
from bot.demo.espn.server import LoopbackServer
from bot.demo.espn.statistics import statistics
from bot.feeds.cards import FeedAthlete, Segment
from bot.feeds.espn.client import CAREER, FIGHTCENTER, ODDS, SCOREBOARD, STATISTICS
from bot.feeds.espn.parse import TBA_ATHLETES


class StandInEspn:
    """ESPN's replies, made from history.

    Serves from the moment it is made until `close()`, or the end of a `with` block.

    `only` limits it to some of history's event ids, and `shift` moves them all in time. Only
    `fictional` fighters are given careers outside history.
    """

    def __init__(
        self,
        history: History,
        clock: Clock,
        *,
        shift: timedelta = timedelta(),
        only: Collection[str] | None = None,
        fictional: bool = False,
    ) -> None:
        self.events = events_of(history, shift, only)
        self.careers = Careers(history, self.events, shift, fictional=fictional)
        self.requests: Counter[str] = Counter()  # By the name of the route.
        self.asked_at: deque[datetime] = deque(maxlen=1000)  # The latest requests' times.
        self.failing: dict[str, int] = {}  # The status of every request that has one of these ids in it.
        self.down = False  # Drops every connection.
        self.status = 200  # Any other is the answer to every request.
        self.empty = False  # Events have no bouts.
        self.has_statistics = True
        self.partial = False  # Fightcenter loses each card's opening segment.
        self.clock = clock
        self._rounds = history.rounds
        self._rounds_by_fight: dict[str | None, list[Any]] = {}
        self._new_ids = map(str, count(900_000_001))
        app = web.Application(middlewares=[self._faults])
        app.router.add_get(SCOREBOARD, self._scoreboard, name="scoreboard")
        app.router.add_get(FIGHTCENTER, self._fightcenter, name="fightcenter")
        app.router.add_get(ODDS, self._odds, name="odds")
        app.router.add_get(STATISTICS, self._statistics, name="statistics")
        app.router.add_get(CAREER, self._career, name="career")
        self._server = LoopbackServer(app)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._server.close()

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that point a bot here."""
        return {"espn_site_url": self._server.url, "espn_core_url": self._server.url}

    def next_event(self) -> ServedEvent:
        """The event of history that is under way, or else the next."""
        return next(event for event in self.events if event.history_id and event.ends_at > self.clock())

    def event_of(self, bout: ServedBout) -> ServedEvent:
        return next(event for event in self.events if bout in event.bouts)

    def cancel(self, bout: ServedBout, *, listed: bool = False) -> None:
        """The bout vanishes, as ESPN's do, or stays `listed` as cancelled."""
        bout.state = "cancelled" if listed else "gone"

    def restore(self, bout: ServedBout) -> None:
        bout.state = "on"

    def replace(
        self, bout: ServedBout, side: int, name: str = "Sam Standby", *, same_id: bool = False
    ) -> ServedBout:
        """A debutant steps in on `side`. The old bout is gone, and the new one ends as it would have."""
        newcomer = FeedAthlete(next(self._new_ids), name)
        athletes = (bout.athletes[0], newcomer) if side else (newcomer, bout.athletes[1])
        new = replace(bout, id=bout.id if same_id else next(self._new_ids), athletes=athletes, fight_id=None)
        bouts = self.event_of(bout).bouts
        bouts.insert(bouts.index(bout), new)
        self.cancel(bout)
        return new

    def reissue(self, bout: ServedBout, side: int, name: str | None = None) -> None:
        """The same athlete gets a new id, and perhaps another spelling."""
        athletes = list(bout.athletes)
        athletes[side] = replace(athletes[side], id=next(self._new_ids), name=name or athletes[side].name)
        bout.athletes = athletes[0], athletes[1]

    def relist(self, event: ServedEvent) -> None:
        """The same card gets a new id, and so do its bouts."""
        event.id = next(self._new_ids)
        for bout in event.bouts:
            bout.id = next(self._new_ids)

    def postpone(self, event: ServedEvent, by: timedelta) -> None:
        """Move a whole card, as if nothing on it had begun. A negative `by` can put it in the past."""
        event.starts = {segment: start + by for segment, start in event.starts.items()}
        event.lay_out()

    def swap_corners(self, bout: ServedBout) -> None:
        bout.swapped = not bout.swapped

    def move(
        self, bout: ServedBout, segment: Segment, event: ServedEvent | None = None, *, same_id: bool = True
    ) -> None:
        """Make the bout the opener of a segment, on its own card or on `event`."""
        source = self.event_of(bout)
        event = event or source
        source.bouts = [other for other in source.bouts if other is not bout]
        bout.segment = segment
        bout.id = bout.id if same_id else next(self._new_ids)
        event.bouts = [*event.bouts, bout]
        event.lay_out(self.clock())

    def delay(self, event: ServedEvent, by: timedelta, segment: Segment | None = None) -> None:
        """Move one segment's start, or the whole event. A negative `by` brings it forward."""
        for moved in [segment] if segment else RUNNING_ORDER:
            event.starts[moved] += by
        event.lay_out(self.clock())

    def start(self, bout: ServedBout, at: datetime | None = None) -> None:
        """Begin the bout now, or `at` a time, whatever the published start says."""
        bout.live_at = at or self.clock()

    def misreport(
        self,
        bout: ServedBout,
        outcome: Outcome | None = None,
        *,
        until: datetime | None = None,
        method_name: str | None = None,
    ) -> None:
        """Show another outcome, or another word for the method, until a time or until `correct`."""
        bout.misreport = ReportedResult(outcome or bout.outcome, until, method_name)

    def correct(self, bout: ServedBout) -> None:
        bout.misreport = None

    def add_recorded_faults(self, dice: Random) -> None:
        """Give the bouts the faults that ESPN has while one is fought, as often as it has them."""
        for event in self.events:
            for bout in event.bouts:
                bout.faults = recorded_faults(bout.rounds_fought, dice)

    def add_tba(self, event: ServedEvent) -> ServedBout:
        first, second = (FeedAthlete(*placeholder) for placeholder in TBA_ATHLETES.items())
        return self._add_bout(event, (first, second))

    def add_contender_series(self, at: datetime) -> ServedEvent:
        name = "Dana White's Contender Series: Week 1"
        event = ServedEvent(next(self._new_ids), name, dict.fromkeys(RUNNING_ORDER, at.astimezone(UTC)))
        first, second = (FeedAthlete(next(self._new_ids), name) for name in ("Hal Hopeful", "Pat Prospect"))
        self._add_bout(event, (first, second))
        self.events = sorted([*self.events, event], key=lambda event: event.starts_at)
        return event

    def _add_bout(self, event: ServedEvent, athletes: tuple[FeedAthlete, FeedAthlete]) -> ServedBout:
        segment = event.bouts[-1].segment if event.bouts else Segment.MAIN
        bout = ServedBout(next(self._new_ids), athletes, segment, Call(0, Method.DEC, 3))
        event.bouts = [*event.bouts, bout]
        event.lay_out(self.clock())
        return bout

    @web.middleware
    async def _faults(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.requests[request.match_info.route.name or "unknown"] += 1
        self.asked_at.append(self.clock())
        if self.down and request.transport:
            request.transport.abort()
        failing = (self.failing[id_] for id_ in request.match_info.values() if id_ in self.failing)
        status = next(failing, self.status)
        return await handler(request) if status == 200 else web.Response(status=status)

    async def _scoreboard(self, request: web.Request) -> web.Response:
        asked = request.query.get("dates", "")
        days = [(f"{event.starts_at.astimezone(EASTERN):%Y%m%d}", event) for event in self.events]
        year = [event for day, event in days if day[:4] == asked[:4]]
        today = [event for day, event in days if day == asked and not self.empty]
        return web.json_response(replies.scoreboard(year, today, self.clock()))

    async def _fightcenter(self, request: web.Request) -> web.Response:
        reply = replies.fightcenter(
            self._requested_event(request), self.clock(), self.careers.records(self.events, self.clock())
        )
        if self.empty:
            reply["cards"].clear()
        elif self.partial and reply["cards"]:
            reply["cards"].popitem()
        return web.json_response(reply)

    async def _odds(self, request: web.Request) -> web.Response:
        return web.json_response(replies.odds(self._requested_bout(request)))

    async def _statistics(self, request: web.Request) -> web.Response:
        bout = self._requested_bout(request)
        for side, athlete in enumerate(bout.athletes):
            if athlete.id == request.match_info["athlete"] and self.has_statistics:
                return web.json_response(statistics(bout, self._rounds_of(bout), side, self.clock()))
        raise web.HTTPNotFound

    def _rounds_of(self, bout: ServedBout) -> list[Any]:
        """Each side's rounds in history."""
        if bout.fight_id not in self._rounds_by_fight:
            rows = self._rounds[self._rounds["fight_id"].isin([bout.fight_id])]
            sides = [rows[rows["side"] == side].to_dict("records") for side in (0, 1)]
            self._rounds_by_fight[bout.fight_id] = sides
        return self._rounds_by_fight[bout.fight_id]

    async def _career(self, request: web.Request) -> web.Response:
        athlete = self._requested_athlete(request)
        return web.json_response(self.careers.page(athlete, self.events, self.clock()))

    def _requested_athlete(self, request: web.Request) -> FeedAthlete:
        for athlete in (one for event in self.events for bout in event.bouts for one in bout.athletes):
            if athlete.id == request.match_info["athlete"]:
                return athlete
        raise web.HTTPNotFound

    def _requested_bout(self, request: web.Request) -> ServedBout:
        for bout in self._requested_event(request).listed:
            if bout.id == request.match_info["bout"]:
                return bout
        raise web.HTTPNotFound

    def _requested_event(self, request: web.Request) -> ServedEvent:
        for event in self.events:
            if event.id == request.match_info["event"] and event.has_page:
                return event
        raise web.HTTPNotFound
