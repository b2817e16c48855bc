"""The buttons that follow the night's thread. Discord notifies only a thread's members."""

import discord

from bot.commands.access import member_of
from bot.common.errors import CagesideError
from bot.league.players import join
from bot.views.buttons import Action, button, handles, row_of
from bot.views.reply import Interaction, defer, reply
from bot.views.spoiler_gate import spoiler_free


@handles(Action.FOLLOW)
@spoiler_free
async def follow(interaction: Interaction, when: str) -> None:
    """`when` is "tonight", "always" or "never"."""
    bot = interaction.client
    await defer(interaction, private=True)
    if when != "tonight":
        async with bot.database.write() as session:
            player = await join(session, member_of(interaction), bot.clock())
            player.follows_threads = when == "always"
    if when == "never":
        await reply(interaction, "I won't add you to later nights' threads.")
        return
    added = await _add_to_thread(interaction)
    if when == "always":
        text = "I'll add you to every fight night's thread, so that you are notified of each bout."
        await reply(interaction, text, view=row_of(button("Stop following", Action.FOLLOW, "never")))
    elif added:
        await reply(interaction, "You're in tonight's thread, and will be notified of each bout.")
    else:
        raise CagesideError("That thread is closed, so there is nothing to follow.")


async def _add_to_thread(interaction: Interaction) -> bool:
    """A thread has the id of the message that it starts from, which is the one that has the buttons."""
    assert interaction.message
    try:
        await interaction.client.http.add_user_to_thread(interaction.message.id, interaction.user.id)
    except discord.HTTPException as error:
        if error.status not in (400, 403, 404):
            raise
        return False
    return True
