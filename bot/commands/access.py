"""Who is asking, and whether they may."""

import discord
from discord import app_commands

from bot.common.errors import CagesideError
from bot.league.audit_log import Act
from bot.league.lifecycle.settings import find_league
from bot.league.players import Member
from bot.views.reply import Interaction

Reason = app_commands.Range[str, 1, 200]
COMMISSIONERS_ONLY = (
    "Only a commissioner can do that: someone with Manage Server, or the league's chosen role."
)


def member_of(interaction: Interaction, user: discord.abc.User | None = None) -> Member:
    """Whoever is asking, or another member of their server."""
    if interaction.guild_id is None:
        raise CagesideError("Leagues live in servers. Use this in yours.")
    user = user or interaction.user
    return Member(interaction.guild_id, user.id, user.display_name)


def _is_manager(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def require_manager(interaction: Interaction) -> None:
    if not _is_manager(interaction):
        raise CagesideError("Only someone with Manage Server can do that.")


async def is_commissioner(interaction: Interaction) -> bool:
    if _is_manager(interaction):
        return True
    async with interaction.client.database.read() as session:
        league = await find_league(session, member_of(interaction).league_id)
    return league is not None and league.role_id in {
        role.id for role in getattr(interaction.user, "roles", ())
    }


async def commissioner(interaction: Interaction, reason: str = "") -> Act:
    """The start of a commissioner's act. Anyone else is refused, so call it on every click as well."""
    member = member_of(interaction)
    if not await is_commissioner(interaction):
        raise CagesideError(COMMISSIONERS_ONLY)
    return Act(member.league_id, member.user_id, reason, interaction.client.clock())
