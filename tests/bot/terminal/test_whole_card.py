"""A short card from its post to its recap, through the real process and its own scheduler."""

import asyncio
from datetime import timedelta
from time import monotonic

import psutil
import pytest

from analytics.points import Call, Method
from analytics.sources.read import read_history
from bot.common.files import replacing
from bot.demo.espn.stand_in import StandInEspn
from tests.support.discord_stand_in import ATTACH_FILES, CHANNEL, POSTING, THREADS
from tests.support.process import cageside
from tests.support.week import DAY, HOUR, MINUTE, names

ANN, BOB = 11, 12
DEBUTANT = "Sam Standby"
CLOSED_DMS = 50007
PACE = 5  # The clock runs this much faster than life between the moments that it is set to.


class Night:
    def __init__(self, discord, clock, clock_file):
        self.discord, self.bot = discord, None
        self._clock, self._clock_file = clock, clock_file

    def set_clock(self, now):
        self._moment, self._set_at = now, monotonic()
        self._tick()

    def _tick(self):
        self._clock.now = self._moment + timedelta(seconds=monotonic() - self._set_at) * PACE
        with replacing(self._clock_file) as draft:
            draft.write_text(self._clock.now.isoformat(), "utf-8")

    async def keep_time(self):
        """A clock that stood still could leave the bot waiting for ever for its next poll."""
        while True:
            await asyncio.sleep(0.2)
            self._tick()

    async def ask(self, member, command, subcommand=None, **options):
        typed = [{"type": 3, "name": name, "value": value} for name, value in options.items()]
        token = await self.discord.command(member, command, subcommand, typed)
        return str(await self.bot.until(lambda: self.discord.answers[token]))

    def posts(self, *words):
        return [post for post in self.discord.posts.values() if all(each in str(post) for each in words)]

    async def posted(self, *words):
        [post] = await self.bot.until(lambda: self.posts(*words))
        return post


@pytest.fixture
def espn(editions, clock):
    """Two bouts. A debutant who is in no file of history wins the opener."""
    history = read_history(editions / "newer")
    last_card = [history.bouts["event_id"].iloc[-1]]
    with StandInEspn(history, clock, shift=timedelta(weeks=2), only=last_card) as espn:
        [event] = espn.events
        main, opener = event.bouts[:2]
        event.bouts = [main, espn.replace(opener, 0, DEBUTANT)]
        event.bouts[0].outcome, event.bouts[0].seconds = Call(1, Method.KO, 2), 400
        event.bouts[1].outcome, event.bouts[1].seconds = Call(0, Method.SUB, 3), 800
        event.lay_out()
        yield espn


@pytest.fixture
async def night(discord, espn, clock, synced, editions):
    clock_file = synced.data_dir / "clock"
    night = Night(discord, clock, clock_file)
    night.set_clock(espn.events[0].starts_at - 2 * DAY)
    discord.permissions = POSTING | THREADS
    settings = {"offline": "0", "history_dir": editions / "older", **espn.settings}
    async with cageside(discord, "run", env={"STAND_IN_CLOCK": str(clock_file)}, **settings) as night.bot:
        ticking = asyncio.create_task(night.keep_time())
        await night.bot.says("Connected as")
        yield night
        ticking.cancel()


async def test_a_card_with_a_debutant_closed_dms_and_a_missing_permission(night, discord, espn):
    [event] = espn.events
    main, opener = event.bouts
    await night.ask(ANN, "league", "setup")
    await night.posted(event.name, DEBUTANT, "Make picks")
    assert DEBUTANT in await night.ask(ANN, "matchup", a=DEBUTANT, b=names(opener)[1])
    assert "Saved 2" in await night.ask(ANN, "pick", picks=f"Standby sub 3, {names(main)[1]} KO 1")
    assert "Saved 1" in await night.ask(BOB, "pick", picks="Standby decision")
    assert "direct message" in await night.ask(BOB, "reminders", how="dm")

    night.set_clock(event.starts_at - HOUR)
    reminder = await night.posted("Last call", f"<@{BOB}>")
    assert reminder["channel_id"] == CHANNEL
    assert f"<@{ANN}>" not in reminder["content"]

    await discord.set_permissions(POSTING & ~ATTACH_FILES | THREADS)
    assert "Attach Files" in await night.ask(ANN, "league", "status")
    night.set_clock(event.starts_at + MINUTE)
    await night.bot.says("I lack these permissions: Attach Files")
    assert not night.posts("are locked")
    assert "Saved" not in await night.ask(BOB, "pick", picks=f"{names(main)[1]} KO 2")

    await discord.set_permissions(POSTING | THREADS)
    night.set_clock(opener.bell(2))
    await night.posted("are locked")
    thread = await night.posted("under way in this thread")
    assert (await night.posted(DEBUTANT, "🔴", "Round 2"))["channel_id"] == thread["id"]
    for bout, verdict in ((opener, "** wins by submission"), (main, "** wins by KO")):
        night.set_clock(bout.ends_at)
        result = await night.posted(names(bout)[bout.outcome.side] + verdict)
        assert result["channel_id"] == thread["id"]

    night.set_clock(event.ends_at + HOUR)
    recap = await night.posted("🏁", f"user{ANN}")
    assert recap["channel_id"] == CHANNEL
    board = await night.ask(BOB, "leaderboard")
    assert f"user{ANN} **6**" in board
    assert f"user{BOB} **1**" in board
    assert set(discord.refusals) == {CLOSED_DMS}
    assert not [name for name in discord.seen if name.startswith("unknown")]


async def test_a_laptop_that_sleeps_through_the_card_scores_it_on_waking(night, discord, espn, clock):
    [event] = espn.events
    await night.ask(ANN, "league", "setup")
    await night.posted(event.name, "Make picks")
    assert "Saved 1" in await night.ask(ANN, "pick", picks="Standby sub 3")
    process = psutil.Process(night.bot.child.pid)
    process.suspend()
    night.set_clock(event.ends_at + 8 * HOUR)
    process.resume()
    await discord.socket.close(code=4000)
    await night.bot.until(lambda: discord.seen["resume"])
    while not night.posts("🏁"):
        night.set_clock(clock() + 5 * MINUTE)
        await asyncio.sleep(0.3)
        assert clock() < event.ends_at + DAY, night.bot.output
    assert f"user{ANN} **4**" in await night.ask(ANN, "leaderboard")
