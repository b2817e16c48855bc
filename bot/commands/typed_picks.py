"""Typed picks, from /pick or the picker's form."""

from typing import Any, cast

from discord import Embed, ui

from bot.commands.access import member_of
from bot.commands.picker import turn_picker
from bot.league.cards import load_card
from bot.league.picks.store import own_picks, save_picks
from bot.league.picks.typed import Typed, save_typed
from bot.views.buttons import Action, button, handles, row_of
from bot.views.picker import progress, typing_form
from bot.views.receipt import receipt_message, unpack
from bot.views.reply import Interaction, defer, plain, reply, with_notice


@handles(Action.TYPE)
async def ask_for_typed(interaction: Interaction, event_id: str) -> None:
    await interaction.response.send_modal(typing_form(int(event_id)))


@handles(Action.TYPED)
async def take_form(interaction: Interaction, event_id: str) -> None:
    """The receipt is a new message, and the picker that the form came from is brought up to date."""
    await interaction.response.defer()
    text = cast("Any", interaction.data)["components"][0]["component"]["value"]
    await _follow_up(interaction, *await _save_typed(interaction, text))
    await turn_picker(interaction, event_id, "0")


async def take_typed(interaction: Interaction, text: str) -> None:
    await defer(interaction, private=True)
    receipt, view = await _save_typed(interaction, text)
    await reply(interaction, embed=receipt, view=view)


@handles(Action.SAVE)
async def save_offered(interaction: Interaction, packed: str) -> None:
    """The first reply keeps its words and loses this button, which could otherwise undo a later pick."""
    await interaction.response.defer()
    bot = interaction.client
    receipt = await save_picks(bot.database, bot.clock, member_of(interaction), unpack(packed))
    await _follow_up(interaction, *await _receipt(interaction, Typed(receipt, [])))
    await interaction.edit_original_response(view=None)


async def _follow_up(interaction: Interaction, receipt: Embed, view: ui.View) -> None:
    notice = with_notice(interaction.client, "")
    await interaction.followup.send(notice, embed=receipt, view=view, ephemeral=True)


async def _save_typed(interaction: Interaction, text: str) -> tuple[Embed, ui.View]:
    bot = interaction.client
    known = bot.history.snapshot.roster if bot.history.ready else None
    return await _receipt(
        interaction, await save_typed(bot.database, bot.clock, member_of(interaction), text, known)
    )


async def _receipt(interaction: Interaction, typed: Typed) -> tuple[Embed, ui.View]:
    bot, member = interaction.client, member_of(interaction)
    lines, touched = [], sorted({bout.event_id for bout, _ in typed.receipt.saved})
    async with bot.database.read() as session:
        for event_id in touched:
            card = await load_card(session, member.league_id, event_id)
            lines += [
                f"*{plain(card.event.name)}*",
                progress(card, await own_picks(session, card, member), bot.clock()),
            ]
    embed, buttons = receipt_message(typed.receipt, typed.offered, lines)
    return embed, row_of(*buttons, button("Open the picker", Action.PICKER, *touched[:1]))
