"""Typed picks, from /pick or the picker's form."""

from typing import Any, cast

from discord import Embed, Message, ui

from bot.commands.access import member_of
from bot.commands.picker import open_if_ahead, turn_picker
from bot.league.cards import load_card
from bot.league.picks.store import own_picks
from bot.league.picks.typed import Typed, read_typed, save_offered, save_typed
from bot.views.buttons import Action, button, chosen_in_menu, handles, row_of
from bot.views.picker import progress, typing_form
from bot.views.receipt import after_save, leave_out, receipt_message, unpack
from bot.views.reply import Interaction, defer, follow_up, plain, remove_buttons, reply
from bot.views.spoiler_gate import spoiler_free


@handles(Action.TYPE)
@spoiler_free
async def ask_for_typed(interaction: Interaction, event_id: str) -> None:
    await interaction.response.send_modal(typing_form(int(event_id)))


@handles(Action.TYPED)
@spoiler_free
async def take_form(interaction: Interaction, event_id: str) -> None:
    """The receipt is a new message, and the picker that the form came from is brought up to date."""
    await interaction.response.defer()
    text = cast("Any", interaction.data)["components"][0]["component"]["value"]
    receipt, view = await _save_typed(interaction, text, int(event_id))
    await follow_up(interaction, embed=receipt, view=view)
    await turn_picker(interaction, event_id, "0")


async def take_typed(interaction: Interaction, text: str, event_id: int) -> None:
    await defer(interaction, private=True)
    receipt, view = await _save_typed(interaction, text, event_id)
    await reply(interaction, embed=receipt, view=view)


@handles(Action.SAVE)
@spoiler_free
async def take_offers(interaction: Interaction, packed: str, picks_made: str = "0") -> None:
    """The first reply keeps its lists and loses its buttons. One with no count replaces no pick at all."""
    await interaction.response.defer()
    bot, member = interaction.client, member_of(interaction)
    receipt = await save_offered(bot.database, bot.clock, member, unpack(packed), int(picks_made))
    embed, view = await _receipt(interaction, Typed(receipt))
    await follow_up(interaction, embed=embed, view=view)
    await remove_buttons(interaction, after_save(cast("Message", interaction.message)))


@handles(Action.LEAVE_OUT)
@spoiler_free
async def leave_one_out(interaction: Interaction, picks_made: str, _menu: str) -> None:
    value = chosen_in_menu(interaction)
    receipt, controls = leave_out(cast("Message", interaction.message), value, int(picks_made))
    await interaction.response.defer()
    await reply(interaction, embed=receipt, view=_with_picker(controls))


async def _save_typed(interaction: Interaction, text: str, event_id: int) -> tuple[Embed, ui.View]:
    """`event_id` is of the card that the member is on, or 0."""
    bot, member = interaction.client, member_of(interaction)
    if event_id:
        await open_if_ahead(interaction, event_id)
    known = bot.history.snapshot.roster if bot.history.ready else None
    reading = await read_typed(bot.database, bot.clock, member, text, known, event_id)
    for picked_id in {pick.bout.event_id for pick in reading.certain + reading.likely}:
        await open_if_ahead(interaction, picked_id)
    return await _receipt(interaction, await save_typed(bot.database, bot.clock, member, reading))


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
    embed, controls = receipt_message(typed, lines)
    return embed, _with_picker(controls, *touched[:1])


def _with_picker(controls: list[ui.Item[ui.View]], *event_id: int) -> ui.View:
    return row_of(*controls, button("Open the picker", Action.PICKER, *event_id))
