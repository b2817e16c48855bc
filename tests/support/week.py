"""A league in a simulated server, fed by the stand-in ESPN, with time in the test's hands."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from functools import cache

import pandas as pd

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from analytics.xr.expected_rounds import expected_rounds
from bot.common.clock import ManualClock
from bot.config import Settings
from bot.demo.espn.cards import ROUND
from bot.demo.espn.stand_in import StandInEspn
from bot.league.outcomes import call_code
from bot.league.wording import versus
from tests.support.server import answer, parts_of, serve, text_of

SECOND = timedelta(seconds=1)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
WORDS = {Method.KO: "KO", Method.SUB: "sub", Method.DEC: "decision", None: ""}


def names(bout):
    return tuple(athlete.name for athlete in bout.athletes)


def spoken(bout, call):
    return f"{names(bout)[call.side]} {WORDS[call.method]} {call.round or ''}".strip()


def exactly(bout):
    """The pick that is wholly right."""
    call = bout.outcome
    return Call(call.side, call.method, None if call.method is Method.DEC else call.round)


def _fighters_in(menu):
    """Side 0's name and side 1's, as the options for a decision give them."""
    labels = {option["value"]: option["label"] for option in menu["options"]}
    return [
        labels.get(call_code(Call(side, Method.DEC)), "").partition(" Dec")[0].removesuffix(" 🐶")
        for side in (0, 1)
    ]


def menu_for(picker, bout):
    """Found as a player would find it, by the fighters' names."""
    menus = (part for part in parts_of(picker) if "options" in part)
    return next((menu for menu in menus if {*_fighters_in(menu)} == {*surnames(names(bout))}), None)


async def turn_to(member, picker, bout):
    """The bout's menu, on whichever page of the picker it is. None once every page has been tried."""
    pressed = set()
    while not (menu := menu_for(picker, bout)):
        turns = {part["label"] for part in parts_of(picker) if part.get("label", "").startswith("Page ")}
        if turns <= pressed:
            break
        pressed |= turns
        await member.click(picker, label=min(turns))
    return menu


def underdog_in(menu, bout):
    """The side that a bout's menu marks, if any."""
    marked = {option["value"][0] for option in menu["options"] if option["emoji"]["name"] == "🐶"}
    return next((side for side in (0, 1) if value_for(menu, bout, Call(side))[0] in marked), None)


def value_for(menu, bout, call):
    if call is None:
        return "withdraw"
    swapped = _fighters_in(menu)[0] != surnames(names(bout))[0]
    return call_code(replace(call, side=call.side ^ swapped))


def cut_to(snapshot, history):
    """The snapshot with only these bouts and the careers that they make. Fitting afresh would be slow."""
    rounds = snapshot.xr.rounds
    xr = expected_rounds(history, rounds[rounds["fight_id"].isin(history.bouts.index)])
    return replace(snapshot, history=history, xr=xr)


class Week:
    def __init__(self, server, feed, snapshot, history):
        self.server, self.feed, self.clock = server, feed, server.clock
        self.ann, self.bob, self.cy = server.member, server.join("Bob"), server.join("Cy")
        self.event = feed and feed.events[0]
        self._snapshot, self._history = snapshot, history

    async def at(self, moment):
        self.clock.now = moment
        await self.server.bot.jobs.catch_up()
        await self.server.env.settle()

    async def later(self, by=MINUTE, times=1):
        for _ in range(times):
            await self.at(self.clock.now + by)

    async def fetch_everything(self):
        """As if the bot had been started hours ago: a first start's requests are spread over minutes."""
        now, asked = self.clock.now, None
        self.clock.now -= 7 * HOUR
        while asked != (asked := self.feed.requests["career"]):
            await self.later(2 * MINUTE)
        await self.at(now)

    async def follow(self, bout, until=None):
        """Through a bout's breaks and its result, polling as on the night, or only to the end of a round."""
        for round_ in range(1, (until or bout.rounds_fought) + 1):
            if self.clock.now < bout.horn(round_):
                # Only a round seen in progress can be seen stopped.
                if bout.seconds < round_ * ROUND.seconds:
                    await self.at(bout.horn(round_) - SECOND)
                await self.at(bout.horn(round_) + 5 * SECOND)
                await self.later(25 * SECOND, times=2)
        if until is None:
            await self.at(bout.ends_at)

    async def finish(self, event=None):
        """To the morning after."""
        await self.at((event or self.event).ends_at + MINUTE)
        await self.later(15 * MINUTE)

    async def mirror_catches_up(self, history=None):
        known = (history or self._history).before(pd.Timestamp(self.clock.now.date()))
        await self.server.simulation.adopt(cut_to(self._snapshot, known))
        await self.later()

    async def commish(self, command, /, **options):
        return await self.server.says(command, self.server.commissioner, **options)

    async def confirm(self, question):
        """Presses the commissioner's Confirm, and gives the reply."""
        return answer(await self.server.commissioner.click(question, label="Confirm"))

    async def insist(self, command, bout=None, /, **options):
        """An act that asks first. Gives the reply to the yes."""
        options |= {"bout": versus(names(bout))} if bout else {}
        return await self.confirm(
            await self.server.slash(
                f"commish {command}", self.server.commissioner, reason="testing", **options
            )
        )

    async def rule(self, command, bout, /, **options):
        return await self.commish(f"commish {command}", bout=versus(names(bout)), reason="testing", **options)

    async def say(self, member, bout, call):
        return await self.server.says("pick", member, picks=spoken(bout, call))

    async def choose(self, member, picker, bout, call):
        menu = menu_for(picker, bout)
        return answer(await member.select(picker, [value_for(menu, bout, call)], custom_id=menu["custom_id"]))

    async def sees_picks(self, name="Ann", **options):
        """Whether Cy can read any of this player's picks."""
        return " over " in await self.server.says("picks", self.cy, member=name, **options)

    def posts(self, words):
        return [post for post in self.server.posts if words in text_of(post)]

    async def points(self, **options):
        """The leaderboard as a member reads it, without the bot."""
        lines = (await self.server.slash("leaderboard", **options)).embeds[0].description.splitlines()
        rows = [line.split(maxsplit=1)[1].split("**") for line in lines if "**" in line]
        return {name.strip(): int(points) for name, points, _ in rows}


@asynccontextmanager
async def fight_week(snapshot, history, event_ids, *, shift=timedelta(), **settings):
    """Starts three days before the first of these events, with a bot that knows only what came before."""
    clock = ManualClock(None)
    with StandInEspn(history, clock, only=event_ids, shift=shift, fictional=snapshot.fictional) as feed:
        clock.now = feed.events[0].starts_at - 3 * DAY
        first_day = history.bouts.loc[history.bouts["event_id"].isin(event_ids), "date"].min()
        known = known_before(snapshot, history, first_day)
        async with serve(Settings(**{"offline": False, **feed.settings, **settings}), clock, known) as server:
            yield Week(server, feed, snapshot, history)


@cache
def known_before(snapshot, history, day):
    """Tests share it, and so the indexes that the bot makes of each snapshot."""
    earlier = history.before(day)
    return cut_to(snapshot, earlier) if len(earlier.bouts) else None
