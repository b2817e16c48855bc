"""Whether a commissioner may give a league these channels and roles, by a command or by an Undo."""

from typing import Any, cast

import discord

from bot.commands.access import require_manager
from bot.common.errors import CagesideError
from bot.league.settings import SETTINGS
from bot.views.permissions import channel_problem, grants_powers
from bot.views.reply import Interaction
from db.league import League


def settings_of(league: League) -> dict[str, Any]:
    """By `League`'s column."""
    return {setting.column.key: setting.value_in(league) for setting in SETTINGS}


def check_new_settings(interaction: Interaction, before: dict[str, Any], league: League) -> None:
    changed = {column for column, value in settings_of(league).items() if value != before[column]}
    if "role_id" in changed:
        require_manager(interaction)
    if "channel_id" in changed and (problem := channel_problem(interaction.client, league.channel_id)):
        raise CagesideError(f"{problem} Put that right, or choose another channel.")
    if "belt_role_id" in changed and league.belt_role_id:
        _check_belt(interaction, league.belt_role_id)
    if changed and league.belt_role_id and league.belt_role_id == league.role_id:
        raise CagesideError("The belt can't be the commissioners' role. Make a role just for it.")


def find_role(interaction: Interaction, role_id: int | None) -> discord.Role | None:
    return interaction.guild.get_role(role_id or 0) if interaction.guild else None


def _check_belt(interaction: Interaction, role_id: int) -> None:
    """A commissioner can make anyone champion, so the belt must give nothing that they couldn't give."""
    role, member = find_role(interaction, role_id), cast("discord.Member", interaction.user)
    if role is None or role.managed or grants_powers(role):
        raise CagesideError(
            "A belt must be an ordinary role with no permissions of its own. Make one for it."
        )
    if member.id != role.guild.owner_id and not (
        interaction.permissions.manage_roles and member.top_role > role
    ):
        raise CagesideError("Only someone who can give that role themselves can make it the belt.")
