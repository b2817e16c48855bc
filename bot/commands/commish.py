"""/commish: running the league by hand."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from analytics.points import Method
from bot.commands import options, paste_card
from bot.commands.access import COMMISSIONERS_ONLY, Reason, is_commissioner, member_of
from bot.commands.acting import perform
from bot.commands.options import BoutOption, EventOption, PlayerOption
from bot.common.errors import CagesideError
from bot.feeds.cards import Segment
from bot.league.audit_log import Act
from bot.league.cards import load_bout
from bot.league.commissioner import cards, players, rulings
from bot.league.commissioner.acts import Done
from bot.league.commissioner.parse_bouts import read_billing, read_pick, read_result
from bot.league.commissioner.parse_times import read_day, read_moment
from bot.league.commissioner.seasons import SeasonPlan, plan_season
from bot.league.formats import BY_PLACE, MOST_BEST_CARDS, Format
from bot.league.outcomes import Result
from bot.league.players import join, load_player
from bot.league.search import find_bout
from bot.league.seasons import LONGEST_NAME, find_season
from bot.league.wording import METHODS, SEGMENTS, long_call
from bot.views.buttons import Action, handles
from bot.views.reply import Interaction, plain
from db.database import Session

Name = Range[str, 1, 80]
Points = Range[int, 0, 100]
MOST_FILLS = 60
WHY = "Why. Every player can read it in /league log."
BOUT = "Type a fighter's name, and choose from the list."
EVENT = "Choose from the list."
TIME = "Such as 2027-01-16 18:00 (New York), 2027-01-16 23:00 Europe/London, now, or in 2h."


class CommishGroup(app_commands.Group):
    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        """Refuse anyone else before their options are read."""
        if not await is_commissioner(interaction):
            raise app_commands.CheckFailure(COMMISSIONERS_ONLY)
        return True


commish_group = CommishGroup(
    name="commish", description="Run the league by hand. Everything is logged.", guild_only=True
)


async def winners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with interaction.client.database.read() as session:
        try:
            names = (
                await find_bout(session, interaction.guild_id or 0, interaction.namespace.bout or "#")
            ).names
        except CagesideError:
            return []
    return options.by_name([*names, "Draw", "No contest"], typed)


@commish_group.command()
@app_commands.describe(
    bout=BOUT,
    winner="A fighter, Draw or No contest.",
    method="For a win.",
    round_="For a finish.",
    reason=WHY,
)
@app_commands.rename(round_="round")
@app_commands.choices(method=[Choice(name=name, value=method.value) for method, name in METHODS.items()])
@app_commands.autocomplete(winner=winners)
async def result(
    interaction: Interaction,
    bout: BoutOption,
    winner: str,
    reason: Reason,
    method: str | None = None,
    round_: Range[int, 1, 5] | None = None,
) -> None:
    """Set or correct a bout's result. No feed changes it afterwards."""
    ended = read_result(bout.bout, winner, Method(method) if method else None, round_)
    await perform(
        interaction, reason, lambda session, act: rulings.set_result(session, act, bout.bout.id, ended)
    )


@handles(Action.RESCORE)
async def rescore(interaction: Interaction, bout_id: str, code: str) -> None:
    async def deed(session: Session, act: Act) -> Done:
        entry = await load_bout(session, act.league_id, int(bout_id))
        if entry.result == Result.from_code(code) or code not in entry.bout.heard.values():
            raise CagesideError(
                "That has been settled since: it is scored that way already, or the source took it back."
            )
        return await rulings.set_result(session, act, entry.bout.id, Result.from_code(code))

    await perform(interaction, "To match the official result", deed)


@commish_group.command()
@app_commands.describe(bout=BOUT, reason=WHY)
async def void(interaction: Interaction, bout: BoutOption, reason: Reason) -> None:
    """Void a bout. Its picks stay on record and score nothing."""
    await perform(interaction, reason, lambda session, act: rulings.void(session, act, bout.bout.id))


