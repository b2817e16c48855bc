"""/xr: Expected Rounds."""

from typing import TYPE_CHECKING

from discord import app_commands
from discord.ext import commands

from bot.commands.options import DIVISION_CHOICES, LONGEST_CHOICE, FighterOption
from bot.errors import CagesideError
from bot.feeds.names import fold
from bot.lookups.career import RESULTS, career
from bot.lookups.roster import roster
from bot.lookups.xr_career import XrCareer
from bot.lookups.xr_fight import XrFight
from bot.lookups.xr_lists import USUAL_MINIMUM_ROUNDS, Robberies, XrLeaders
from bot.views.reply import Interaction, clip
from bot.views.reports import show

if TYPE_CHECKING:
    from bot.app import Cageside


class Xr(commands.GroupCog, name="xr", description="Expected Rounds: who won the rounds, on the statistics"):
    @app_commands.command()
    @app_commands.describe(name="A fighter's name or nickname", versus="Another fighter to compare with")
    async def fighter(
        self, interaction: Interaction, name: FighterOption, versus: FighterOption | None = None
    ) -> None:
        """A career in expected rounds, fight by fight."""
        await show(interaction, XrCareer(name.id, versus.id if versus else None))

    @app_commands.command()
    @app_commands.describe(a="One of the fighters", b="The opponent; leave it out for the latest fight")
    async def fight(self, interaction: Interaction, a: FighterOption, b: str | None = None) -> None:
        """One fight round by round, and who deserved the decision."""
        await show(interaction, XrFight.of(interaction.client.almanac.snapshot, a, b))

    @fight.autocomplete("b")
    async def opponents(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            snapshot = interaction.client.almanac.snapshot
            outings = career(snapshot, roster(snapshot).find(interaction.namespace.a or "").id).outings
        except CagesideError:  # The first fighter isn't settled yet.
            return []
        labels = {
            each.fight_id: f"{each.opponent} · {each.date:%b %Y} · {RESULTS[each.result]}, {each.ending}"
            for each in reversed(outings)
        }
        words = fold(typed).split()
        return [
            app_commands.Choice(name=clip(label, LONGEST_CHOICE), value=fight_id)
            for fight_id, label in labels.items()
            if all(word in fold(label) for word in words)
        ][:25]

    @app_commands.command()
    @app_commands.choices(division=DIVISION_CHOICES)
    @app_commands.describe(
        division="One division; leave it out for all",
        all_time="Include fighters who are no longer active",
        min_rounds=f"The fewest rounds that qualify (usually {USUAL_MINIMUM_ROUNDS})",
        adjusted="Allow for the strength of opponents",
    )
    async def leaders(
        self,
        interaction: Interaction,
        division: str | None = None,
        all_time: bool = False,
        min_rounds: app_commands.Range[int, 1, 999] = USUAL_MINIMUM_ROUNDS,
        adjusted: bool = False,
    ) -> None:
        """Who wins the greatest share of their rounds."""
        await show(interaction, XrLeaders(division, not all_time, min_rounds, adjusted))

    @app_commands.command()
    @app_commands.choices(division=DIVISION_CHOICES)
    @app_commands.describe(division="One division", year="One year", fighter="One fighter's decisions")
    async def robberies(
        self,
        interaction: Interaction,
        division: str | None = None,
        year: app_commands.Range[int, 1993, 2999] | None = None,
        fighter: FighterOption | None = None,
    ) -> None:
        """The decisions that the round model most disagrees with."""
        await show(interaction, Robberies(division, year, fighter.id if fighter else None))


async def setup(bot: "Cageside") -> None:
    await bot.add_cog(Xr())
