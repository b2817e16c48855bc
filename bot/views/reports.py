"""Shows a look-up in Discord: the headline as text, the pictures, and buttons for its other pages."""

import json
from collections.abc import Sequence
from dataclasses import fields
from itertools import takewhile
from typing import Any

import discord
from discord import ui

from bot.common.errors import CagesideError
from bot.reports.base import Drawn, Link, Lookup
from bot.reports.current import NO_SERVER, current
from bot.reports.matchup.report import Matchup
from bot.reports.parts.updates import NeedsUpdates
from bot.views.buttons import OLD_BUTTON, Action, button, controls_of, handles, read_action_id
from bot.views.pictures import reply_with_pictures, stacked
from bot.views.reply import NAME_BUTTONS, Interaction, defer_if_slow, headed, plain
from bot.views.spoiler_gate import depends_only_on

BACK = "← "
MOST_WAYS_BACK = 4  # With the page shown, they fill a row.


async def show(
    interaction: Interaction,
    lookup: Lookup,
    *,
    private: bool = False,
    trail: Sequence[Lookup] = (),
    from_bout: Sequence[str] = (),
) -> None:
    """Answer with a look-up. `trail` is the look-ups that led to it, each of which gets a button.

    So does `from_bout`: the event's id and the bout's, if the member came from the picker.
    """
    lookup, drawn = await defer_if_slow(interaction, draw(interaction, lookup), private=private)
    items, files = lookup_parts(lookup, drawn, trail, from_bout)
    if guesses := interaction.extras.get(NAME_BUTTONS):
        items.append(ui.ActionRow(*guesses))
    await reply_with_pictures(interaction, items, files, private=private)


def lookup_parts(
    lookup: Lookup, drawn: Drawn, trail: Sequence[Lookup] = (), from_bout: Sequence[str] = ()
) -> tuple[list[ui.Item[Any]], list[discord.File]]:
    """The components of a look-up's message, and its files."""
    galleries, files = stacked(drawn.pictures, type(lookup).__name__.lower())
    text = "\n".join([headed(drawn.headline), *(f"-# {plain(line)}" for line in drawn.small_print)])
    items = [ui.TextDisplay(text), *galleries, *_buttons(drawn.links, lookup, trail)]
    if from_bout:
        items.append(ui.ActionRow(button(f"{BACK}Back to the bout", Action.BOUT, *from_bout)))
    elif isinstance(lookup, Matchup) and lookup.booking.open_bout:
        items.append(ui.ActionRow(button("Pick", Action.OPEN_BOUT, *lookup.booking.open_bout, main=True)))
    return items, files


async def draw(interaction: Interaction, lookup: Lookup) -> tuple[Lookup, Drawn]:
    """A look-up as this member's league sees it, and its answer."""
    bot = interaction.client
    with bot.renderer.place_for(interaction.user.id):
        async with bot.database.read() as session:
            lookup = await current(session, lookup, interaction.guild_id or NO_SERVER, bot.clock())
        _tell_gate(interaction, lookup)
        return lookup, await bot.renderer.look_up(bot.history.snapshot, lookup)


def _tell_gate(interaction: Interaction, lookup: Lookup) -> None:
    """A look-up knows only history and its keyword-only fields. One not named here may hold anything."""
    filled = {
        each.name for each in fields(lookup) if each.kw_only and getattr(lookup, each.name) != each.default
    }
    if filled <= {"booking", "bookings", "updates"}:
        new_bouts = lookup.updates.bouts if isinstance(lookup, NeedsUpdates) else ()
        depends_only_on(interaction, history=True, days=[bout.day for bout in new_bouts])


def _buttons(links: Sequence[Sequence[Link]], shown: Lookup, trail: Sequence[Lookup]) -> list[ui.Item[Any]]:
    """The report's buttons, and then the ways back.

    An id has no room for two look-ups, so the message itself records the trail: the ways back, and a
    disabled button for the page shown. A page that leads elsewhere always has one.
    """
    here, targets = write_lookup(shown), [link.lookup for row in links for link in row]
    last_row = [Link(BACK + earlier.title, earlier) for earlier in trail[-MOST_WAYS_BACK:]]
    if any(target.title != shown.title for target in targets) and here not in map(write_lookup, targets):
        last_row.append(Link(shown.title, shown))
    rows: list[ui.Item[Any]] = []
    for row in filter(None, [*links, last_row]):
        buttons: list[Any] = []
        for link in row:
            target = write_lookup(link.lookup)
            # The place keeps two ways to one page distinct.
            buttons.append(
                button(link.label, Action.PAGE, f"{len(rows)}{len(buttons)}", *target, main=target == here)
            )
            buttons[-1].disabled = target == here
        rows.append(ui.ActionRow(*buttons))
    return rows


def _buttons_of(message: discord.Message | None, action: Action) -> list[discord.Button]:
    buttons = [each for each in controls_of(message) if isinstance(each, discord.Button)] if message else []
    return [each for each in buttons if read_action_id(each.custom_id or "")[0] == action]


def _trail(message: discord.Message | None, target: Lookup) -> list[Lookup]:
    """The look-ups that a member came through to reach `target` from this message."""
    buttons = _buttons_of(message, Action.PAGE)
    back = [each for each in buttons if (each.label or "").startswith(BACK)]
    here = [each for each in buttons if each.disabled][:1]
    passed = (read_lookup(*read_action_id(each.custom_id or "")[1][1:]) for each in back + here)
    return list(takewhile(lambda earlier: earlier.title != target.title, passed))


def write_lookup(lookup: Lookup) -> tuple[str, str]:
    """Its class's name and its fields, as a button holds them. Renaming either ends the posted buttons."""
    values = [getattr(lookup, field.name) for field in fields(lookup) if not field.kw_only]
    return type(lookup).__name__, json.dumps(values, separators=(",", ":"), ensure_ascii=False)


def read_lookup(name: str, values: str) -> Lookup:
    kinds: dict[str, Any] = {kind.__name__: kind for kind in Lookup.__subclasses__()}
    try:
        lookup: Lookup = kinds[name](*json.loads(values))
    except (KeyError, TypeError):
        raise CagesideError(OLD_BUTTON) from None
    return lookup


@handles(Action.PAGE)
async def turn_page(interaction: Interaction, _place: str, name: str, values: str) -> None:
    """Turn the page for whoever ran the command. Anyone else gets a private copy to leaf through."""
    lookup, message = read_lookup(name, values), interaction.message
    origin = message and message.interaction_metadata
    if origin and origin.user.id == interaction.user.id:
        await interaction.response.defer()
    from_bout = [
        id_ for each in _buttons_of(message, Action.BOUT) for id_ in read_action_id(each.custom_id or "")[1]
    ]
    await show(interaction, lookup, private=True, trail=_trail(message, lookup), from_bout=from_bout)
