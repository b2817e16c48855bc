"""Takes back any act in the log."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, TypeAdapter
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.league.audit_log import Act, Subject, read_log
from bot.league.commissioner.acts import Done, Undo
from bot.league.commissioner.cards import UndoAddBout, UndoAddEvent, UndoFixBout, UndoSkip
from bot.league.commissioner.paste_card import UndoAddBouts
from bot.league.commissioner.players import UndoAdjustment, UndoLink, UndoPick
from bot.league.commissioner.rulings import UndoRulings
from bot.league.commissioner.seasons import UndoSeason
from bot.league.commissioner.settings import UndoSettings
from bot.league.spreadsheets.undo import UndoImport
from db.league import Player

ALWAYS_ASKED = {Subject.POINTS, Subject.LOCKED_PICK, Subject.SHOWN_PICK}
_STORED: TypeAdapter[Undo] = TypeAdapter(
    Annotated[
        UndoRulings
        | UndoSkip
        | UndoAddEvent
        | UndoAddBout
        | UndoAddBouts
        | UndoFixBout
        | UndoPick
        | UndoAdjustment
        | UndoLink
        | UndoSeason
        | UndoSettings
        | UndoImport,
        Field(discriminator="kind"),
    ]
)


async def undo_act(session: AsyncSession, act: Act, entry_id: int) -> Done:
    """An act like any other, except that it never names points or a locked pick, and so asks about them."""
    found = await read_log(session, act.league_id, id=entry_id)
    if not found or not (entry := found[0].entry).undo:
        raise CagesideError("That has been undone already.")
    undo, entry.undo = _STORED.validate_python(entry.undo), None
    named = await undo.run(session, act)
    return Done(
        f"Undid: {entry.action}",
        [replace(each, subjects=set(each.subjects) - ALWAYS_ASKED) for each in named],
        player=await session.get(Player, entry.player_id) if entry.player_id else None,
        action_tells_named=False,
        keep_if_unchanged=True,  # A later act may be covering this one, and be undone in its turn.
    )
