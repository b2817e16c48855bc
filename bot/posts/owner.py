"""Direct messages to the application's owner, who may have no other way to reach the bot's disk."""

import io
import logging
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import discord
from discord import ui

from bot.common.clock import Timer
from bot.common.errors import CagesideError
from bot.history.status import history_remedy
from bot.league.overdue import describe_overdue, overdue_card
from bot.storage.small_backup import has_leagues, small_backup
from bot.views.buttons import Action, button, row_of
from bot.views.reply import plain
from db.owner import changing_owner, load_owner

if TYPE_CHECKING:
    from bot.app import Cageside

log = logging.getLogger(__name__)

WEEK = timedelta(weeks=1)
RETRY = timedelta(hours=6)
LARGEST_FILE = 10 * 2**20  # Discord's limit, in a direct message.

OFFER = (
    "If my disk is lost, so are the leagues and the backups on it. I can send you a backup here, now or "
    "every week; I send none unless you ask. To put one back, attach it to `/backup` here."
)
KEEP_IT = (
    "Here is a backup. It holds every league's data, secret picks included, so keep it to yourself. "
    "To put it back, attach it to `/backup` here."
)
EMPTY_DISK = (
    "I have started with no leagues, but I am already in a server. If nobody has run `/league setup` yet, "
    "all is well. Otherwise my disk may not be persistent, and the leagues will be lost at every deploy: "
    "give my data folder a volume, and then attach a backup to `/backup` here."
)
WHILE_OVERDUE = "Picks are still scored from ESPN, but ratings and forecasts are falling behind."


def backup_buttons(*, weekly: bool) -> ui.View:
    switch = ("Stop weekly backups", "off") if weekly else ("Send one every week", "on")
    return row_of(
        button("Send one now", Action.BACKUP_NOW, main=True),
        button(switch[0], Action.WEEKLY_BACKUP, switch[1]),
    )


async def backup_file(bot: "Cageside") -> discord.File:
    packed = await small_backup(bot.settings, bot.database)
    if len(packed) > LARGEST_FILE:
        raise CagesideError(
            f"The backup is {len(packed) / 2**20:.0f} MB, and Discord takes {LARGEST_FILE // 2**20}. "
            "Copy one from the data folder's backups/ instead."
        )
    return discord.File(io.BytesIO(packed), f"cageside-{bot.clock():%Y%m%d-%H%M}.db.gz")


class OwnerMessages:
    def __init__(self, bot: "Cageside") -> None:
        self._bot = bot
        self._just_started = True
        self._after_failure = Timer(bot.clock)

    async def send_due(self) -> None:
        """Call it every minute or so."""
        bot = self._bot
        if not bot.is_ready() or self._after_failure.running:
            return
        just_started, self._just_started = self._just_started, False
        try:
            await self._tell_of_overdue_card()  # First, so that it is logged even if no message gets through.
            await self._send_due(just_started)
        except discord.HTTPException as error:
            log.warning("Could not send the owner a direct message (%s); trying again in %s.", error, RETRY)
            self._after_failure.start(RETRY)

    async def _send_due(self, just_started: bool) -> None:
        bot = self._bot
        async with bot.database.read() as session:
            owner = await load_owner(session)
        sent_this_week = owner.backup_sent_at and abs(bot.clock() - owner.backup_sent_at) < WEEK
        if not await has_leagues(bot.database):
            if just_started and bot.guilds and not owner.told_of_empty_disk:
                log.warning("%s", EMPTY_DISK)
                await self._send(EMPTY_DISK)
                async with changing_owner(bot.database) as owner:
                    owner.told_of_empty_disk = True
        elif not owner.told_of_backups:
            await self._send(OFFER, view=backup_buttons(weekly=False))
            async with changing_owner(bot.database) as owner:
                owner.told_of_backups = True
        elif owner.wants_weekly_backup and not sent_this_week:
            await self._send_backup()
            async with changing_owner(bot.database) as owner:
                owner.backup_sent_at = bot.clock()

    async def _tell_of_overdue_card(self) -> None:
        """Once each time that history stops: later cards don't change which is the first that it lacks."""
        bot = self._bot
        async with bot.database.read() as session:
            owner, card = await load_owner(session), await overdue_card(session, bot.clock())
        if card is None or card.day == owner.told_of_overdue_day:
            return
        cause = bot.history.problem
        remedy = history_remedy(bot.settings, mirror_stopped=not cause)
        finding = f"{describe_overdue(card)} {cause}".strip()
        log.warning("%s %s", finding, remedy)
        await self._send(f"{plain(finding)} {WHILE_OVERDUE}\n{remedy}")
        async with changing_owner(bot.database) as owner:
            owner.told_of_overdue_day = card.day

    async def _send_backup(self) -> None:
        buttons = backup_buttons(weekly=True)
        try:
            await self._send(KEEP_IT, file=await backup_file(self._bot), view=buttons)
        except CagesideError as error:
            await self._send(f"There is no backup this week. {error}", view=buttons)

    async def _send(self, text: str, **parts: Any) -> None:
        assert self._bot.owner_id
        channel = await self._bot.create_dm(discord.Object(self._bot.owner_id))
        await channel.send(text, **parts)
