"""The real program's memory through a season: history's last year, moved a year on, by a hurried clock."""

import asyncio
import random
import shutil
from contextlib import closing
from datetime import timedelta

from analytics.records.statistics import STATISTICS
from bot.common.clock import ManualClock
from bot.common.files import replacing
from bot.config import Settings
from bot.demo.espn.stand_in import StandInEspn
from bot.history.load import load_snapshot
from tests.bench.process import AT_REST_MB, REFIT_MB, WEEK, Discord, own_copy, renew, running
from tests.support.discord_stand_in import until
from tests.support.mirror import MirrorServer

MEMBERS = range(11, 19)
MATCHUPS_A_CARD = 5
WITHOUT_OPTIONS = ("rankings", "xr judges", "xr leaders", "style guide", "model")
REFITS = 3  # Spread over the season. The last comes after its last card.
FITTED = "The models are fitted"
A_MINUTE_HURRIED = 1.3  # Seconds in which every job that runs each minute has run.


class Season:
    def __init__(self, snapshot, discord, clock, clock_file):
        self.discord, self.clock, self.clock_file = discord, clock, clock_file
        self.fighters, self.chance = list(snapshot.xr.careers.index), random.Random(5)
        self.past_cards = list(snapshot.history.bouts["event"].unique())

    def move_to(self, moment):
        self.clock.now = max(self.clock.now, moment)
        with replacing(self.clock_file) as draft:
            draft.write_text(self.clock.now.isoformat(), "utf-8")

    async def wait_for_posts(self, mark, count, step):
        """The clock has to move meanwhile, since the feeds are asked only so many times a minute."""
        async with asyncio.timeout(60):
            while sum(mark in str(post) for post in self.discord.posts.values()) < count:
                await asyncio.sleep(0.1)
                self.move_to(self.clock.now + step)

    async def play(self, event, number):
        self.move_to(event.starts_at - timedelta(days=2))
        await self.wait_for_posts("Forecasts", number, timedelta(minutes=2))
        await self.pick()
        await self.look_things_up()
        self.move_to(event.bouts[2].ends_at)
        await asyncio.sleep(0.3)
        self.move_to(event.ends_at)
        await self.wait_for_posts("🏁", number, timedelta(minutes=6))
        for command in ("leaderboard", "stats"):
            await self.discord.ask(MEMBERS[0], command)
        self.discord.answers.clear()

    async def pick(self):
        picker, menus = await self.discord.menus()
        choices = [(menu["custom_id"], [option["value"] for option in menu["options"]]) for menu in menus]
        tokens = [
            await self.discord.choose(member, picker, custom_id, self.chance.choice(values))
            for member in MEMBERS
            for custom_id, values in choices
        ]
        await until(lambda: all(token in self.discord.answered for token in tokens))

    async def look_things_up(self):
        """Some new matchups, and five other look-ups. Over a season, each kind is asked for many times."""
        choose = self.chance.choice
        others = [
            (["fighter"], {"name": choose(self.fighters)}),
            (["xr", "fight"], {"a": choose(self.fighters)}),
            *(([group, "fighter"], {"name": choose(self.fighters)}) for group in ("xr", "style", "rating")),
            (["records"], {"stat": choose(list(STATISTICS))}),
            (["card"], {"event": choose(self.past_cards)}),
            *((words.split(), {}) for words in WITHOUT_OPTIONS),
        ]
        pairs = (self.chance.sample(self.fighters, 2) for _ in range(MATCHUPS_A_CARD))
        matchups = [(["matchup"], {"a": first, "b": second}) for first, second in pairs]
        for command, options in (*matchups, *self.chance.sample(others, 5)):
            await self.discord.ask(MEMBERS[0], *command, **options)

    async def refit(self, bot, history):
        """A daily refit. Gives the peak of private memory, and what is resident afterwards."""
        await bot.resident_at_rest()
        await asyncio.sleep(A_MINUTE_HURRIED)  # A sync that has just ended counts its day from now.
        await bot.resident_at_rest()
        renew(history)
        self.move_to(self.clock.now + timedelta(days=1, minutes=1))
        peak = await bot.private_peak(FITTED)
        await asyncio.sleep(A_MINUTE_HURRIED)  # For the new models to be taken up.
        await self.look_things_up()
        await asyncio.sleep(A_MINUTE_HURRIED)
        return peak, await bot.resident_at_rest()


async def measure(sheet):
    snapshot, clock = load_snapshot(Settings()), ManualClock(None)
    years = snapshot.history.bouts["date"].dt.year
    event_ids = set(snapshot.history.bouts["event_id"][years == years.max()])
    data = shutil.copytree(Settings().data_dir, sheet.folder / "season")
    history, clock_file, at_rest = own_copy(sheet, "renewed"), sheet.folder / "clock", []
    async with Discord().serving() as discord:
        with (
            StandInEspn(snapshot.history, clock, shift=53 * WEEK, only=event_ids) as espn,
            closing(MirrorServer(history)) as mirror,
        ):
            events, season = list(espn.events), Season(snapshot, discord, clock, clock_file)
            refit_after = [len(events) * part // REFITS for part in range(1, REFITS + 1)]
            espn.events[:] = events[:3]
            clock.now = events[0].starts_at - timedelta(days=2)
            season.move_to(clock.now)
            # It downloads its history, as most hosts do, since that takes more memory than a folder.
            variables = {"STAND_IN_CLOCK": str(clock_file), "CAGESIDE_MIRROR_URL": mirror.url}
            async with running(sheet, discord, espn, "", data, **variables) as bot:
                await until(lambda: "Connected as" in bot.output)
                await discord.set_up()
                for number, event in enumerate(events, 1):
                    espn.events[:] = events[max(number - 4, 0) : number + 2]
                    await season.play(event, number)
                    if number in refit_after:
                        peak, resident = await season.refit(bot, history)
                        at_rest.append(resident)
                        sheet.figure(f"a refit after card {number}, private", peak, "MB", REFIT_MB)
                        sheet.figure("  then at rest, resident", resident, "MB", AT_REST_MB)
    sheet.figure("growth since the refit before", 100 * (at_rest[-1] / at_rest[-2] - 1), "%", 2)
