"""/rankings."""

from discord import app_commands
from discord.app_commands import Choice

from analytics.rankings.model import POUND_FOR_POUND
from bot.commands.lookups.private import with_private_option
from bot.commands.options import DIVISION_CHOICES
from bot.reports.rankings.report import RankingsOf
from bot.views.reply import Interaction
from bot.views.reports import show


@app_commands.command()
@app_commands.choices(division=[Choice(name=POUND_FOR_POUND, value=POUND_FOR_POUND), *DIVISION_CHOICES])
@app_commands.describe(division="One division, or pound for pound; leave it out for every champion")
@with_private_option
async def rankings(interaction: Interaction, division: str | None = None) -> None:
    """A division's champion and top 15, on results, STeloR or xR."""
    await show(interaction, RankingsOf(division))
