"""/model."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.league.stats import bot_record
from bot.lookups.model import ModelRecord
from bot.views.reply import Interaction
from bot.views.reports import show

if TYPE_CHECKING:
    from bot.app import Cageside


@app_commands.command()
async def model(interaction: Interaction) -> None:
    """How good the bot's forecast is, here and on past bouts."""
    live = None
    if interaction.guild_id:
        async with interaction.client.database.read() as session:
            live = await bot_record(session, interaction.guild_id)
    await show(interaction, ModelRecord(live=live))


async def setup(bot: "Cageside") -> None:
    bot.tree.add_command(model)