@commish_group.command()
@app_commands.describe(bout=BOUT, reason=WHY)
async def restore(interaction: Interaction, bout: BoutOption, reason: Reason) -> None:
    """Lift a void or, if there is none, a result set by hand."""
    await perform(interaction, reason, lambda session, act: rulings.restore(session, act, bout.bout.id))


@commish_group.command(name="add-event")
@app_commands.describe(name="Such as UFC 330.", starts=TIME, reason=WHY)
async def add_event(
    interaction: Interaction, name: Name = "", starts: Name = "", reason: Reason = paste_card.BY_HAND
) -> None:
    """Paste a whole card into a form. Or give both a name and a start, for an empty one."""
    if not (name and starts):
        await paste_card.open_form(interaction, name=name, starts=starts, reason=reason)
        return
    starts_at = read_moment(starts, interaction.client.clock())
    more = "Now use `/commish add-bout`, main event first."
    await perform(
        interaction, reason, lambda session, act: cards.add_event(session, act, name, starts_at), more
    )


@commish_group.command(name="add-bout")
@app_commands.describe(
    event=EVENT,
    rounds="By default 3.",
    segment="By default the main card.",
    first="From the list, or a debutant's name.",
    second="The opponent.",
    corrects="A bout that you added, to put its names or rounds right. Its picks stay.",
    reason=WHY,
)
@app_commands.choices(segment=[Choice(name=name, value=segment.value) for segment, name in SEGMENTS.items()])
@app_commands.autocomplete(first=options.fighters, second=options.fighters)
async def add_bout(
    interaction: Interaction,
    event: EventOption,
    first: Name,
    second: Name,
    reason: Reason,
    rounds: Literal[3, 5] | None = None,
    segment: str | None = None,
    corrects: BoutOption | None = None,
) -> None:
    """Add a bout by hand. If ESPN lists it later, the picks carry over."""
    history = interaction.client.history
    billing = read_billing(
        history.snapshot.roster if history.ready else None,
        (first, second),
        rounds or (corrects.bout.rounds if corrects else 3),
        segment or (corrects.bout.segment if corrects else Segment.MAIN),
    )

    async def deed(session: Session, act: Act) -> Done:
        if corrects is None:
            return await cards.add_bout(session, act, event.id, billing)
        if corrects.bout.event_id != event.id:
            raise CagesideError(f"That bout is not on {event.name}.")
        return await cards.fix_bout(session, act, corrects.bout.id, billing)

    await perform(interaction, reason, deed)


@commish_group.command()
@app_commands.describe(event=EVENT, reason=WHY, undo="Bring a skipped card back, with its picks.")
async def skip(interaction: Interaction, event: EventOption, reason: Reason, undo: bool = False) -> None:
    """Leave a card out of the league, or bring it back."""
    await perform(
        interaction, reason, lambda session, act: cards.skip(session, act, event.id, skipped=not undo)
    )


@commish_group.command()
@app_commands.describe(time=TIME, reason=WHY, event="A whole card.", bout="One bout.")
async def lock(
    interaction: Interaction,
    time: Name,
    reason: Reason,
    event: EventOption | None = None,
    bout: BoutOption | None = None,
) -> None:
    """Move the lock of one bout or a whole card."""
    if bout and not event:
        target: tuple[int, int | None] = bout.bout.event_id, bout.bout.id
    elif event and not bout:
        target = event.id, None
    else:
        raise CagesideError("Choose either an event or a bout.")
    moment = read_moment(time, interaction.client.clock())
    more = "Everyone's picks are shown at the lock."
    await perform(
        interaction, reason, lambda session, act: rulings.move_lock(session, act, *target, moment), more
    )


