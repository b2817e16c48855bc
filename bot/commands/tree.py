"""The slash commands as a whole: their list, their errors, and telling Discord when they change."""

import hashlib
import json
from typing import TYPE_CHECKING, Any

from discord import app_commands

from bot.commands import backup, buttons, card, commish, members, model, picks, standings
from bot.commands.league import league_group
from bot.commands.lookups import matchup, rankings, rating, records, style, xr
from bot.commands.lookups.fighter_names import Question, ask
from bot.common.files import replacing
from bot.views.reply import Interaction, explain
from bot.views.spoiler_gate import set_up_gate

if TYPE_CHECKING:
    from bot.app import Cageside

COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...] = (
    picks.pick_command,
    picks.picks_command,
    card.card_command,
    standings.leaderboard,
    standings.stats,
    members.help_command,
    members.reminders,
    members.deleteme,
    matchup.matchup,
    matchup.fighter,
    records.records,
    rankings.rankings,
    xr.xr_group,
    style.style_group,
    rating.rating_group,
    model.model,
    league_group,
    commish.commish_group,
    backup.backup_command,
)


class Tree(app_commands.CommandTree["Cageside"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        interaction.client.finish_before_closing()
        try:
            await set_up_gate(interaction, getattr(interaction.command, "callback", None))
        except Exception as error:  # discord.py would leave the member with no answer.
            raise app_commands.AppCommandError from error
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        if isinstance(error.__cause__, Question):
            await ask(interaction, error.__cause__)
        else:
            await explain(interaction, error)


def add_commands(bot: "Cageside") -> None:
    """Have the bot answer every slash command and button."""
    for command in COMMANDS:
        bot.tree.add_command(command)
    bot.add_listener(buttons.on_interaction)


async def sync_if_changed(bot: "Cageside") -> None:
    """Tell Discord the commands, unless it has them: it limits syncs. Another program may have set others."""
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
