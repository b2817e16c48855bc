"""Puts pictures in a message, one below another."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.charts.canvas import Picture
from bot.common.text import clip
from bot.views.buttons import layout_of
from bot.views.reply import Interaction, defer, reply

ALT_TEXT_LIMIT = 1024


def stacked(pictures: Sequence[Picture], name: str) -> tuple[list[ui.Item[Any]], list[discord.File]]:
    """The components that show these pictures, and the files to send with them.

    Each gets a gallery of its own: Discord crops those that share one into a mosaic.
    """
    galleries: list[ui.Item[Any]] = []
    files = []
    for number, picture in enumerate(pictures, 1):
        alt = clip(picture.alt, ALT_TEXT_LIMIT)
        files.append(discord.File(io.BytesIO(picture.png), f"{name}{number}.png", description=alt))
        galleries.append(ui.MediaGallery(discord.MediaGalleryItem(files[-1], description=alt)))
    return galleries, files


async def reply_with_pictures(
    interaction: Interaction,
    items: Sequence[ui.Item[Any]],
    files: Sequence[discord.File],
    *,
    private: bool = False,
) -> None:
    """Acknowledge, and only then upload: on a slow line that can outlast Discord's three seconds."""
    if not interaction.response.is_done():
        await defer(interaction, private=private)
    await reply(interaction, files=files, view=layout_of(*items))
