"""The demo: history's last two cards replayed on their own dates, with a control for time."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from discord import ui
from simcord import Preview

from analytics.fitting import fit
from bot.common.clock import ManualClock
from bot.config import Settings
from bot.demo.espn.stand_in import StandInEspn
from bot.demo.rivals import Rivals
from bot.demo.simulation import Guild, Simulation, simulate
from bot.demo.sources import demo_history
from bot.demo.stops import END_OF_THE_NIGHT, MINUTE, Stop, moments_of, stops_of
from bot.history.store import store_history
from bot.league.players import Member
from bot.storage.backups import back_up_if_due
from bot.views.buttons import handles, row_of
from bot.views.reply import Interaction, with_notice
from db.history import mark_checked

CARDS = 2
FOUNDER, FRIENDS = "Mo", ("Priya", "Big Sam", "Zoë")  # The rivals. The founder sets the league up.
MINUTES_TO_FETCH = 16  # Enough for the careers of every fighter on both cards.
DAYS_BEFORE = timedelta(days=2)
ONWARD = "demo-onward"
WELCOME = "👋 Press **Make picks** on the card above. Then the green button moves time on."
REPLAYED = "\n-# A real card from the past, replayed. The models know nothing from that night on."
NEXT_CARD = " The next card is open for picks."
THE_END = " That was the last card: start the demo again to replay both."


class Demo:
    def __init__(self, simulation: Simulation, feed: StandInEspn) -> None:
        self.simulation = simulation
        self.guild = guild = Guild(simulation.env, "Cageside demo", commissioner="Visitor")
        self._founder = guild.join(FOUNDER, manages=True)
        self.friends = [guild.join(name) for name in FRIENDS]
        members = [Member(guild.guild.id, each.id, each.name) for each in (self._founder, *self.friends)]
        self._rivals = Rivals(simulation.bot, members)
        self._viewers = {each.id: each for each in (guild.commissioner, *self.friends)}
        self._feed = feed
        self._page: Preview | None = None
        self._control: discord.Message | None = None
        self._hint = "When you have picked, move time on."  # What the control says when it is posted again.
        self._busy = asyncio.Lock()

    async def open(self) -> None:
        bot = self.simulation.bot
        handles(ONWARD)(self._onward)
        del bot.tree.on_error  # This is simcord's wrapper, by which the page shows a refusal as a crash.
        await self._fetch_the_week()
        # The page shows one channel, and can't open a thread.
        await self._founder.slash(self.guild.channel, "league setup", fight_night="channel")
        await self._move_to(self.simulation.clock.now)
        await bot.jobs.catch_up()  # So that the card counts the rivals.
        bot.add_listener(self._after_each_answer, "on_interaction")
        await self._post_control(WELCOME + ("" if bot.history.snapshot.fictional else REPLAYED))

    def page(self, timezone: str, port: int | None = None) -> Preview:
        """The web page, to be entered. It can show the channel as the visitor or as any of the friends."""
        viewers = list(self._viewers.values())
        self._page = self.simulation.env.preview(
            self.guild.channel, viewers=viewers, layout="channel", timezone=timezone, port=port
        )
        return self._page

    async def _fetch_the_week(self) -> None:
        """The bot asks ESPN gently, so it is started a while before the visitor comes."""
        opens_at = self.simulation.clock.now
        for minutes_before in range(MINUTES_TO_FETCH, 0, -2):
            self.simulation.clock.now = opens_at - minutes_before * MINUTE
            await self.simulation.bot.jobs.catch_up()
        self.simulation.clock.now = opens_at

    def _stops_to_come(self) -> list[Stop]:
        stops = (stop for event in self._feed.events for stop in stops_of(event))
        return sorted(stop for stop in stops if stop.moment > self.simulation.clock.now)

    async def _onward(self, interaction: Interaction, far: str = "") -> None:
        """To the next stop or, with `far`, to the end of the night."""
        await interaction.response.defer()
        async with self._busy:
            stops = [each for each in self._stops_to_come() if not far or each.name == END_OF_THE_NIGHT]
            if not stops:  # The last button was pressed twice.
                return
            stop = stops[0]
            for moment in sorted(each for event in self._feed.events for each in moments_of(event)):
                if self.simulation.clock.now < moment <= stop.moment:
                    await self._move_to(moment)
            self._hint = f"It is now {discord.utils.format_dt(stop.moment, 't')}. {stop.hint}"
            if stop.name == END_OF_THE_NIGHT:
                self._hint += NEXT_CARD if self._stops_to_come() else THE_END
            await self._post_control(self._hint)

    async def _move_to(self, moment: datetime) -> None:
        bot = self.simulation.bot
        self.simulation.set_time(moment)
        if self._page:
            self._page.capture_time = moment  # The page works out "in 2 days" from this.
        await bot.jobs.catch_up()
        await self._rivals.pick()
        await self._rivals.score()
        # A running bot does these daily, and /league status would miss them.
        await mark_checked(bot.database, moment)
        await back_up_if_due(bot.settings, bot.database, moment)

    async def _after_each_answer(self, interaction: Interaction) -> None:
        """Send what the answer has queued, since time stands still, and keep the control below it all."""
        await asyncio.sleep(0)  # Its own task starts first.
        await self.simulation.bot.answered()
        async with self._busy:
            await self.simulation.bot.jobs.catch_up()
            seen = self.guild.channel.history(viewer=self._viewers[interaction.user.id])
            if self._stops_to_come() and seen[-1] != self._control:
                await self._post_control(self._hint)

    async def _post_control(self, text: str) -> None:
        """Post the buttons that move time on, in place of the last ones."""
        bot = self.simulation.bot
        if self._control:
            await self._control.delete()
        buttons: list[ui.Button[ui.View]] = []
        if stops := self._stops_to_come():
            label = f"⏩ On to {stops[0].name}"
            buttons.append(ui.Button(label=label, style=discord.ButtonStyle.success, custom_id=ONWARD))
            if stops[0].name != END_OF_THE_NIGHT:
                buttons.append(ui.Button(label="⏭️ Skip the night", custom_id=f"{ONWARD}:far"))
        channel = bot.get_partial_messageable(self.guild.channel.id)
        self._control = await channel.send(with_notice(bot, text), view=row_of(*buttons))


@asynccontextmanager
async def running_demo(settings: Settings, now: datetime, say: Callable[[str], None]) -> AsyncIterator[Demo]:
    """A demo that is ready for its visitor, on a database that is deleted afterwards."""
    with TemporaryDirectory(prefix="cageside-demo-") as scratch:
        history, fictional = await demo_history(settings, Path(scratch), now, say)
        cards = history.bouts.groupby("event_id")["date"].first().nlargest(CARDS)
        say("Fitting the models...")
        # Fitted without the replayed cards, so that no forecast knows how they went.
        snapshot = replace(fit(history.before(cards.min())), fictional=fictional)
        clock = ManualClock(now)
        with StandInEspn(history, clock, only=set(cards.index), fictional=fictional) as feed:
            clock.now = feed.events[0].starts_at - DAYS_BEFORE  # So everyone is the age that they were.
            own_data = {"token": None, "data_dir": Path(scratch), "database_url": None}
            own_feed = {"offline": False, "espn": True, **feed.settings}
            demo_settings = settings.model_copy(update=own_data | own_feed)
            async with simulate(demo_settings, clock, snapshot) as simulation:
                simulation.set_time(clock.now)
                await store_history(simulation.bot.database, snapshot.history, "demo", "demo", clock.now)
                demo = Demo(simulation, feed)
                await demo.open()
                yield demo
