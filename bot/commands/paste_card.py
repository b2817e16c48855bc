"""Pasting a whole card: the form, the preview, and posting it."""

import asyncio
from typing import Any, cast

from bot.commands.access import commissioner
from bot.commands.acting import carry_out_and_reply
from bot.commands.confirm import confirm_key
from bot.common.errors import CagesideError
from bot.league.audit_log import Act
from bot.league.commissioner.acts import Done
from bot.league.commissioner.parse_card import read_card
from bot.league.commissioner.parse_times import read_moment
from bot.league.commissioner.paste_card import add_card, plan_card
from bot.views.buttons import Action, button, handles, row_of
from bot.views.pasted_card import card_form, card_preview
from bot.views.reply import Interaction, defer, plain, reply
from bot.views.spoiler_gate import spoiler_free
from db.database import Session

BY_HAND = "Added by hand"
THEN = "Results come from the official record, usually within days. `/commish result` is quicker."

# What each commissioner last put in the form, by server and user, so that no slip loses a paste.
_drafts: dict[tuple[int, int | None], dict[str, str]] = {}


@handles(Action.PASTE_CARD)
@spoiler_free
async def open_form(interaction: Interaction, **given: str) -> None:
    act = await commissioner(interaction)
    draft = _drafts.setdefault((act.league_id, act.user_id), {})
    draft |= {field: text for field, text in given.items() if text}
    await interaction.response.send_modal(card_form(draft))


@handles(Action.CARD_PASTED)
@spoiler_free
async def show_preview(interaction: Interaction) -> None:
    bot, act = interaction.client, await commissioner(interaction)
    draft = _drafts.setdefault((act.league_id, act.user_id), {})
    boxes = [label["component"] for label in cast("Any", interaction.data)["components"]]
    draft |= {box["custom_id"]: box["value"].strip() for box in boxes}
    await defer(interaction, private=True)
    name, edit = draft["name"], button("Edit", Action.PASTE_CARD)
    pasted = await asyncio.to_thread(
        read_card, draft["bouts"], bot.history.snapshot.roster if bot.history.ready else None
    )
    try:
        starts_at = read_moment(draft["starts"], act.now)
        async with bot.database.read() as session:
            plan = await plan_card(session, act.league_id, name, starts_at, pasted.bouts)
    except CagesideError as error:
        await reply(interaction, plain(str(error)), view=row_of(edit))
        return

    async def deed(session: Session, act: Act) -> Done:
        if await plan_card(session, act.league_id, name, starts_at, pasted.bouts) != plan:
            raise CagesideError(
                "That night's card has changed since. `/commish add-event` still has your paste."
            )
        return await add_card(session, act, plan)

    async def post(click: Interaction, act: Act) -> None:
        await carry_out_and_reply(click, act, deed, THEN)
        _drafts.pop((act.league_id, act.user_id), None)

    if plan.bouts:
        key = confirm_key(interaction, draft.get("reason", BY_HAND), post)
        buttons = row_of(
            button("Post", Action.CONFIRM, key, main=True), edit, button("Cancel", Action.CANCEL, key)
        )
        said = "Nothing is posted until you confirm."
    else:
        buttons, said = row_of(edit), "There is nothing to add."
    await reply(interaction, said, embed=card_preview(plan, pasted.unread), view=buttons)
