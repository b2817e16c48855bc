"""The slower work behind upcoming bouts: links to history, the mirror's results, and the bot's own picks."""

import asyncio
from collections import defaultdict
from datetime import timedelta

from sqlalchemy import select

from analytics.points import Rules
from analytics.snapshot import Snapshot
from bot.common.clock import Clock, Timer
from bot.feeds.espn.athletes import Linker
from bot.history.per_snapshot import per_snapshot
from bot.league.cards import in_play
from bot.league.careers import copy_builds
from bot.league.ingest.best_pick import advice_on
from bot.league.ingest.mirror_results import consult_history
from bot.league.lifecycle.bot_picks import fix_underdog, save_bot_pick
from bot.league.lifecycle.follow import follow_card
from bot.league.locks import is_open
from db.cards import Athlete, Bout, Event
from db.database import Database
from db.league import LeagueBout, Season

EVERY = timedelta(minutes=10)
linker = per_snapshot(lambda snapshot: Linker(snapshot.history))


class BoutPrep:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._wait = Timer(clock)
        self._new_history = True

    def hurry(self, *, new_history: bool = False) -> None:
        """Run at the next chance, since something that it depends on has changed."""
        self._wait.stop()
        self._new_history |= new_history

    async def run_if_due(self, snapshot: Snapshot) -> bool:
        if self._wait.running:
            return False
        self._wait.start(EVERY)
        recheck, self._new_history = self._new_history, False
        await self._link(snapshot)
        await consult_history(self._database, snapshot.history, self._clock, recheck=recheck)
        await self.make_picks(snapshot)
        return True

    async def _link(self, snapshot: Snapshot) -> None:
        """A link is kept only once the athlete's page was asked for: its birth date tells namesakes apart."""
        link = (await asyncio.to_thread(linker, snapshot)).link
        in_history = snapshot.history.fighters.index
        async with self._database.write() as session:
            rows = await session.execute(
                select(Bout, Event.day)
                .join(Event)
                .where(Bout.espn_id.is_not(None), Bout.fight_id.is_(None), Event.poll_at.is_not(None))
            )
            bouts = rows.all()
            ids = [id_ for bout, _ in bouts for id_ in (bout.first_espn_id, bout.second_espn_id)]
            athletes = {
                athlete.espn_id: athlete
                for athlete in await session.scalars(select(Athlete).where(Athlete.espn_id.in_(ids)))
            }
            relinked = set()
            for bout, day in bouts:
                linked = []
                for espn_id, name in zip((bout.first_espn_id, bout.second_espn_id), bout.names, strict=True):
                    athlete = athletes.get(str(espn_id)) or Athlete()
                    if athlete.fighter_id not in in_history:
                        athlete.fighter_id = link(name, bout.division or None, athlete.born, on=day)
                    linked.append(athlete.fighter_id)
                if tuple(linked) != bout.fighter_ids:
                    bout.first_id, bout.second_id = linked
                    relinked.add(bout.event_id)
            await copy_builds(session, [bout for bout, _ in bouts])
            for event_id in relinked:  # A link can show a hand-made bout to be this one's twin.
                await follow_card(session, await session.get_one(Event, event_id), self._clock())

    async def make_picks(self, snapshot: Snapshot) -> None:
        """The bot's picks can change only while a bout is open, so whatever stands at the lock is frozen."""
        in_season = (Season.league_id == LeagueBout.league_id) & Event.day.between(Season.starts, Season.ends)
        playing = in_play().join(Season, in_season).where(is_open(self._clock()))
        async with self._database.read() as session:
            booked = (
                await session.execute(
                    select(Bout, Event)
                    .join(Event)
                    .where(Bout.id.in_(playing.with_only_columns(LeagueBout.bout_id)))
                )
            ).all()
        for bout, event in booked:
            # The slow part, outside the write.
            forecast, _ = await asyncio.to_thread(advice_on, snapshot, bout, event.day)
            async with self._database.write() as session:
                await fix_underdog(session, bout, forecast.chance(0), self._clock())
                by_rules = defaultdict(list)
                leagues = playing.with_only_columns(LeagueBout.id, LeagueBout.underdog, Season.points)
                for id_, underdog, points in await session.execute(leagues.where(Bout.id == bout.id)):
                    by_rules[Rules(**points).with_underdog(underdog)].append(id_)
                for rules, ids in by_rules.items():
                    _, best = advice_on(snapshot, bout, event.day, rules)
                    await save_bot_pick(session, ids, best.call, forecast, self._clock())
