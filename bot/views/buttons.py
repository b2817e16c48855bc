"""Buttons and menus that carry all their state in their ids, so that they work after any restart.

An id is `action:argument:…`, and `bot.commands.clicks` routes it. An outbox post adds `~nonce`, by which
the courier knows its own message again.
"""

from enum import StrEnum
from urllib.parse import unquote

import discord
from discord import ui

from bot.views.reply import clip, stateless

MARK = "~"
ESCAPES = {ord(character): f"%{ord(character):X}" for character in f"%:{MARK}"}


class Action(StrEnum):
    PICKER = "picker"
    PICKER_PAGE = "pickerpage"
    PICK = "pick"
    TYPE = "type"
    TYPED = "typed"
    MY_PICKS = "mypicks"
    CARD = "card"
    BOARD = "board"
    RACE = "race"
    CHAMPIONS = "champions"
    LOG = "log"
    RESCORE = "rescore"
    STATUS = "status"
    STOP_DMS = "stopdms"
    FORGET = "forget"


def action_id(action: Action, *arguments: object) -> str:
    return ":".join([action, *(str(argument).translate(ESCAPES) for argument in arguments)])


def read_action_id(custom_id: str) -> tuple[str, list[str]]:
    action, *arguments = custom_id.partition(MARK)[0].split(":")
    return action, [unquote(argument) for argument in arguments]


def button(label: str, action: Action, *arguments: object, main: bool = False) -> ui.Button[ui.View]:
    style = discord.ButtonStyle.primary if main else discord.ButtonStyle.secondary
    return ui.Button(label=clip(label, 80), style=style, custom_id=action_id(action, *arguments))


def row_of(*buttons: ui.Button[ui.View]) -> ui.View:
    view: ui.View = stateless(ui.View(timeout=None), *buttons)
    return view
