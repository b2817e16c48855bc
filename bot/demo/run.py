"""The demo: history's last two cards replayed on their own dates, with a control for time."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import discord
from discord import app_commands

from analytics.fitting import fit
from analytics.names.surnames import surnames
from analytics.points import Call, full_calls
from analytics.xr.round_model import MARGINS
from bot.common.clock import ManualClock
from bot.config import Settings
from bot.demo.espn.cards import BREAK, ROUND, ServedBout, ServedEvent
from bot.demo.espn.stand_in import StandInEspn
from bot.demo.simulation import Guild, Simulation, simulate
from bot.demo.sources import demo_history
from bot.feeds.cards import Segment, Stage
from bot.history.store import store_history
from bot.league.cards import SETTLING, current_event, load_card, open_events
from bot.league.live.rounds import load_rounds
from bot.league.live.scorecards import score_round
from bot.league.picks.store import save_picks
from bot.league.players import Member
from bot.league.wording import versus
from bot.storage.backups import back_up_if_due
from bot.views.buttons import handles, row_of
from bot.views.reply import Interaction, reply, with_notice
from db.history import mark_checked

CARDS = 2
PLAYERS = ("Mo", "Priya", "Big Sam", "Zoë")
INTO_THE_BREAK = BREAK * 0.6
MINUTES_TO_FETCH = 16  # Enough for the careers of every fighter on both cards.
MINUTE, DAYS_BEFORE = timedelta(minutes=1), timedelta(days=2)
LAST_STOP = "the end of the night"
ONWARD = "demo-onward"
WELCOME = (
    "👋 Press **Make picks** on the card above, then the green button to follow the night round by round."
)
REPLAYED = "\n-# A real card from the past, replayed. The models know nothing from that night on."


class Stop(NamedTuple):
    """A moment worth stopping at, and what to look at there."""

    moment: datetime
    name: str
    hint: str


def featured_bouts(event: ServedEvent) -> set[ServedBout]:
    """The main event, the closest decision, and a finish if neither of those is one."""

    def margin(bout: ServedBout) -> int:
        return abs(sum(first - second for first, second in bout.judges))

    won = [bout for bout in event.bouts if isinstance(bout.outcome, Call)]
    closest = sorted((bout for bout in won if bout.judges), key=margin)[:1]
    finishes = [bout for bout in won if bout.seconds % ROUND.seconds and not bout.judges]
    return {event.bouts[0], *closest, *finishes[:1]}


def _bout_stops(event: ServedEvent, bout: ServedBout) -> list[Stop]:
    """Its walkout, each of its breaks and its result."""
    is_stopped = bool(bout.seconds % ROUND.seconds)
    if bout is event.bouts[0]:
        name, hint = "the main event", "The walkout says who needs what to win the night."
    else:
        name = versus(surnames((bout.athletes[0].name, bout.athletes[1].name)))
        hint = "The picture above has who picked what, and who is likeliest to win the night."
    breaks = (
        Stop(
            bout.horn(round_) + INTO_THE_BREAK,
            f"the end of round {round_}",
            "Score the round above, and see how the others had it.",
        )
        for round_ in range(1, bout.rounds_fought + (not is_stopped))
    )
    result = Stop(
        bout.ends_at,
        f"the end of round {bout.rounds_fought}" if is_stopped else "the decision",
        "The result is above, with what it did to the night's table.",
    )
    return [Stop(bout.bell(1) - MINUTE, name, hint), *breaks, result]


class Demo:
    def __init__(self, simulation: Simulation, feed: StandInEspn) -> None:
        self.simulation = simulation
        self.guild = Guild(simulation.env, "Cageside demo", commissioner="Visitor")
        self._feed = feed
        self._players = [self.guild.join(name, manages=True) for name in PLAYERS]
        self._random = random.Random(0)
        self._control: discord.Message | None = None
        self._busy = asyncio.Lock()
        self._picked: set[int] = set()

    async def open(self) -> None:
        bot = self.simulation.bot

        @app_commands.command()
        async def demo(interaction: Interaction) -> None:
            """Move time on. Only the demo has this command."""
            await self._onward(interaction)

        handles(ONWARD)(self._onward)
        bot.tree.add_command(demo)
        await bot.tree.sync()
        await self._fetch_the_week()
        # The page shows one channel, and can't open a thread.
        await self._players[0].slash(self.guild.channel, "league setup", fight_night="channel")
        await self._move_to(self.simulation.clock.now)
        await bot.jobs.catch_up()  # So that the card counts the sample players.
        bot.add_listener(self._after_each_answer, "on_interaction")
        await self._offer_control(WELCOME + ("" if bot.history.snapshot.fictional else REPLAYED))

    async def _fetch_the_week(self) -> None:
        """The bot asks ESPN gently, so it is started a while before the visitor comes."""
        opens_at = self.simulation.clock.now
        for minutes_before in range(MINUTES_TO_FETCH, 0, -2):
            self.simulation.clock.now = opens_at - minutes_before * MINUTE
            await self.simulation.bot.jobs.catch_up()
        self.simulation.clock.now = opens_at

    def _stops(self) -> list[Stop]:
        """Those still to come."""
        stops = []
        for event in self._feed.events:
            then = "" if event is self._feed.events[-1] else " The next card is open for picks."
            stops += [
                Stop(
                    event.starts[Segment.MAIN] + MINUTE,
                    "the main card's lock",
                    "Everyone's picks are above, with the results so far.",
                ),
                *(stop for bout in featured_bouts(event) for stop in _bout_stops(event, bout)),
                Stop(
                    event.ends_at + SETTLING + MINUTE,
                    LAST_STOP,
                    f"Try `/leaderboard`, `/matchup` or `/xr fight`.{then}",
                ),
            ]
        return sorted(stop for stop in stops if stop.moment > self.simulation.clock.now)

    async def _onward(self, interaction: Interaction, far: str = "") -> None:
        """To the next stop or, with `far`, to the end of the night."""
        if not (stops := self._stops()):
            await reply(
                interaction, "Both cards are over. Start the demo again to replay them.", private=True
            )
            return
        if interaction.message:
            await interaction.response.defer()
        else:
            await reply(interaction, "⏩ Moving on.", private=True)
        async with self._busy:
            for stop in stops:
                await self._play_until(stop.moment)
                if not far or stop.name == LAST_STOP:
                    break
            await self._offer_control(f"It is now {discord.utils.format_dt(stop.moment, 'F')}. {stop.hint}")

    async def _play_until(self, moment: datetime) -> None:
        """Every lock falls in its turn, and the featured bouts have all their rounds. The rest only end."""
        moments = {moment}
        for event in self._feed.events:
            for lock in {event.starts[bout.segment] for bout in event.bouts}:
                moments |= {lock - MINUTE, lock + MINUTE}  # The results so far are posted before it.
            for bout in featured_bouts(event):
                moments |= {
                    bout.bell(bout.rounds_fought),  # Only a round seen in progress can be seen stopped.
                    bout.ends_at,
                    *(bout.horn(each + 1) + INTO_THE_BREAK for each in range(bout.rounds_fought)),
                }
        for each in sorted(each for each in moments if self.simulation.clock.now < each <= moment):
            await self._move_to(each)

    async def _move_to(self, moment: datetime) -> None:
        bot = self.simulation.bot
        self.simulation.set_time(moment)
        await bot.jobs.catch_up()
        await self._sample_players_pick()
        await self._sample_players_score()
        # A running bot does these daily, and /league status would miss them.
        await mark_checked(bot.database, moment)
        await back_up_if_due(bot.settings, bot.database, moment)

    async def _after_each_answer(self, _: Interaction) -> None:
        """Time stands still, so nothing else would send what an answer has queued."""
        await asyncio.sleep(0)  # Its own task starts first.
        await self.simulation.bot.answered()
        async with self._busy:
            await self.simulation.bot.jobs.catch_up()

    async def _sample_players_score(self) -> None:
        """They mostly agree with xR."""
        bot, league_id = self.simulation.bot, self.guild.guild.id
        async with bot.database.write() as session:
            card = await load_card(
                session, league_id, (await current_event(session, league_id, bot.clock())).id
            )
            live = [entry for entry in card.bouts if entry.bout.stage == Stage.BREAK and not entry.result]
            for bout_id, rounds in (
                await load_rounds(session, live, bot.history.snapshot.round_weights)
            ).items():
                for each in (each for each in rounds[-1:] if each.chances):
                    for player in self._players:
                        [margin] = self._random.choices(MARGINS, each.chances)
                        await score_round(
                            session,
                            Member(league_id, player.id, player.name),
                            bout_id,
                            each.last,
                            margin,
                            bot.clock(),
                        )

    async def _sample_players_pick(self) -> None:
        bot, league_id = self.simulation.bot, self.guild.guild.id
        async with bot.database.read() as session:
            events = [
                event
                for event in await open_events(session, league_id, bot.clock())
                if event.id not in self._picked
            ]
            cards = [await load_card(session, league_id, event.id) for event in events]
        for card in cards:
            self._picked.add(card.event.id)
            for player in self._players:
                picks = {}
                for entry in card.bouts:
                    calls = full_calls(entry.bout.rounds)
                    picks[entry.bout.id] = self._random.choices(
                        calls, [1 if call.round else 5 for call in calls]
                    )[0]
                await save_picks(bot.database, bot.clock, Member(league_id, player.id, player.name), picks)

    async def _offer_control(self, text: str) -> None:
        """Post the button that moves time on. The control always comes last in the channel."""
        bot = self.simulation.bot
        if self._control:
            await self._control.delete()
        stops = self._stops()
        buttons: list[discord.ui.Button[discord.ui.View]] = [
            discord.ui.Button(
                label=f"⏩ On to {stop.name}", style=discord.ButtonStyle.success, custom_id=ONWARD
            )
            for stop in stops[:1]
        ]
        if stops and stops[0].name != LAST_STOP:
            buttons.append(discord.ui.Button(label="⏭️ Skip the night", custom_id=f"{ONWARD}:far"))
        self._control = await bot.get_partial_messageable(self.guild.channel.id).send(
            with_notice(bot, text), view=row_of(*buttons)
        )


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
            own = {
                "token": None,
                "data_dir": Path(scratch),
                "database_url": None,
                "offline": False,
                "espn": True,
            }
            async with simulate(
                settings.model_copy(update=own | feed.settings), clock, snapshot
            ) as simulation:
                simulation.set_time(clock.now)
                await store_history(simulation.bot.database, snapshot.history, "demo", "demo", clock.now)
                demo = Demo(simulation, feed)
                await demo.open()
                yield demo
