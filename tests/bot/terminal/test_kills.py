"""Kills the real process at seeded moments of a migration, of picking, of a sync and of scoring.

Each week below has those four kills. TEST_KILLS=200 plays fifty weeks.
"""

import asyncio
import os
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import select, text

from analytics.points import Call
from analytics.sources.read import read_history
from bot.common.files import replacing
from bot.config import Settings
from bot.demo.espn.stand_in import StandInEspn
from bot.history.store import store_history, stored_history
from bot.league.outcomes import as_call, call_code
from bot.storage.backups import backup_folder
from bot.storage.connect import connect
from db.cards import Bout
from db.copying import require_sound
from db.league import LeagueBout, Pick, Player, Post
from db.migrate import known_revisions, migrate
from tests.support.discord_stand_in import CHANNEL
from tests.support.process import cageside

WEEKS = max(1, int(os.environ.get("TEST_KILLS", 4)) // 4)
MEMBERS = range(11, 17)


class Week:
    def __init__(self, seed, discord, espn, clock, editions, settings):
        self.random = Random(seed)
        self.discord, self.espn, self.clock, self.editions = discord, espn, clock, editions
        self.settings = settings
        self.event = espn.next_event()
        self.clock_file = settings.data_dir / "clock"
        self.sent = {}  # (member, bout id, value) by interaction token.
        self.move_clock(self.event.starts_at - timedelta(days=2))

    def move_clock(self, now):
        self.clock.now = now
        with replacing(self.clock_file) as draft:
            draft.write_text(now.isoformat(), "utf-8")

    def life(self, *arguments, history="older"):
        settings = {"offline": "0", "history_dir": self.editions / history, **self.espn.settings}
        return cageside(self.discord, *arguments, env={"STAND_IN_CLOCK": str(self.clock_file)}, **settings)

    async def linger(self, seconds):
        await asyncio.sleep(self.random.uniform(0, seconds))

    async def kill_while_migrating(self):
        async with self.life("run") as bot:
            # The migration follows the backup, and each is over in a moment.
            stage = self.random.choice(["*.draft*", "*.db", "*.db"])
            await bot.until(lambda: any(backup_folder(self.settings).glob(stage)) or "To add" in bot.output)
            await self.linger(0.04)

    async def kill_while_picking(self):
        discord = self.discord
        async with self.life("run") as bot:
            await bot.says("Connected as")
            await discord.command(1, "league", "setup", [{"type": 7, "name": "channel", "value": CHANNEL}])
            await bot.until(lambda: discord.posts)
            asked = await discord.command(1, "pick")
            [picker] = await bot.until(lambda: discord.answers[asked])
            rows = [row["components"][0] for row in picker["components"] if "components" in row]
            picks = [(member, menu) for member in MEMBERS for menu in rows if "options" in menu]
            self.random.shuffle(picks)
            for member, menu in picks:
                value = self.random.choice(menu["options"])["value"]
                token = await discord.choose(member, picker, menu["custom_id"], value)
                self.sent[token] = member, int(menu["custom_id"].split(":")[2]), value
            enough = self.random.randrange(1, len(picks))
            await bot.until(lambda: len(self.confirmed) >= enough)

    @property
    def confirmed(self):
        return {pick for token, pick in self.sent.items() if self.discord.answers[token]}

    async def kill_while_syncing(self):
        async with self.life("sync", history="newer") as sync:
            await sync.says(self.random.choice(["Reading", "Saving", "Saving", "Saving"]))
            await self.linger(0.5)

    async def kill_while_scoring(self):
        async with self.life("run", history="newer") as bot:
            await bot.says("Connected as")
            asked = self.espn.requests["fightcenter"]
            self.move_clock(self.random.choice(self.event.bouts).ends_at)
            await bot.until(lambda: self.espn.requests["fightcenter"] > asked)
            await self.linger(self.random.choice([0.2, 0.5, 1.5]))

    async def finish_the_night(self, database):
        async with self.life("run", history="newer") as bot, asyncio.timeout(120):
            await bot.says("Connected as")
            self.move_clock(self.event.ends_at)
            while not await recap_posted(database):
                await asyncio.sleep(0.2)
                self.move_clock(self.clock() + timedelta(minutes=2))


async def recap_posted(database):
    async with database.read() as session:
        return await session.scalar(select(Post.message_id).filter_by(kind="recap"))


def result_of(outcome):
    if not isinstance(outcome, Call):
        return None, None
    return outcome.side, outcome.method.value


async def store_in_oldest_schema(database, history, now):
    """Today's code writes columns that that schema lacks, so it has them for a moment."""

    async def alter(change):
        async with database.write() as session:
            await session.execute(text(f"ALTER TABLE history_bouts {change}"))

    await migrate(database, known_revisions()[-1])
    await alter("ADD COLUMN interim BOOLEAN")
    await alter("ADD COLUMN referee VARCHAR")
    await store_history(database, history, "older", "test", now)
    await alter("DROP COLUMN interim")
    await alter("DROP COLUMN referee")


@pytest.mark.parametrize("seed", range(WEEKS))
async def test_no_kill_loses_a_confirmed_pick_or_a_result(
    seed, discord, clock, editions, database_url, monkeypatch
):
    monkeypatch.setenv("CAGESIDE_DATABASE_URL", database_url or "")
    settings = Settings()
    older, newer = (read_history(editions / name) for name in ("older", "newer"))
    async with connect(settings) as database:
        await store_in_oldest_schema(database, older, clock())

    last_card = [newer.bouts["event_id"].iloc[-1]]
    with StandInEspn(newer, clock, shift=timedelta(weeks=2), only=last_card) as espn:
        week = Week(seed, discord, espn, clock, editions, settings)
        await week.kill_while_migrating()
        await week.kill_while_picking()
        await week.kill_while_syncing()
        async with connect(settings) as database:
            stored, _ = await stored_history(database)
        # The oldest schema has no interim titles or referees, and no sync may have lived to add them.
        bouts = stored.bouts.drop(columns=["interim", "referee"])
        assert any(
            stored.rounds.equals(whole.rounds)
            and bouts.equals(whole.bouts.drop(columns=["interim", "referee"]))
            for whole in (older, newer)
        )
        await week.kill_while_scoring()
        async with connect(settings) as database:
            await week.finish_the_night(database)

    async with connect(settings) as database, database.read() as session:
        picks = (
            select(Player.user_id, LeagueBout.bout_id, Pick)
            .select_from(Pick)
            .join(LeagueBout)
            .join(Player, Player.id == Pick.player_id)
        )
        saved = {
            (member, bout, call_code(as_call(pick.side, pick.method, pick.round)))
            for member, bout, pick in await session.execute(picks)
        }
        scored = await session.execute(
            select(Bout.espn_id, LeagueBout.winner, LeagueBout.method).join(LeagueBout)
        )
    assert week.confirmed
    assert week.confirmed <= saved <= set(week.sent.values())
    assert set(scored) == {(bout.id, *result_of(bout.outcome)) for bout in week.event.bouts}
    if database.file:
        require_sound(database.file)
