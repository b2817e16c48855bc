"""Shows a report made from league data, which changes too often to be a cached look-up."""

from functools import partial

from bot.lookups.report import Report
from bot.views.reply import Interaction, headed, picture, reply


async def drawn(interaction: Interaction, report: Report) -> bytes:
    """Its picture is cached by the data drawn."""
    assert isinstance(report.draw, partial)
    return await interaction.client.studio.draw(
        report.draw.func, *report.draw.args, member=interaction.user.id
    )


async def show_report(interaction: Interaction, report: Report, name: str) -> None:
    await reply(
        interaction,
        headed(report.headline),
        files=[picture(await drawn(interaction, report), name, report.alt)],
    )
