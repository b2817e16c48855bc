"""/matchup and /fighter."""

from typing import TYPE_CHECKING, Literal

from discord import app_commands

from analytics.snapshot import Snapshot
from bot.commands.options import FighterOption
from bot.lookups.matchup import Matchup
from bot.lookups.profile import Profile
from bot.lookups.roster import roster
from bot.views.reply import Interaction
from bot.views.reports import show

if TYPE_CHECKING:
    from bot.app import Cageside


@app_commands.command()
@app_commands.describe(
    a="The blue fighter", b="The orange fighter", rounds="Three, unless they are booked for five"
)
async def matchup(
    interaction: Interaction, a: FighterOption, b: FighterOption, rounds: Literal[3, 5] | None = None
) -> None:
    """Who wins, how, and the pick worth the most points."""
    await show(interaction, Matchup(a.id, b.id, rounds))


@app_commands.command()
@app_commands.describe(name="A fighter's name or nickname")
async def fighter(interaction: Interaction, name: FighterOption) -> None:
    """A fighter on one page: build, style, ratings and form."""
    await show(interaction, Profile(name.id))


async def setup(bot: "Cageside") -> None:
    async def warm_up(snapshot: Snapshot) -> None:
        """A first picture takes several times as long, for its glyphs and tables. Spare a member that."""
        first, second = await bot.studio.run(lambda: roster(snapshot).search("", 2))
        await bot.studio.draw_ahead(snapshot, [Matchup(first.id, second.id)])

    bot.almanac.on_change(warm_up)
    bot.tree.add_command(matchup)
    bot.tree.add_command(fighter)
