"""Shows a look-up in Discord: the headline as text, the picture, and buttons for its other pages."""

import asyncio
import json
import re
from dataclasses import fields, replace
from typing import Any, Self

import discord
from discord import ui

from bot.charts.studio import Picture
from bot.errors import CagesideError
from bot.league.bookings import booking_for
from bot.lookups.matchup import Matchup
from bot.lookups.report import Lookup
from bot.views.reply import Interaction, defer, explaining, headed, picture, reply, stateless

PATIENCE = 0.5  # Seconds to wait for a picture before deferring, which costs a round trip and privacy.


async def show(interaction: Interaction, lookup: Lookup, *, private: bool = False) -> None:
    drawing = asyncio.create_task(_draw(interaction, lookup))
    await asyncio.wait([drawing], timeout=PATIENCE)
    if not drawing.done() and not interaction.response.is_done():
        await defer(interaction, private=private)
    drawn = await drawing
    await reply(
        interaction,
        headed(drawn.headline),
        files=[picture(drawn.png, type(lookup).__name__.lower(), drawn.alt)],
        view=_buttons(drawn, lookup),
        private=private,
    )


async def _draw(interaction: Interaction, lookup: Lookup) -> Picture:
    bot = interaction.client
    with bot.studio.place_for(interaction.user.id):
        if isinstance(lookup, Matchup):  # Asked afresh for each page: odds move, and bouts lock.
            async with bot.database.read() as session:
                pair = lookup.first_id, lookup.second_id
                booking = await booking_for(session, interaction.guild_id, *pair, bot.clock())
            lookup = replace(lookup, booking=booking)
        return await bot.studio.picture(bot.almanac.snapshot, lookup)


def _buttons(drawn: Picture, shown: Lookup) -> ui.View | None:
    buttons = []
    for row, links in enumerate(filter(None, drawn.links)):
        for column, link in enumerate(links):
            target = _written(link.lookup)
            here = target == _written(shown)
            style = discord.ButtonStyle.primary if here else discord.ButtonStyle.secondary
            custom_id = f"page:{row}{column}:{target}"  # The place keeps two ways to one page distinct.
            buttons.append(
                PageButton(
                    ui.Button(label=link.label, style=style, disabled=here, custom_id=custom_id, row=row)
                )
            )
    view: ui.View = stateless(ui.View(timeout=None), *buttons)
    return view if buttons else None


def _written(lookup: Lookup) -> str:
    values = [getattr(lookup, field.name) for field in fields(lookup) if not field.kw_only]
    return f"{type(lookup).__name__}:{json.dumps(values, separators=(',', ':'), ensure_ascii=False)}"


def _read(written: str) -> Lookup:
    name, values = written.split(":", 1)
    kinds: dict[str, Any] = {kind.__name__: kind for kind in Lookup.__subclasses__()}
    try:
        lookup: Lookup = kinds[name](*json.loads(values))
    except (KeyError, TypeError):
        raise CagesideError("That button is from an older version of me. Run the command again.") from None
    return lookup


class PageButton(ui.DynamicItem[ui.Button[ui.View]], template=r"page:\d\d:.+"):
    """Turns the page for whoever ran the command. Anyone else gets a private copy to leaf through."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(ui.Button(custom_id=match[0]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explaining(interaction):
            lookup = _read(self.custom_id.split(":", 2)[2])
            origin = interaction.message and interaction.message.interaction_metadata
            if origin and origin.user.id == interaction.user.id:
                await interaction.response.defer()
            await show(interaction, lookup, private=True)
