"""The one way that the bot answers an interaction."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord
from discord import app_commands, ui

from bot.common.errors import CagesideError
from bot.common.text import clip
from bot.storage.faults import explain_fault

if TYPE_CHECKING:
    from bot.app import Cageside
    from bot.views.spoiler_gate import SpoilerGate

Interaction: TypeAlias = discord.Interaction["Cageside"]
AnyView: TypeAlias = ui.View | ui.LayoutView
T = TypeVar("T")

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.5  # Of the three that Discord allows.
CONTENT_LIMIT = 2000
STAGE = "stage"  # In an interaction's `extras`: how far its answer has got.
NAME_BUTTONS = "name buttons"  # In its `extras` too: a way to the other candidates for each guessed name.
GATE = "gate"  # There too: its `SpoilerGate`.
PRIVATE = "private"  # There too: whether the member asked for a private answer.
MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#-]")


@dataclass(frozen=True)
class Reply:
    content: str = ""
    embed: discord.Embed | None = None
    files: Sequence[discord.File] = ()
    view: AnyView | None = None


def plain(text: str) -> str:
    """Someone's text, made safe for a message: one line, with no markup, mention or link."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return discord.utils.escape_mentions(escaped).replace("://", ":\u200b//")


def plain_lines(text: str) -> str:
    return "\n".join(map(plain, text.splitlines()))


def headed(headline: str) -> str:
    """A report's headline as a message, with its first line in bold."""
    title, *lines = map(plain, headline.splitlines())
    return "\n".join([f"**{title}**", *lines])


def stateless(view: AnyView, *items: ui.Item[Any]) -> Any:
    """A view whose items work by their ids alone and so outlive the process.

    It is stopped so that discord.py doesn't keep it in memory.
    """
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def with_notice(bot: "Cageside", content: str) -> str:
    """The content, with a footnote if the data is fictional or stale."""
    footnote = f"\n-# {bot.history.notice}" if bot.history.notice else ""
    return (clip(content, CONTENT_LIMIT - len(footnote)) + footnote).strip()


async def defer(interaction: Interaction, *, private: bool = False) -> None:
    """Acknowledge now, and answer with a new message later. Privacy is fixed here."""
    private = private or _must_be_private(interaction)
    await interaction.response.defer(thinking=True, ephemeral=private)
    interaction.extras[STAGE] = "waiting privately" if private else "waiting publicly"


async def defer_if_slow(interaction: Interaction, work: Awaitable[T], *, private: bool) -> T:
    """Await work that is nearly always quick, and defer only if it isn't: that costs a round trip."""
    return await _acknowledge_if_slow(interaction, work, partial(defer, interaction, private=private))


async def _acknowledge_if_slow(
    interaction: Interaction, work: Awaitable[T], acknowledge: Callable[[], Awaitable[object]]
) -> T:
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    try:
        if not task.done() and not interaction.response.is_done():
            await acknowledge()
    finally:
        await asyncio.wait([task])  # It may be using the caller's session.
    return task.result()


def message_of(
    bot: "Cageside", content: str, embed: discord.Embed | None, view: AnyView | None
) -> dict[str, Any]:
    """The arguments that send a reply or edit it in."""
    if isinstance(view, ui.LayoutView):
        return {"content": None, "embed": None, "view": _with_footnote(bot, view)}
    return {"content": with_notice(bot, content), "embed": embed, "view": view}


async def reply(
    interaction: Interaction,
    content: str = "",
    *,
    embed: discord.Embed | None = None,
    files: Sequence[discord.File] = (),
    view: AnyView | None = None,
    private: bool = False,
) -> None:
    """Answer, or fill in a deferred answer. After a component's bare `response.defer()`, edit its message."""
    answer, gate = Reply(content, embed, files, view), _gate(interaction)
    edits_clicked = interaction.response.type is discord.InteractionResponseType.deferred_message_update
    clicked_is_public = interaction.message is not None and not interaction.message.flags.ephemeral
    if edits_clicked and (gate.unseen or (gate.cards and clicked_is_public)):
        await follow_up(interaction, content, embed=embed, files=files, view=view)
        return
    if (passed := gate.check(interaction, answer)) is None:
        return
    message = message_of(interaction.client, passed.content, passed.embed, passed.view)
    if interaction.response.is_done():
        await interaction.edit_original_response(attachments=passed.files, **message)
    else:
        parts = {name: part for name, part in message.items() if part}
        private = private or _must_be_private(interaction)
        await interaction.response.send_message(files=passed.files, ephemeral=private, **parts)
    interaction.extras[STAGE] = "answered"


