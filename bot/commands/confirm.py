"""Asks a commissioner before a change, and makes it when they confirm."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from discord import ui

from bot.commands.access import commissioner
from bot.common.errors import CagesideError
from bot.league.audit_log import Act
from bot.views.buttons import Action, button, handles, row_of
from bot.views.reply import Interaction, plain, reply
from bot.views.spoiler_gate import spoiler_free

LIFE = timedelta(minutes=15)

Change = Callable[[Interaction, Act], Awaitable[None]]  # It replies to the press.


@dataclass(frozen=True)
class _Question:
    user_id: int
    reason: str
    change: Change
    asked_at: datetime


# In memory only: after a restart the league may no longer be as the question described it.
_questions: dict[str, _Question] = {}


def confirm_buttons(interaction: Interaction, label: str, reason: str, change: Change) -> ui.View:
    """A button that makes the change, and one that cancels it."""
    key = confirm_key(interaction, reason, change)
    return row_of(button(label, Action.CONFIRM, key, main=True), button("Cancel", Action.CANCEL, key))


def confirm_key(interaction: Interaction, reason: str, change: Change) -> str:
    """The key under which a button or menu with `Action.CONFIRM` makes the change."""
    now, key = interaction.client.clock(), secrets.token_hex(8)
    for old in [old for old, question in _questions.items() if now - question.asked_at > LIFE]:
        del _questions[old]
    _questions[key] = _Question(interaction.user.id, reason, change, now)
    return key


def _question(interaction: Interaction, key: str) -> _Question:
    question = _questions.get(key)
    if question is None or interaction.client.clock() - question.asked_at > LIFE:
        raise CagesideError("That question has been answered, or has expired. Run the command again.")
    if question.user_id != interaction.user.id:
        raise CagesideError("These buttons belong to someone else. Run the command yourself.")
    return question


@handles(Action.CONFIRM)
async def confirm(interaction: Interaction, key: str) -> None:
    question = _question(interaction, key)
    act = await commissioner(interaction, question.reason)
    await interaction.response.defer()
    if _questions.pop(key, None):  # Else a double tap.
        await reply(interaction, "Working on it…")
        try:
            await question.change(interaction, act)
        except CagesideError as error:
            await reply(interaction, plain(str(error)))


@handles(Action.CANCEL)
@spoiler_free
async def cancel(interaction: Interaction, key: str) -> None:
    _question(interaction, key)
    del _questions[key]
    await interaction.response.defer()
    await reply(interaction, "Cancelled. Nothing was changed.")
