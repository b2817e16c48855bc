"""The slash commands as a whole: loading them, their errors, and telling Discord when they change."""

import hashlib
import json
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from discord import app_commands

from bot import commands
from bot.files import replacing
from bot.views.reply import Interaction, explain

if TYPE_CHECKING:
    from bot.app import Cageside


class Tree(app_commands.CommandTree["Cageside"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        interaction.client.finish_before_closing()
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await explain(interaction, error)


async def load_commands(bot: "Cageside") -> None:
    for module in iter_modules(commands.__path__, "bot.commands."):
        if setup := getattr(import_module(module.name), "setup", None):
            await setup(bot)


async def sync_if_changed(bot: "Cageside") -> None:
    """Discord limits syncs. Its own list is checked too, in case another program has used this token."""
    local = bot.tree.get_commands()
    described = json.dumps([bot.application_id, *(command.to_dict(bot.tree) for command in local)])
    digest = hashlib.sha256(described.encode()).digest()
    record = bot.settings.data_dir / "commands.synced"
    if record.exists() and record.read_bytes() == digest:
        remote = await bot.tree.fetch_commands()
        if {command.name for command in remote} == {command.name for command in local}:
            return
    await bot.tree.sync()
    with replacing(record) as draft:
        draft.write_bytes(digest)
