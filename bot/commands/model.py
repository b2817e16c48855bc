"""/model."""

from discord import app_commands

from bot.commands.lookups.private import with_private_option
from bot.league.standings.player_stats import bot_record
from bot.reports.model.report import ModelRecord
from bot.views.reply import Interaction
from bot.views.reports import show


@app_commands.command()
@with_private_option
async def model(interaction: Interaction) -> None:
    """How good the bot's forecast is, here and on past bouts."""
    live = None
    if interaction.guild_id:
        async with interaction.client.database.read() as session:
            live = await bot_record(session, interaction.guild_id)
    await show(interaction, ModelRecord(live=live))
