"""Buttons and menus that carry all their state in their ids, so that they work after any restart.

An id is `action:argument:…`, and `handles` names the function that answers it. An outbox post adds
`~nonce`, by which the sender knows its own message again.
"""

from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Any, TypeVar, cast
from urllib.parse import unquote

import discord
from discord import ui

from bot.common.text import clip
from bot.views.reply import Interaction, stateless

LONGEST_ID = 100
MOST_OPTIONS = 25  # In one menu.
OLD_BUTTON = "That button is from an older version of me. Run the command again."
MARK = "~"
ESCAPES = {ord(character): f"%{ord(character):X}" for character in f"%:{MARK}"}


class Action(StrEnum):
    PICKER = "picker"
    PICKER_PAGE = "pickerpage"
    PICK = "pick"
    FILL = "fill"
    OPEN_BOUT = "openbout"
    BOUT = "bout"
    BOUT_PICK = "boutpick"
    BOUT_PAGE = "boutpage"
    TYPE = "type"
    TYPED = "typed"
    SAVE = "save"
    LEAVE_OUT = "leaveout"
    MY_PICKS = "mypicks"
    PICKS_PAGE = "pickspage"
    CARD = "card"
    BOARD = "board"
    RACE = "race"
    RECORDS = "records"
    BEST_CARDS = "bestcards"
    FORMAT = "format"
    SETTING = "setting"
    CHAMPIONS = "champions"
    LOG = "log"
    RESCORE = "rescore"
    STATUS = "status"
    STOP_DMS = "stopdms"
    FORGET = "forget"
    PAGE = "page"
    NAME = "name"
    PRIVATE_NAME = "priv"  # No longer than that one, whose id can be full.
    PASTE_CARD = "pastecard"
    CARD_PASTED = "cardpasted"
    CONFIRM = "confirm"
    CANCEL = "cancel"
    UNDO = "undo"
    LINK = "link"
    SCORE = "score"
    MY_CARD = "mycard"
    ALL_CARDS = "allcards"
    BACKUP_NOW = "backupnow"
    WEEKLY_BACKUP = "weeklybackup"
    RESTORE = "restore"
    KEEP_DATA = "keepdata"
    FOLLOW = "follow"
    SHOW_POST = "showpost"
    SHOW_REPLY = "showreply"


Handler = Callable[..., Awaitable[None]]  # Takes the interaction, then the id's arguments as text.
H = TypeVar("H", bound=Handler)
HANDLERS: dict[str, Handler] = {}


def handles(action: str) -> Callable[[H], H]:
    """Make the decorated function answer every button, menu and form with this action."""

    def register(handler: H) -> H:
        HANDLERS[action] = handler
        return handler

    return register


def action_id(action: Action, *arguments: object) -> str:
    return ":".join([action, *(str(argument).translate(ESCAPES) for argument in arguments)])


def read_action_id(custom_id: str) -> tuple[str, list[str]]:
    action, *arguments = custom_id.partition(MARK)[0].split(":")
    return action, [unquote(argument) for argument in arguments]


def chosen_in_menu(interaction: Interaction) -> str:
    """The value of the option that was chosen, or "" if the menu was cleared."""
    return str(next(iter(cast("Any", interaction.data)["values"]), ""))


def button(label: str, action: Action, *arguments: object, main: bool = False) -> ui.Button[ui.View]:
    style = discord.ButtonStyle.primary if main else discord.ButtonStyle.secondary
    return ui.Button(label=clip(label, 80), style=style, custom_id=action_id(action, *arguments))


def mark(plain: ui.Button[ui.View], nonce: str) -> ui.Button[ui.View]:
    """A copy of a post's button that carries the post's nonce."""
    return ui.Button(
        label=plain.label, style=plain.style, custom_id=f"{plain.custom_id}{MARK}{nonce}", row=plain.row
    )


def controls_of(message: discord.Message) -> list[discord.Button | discord.SelectMenu | discord.TextInput]:
    """A sent message's buttons and menus."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [each for row in rows for each in row.children]


def nonce_of(message: discord.Message) -> str | None:
    """The nonce that `mark` put on one of a message's buttons."""
    ids = [each.custom_id or "" for each in controls_of(message)]
    return next((id_.partition(MARK)[2] for id_ in ids if MARK in id_), None)


def row_of(*controls: ui.Item[Any]) -> ui.View:
    """Buttons and menus, to go under a message's text."""
    view: ui.View = stateless(ui.View(timeout=None), *controls)
    return view


def layout_of(*items: ui.Item[Any]) -> ui.LayoutView:
    """A whole message, made of components."""
    view: ui.LayoutView = stateless(ui.LayoutView(timeout=None), *items)
    return view
