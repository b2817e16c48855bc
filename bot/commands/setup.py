"""/league setup, and its panel."""

from inspect import Parameter, Signature
from typing import Any, Literal, cast

import discord
from discord import app_commands

from bot.commands.access import commissioners_write, member_of, require_manager
from bot.common.errors import CagesideError
from bot.health.league import check_feed, check_permissions
from bot.league.audit_log import record
from bot.league.lifecycle.settings import configure, ensure_league, league_of
from bot.league.settings import (
    SETTINGS,
    ChannelSetting,
    ChoiceSetting,
    NumberSetting,
    RoleSetting,
    Setting,
    find_setting,
)
from bot.views.buttons import Action, handles
from bot.views.permissions import channel_problem, grants_powers
from bot.views.reply import Interaction, plain, reply
from bot.views.settings import settings_panel
from db.league import League


def _option_type(setting: Setting) -> Any:
    match setting:
        case ChoiceSetting():
            return Literal[*setting.choices]
        case NumberSetting():
            return app_commands.Range[int, 0, setting.most]
        case ChannelSetting():
            return discord.TextChannel
    return discord.Role


def _an_option_for_each_setting(callback: Any) -> Any:
    """Give a command's function the parameters from which discord.py makes the command's options."""
    interaction = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    options = [
        Parameter(setting.option, Parameter.KEYWORD_ONLY, default=None, annotation=_option_type(setting))
        for setting in SETTINGS
    ]
    callback.__signature__ = Signature([interaction, *options])
    return app_commands.describe(**{setting.option: setting.description for setting in SETTINGS})(callback)


@app_commands.command(name="setup")
@_an_option_for_each_setting
async def setup_command(interaction: Interaction, **options: Any) -> None:
    """Start this server's league, or see and change its settings."""
    given = {name: getattr(value, "id", value) for name, value in options.items() if value is not None}
    await _change(interaction, _by_column(interaction, given))


@handles(Action.SETTING)
async def change_in_panel(interaction: Interaction, name: str) -> None:
    [value] = cast("Any", interaction.data)["values"] or [interaction.guild_id]
    await interaction.response.defer()
    try:
        await _change(interaction, _by_column(interaction, {name: value}))
    except CagesideError:
        # Discord would go on showing the refused choice.
        async with interaction.client.database.read() as session:
            await _show(interaction, await league_of(session, member_of(interaction).league_id), {})
        raise


def _by_column(interaction: Interaction, given: dict[str, Any]) -> dict[str, Any]:
    """What to store, from what was given for some settings: a choice's words, a number or an id."""
    changes: dict[str, Any] = {}
    for name, value in given.items():
        setting = find_setting(name)
        if isinstance(setting, ChoiceSetting):
            changes[setting.column.key] = setting.choices[value].stored
        elif isinstance(setting, RoleSetting) and int(value) == interaction.guild_id:
            changes[setting.column.key] = None  # That is the id of @everyone.
        else:
            changes[setting.column.key] = int(value)
    return changes


async def _change(interaction: Interaction, changes: dict[str, Any]) -> None:
    """Apply changes, by `League`'s column."""
    bot = interaction.client
    if "role_id" in changes:
        require_manager(interaction)
    async with commissioners_write(interaction) as (session, act):
        league = await ensure_league(session, act.league_id)
        before = {setting: setting.value_in(league) for setting in SETTINGS}
        if bot.get_channel(league.channel_id or 0) is None:
            # In a thread, the league's place is the thread's channel.
            changes.setdefault(
                "channel_id", getattr(interaction.channel, "parent_id", None) or interaction.channel_id
            )
        if "channel_id" in changes:
            if problem := channel_problem(bot, changes["channel_id"]):
                raise CagesideError(f"{problem} Put that right, or choose another channel.")
            changes |= {"set_up_by": act.user_id, "removed_at": None}
        if changes.get("belt_role_id"):
            _check_belt(interaction, changes["belt_role_id"])
        await configure(session, league, changes, act.now)
        if league.belt_role_id and league.belt_role_id == league.role_id:
            raise CagesideError("The belt can't be the commissioners' role. Make a role just for it.")
        changed = [
            _in_words(interaction, setting, setting.value_in(league))
            for setting in SETTINGS
            if setting.value_in(league) != before[setting]
            and (before[setting] or not isinstance(setting, ChannelSetting))
        ]
        if changed:
            await record(session, act, f"Changed the settings. {'. '.join(changed)}.", announce=False)
    await _show(interaction, league, changes)
    bot.jobs.prep.hurry()
    await bot.jobs.sender.deliver()


def _in_words(interaction: Interaction, setting: Setting, value: Any) -> str:
    """A setting's sentence for the log, which is plain text and so names a channel or a role."""
    if isinstance(setting, ChannelSetting):
        return f"Posts now go to #{interaction.client.get_channel(value)}"
    if isinstance(setting, RoleSetting):
        return f"{setting.title}: {_role(interaction, value) or 'no role'}"
    return setting.sentence(value)


def _role(interaction: Interaction, role_id: int | None) -> discord.Role | None:
    return interaction.guild.get_role(role_id or 0) if interaction.guild else None


def _check_belt(interaction: Interaction, role_id: int) -> None:
    """A commissioner can make anyone champion, so the belt must give nothing that they couldn't give."""
    role, member = _role(interaction, role_id), cast("discord.Member", interaction.user)
    if role is None or role.managed or grants_powers(role):
        raise CagesideError(
            "A belt must be an ordinary role with no permissions of its own. Make one for it."
        )
    if member.id != role.guild.owner_id and not (
        interaction.permissions.manage_roles and member.top_role > role
    ):
        raise CagesideError("Only someone who can give that role themselves can make it the belt.")


async def _show(interaction: Interaction, league: League, changes: dict[str, Any]) -> None:
    bot = interaction.client
    notes = ["Each card posts and scores itself. `/help` explains the game."]
    notes += [setting.caveat for setting in SETTINGS if setting.caveat and setting.column.key in changes]
    if problem := channel_problem(bot, league.channel_id):
        notes.append(f"⚠️ {plain(problem)} Nothing is posted until that is put right.")
    problems, feed = check_permissions(bot, league), check_feed(bot)
    if not feed.ok or bot.jobs.poller is None:
        problems.append(feed)
    notes += [f"⚠️ {plain(check.finding)} {check.remedy}" for check in problems]
    await reply(interaction, view=settings_panel(league, notes))
