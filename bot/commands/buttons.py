"""Routes every button, menu and form to its handler, by its id. See `bot.views.buttons`."""

from typing import Any

from bot.commands import scorecard, threads  # noqa: F401 - They have only buttons, so no command imports them.
from bot.views.buttons import HANDLERS, read_action_id
from bot.views.reply import Interaction, explain


async def on_interaction(interaction: Interaction) -> None:
    data: dict[str, Any] = {**(interaction.data or {})}
    action, arguments = read_action_id(data.get("custom_id", ""))
    if handler := HANDLERS.get(action):
        interaction.client.finish_before_closing()
        try:
            await handler(interaction, *arguments)
        except Exception as error:
            await explain(interaction, error)
