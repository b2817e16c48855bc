"""Routes every button, menu and form to its handler, by its id. See `bot.views.buttons`."""

from typing import Any

from bot.commands import scorecard, spoilers, threads  # noqa: F401 - They have only buttons.
from bot.views.buttons import HANDLERS, read_action_id
from bot.views.reply import Interaction, explain
from bot.views.spoiler_gate import set_up_gate


async def on_interaction(interaction: Interaction) -> None:
    data: dict[str, Any] = {**(interaction.data or {})}
    action, arguments = read_action_id(data.get("custom_id", ""))
    if handler := HANDLERS.get(action):
        interaction.client.finish_before_closing()
        try:
            await set_up_gate(interaction, handler)
            await handler(interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)
