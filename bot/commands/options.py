"""The fighter option: a command that declares one gets autocomplete, and is handed a `Fighter`."""

from functools import partial
from typing import TYPE_CHECKING

from discord import app_commands

from analytics.history import DIVISIONS
from analytics.snapshot import Snapshot
from bot.lookups.roster import Fighter, roster
from bot.views.reply import Interaction, clip
from bot.views.reports import PageButton

if TYPE_CHECKING:
    from bot.app import Cageside

LONGEST_CHOICE = 100
DIVISION_CHOICES = [app_commands.Choice(name=division, value=division) for division in DIVISIONS]


class FighterTransformer(app_commands.Transformer["Cageside"]):
    async def transform(self, interaction: Interaction, value: str) -> Fighter:
        return roster(interaction.client.almanac.snapshot).find(value)

    async def autocomplete(
        self, interaction: Interaction, value: float | str
    ) -> list[app_commands.Choice[int | float | str]]:
        almanac = interaction.client.almanac
        fighters = roster(almanac.snapshot).search(str(value)) if almanac.ready else []
        return [
            app_commands.Choice(name=clip(each.label, LONGEST_CHOICE), value=each.id) for each in fighters
        ]


FighterOption = app_commands.Transform[Fighter, FighterTransformer]


async def setup(bot: "Cageside") -> None:
    """What every look-up command needs: names indexed before new data goes live, and working buttons."""

    async def index_names(snapshot: Snapshot) -> None:
        await bot.studio.run(partial(roster, snapshot))

    bot.almanac.on_change(index_names)
    bot.add_dynamic_items(PageButton)
