"""/backup: the application's owner takes the leagues off the host's disk, and puts them back."""

import asyncio
import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.common.errors import CagesideError
from bot.common.text import counted
from bot.posts.owner import KEEP_IT, OFFER, backup_buttons, backup_file
from bot.storage.restore import checked_copy, put_back
from bot.storage.small_backup import Holdings, has_leagues, holdings
from bot.views.buttons import Action, button, handles, row_of
from bot.views.embeds import when
from bot.views.reply import Interaction, defer, reply
from db.copying import open_file
from db.owner import changing_owner

if TYPE_CHECKING:
    from bot.app import Cageside

LARGEST_UPLOAD = 50 * 2**20
UPLOAD = "uploaded-"  # Starts the name of a file that waits for the owner to press Restore.


@app_commands.command(name="backup")
@app_commands.describe(restore="A backup to put back. You see what it holds before anything changes.")
@app_commands.dm_only()
async def backup_command(interaction: Interaction, restore: discord.Attachment | None = None) -> None:
    """For the bot's owner: get a backup of every league, or put one back."""
    await _begin(interaction)
    if restore:
        await _preview(interaction, restore)
        return
    async with changing_owner(interaction.client.database) as owner:
        owner.told_of_backups = True
    text = "I send you a backup every week." if owner.wants_weekly_backup else OFFER
    await reply(interaction, text, view=backup_buttons(weekly=owner.wants_weekly_backup))


@handles(Action.BACKUP_NOW)
async def send_now(interaction: Interaction) -> None:
    await _begin(interaction)
    await reply(interaction, KEEP_IT, files=[await backup_file(interaction.client)])


@handles(Action.WEEKLY_BACKUP)
async def switch_weekly(interaction: Interaction, state: str) -> None:
    await _begin(interaction)
    weekly = state == "on"
    async with changing_owner(interaction.client.database) as owner:
        owner.wants_weekly_backup, owner.backup_sent_at = weekly, None
    text = "I'll send one every week, and the first within a minute." if weekly else "No more weekly backups."
    await reply(interaction, text, view=backup_buttons(weekly=weekly))


async def _begin(interaction: Interaction) -> None:
    """Refuse anyone but the owner. The answer is an ordinary direct message, so that its file lasts."""
    if interaction.user.id != interaction.client.owner_id or interaction.guild_id:
        raise CagesideError(
            "A backup holds every league's data, so it is only for whoever owns the bot's application, by "
            "direct message. `/league export` has one league's picks."
        )
    await defer(interaction)


async def _preview(interaction: Interaction, attachment: discord.Attachment) -> None:
    bot = interaction.client
    if attachment.size > LARGEST_UPLOAD:
        raise CagesideError(f"That is over {LARGEST_UPLOAD // 2**20} MB; use `cageside restore` on the host.")
    _discard_uploads(bot)
    data = await attachment.read()
    upload = _upload_path(bot, hashlib.sha256(data).hexdigest()[:16] + Path(attachment.filename).suffix[:8])
    await asyncio.to_thread(upload.write_bytes, data)
    try:
        async with (
            checked_copy(bot.settings, upload, bot.clock(), name=attachment.filename) as copy,
            open_file(copy) as backup,
        ):
            offered = await holdings(backup)
    except CagesideError:
        _discard_uploads(bot)
        raise
    lines = [
        f"The backup has {_describe(offered)}.",
        f"It would replace all that I have now: {_describe(await holdings(bot.database))}.",
    ]
    if elsewhere := offered.league_ids - {guild.id for guild in bot.guilds}:
        lines.append(f"⚠️ I am not in the server of {len(elsewhere)} of its leagues. Is it another bot's?")
    restore = button("Restore", Action.RESTORE, upload.name.removeprefix(UPLOAD))
    restore.style = discord.ButtonStyle.danger
    await reply(interaction, "\n".join(lines), view=row_of(restore, button("Cancel", Action.KEEP_DATA)))


@handles(Action.KEEP_DATA)
async def cancel_restore(interaction: Interaction) -> None:
    await _begin(interaction)
    _discard_uploads(interaction.client)
    await reply(interaction, "Cancelled. Nothing was changed.")


@handles(Action.RESTORE)
async def restore_upload(interaction: Interaction, key: str) -> None:
    bot, replaced = interaction.client, []
    await _begin(interaction)
    async with bot.jobs_stopped():
        if not (upload := _upload_path(bot, key)).exists():
            raise CagesideError("That has been answered already. Attach the file again to restore it.")
        if await has_leagues(bot.database):
            with suppress(CagesideError):  # If it is too large to send, it is still kept on the disk.
                replaced.append(await backup_file(bot))
        await put_back(bot.settings, bot.database, upload, bot.clock())
        _discard_uploads(bot)
    undo = " Attached is what it replaced." if replaced else ""
    await reply(interaction, f"Restored {_describe(await holdings(bot.database))}.{undo}", files=replaced)


def _describe(held: Holdings) -> str:
    last = f", the last made {when(held.last_pick_at)}" if held.last_pick_at else ""
    return f"{counted(len(held.league_ids), 'league')} and {counted(held.picks, 'pick')}{last}"


def _upload_path(bot: "Cageside", key: str) -> Path:
    """The key is made from the file's contents, so that a button restores only the one that it described."""
    return bot.settings.data_dir / f"{UPLOAD}{key}"


def _discard_uploads(bot: "Cageside") -> None:
    for file in bot.settings.data_dir.glob(f"{UPLOAD}*"):
        file.unlink()
