"""A made-up league in a scratch database, as large as messages get, which plays through one night."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from analytics.fitting import fit
from analytics.points import Method, full_calls
from analytics.xr.round_model import JUDGED_STATS, MARGINS
from bot.app import Cageside, create_bot
from bot.common.clock import ManualClock, fight_day
from bot.config import Settings
from bot.demo.fiction.history import read_fiction, write_history
from bot.feeds.cards import Segment, Stage
from bot.league.audit_log import Act, record
from bot.league.cards import Card, load_card
from bot.league.lifecycle.follow import follow_card
from bot.league.lifecycle.open_cards import enter
from bot.league.live.rounds import save_totals
from bot.league.outbox import MENTIONS_PER_POST
from bot.league.outcomes import Result, Source
from bot.league.picks.store import SentPicks, write_picks
from bot.league.players import Member, join
from bot.views.picker import BOUTS_A_PAGE
from db.cards import Bout, BoutState, Event
from db.league import FightNight, League, RoundScore

NOW = datetime(2025, 7, 4, 22, tzinfo=UTC)  # Fixed, so that every host posts what the tests do.
BOUTS, ROUNDS = 15, 5
LONG_ENDING = "-Featherstonehaugh"
LONG_EVENT = "Sample Fight Night: Featherstonehaugh-Wojciechowski vs. Nurmagomedovich-Vasconcelos 2"
LONGEST_NICKNAME = 32
NOBODY = 9 * 10**18  # As long as an id gets, and Discord won't reach it for decades.
OVERTURNED = Result.win(1, Method.DEC, None)


class SampleIds(NamedTuple):
    """Real ids, for the links and menus that name a server, a channel or a role."""

    server_id: int
    channel_id: int
    role_id: int | None


class SampleLeague:
    def __init__(self, bot: Cageside, clock: ManualClock, ids: SampleIds) -> None:
        self.bot = bot
        self.members = [
            Member(
                ids.server_id, NOBODY + n, f"Sample player {n} with a long name".ljust(LONGEST_NICKNAME, "!")
            )
            for n in range(MENTIONS_PER_POST)
        ]
        self.row = League(
            id=ids.server_id,
            channel_id=ids.channel_id,
            role_id=ids.role_id,
            ping_role_id=ids.role_id,
            belt_role_id=ids.role_id,
            set_up_by=NOBODY,
            hide_best_pick=False,
            fight_night=FightNight.CHANNEL,
        )
        self._clock = clock
        self._random = Random(0)

    async def card(self) -> Card:
        async with self.bot.database.read() as session:
            return await load_card(session, self.row.id, self.event.id)

    async def open(self) -> None:
        """Two cards. Long names make the most text, and short ones put the most menus in one picker."""
        self.event, self.next_event = (
            Event(name=LONG_EVENT, day=fight_day(start), starts_at=start)
            for start in (NOW + timedelta(days=1), NOW + timedelta(days=8))
        )
        async with self.bot.database.write() as session:
            session.add_all([self.row, self.event, self.next_event])
            await session.flush()
            self.players = [await join(session, member, NOW) for member in self.members]
            for event in (self.event, self.next_event):
                session.add_all(self._bouts(event, long=event is self.event))
                await enter(session, event, NOW)

    def _bouts(self, event: Event, *, long: bool) -> list[Bout]:
        fighters = self.bot.history.snapshot.roster.search("", 2 * BOUTS)
        names = [each.name + LONG_ENDING if long else each.name.split()[-1][:5] for each in fighters]
        return [
            Bout(
                event_id=event.id,
                first_name=names[n],
                second_name=names[n + BOUTS],
                first_id=fighters[n].id,
                second_id=fighters[n + BOUTS].id,
                division="Women's Featherweight",
                title=long,
                rounds=ROUNDS if long else 3,
                segment=Segment.MAIN if long else list(Segment)[min(n // 5, 2)],
                position=n + 1,
                starts_at=event.starts_at,
                market_first=0.4,
            )
            for n in range(BOUTS if long else BOUTS_A_PAGE)
        ]

    async def pick(self) -> None:
        bout_ids, calls = [entry.bout.id for entry in (await self.card()).bouts], full_calls(ROUNDS)
        picks = [
            SentPicks(member, {id_: self._random.choice(calls) for id_ in bout_ids}, NOW)
            for member in self.members
        ]
        async with self.bot.database.write() as session:
            await write_picks(session, self.row.id, picks, NOW)

    def lock(self) -> None:
        self._clock.now = self.event.starts_at

    async def fight(self) -> None:
        """Every bout is over but the main event, which has gone the distance and been scored by everyone."""
        first, *others = (await self.card()).bouts
        now = self._clock()
        async with self.bot.database.write() as session:
            main = await session.merge(first.bout)
            main.state, main.began_at, main.stage, main.period = BoutState.LIVE, now, Stage.BREAK, ROUNDS
            for round_ in range(1, ROUNDS + 1):
                totals = [dict.fromkeys(JUDGED_STATS, each * round_) for each in (10.0, 12.0)]
                await save_totals(session, main, round_, totals)
                session.add_all(
                    RoundScore(
                        league_bout_id=first.league_bout.id,
                        player_id=player.id,
                        round=round_,
                        margin=self._random.choice(MARGINS),
                    )
                    for player in self.players
                )
        await self._settle([entry.bout for entry in others])

    async def finish(self) -> None:
        """The main event ends in a split decision, which the mirror then has the other way."""
        main = (await self.card()).bouts[0].bout
        main.detail, main.judges, main.heard = "Split", "48-47 47-48 49-46", {Source.MIRROR: OVERTURNED.code}
        await self._settle([main])

    async def _settle(self, bouts: list[Bout]) -> None:
        async with self.bot.database.write() as session:
            for bout in bouts:
                bout.state, bout.result = BoutState.SETTLED, Result.win(0, Method.DEC, None).code
                await session.merge(bout)
            await follow_card(session, self.event, self._clock())

    async def vanish(self) -> None:
        self.event.unlisted_since = self._clock()
        async with self.bot.database.write() as session:
            await session.merge(self.event)

    async def log_an_act(self) -> int:
        """Gives the entry's id."""
        words = "This is a sample, as long as the log allows. " * 8
        async with self.bot.database.write() as session:
            act = Act(self.row.id, NOBODY, words, self._clock())
            return (await record(session, act, words, self.players[0], spoiler=words)).entry.id


@asynccontextmanager
async def sample_league(ids: SampleIds) -> AsyncIterator[SampleLeague]:
    """Its bot never logs in, and has none of the host's settings or data."""
    with TemporaryDirectory(prefix="cageside-doctor-") as scratch:
        settings, clock = Settings.model_construct(data_dir=Path(scratch), offline=True), ManualClock(NOW)
        bot = create_bot(settings, clock, scheduled=False, fictional=True)
        try:
            await bot.open_parts()
            write_history(folder := Path(scratch) / "history", until=NOW.date(), years=2)
            await bot.history.adopt(replace(fit(read_fiction(folder)), fictional=True))
            league = SampleLeague(bot, clock, ids)
            await league.open()
            yield league
        finally:
            await bot.stop_work()
