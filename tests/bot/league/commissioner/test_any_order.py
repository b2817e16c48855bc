"""Every kind of act, and Undo of any of them in any order, in a league that is run by hand."""

import os
import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from sqlalchemy import select

from analytics.points import Call, Method
from bot.config import Settings
from bot.league.audit_log import Act
from bot.league.commissioner import cards, players, rulings
from bot.league.commissioner.seasons import SeasonPlan, plan_season
from bot.league.commissioner.settings import change_settings
from bot.league.formats import Format
from bot.league.lifecycle.due import advance
from bot.league.outcomes import Result
from bot.league.picks.store import save_picks
from bot.league.players import Member, find_player
from bot.league.seasons import seasons_of
from bot.league.undo import undo_act
from bot.storage.connect import open_database
from db.cards import Bout, Event
from db.league import League, LogEntry, Player
from tests.bot.league.commissioner.helpers import act_and_check_points

HOUR = timedelta(hours=1)
STEPS = 70
MEMBERS = [Member(1, 1, "Ann"), Member(1, 2, "Bob")]
EVERYONE = {"Ann", "Bob", "Guest"}


class HandRunLeague:
    def __init__(self, database, seed):
        self.database, self.random, self.seen = database, random.Random(seed), Counter()
        self.now = datetime(2025, 3, 11, 12, tzinfo=UTC)

    async def any_of(self, query):
        async with self.database.read() as session:
            return self.random.choice([*await session.scalars(query)] or [0])

    def any_call(self):
        return Call(self.random.randrange(2), Method.KO, self.random.randint(1, 2))

    async def act(self, deed, named=(), *, confirms=True):
        act = Act(1, 7, "test", self.now)
        return await act_and_check_points(self.database, act, deed, named, confirms=confirms)

    async def add_card(self):
        name = f"Card {self.random.random()}"
        await self.act(partial(cards.add_event, name=name, starts_at=self.now + 2 * HOUR))
        event_id = await self.any_of(select(Event.id).filter_by(name=name))
        for first, second in (("Ada Alpha", "Bea Beta"), ("Gus Gamma", "Di Delta")):
            billing = cards.Billing(
                first_name=first, second_name=second, first_id=None, second_id=None, rounds=3, segment="main"
            )
            await self.act(partial(cards.add_bout, event_id=event_id, billing=billing))
        await self.members_pick()

    async def members_pick(self):
        async with self.database.read() as session:
            bout_ids = list(await session.scalars(select(Bout.id)))
        for member in MEMBERS:
            await save_picks(
                self.database, lambda: self.now, member, {id_: self.any_call() for id_ in bout_ids}
            )

    async def time_passes(self):
        self.now += self.random.choice([1, 3, 72]) * HOUR
        await advance(self.database, lambda: self.now, feed_on=False)

    async def any_act(self):
        """A deed, and the players whose points it names."""
        choose, call = self.random.choice, self.any_call()
        bout_id, event_id = await self.any_of(select(Bout.id)), await self.any_of(select(Event.id))
        guest_id, name = (
            await self.any_of(select(Player.id).filter_by(user_id=None)),
            choose(sorted(EVERYONE)),
        )

        async def enter_pick(session, act):
            return await players.enter_pick(session, act, bout_id, await find_player(session, 1, name), call)

        async def adjust(session, act):
            player, season = await find_player(session, 1, name), (await seasons_of(session, 1))[-1]
            return await players.adjust(session, act, player, 5, season)

        plan = SeasonPlan(
            choose([None, date(2025, 3, 20), date(2025, 7, 1), date(2026, 1, 1)]),
            choose([None, "Spring", "Next"]),
            choose([None, Format(1), Format(by_place=True)]),
            choose([{}, {"winner": 3}]),
        )
        result = partial(rulings.set_result, bout_id=bout_id, result=Result.win(call.side, call.method, 1))
        lock = partial(
            rulings.move_lock, event_id=event_id, bout_id=None, to=self.now + choose([0, 5]) * HOUR
        )
        # A link gives the guest's name to the member.
        whose = {name, "Ann"} if name == "Guest" and not guest_id else {name}
        return choose(
            [
                *[(result, EVERYONE)] * 3,
                (partial(rulings.void, bout_id=bout_id), EVERYONE),
                (partial(rulings.restore, bout_id=bout_id), EVERYONE),
                (partial(cards.skip, event_id=event_id, skipped=choose([True, False])), EVERYONE),
                *[(enter_pick, whose)] * 2,
                (adjust, whose),
                (lock, ()),
                *[(partial(plan_season, plan=plan), ())] * 2,
                (partial(players.link_player, guest_id=guest_id, member=MEMBERS[0]), ()),
                (partial(change_settings, changes={"first_bell": True}, in_words=lambda *_: "Bell"), ()),
            ]
        )

    async def do_any_act(self):
        await self.act(*await self.any_act(), confirms=self.random.random() < 0.8)

    async def undo_any_act(self):
        entry_id = await self.any_of(select(LogEntry.id).where(LogEntry.undo.is_not(None)))
        outcome = await self.act(partial(undo_act, entry_id=entry_id), confirms=self.random.random() < 0.8)
        self.seen["undos that asked"] += outcome.done and outcome.asked

    async def check_seasons(self):
        async with self.database.read() as session:
            seasons = await seasons_of(session, 1)
        days = [day for season in seasons for day in (season.starts, season.ends + timedelta(days=1))]
        assert days == sorted(days), "Seasons overlap."


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_STEPS", 2 * STEPS)) // STEPS))
async def test_no_points_move_without_being_named_or_confirmed(database_url, migrated, seed):
    async with open_database(Settings(database_url=database_url)) as database:
        async with database.write() as session:
            session.add(League(id=1, channel_id=1))
            await session.flush()
            session.add(Player(league_id=1, name="Guest"))
        league = HandRunLeague(database, seed)
        await league.add_card()
        steps = [
            league.add_card,
            league.members_pick,
            league.time_passes,
            league.do_any_act,
            league.undo_any_act,
        ]
        for step in league.random.choices(steps, weights=[1, 1, 3, 11, 5], k=STEPS):
            await step()
            await league.check_seasons()
    assert league.seen["undos that asked"]