@commish_group.command()
@app_commands.describe(
    bout=BOUT,
    pick="Such as: Pereira KO 1.",
    reason=WHY,
    member="A member of this server.",
    player="Or a player with no account.",
)
async def pick(
    interaction: Interaction,
    bout: BoutOption,
    pick: Name,
    reason: Reason,
    member: discord.Member | None = None,
    player: PlayerOption | None = None,
) -> None:
    """Enter a pick for someone, before or after the lock."""
    if bool(member) == bool(player):
        raise CagesideError("Choose either a member or a player.")
    history = interaction.client.history
    call = read_pick(history.snapshot.roster if history.ready else None, bout.bout, pick)

    async def deed(session: Session, act: Act) -> Done:
        whose = await (
            load_player(session, player.id)
            if player
            else join(session, member_of(interaction, member), act.now)
        )
        return await players.enter_pick(session, act, bout.bout.id, whose, call)

    await perform(interaction, reason, deed, f"Read as {plain(long_call(call, bout.names))}.")


@commish_group.command()
@app_commands.describe(
    player="Whose points.", points="Negative to take points away.", reason=WHY, season="By default this one."
)
@app_commands.autocomplete(season=options.seasons)
async def adjust(
    interaction: Interaction,
    player: PlayerOption,
    points: Range[int, -10_000, 10_000],
    reason: Reason,
    season: str | None = None,
) -> None:
    """Give or take points."""

    async def deed(session: Session, act: Act) -> Done:
        chosen = await find_season(session, act.league_id, season) if season else None
        return await players.adjust(session, act, await load_player(session, player.id), points, chosen)

    await perform(interaction, reason, deed)


@commish_group.command()
@app_commands.describe(player="The spreadsheet's name for them.", member="Who that is.", reason=WHY)
async def link(
    interaction: Interaction, player: PlayerOption, member: discord.Member, reason: Reason
) -> None:
    """Give a spreadsheet's player, and their history, to a member."""
    whose = member_of(interaction, member)
    await perform(
        interaction, reason, lambda session, act: players.link_player(session, act, player.id, whose)
    )


@commish_group.command()
@app_commands.describe(
    starts="Its first day, such as 2028-01-01. Leave it out to change this season.",
    format_="How cards add up to the table.",
    best_cards="Count only each player's best cards: this many.",
    reason=WHY,
    name="A season to change or move, or a new name.",
    winner="Points for the winner (standard: 1).",
    method="More for a finish's method (1).",
    round_="More for a finish's round (1).",
    bonus="More again for both (1).",
    decision="More for calling a decision (2).",
    upset="More for a winner who was the underdog (0).",
    fills="How many missed cards each player has filled with the favourites (0).",
)
@app_commands.rename(round_="round", format_="format")
async def season(
    interaction: Interaction,
    reason: Reason,
    starts: Name | None = None,
    name: Range[str, 1, LONGEST_NAME] | None = None,
    format_: Literal["total points", "best cards", "points by place"] | None = None,
    best_cards: Range[int, 1, MOST_BEST_CARDS] | None = None,
    winner: Points | None = None,
    method: Points | None = None,
    round_: Points | None = None,
    bonus: Points | None = None,
    decision: Points | None = None,
    upset: Points | None = None,
    fills: Range[int, 0, MOST_FILLS] | None = None,
) -> None:
    """Plan a season, or change one's start, name, format, points or fills. It runs for up to a year."""
    if (format_ == "best cards") != bool(best_cards) and format_:
        raise CagesideError("Give best_cards, the number of cards that count, with that format and no other.")
    given = {
        "winner": winner,
        "method": method,
        "round": round_,
        "bonus": bonus,
        "decision": decision,
        "upset": upset,
    }
    plan = SeasonPlan(
        read_day(starts, interaction.client.clock()) if starts else None,
        name,
        Format(best_cards, format_ == BY_PLACE) if format_ or best_cards else None,
        {part: value for part, value in given.items() if value is not None},
        fills,
    )
    await perform(interaction, reason, lambda session, act: plan_season(session, act, plan))
