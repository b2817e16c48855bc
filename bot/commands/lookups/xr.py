"""/xr: Expected Rounds."""

from datetime import date

from discord import app_commands

from analytics.names.reading import SUGGESTIONS
from analytics.text import fold
from bot.commands.lookups.fighter_names import FighterName, OpponentOfName, fighter_ids, naming_for
from bot.commands.lookups.private import with_private_option
from bot.commands.options import DIVISION_CHOICES, Choices, name_choices
from bot.league.cards import SAME_NIGHT
from bot.reports.parts.updates import Updates
from bot.reports.parts.updates_query import load_updates
from bot.reports.xr.career import XrCareer
from bot.reports.xr.fight import XrFight
from bot.reports.xr.judges import Judges
from bot.reports.xr.lists import USUAL_MINIMUM_ROUNDS, Robberies, XrLeaders
from bot.reports.xr.meetings import Meeting, meetings
from bot.views.reply import Interaction
from bot.views.reports import show
from bot.views.spoiler_gate import unseen_cards

xr_group = app_commands.Group(name="xr", description="Expected Rounds: who won the rounds, on the statistics")


@xr_group.command()
@app_commands.describe(
    name="A fighter's name or nickname",
    versus="Another fighter to compare with",
    third="A third fighter",
    fourth="A fourth fighter",
    fifth="A fifth fighter",
)
@with_private_option
async def fighter(
    interaction: Interaction,
    name: FighterName,
    versus: OpponentOfName | None = None,
    third: FighterName | None = None,
    fourth: FighterName | None = None,
    fifth: FighterName | None = None,
) -> None:
    """A career in expected rounds, fight by fight, or up to five side by side."""
    ids = await fighter_ids(interaction, name=name, versus=versus, third=third, fourth=fourth, fifth=fifth)
    await show(interaction, XrCareer.of(ids))


@xr_group.command()
@app_commands.describe(a="One of the fighters", b="The opponent; leave it out for the latest fight")
@with_private_option
async def fight(interaction: Interaction, a: FighterName, b: str | None = None) -> None:
    """One fight round by round, and who deserved the decision."""
    # Discord sends a suggestion's label in place of its id when a command is edited or pasted.
    offered, wanted = await _fights(interaction, a) if b else {}, fold(b or "")
    exact = [lookup for lookup, each in offered.items() if wanted in (each.fight_id, fold(each.label))]
    by_name = [lookup for lookup, each in offered.items() if wanted.startswith(fold(each.name))]
    if len({lookup.blue_id for lookup in by_name}) > 1:
        by_name = []  # `a` fits two who have met that opponent, which is for `fighter_ids` to settle.
    if chosen := exact or by_name:
        await show(interaction, chosen[0])
        return
    snapshot = interaction.client.history.snapshot
    first, *second = await fighter_ids(interaction, fought=True, a=a, b=b)
    updates = await _updates(interaction, [first])
    await show(
        interaction, XrFight.of(snapshot, snapshot.roster[first], next(iter(second), None), updates=updates)
    )


@fight.autocomplete("b")
async def opponents(interaction: Interaction, typed: str) -> Choices:
    if not interaction.client.history.ready:
        return []
    offered, words = await _fights(interaction, interaction.namespace.a or ""), fold(typed).split()
    hidden_from = min((card.day - SAME_NIGHT for card in unseen_cards(interaction)), default=date.max)
    labels = {
        each.fight_id: each.name if each.day >= hidden_from else each.label for each in offered.values()
    }
    return name_choices(
        {id_: label for id_, label in labels.items() if all(word in fold(label) for word in words)}
    )


async def _fights(interaction: Interaction, name: str) -> dict[XrFight, Meeting]:
    """The fights, latest first, of the few fighters whom a name could mean."""
    snapshot = interaction.client.history.snapshot
    ids = [each.id for each in (await naming_for(interaction)).read(name).plausible[:SUGGESTIONS]]
    updates = await _updates(interaction, ids)
    return {
        XrFight(each.fight_id, id_): each
        for id_ in ids
        for each in reversed(meetings(snapshot, id_, updates))
    }


async def _updates(interaction: Interaction, ids: list[str]) -> Updates:
    bot = interaction.client
    async with bot.database.read() as session:
        return await load_updates(session, interaction.guild_id, ids, bot.clock())


@xr_group.command()
@app_commands.choices(division=DIVISION_CHOICES)
@app_commands.describe(
    division="One division; leave it out for all",
    all_time="Include fighters who are no longer active",
    min_rounds=f"The fewest rounds that qualify (usually {USUAL_MINIMUM_ROUNDS})",
    adjusted="Allow for the strength of opponents",
)
@with_private_option
async def leaders(
    interaction: Interaction,
    division: str | None = None,
    all_time: bool = False,
    min_rounds: app_commands.Range[int, 1, 999] = USUAL_MINIMUM_ROUNDS,
    adjusted: bool = False,
) -> None:
    """Who wins the greatest share of their rounds."""
    await show(interaction, XrLeaders(division, not all_time, min_rounds, adjusted))


@xr_group.command()
@app_commands.choices(division=DIVISION_CHOICES)
@app_commands.describe(division="One division", year="One year", fighter="One fighter's decisions")
@with_private_option
async def robberies(
    interaction: Interaction,
    division: str | None = None,
    year: app_commands.Range[int, 1993, 2999] | None = None,
    fighter: FighterName | None = None,
) -> None:
    """The decisions that the round model most disagrees with."""
    await show(interaction, Robberies(division, year, *await fighter_ids(interaction, fighter=fighter)))


@xr_group.command()
@with_private_option
async def judges(interaction: Interaction) -> None:
    """How often each judge dissents, and how often they side with xR."""
    await show(interaction, Judges())
