"""A league's settings in words, and the panel that changes them."""

from typing import Any

import discord
from discord import ui

from bot.league.settings import SETTINGS, ChannelSetting, ChoiceSetting, NumberSetting, RoleSetting, Setting
from bot.views.buttons import Action, action_id
from bot.views.reply import stateless
from db.league import League


def summary(league: League) -> list[str]:
    """A sentence for each setting, but for the roles that the league does without."""
    return [
        setting.sentence(setting.value_in(league))
        for setting in SETTINGS
        if setting.value_in(league) or not isinstance(setting, RoleSetting)
    ]


def settings_panel(league: League, notes: list[str]) -> ui.LayoutView:
    """A menu for each setting, with the present value chosen. The channel and the roles come last."""
    items: list[ui.Item[Any]] = [ui.TextDisplay("\n".join(["### The league is set up", *notes]))]
    for setting in sorted(SETTINGS, key=lambda each: isinstance(each, ChannelSetting | RoleSetting)):
        items += _menu(setting, setting.value_in(league))
    panel: ui.LayoutView = stateless(ui.LayoutView(timeout=None), *items)
    return panel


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