async def follow_up(
    interaction: Interaction,
    content: str = "",
    *,
    embed: discord.Embed | None = None,
    files: Sequence[discord.File] = (),
    view: AnyView | None = None,
) -> None:
    """Answer with a further message, in private."""
    if passed := _gate(interaction).check(interaction, Reply(content, embed, files, view)):
        message = message_of(interaction.client, passed.content, passed.embed, passed.view)
        parts = {name: part for name, part in message.items() if part}
        await interaction.followup.send(files=passed.files, ephemeral=True, **parts)


async def remove_buttons(interaction: Interaction, embed: discord.Embed) -> None:
    """From the message that was clicked on, after a bare `response.defer()`. `embed` must add no news."""
    await interaction.edit_original_response(embed=embed, view=None)


def _gate(interaction: Interaction) -> "SpoilerGate":
    gate: SpoilerGate = interaction.extras[GATE]
    return gate


def _must_be_private(interaction: Interaction) -> bool:
    """It was asked for so, or has results that others in the channel may not have chosen to see."""
    return bool(_gate(interaction).cards or interaction.extras.get(PRIVATE))


async def redraw(interaction: Interaction, work: Awaitable[ui.LayoutView]) -> None:
    """Replace the message that was clicked on with the view that `work` makes.

    That takes one request, unless the work is slow enough that the click must be acknowledged first.
    """
    view = await _acknowledge_if_slow(interaction, work, interaction.response.defer)
    if _gate(interaction).cards and not interaction.response.is_done():
        await interaction.response.defer()
    if interaction.response.is_done():
        await reply(interaction, view=view)
    else:
        await interaction.response.edit_message(view=_with_footnote(interaction.client, view), attachments=[])


def _with_footnote(bot: "Cageside", view: ui.LayoutView) -> ui.LayoutView:
    return view.add_item(ui.TextDisplay(notice)) if (notice := with_notice(bot, "")) else view


async def explain(interaction: Interaction, error: BaseException) -> None:
    """Tell the member alone what went wrong, without touching the message that they clicked on."""
    cause = error.__cause__ if isinstance(error, app_commands.AppCommandError) and error.__cause__ else error
    if isinstance(cause, CagesideError):
        text = plain_lines(str(cause))
    elif isinstance(cause, app_commands.TransformerError | app_commands.CheckFailure):
        text = plain(str(cause))
    else:
        log.error("An interaction failed", exc_info=cause)
        text = (
            explain_fault(cause)
            or "That didn't work, and the fault is mine. Try again; the host's log has the cause."
        )
    guesses = interaction.extras.get(NAME_BUTTONS)  # A wrong one may be what went wrong.
    view = stateless(ui.View(timeout=None), *guesses) if guesses else None
    # A refusal can give a result away, but not one of an option that names nothing, and not a fault.
    if isinstance(error, app_commands.TransformerError) or not isinstance(cause, CagesideError):
        _gate(interaction).cards = []
    try:
        stage = interaction.extras.get(STAGE)
        if stage == "waiting publicly":
            # While the "thinking" message is unanswered, even if deleted, a follow-up only edits it.
            await interaction.edit_original_response(content="…")
        if interaction.response.is_done() and stage != "waiting privately":
            await follow_up(interaction, text, view=view)
        else:
            await reply(interaction, text, view=view, private=True)
        if stage == "waiting publicly":
            await interaction.delete_original_response()
    except discord.HTTPException as failure:
        log.warning("Could not deliver an error message: %s", failure)
