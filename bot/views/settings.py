"""A league's settings in words, and the panel that changes them."""

from typing import Any

import discord
from discord import ui

from bot.common.text import counted
from bot.league.formats import USUAL_FORMATS
from bot.league.seasons import format_of, rules_of
from bot.league.settings import SETTINGS, ChannelSetting, ChoiceSetting, NumberSetting, RoleSetting, Setting
from bot.views.buttons import Action, action_id, layout_of
from bot.views.reply import plain
from db.league import League, Season


def summary(league: League) -> list[str]:
    """A sentence for each setting, but for the roles that the league does without."""
    return [
        setting.sentence(setting.value_in(league))
        for setting in SETTINGS
        if setting.value_in(league) or not isinstance(setting, RoleSetting)
    ]


def scoring(season: Season) -> list[str]:
    """A season's points, format and fills."""
    rules = rules_of(season)
    lines = [
        f"**{rules.winner}** for the winner, and only then:",
        f"**+{rules.method}** method, **+{rules.round}** round, **+{rules.bonus}** for both",
        f"or **+{rules.decision}** for calling a decision",
    ]
    if rules.upset:
        lines.append(f"and **+{rules.upset}** for an upset, by the underdog that the picker marks")
    lines.append(format_of(season).rule)
    if season.fills:
        lines.append(
            f"Miss a whole card and you get the favourites, for up to {counted(season.fills, 'card')}."
        )
    return lines


def settings_panel(league: League, season: Season, notes: list[str]) -> ui.LayoutView:
    """A menu for the season's format and for each setting. The channel and the roles come last."""
    items: list[ui.Item[Any]] = [ui.TextDisplay("\n".join(["### The league is set up", *notes]))]
    items += _format_menu(season)
    for setting in sorted(SETTINGS, key=lambda each: isinstance(each, ChannelSetting | RoleSetting)):
        items += _menu(setting, setting.value_in(league))
    return layout_of(*items)


def _format_menu(season: Season) -> list[ui.Item[Any]]:
    chosen = format_of(season)
    options = [
        discord.SelectOption(
            label=str(each).capitalize(), value=str(each), description=each.suits, default=each == chosen
        )
        for each in dict.fromkeys([*USUAL_FORMATS, chosen])
    ]
    menu: ui.Item[Any] = ui.Select(custom_id=action_id(Action.FORMAT), options=options)
    question = f"**How is {plain(season.name)} scored?**\n-# `/commish season` has points, upsets and fills."
    return [ui.TextDisplay(question), ui.ActionRow(menu)]


def _menu(setting: Setting, value: Any) -> list[ui.Item[Any]]:
    """A setting's menu, under a heading if the menu doesn't say what it is for."""
    id_ = action_id(Action.SETTING, setting.option)
    menu: ui.Item[Any]
    offered: dict[str, Any] = {}  # What is stored for each of the menu's values.
    match setting:
        case ChannelSetting():
            kinds = [discord.ChannelType.text, discord.ChannelType.news]
            menu = ui.ChannelSelect(custom_id=id_, channel_types=kinds, default_values=_chosen(value))
            return [ui.TextDisplay(setting.sentence(value)), ui.ActionRow(menu)]
        case RoleSetting():
            menu = ui.RoleSelect(
                custom_id=id_, placeholder="No role", min_values=0, default_values=_chosen(value)
            )
            return [ui.TextDisplay(setting.title), ui.ActionRow(menu)]
        case NumberSetting():
            offered = {str(number): number for number in sorted({*setting.usual, value})}
        case ChoiceSetting():
            offered = {words: choice.stored for words, choice in setting.choices.items()}
    options = [
        discord.SelectOption(label=setting.sentence(stored), value=words, default=stored == value)
        for words, stored in offered.items()
    ]
    return [ui.ActionRow(ui.Select(custom_id=id_, placeholder=setting.sentence(value), options=options))]


def _chosen(id_: int | None) -> list[discord.Object]:
    return [discord.Object(id_)] if id_ else []
