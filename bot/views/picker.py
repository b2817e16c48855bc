"""The private picker as a list: a menu for each open bout, which holds that bout's whole pick."""

from datetime import datetime
from functools import lru_cache
from itertools import count, pairwise
from math import ceil
from typing import Any

import discord
from discord import ui

from analytics.names.surnames import surnames
from analytics.points import Call, full_calls
from bot.common.text import clip
from bot.league.cards import Card, CardBout, by_segment
from bot.league.outcomes import call_code
from bot.league.picks.parser import MAX_LENGTH
from bot.league.picks.state import PickerState
from bot.league.picks.store import Picks
from bot.league.wording import SEGMENTS, Names, ending, versus
from bot.views.buttons import Action, action_id, button
from bot.views.embeds import CORNERS, when
from bot.views.reply import plain, stateless
from db.cards import Event

BOUTS_A_PAGE = 14  # Each takes two of a message's forty components, and all else up to twelve.
# Discord may count options towards a message's 4,000 characters. The rest are for headings and buttons.
MENU_CHARACTERS = 3400
LONGEST_NAME = 40
PHONE_LINE = 34
BAR = 8
# The demo's page remembers a menu's choice by its number, and would show that in place of the saved pick.
_MENU_IDS = count(100)

Option = dict[str, Any]


def progress(card: Card, picks: Picks, now: datetime) -> str:
    open_bouts = card.open_bouts(now)
    made = sum(not entry.lacks(picks.get(entry.bout.id)) for entry in open_bouts)
    if not open_bouts:
        return "Every bout has locked."
    if made == len(open_bouts):
        return f"✅ All {made} picked and saved. Change any until it locks."
    filled = BAR * made // len(open_bouts)
    return f"{'▰' * filled}{'▱' * (BAR - filled)} **{made} of {len(open_bouts)}** picked"


def picker(
    state: PickerState, other_card: Event | None, *, page: int = 0, at_bout: int | None = None
) -> ui.LayoutView:
    """One page of the list: the one that has `at_bout`, if any does."""
    card, event, now = state.card, state.card.event, state.now
    pages = pages_of(card.open_bouts(now))
    page = next((n for n, each in enumerate(pages) if card.find(at_bout) in each), page % len(pages))
    heading = f"### {plain(clip(event.name, 80))}"
    items: list[ui.Item[Any]] = [ui.TextDisplay(f"{heading}\n-# Each choice is saved at once.")]
    for segment, entries in by_segment(pages[page]).items():
        lock = min(entry.league_bout.locks_at or now for entry in entries)
        items.append(ui.TextDisplay(f"**{SEGMENTS[segment]}** · locks {when(lock)}"))
        items += [ui.ActionRow(PickMenu(Action.PICK, state, entry)) for entry in entries]
    # At the foot, where a phone's reader is when they finish.
    items.append(ui.TextDisplay(progress(card, state.picks, now)))
    buttons: list[Any] = [button("My picks", Action.MY_PICKS, event.id)]
    if pages[page]:
        buttons = [button("Type picks", Action.TYPE, event.id)]
        items.insert(1, ui.ActionRow(button("Go bout by bout", Action.BOUT, event.id, main=True)))
    if len(pages) > 1:
        label = f"Page {(page + 1) % len(pages) + 1} of {len(pages)}"
        buttons.append(button(label, Action.PICKER_PAGE, event.id, page + 1, main=True))
    if other_card:
        buttons.append(button(clip(other_card.name, PHONE_LINE), Action.PICKER_PAGE, other_card.id, 0))
    view: ui.LayoutView = stateless(ui.LayoutView(timeout=None), *items, ui.ActionRow(*buttons))
    return view


def pages_of(bouts: list[CardBout]) -> list[list[CardBout]]:
    """Even pages, as few as fit in a message whatever is picked, so that a pick moves no menu."""
    sizes = [_most_characters(entry.names, entry.bout.rounds) for entry in bouts]
    for pages in range(1, len(bouts)):
        cuts = [slice(*ends) for ends in pairwise(ceil(len(bouts) * n / pages) for n in range(pages + 1))]
        if all(len(sizes[cut]) <= BOUTS_A_PAGE and sum(sizes[cut]) <= MENU_CHARACTERS for cut in cuts):
            return [bouts[cut] for cut in cuts]
    return [[entry] for entry in bouts] or [[]]


class PickMenu(ui.Select[ui.LayoutView]):
    """A bout's picks, with the saved one selected.

    Its options are kept as Discord takes them: converting hundreds for each pick would hold up a crowd.
    """

    def __init__(self, action: Action, state: PickerState, entry: CardBout) -> None:
        placeholder, self._ready = _menu(entry.names, entry.bout.rounds, state.picks.get(entry.bout.id))
        custom_id = action_id(action, state.card.event.id, entry.bout.id)
        super().__init__(custom_id=custom_id, placeholder=placeholder, id=next(_MENU_IDS))

    def to_component_dict(self) -> Any:
        return {**super().to_component_dict(), "options": self._ready}


@lru_cache(maxsize=1024)
def _menu(names: Names, rounds: int, pick: Call | None) -> tuple[str | None, list[Option]]:
    """A menu's placeholder and its options."""
    options = _options(names, rounds)
    if pick is None:
        return versus(_short(names)), [*options.values()]
    if (pick.round or 0) > rounds:
        return f"⚠️ {_label(pick, names)} · now {rounds} rounds, so pick again", [*options.values()]
    # A typed pick can lack its method or round, and then it is one option more.
    saved = _option(pick, "✅", f"{_label(pick, names)} · over {_short(names)[1 - pick.side]}")
    return None, [*(options | {pick: saved | {"default": True}}).values()]


@lru_cache(maxsize=256)
def _options(names: Names, rounds: int) -> dict[Call, Option]:
    return {call: _option(call, CORNERS[call.side], _label(call, names)) for call in full_calls(rounds)}


def _option(call: Call, emoji: str, label: str) -> Option:
    return {"label": label, "value": call_code(call), "emoji": {"name": emoji}}


@lru_cache(maxsize=256)
def _most_characters(names: Names, rounds: int) -> int:
    """The most text that a bout's menu can have: its options, and a pick that is not among them."""
    labels = sum(len(option["label"]) for option in _options(names, rounds).values())
    return labels + len("".join(_short(names))) + len(" Sub · over ")


def _label(call: Call, names: Names) -> str:
    return f"{_short(names)[call.side]} {ending(call)}".strip()


def _short(names: Names) -> Names:
    first, second = surnames(names)
    return clip(first, LONGEST_NAME), clip(second, LONGEST_NAME)


def typing_form(event_id: int) -> ui.Modal:
    form = ui.Modal(title="Type your picks", custom_id=action_id(Action.TYPED, event_id))
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="picks",
        style=discord.TextStyle.paragraph,
        placeholder="Pereira KO 1, Holloway dec",
        max_length=MAX_LENGTH,
    )
    form.add_item(ui.Label(text="One bout or many, as you would say them", component=box))
    form.stop()
    return form
