"""Shows a report made from league data, which changes too often to be a cached look-up."""

from typing import TYPE_CHECKING

from discord import ui

from bot.charts.canvas import DataDate
from bot.common.clock import fight_day
from bot.reports.base import Report
from bot.views.pictures import reply_with_pictures, stacked
from bot.views.reply import Interaction, headed

if TYPE_CHECKING:
    from bot.app import Cageside


async def show_report(interaction: Interaction, report: Report, name: str) -> None:
    drawn = await interaction.client.renderer.draw(report, interaction.user.id)
    galleries, files = stacked(drawn.pictures, name)
    await reply_with_pictures(interaction, [ui.TextDisplay(headed(drawn.headline)), *galleries], files)


def league_date(bot: "Cageside") -> DataDate:
    """The date for a league picture's footer, which is always today."""
    return DataDate(fight_day(bot.clock()), bot.history.ready and bot.history.snapshot.fictional)
