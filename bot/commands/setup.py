"""/league setup, and its panel."""

from collections.abc import Sequence
from functools import partial
from inspect import Parameter, Signature
from typing import Any, Literal

import discord
from discord import app_commands

from bot.commands.access import commissioner, member_of
from bot.commands.acting import attempt, question, send_posts
from bot.commands.setting_checks import find_role
from bot.common.errors import CagesideError
from bot.health.league import check_feed, check_permissions
from bot.league.audit_log import Act
from bot.league.cards import season_in_play
from bot.league.commissioner.acts import Deed, Done, Unconfirmed
from bot.league.commissioner.seasons import SeasonPlan, plan_season
from bot.league.commissioner.settings import change_settings
from bot.league.formats import Format
from bot.league.lifecycle.settings import find_league, league_of
from bot.league.settings import (
    SETTINGS,
    ChannelSetting,
    ChoiceSetting,
    NumberSetting,
    RoleSetting,
    Setting,
    find_setting,
)
from bot.views.buttons import Action, chosen_in_menu, handles
from bot.views.permissions import channel_problem
from bot.views.reply import Interaction, defer, follow_up, plain, reply
from bot.views.settings import settings_panel
from bot.views.spoiler_gate import spoiler_free
from db.database import Session

NOTHING_NEW = "That changes nothing: it was set that way already."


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
@spoiler_free
async def setup_command(interaction: Interaction, **options: Any) -> None:
    """Start this server's league, or see and change its settings."""
    given = {name: getattr(value, "id", value) for name, value in options.items() if value is not None}
    await _change(interaction, _by_column(interaction, given))


@handles(Action.SETTING)
@spoiler_free
async def change_in_panel(interaction: Interaction, name: str) -> None:
    value = chosen_in_menu(interaction) or interaction.guild_id  # No role is the same as @everyone.
    await interaction.response.defer()
    try:
        await _change(interaction, _by_column(interaction, {name: value}))
    except CagesideError:
        await _show(interaction)  # Else Discord would go on showing the refused choice.
        raise


@handles(Action.FORMAT)
async def change_format(interaction: Interaction) -> None:
    """Its question has the points that would move, so unlike the other menus it is not free of spoilers."""
    value = chosen_in_menu(interaction)
    act = await commissioner(interaction)
    await interaction.response.defer()

    async def deed(session: Session, act: Act) -> Done:
        season = await season_in_play(session, act.league_id, act.now)
        return await plan_season(session, act, SeasonPlan(name=season.name, format=Format.from_text(value)))

    await _carry_out(interaction, act, deed, [], meant_a_change=True)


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
    bot, act = interaction.client, await commissioner(interaction)
    if not interaction.response.is_done():
        await defer(interaction, private=True)
    async with bot.database.read() as session:
        league = await find_league(session, act.league_id)
    was_set_up = bool(league and league.channel_id)

    async def deed(session: Session, act: Act) -> Done:
        wanted = dict(changes)
        if bot.get_channel((await league_of(session, act.league_id)).channel_id or 0) is None:
            # In a thread, the league's place is the thread's channel.
            here = getattr(interaction.channel, "parent_id", None) or interaction.channel_id
            wanted.setdefault("channel_id", here)
        if "channel_id" in wanted:
            wanted |= {"set_up_by": act.user_id, "removed_at": None}
        return await change_settings(session, act, wanted, partial(_in_words, interaction))

    caveats = [setting.caveat for setting in SETTINGS if setting.caveat and setting.column.key in changes]
    await _carry_out(interaction, act, deed, caveats, meant_a_change=bool(changes) and was_set_up)


async def _carry_out(
    interaction: Interaction, act: Act, deed: Deed, remarks: Sequence[str], *, meant_a_change: bool
) -> None:
    """Do the deed and show the panel. A question comes in a message of its own."""
    try:
        logged = await attempt(interaction, act, deed)
    except Unconfirmed as unconfirmed:
        text, buttons = question(interaction, act, deed, unconfirmed)
        if interaction.message:  # The panel can't become a message of text.
            await _show(interaction)
            await follow_up(interaction, text, view=buttons)
        else:
            await reply(interaction, text, view=buttons)
        return
    await _show(interaction, [NOTHING_NEW] if meant_a_change and not logged else remarks)
    await send_posts(interaction)


def _in_words(interaction: Interaction, setting: Setting, value: Any) -> str:
    """A setting's sentence for the log, which is plain text and so names a channel or a role."""
    if isinstance(setting, ChannelSetting):
        return f"Posts now go to #{interaction.client.get_channel(value)}"
    if isinstance(setting, RoleSetting):
        return f"{setting.title}: {find_role(interaction, value) or 'no role'}"
    return setting.sentence(value)


async def _show(interaction: Interaction, remarks: Sequence[str] = ()) -> None:
    bot = interaction.client
    async with bot.database.read() as session:
        league = await league_of(session, member_of(interaction).league_id)
        season = await season_in_play(session, league.id, bot.clock())
    notes = ["Each card posts and scores itself. `/help` explains the game.", *remarks]
    if problem := channel_problem(bot, league.channel_id):
        notes.append(f"⚠️ {plain(problem)} Nothing is posted until that is put right.")
    problems, feed = check_permissions(bot, league), check_feed(bot)
    if not feed.ok or bot.jobs.poller is None:
        problems.append(feed)
    notes += [f"⚠️ {plain(check.finding)} {check.remedy}" for check in problems]
    await reply(interaction, view=settings_panel(league, season, notes))
