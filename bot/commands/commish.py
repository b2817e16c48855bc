"""/commish: running the league by hand."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Method
from bot.commands import league_options as options
from bot.commands.access import Reason, commissioners_write, member_of
from bot.errors import CagesideError
from bot.feeds.cards import Segment
from bot.league import commissioner as acts
from bot.league.finding import choice_value, find_bout, find_event
from bot.league.handwritten import hand_made_bout, read_pick, read_result
from bot.league.leagues import league_of
from bot.league.log import Act, Logged
from bot.league.moments import read_day, read_moment
from bot.league.outcomes import Outcome, Result
from bot.league.players import find_player, join
from bot.league.seasons import find_season
from bot.league.wording import METHODS, SEGMENTS, long_call
from bot.lookups.roster import roster
from bot.views.embeds import when
from bot.views.notices import log_line
from bot.views.reply import Interaction, clip, plain, reply
from db.cards import Event

if TYPE_CHECKING:
    from bot.app import Cageside

Name = Range[str, 1, 80]
Points = Range[int, 0, 100]
WHY = "Why. Every player can read it in /league log."
BOUT = "Type a fighter's name, and choose from the list."
EVENT = "Choose from the list."
TIME = "Such as 2027-01-16 18:00 (New York), 2027-01-16 23:00 Europe/London, now, or in 2h."

commish = app_commands.Group(
    name="commish", description="Run the league by hand. Everything is logged.", guild_only=True
)


@asynccontextmanager
async def acting(interaction: Interaction, reason: str) -> AsyncIterator[tuple[AsyncSession, Act]]:
    """One transaction, for a commissioner only."""
    async with commissioners_write(interaction, reason) as (session, act):
        await league_of(session, act.league_id)
        yield session, act


async def confirm(interaction: Interaction, done: Logged, more: str = "") -> None:
    await reply(interaction, f"✅ {log_line(done)}\n{more}")
    interaction.client.duties.research.hurry()
    await interaction.client.duties.courier.deliver()


async def winners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with interaction.client.database.read() as session:
        try:
            names = (
                await find_bout(session, interaction.guild_id or 0, interaction.namespace.bout or "#")
            ).names
        except CagesideError:
            return []
    return options.by_name([*names, "Draw", "No contest"], typed)


async def fighters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    almanac = interaction.client.almanac
    found = roster(almanac.snapshot).search(typed) if almanac.ready else []
    return [Choice(name=clip(fighter.label, 100), value=fighter.id) for fighter in found]


@commish.command(description="Set or correct a bout's result. No feed changes it afterwards.")
@app_commands.describe(
    bout=BOUT,
    winner="A fighter, Draw or No contest.",
    method="For a win.",
    round_="For a finish.",
    reason=WHY,
)
@app_commands.rename(round_="round")
@app_commands.choices(method=[Choice(name=name, value=method.value) for method, name in METHODS.items()])
@app_commands.autocomplete(bout=options.bouts, winner=winners)
async def result(
    interaction: Interaction,
    bout: str,
    winner: str,
    reason: Reason,
    method: str | None = None,
    round_: Range[int, 1, 5] | None = None,
) -> None:
    async with acting(interaction, reason) as (session, act):
        entry = await find_bout(session, act.league_id, bout)
        done = await acts.set_result(
            session, act, entry, read_result(entry.bout, winner, Method(method) if method else None, round_)
        )
    await confirm(interaction, done)


async def rescore(interaction: Interaction, bout_id: str, code: str) -> None:
    async with acting(interaction, "To match the official result") as (session, act):
        entry = await find_bout(session, act.league_id, choice_value(int(bout_id)))
        if entry.result == Result.from_code(code) or code not in entry.bout.heard.values():
            raise CagesideError(
                "That has been settled since: it is scored that way already, or the source took it back."
            )
        done = await acts.set_result(session, act, entry, Result.from_code(code))
    await confirm(interaction, done)


@commish.command(description="Void a bout. Its picks stay on record and score nothing.")
@app_commands.describe(bout=BOUT, reason=WHY)
@app_commands.autocomplete(bout=options.bouts)
async def void(interaction: Interaction, bout: str, reason: Reason) -> None:
    async with acting(interaction, reason) as (session, act):
        done = await acts.set_result(
            session, act, await find_bout(session, act.league_id, bout), Result(Outcome.VOID)
        )
    await confirm(interaction, done)


@commish.command(description="Undo a void, or a result set by hand, and follow the feeds again.")
@app_commands.describe(bout=BOUT, reason=WHY)
@app_commands.autocomplete(bout=options.bouts)
async def restore(interaction: Interaction, bout: str, reason: Reason) -> None:
    async with acting(interaction, reason) as (session, act):
        done = await acts.restore(session, act, await find_bout(session, act.league_id, bout))
    await confirm(interaction, done)


@commish.command(name="add-event", description="Add a card by hand, then add its bouts.")
@app_commands.describe(name="Such as UFC 330.", starts=TIME, reason=WHY)
async def add_event(interaction: Interaction, name: Name, starts: Name, reason: Reason) -> None:
    async with acting(interaction, reason) as (session, act):
        starts_at = read_moment(starts, act.now)
        done = await acts.add_event(session, act, name, starts_at)
    await confirm(
        interaction, done, f"It starts {when(starts_at)}. Now use `/commish add-bout`, main event first."
    )


@commish.command(
    name="add-bout", description="Add a bout by hand. If ESPN lists it later, the picks carry over."
)
@app_commands.describe(
    event=EVENT,
    rounds="By default 3.",
    segment="By default the main card.",
    first="From the list, or a debutant's name.",
    second="The opponent.",
    reason=WHY,
)
@app_commands.choices(segment=[Choice(name=name, value=segment.value) for segment, name in SEGMENTS.items()])
@app_commands.autocomplete(event=options.events, first=fighters, second=fighters)
async def add_bout(
    interaction: Interaction,
    event: str,
    first: Name,
    second: Name,
    reason: Reason,
    rounds: Literal[3, 5] = 3,
    segment: str = Segment.MAIN.value,
) -> None:
    almanac = interaction.client.almanac
    async with acting(interaction, reason) as (session, act):
        bout = hand_made_bout(
            roster(almanac.snapshot) if almanac.ready else None, (first, second), rounds, Segment(segment)
        )
        done = await acts.add_bout(
            session, act, await find_event(session, act.league_id, event, act.now), bout
        )
    await confirm(interaction, done)


@commish.command(description="Leave a card out of the league, or bring it back.")
@app_commands.describe(event=EVENT, reason=WHY, undo="Bring a skipped card back, with its picks.")
@app_commands.autocomplete(event=options.events)
async def skip(interaction: Interaction, event: str, reason: Reason, undo: bool = False) -> None:
    async with acting(interaction, reason) as (session, act):
        done = await acts.skip(
            session, act, await find_event(session, act.league_id, event, act.now), skipped=not undo
        )
    await confirm(interaction, done)


@commish.command(description="Move the lock of one bout or a whole card.")
@app_commands.describe(time=TIME, reason=WHY, event="A whole card.", bout="One bout.")
@app_commands.autocomplete(event=options.events, bout=options.bouts)
async def lock(
    interaction: Interaction, time: Name, reason: Reason, event: str | None = None, bout: str | None = None
) -> None:
    async with acting(interaction, reason) as (session, act):
        if bool(event) == bool(bout):
            raise CagesideError("Choose either an event or a bout.")
        entry = await find_bout(session, act.league_id, bout) if bout else None
        card = await (
            session.get_one(Event, entry.bout.event_id)
            if entry
            else find_event(session, act.league_id, event or "", act.now)
        )
        moment = read_moment(time, act.now)
        done = await acts.move_lock(session, act, card, entry, moment)
    await confirm(interaction, done, f"That is {when(max(moment, act.now))}.")


@commish.command(description="Enter a pick for someone, before or after the lock.")
@app_commands.describe(
    bout=BOUT,
    pick="Such as: Pereira KO 1.",
    reason=WHY,
    member="A member of this server.",
    player="Or a player with no account.",
)
@app_commands.autocomplete(bout=options.bouts, player=options.players)
async def pick(
    interaction: Interaction,
    bout: str,
    pick: Name,
    reason: Reason,
    member: discord.Member | None = None,
    player: str | None = None,
) -> None:
    async with acting(interaction, reason) as (session, act):
        if bool(member) == bool(player):
            raise CagesideError("Choose either a member or a player.")
        entry = await find_bout(session, act.league_id, bout)
        whose = await (
            find_player(session, act.league_id, player)
            if player
            else join(session, member_of(interaction, member))
        )
        call = read_pick(entry.bout, pick)
        done = await acts.enter_pick(session, act, entry, whose, call)
    await confirm(interaction, done, f"Read as {plain(long_call(call, entry.names))}.")


@commish.command(description="Give or take points.")
@app_commands.describe(
    player="Whose points.", points="Negative to take points away.", reason=WHY, season="By default this one."
)
@app_commands.autocomplete(player=options.players, season=options.seasons)
async def adjust(
    interaction: Interaction,
    player: str,
    points: Range[int, -10_000, 10_000],
    reason: Reason,
    season: str | None = None,
) -> None:
    async with acting(interaction, reason) as (session, act):
        chosen = await find_season(session, act.league_id, season) if season else None
        done = await acts.adjust(
            session, act, await find_player(session, act.league_id, player), points, chosen
        )
    await confirm(interaction, done)


@commish.command(description="Give a spreadsheet's player, and their history, to a member.")
@app_commands.describe(player="The spreadsheet's name for them.", member="Who that is.", reason=WHY)
@app_commands.autocomplete(player=options.players)
async def link(interaction: Interaction, player: str, member: discord.Member, reason: Reason) -> None:
    async with acting(interaction, reason) as (session, act):
        done = await acts.link_player(
            session, act, await find_player(session, act.league_id, player), member_of(interaction, member)
        )
    await confirm(interaction, done)


@commish.command(
    description="Set the start, name or points of a season that hasn't begun. It runs for a year."
)
@app_commands.describe(
    starts="Its first day, such as 2028-01-01. The season before it ends then.",
    reason=WHY,
    name="By default its year or years.",
    winner="Points for the winner (standard: 1).",
    method="More for a finish's method (1).",
    round_="More for a finish's round (1).",
    bonus="More again for both (1).",
    decision="More for calling a decision (2).",
)
@app_commands.rename(round_="round")
async def season(
    interaction: Interaction,
    starts: Name,
    reason: Reason,
    name: Range[str, 1, 30] | None = None,
    winner: Points | None = None,
    method: Points | None = None,
    round_: Points | None = None,
    bonus: Points | None = None,
    decision: Points | None = None,
) -> None:
    given = {"winner": winner, "method": method, "round": round_, "bonus": bonus, "decision": decision}
    async with acting(interaction, reason) as (session, act):
        points = {part: value for part, value in given.items() if value is not None}
        done = await acts.new_season(session, act, read_day(starts, act.now), name, points)
    await confirm(interaction, done)


async def setup(bot: "Cageside") -> None:
    bot.tree.add_command(commish)
