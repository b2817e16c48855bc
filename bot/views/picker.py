"""The private picker as a list: a menu for each open bout, which holds that bout's whole pick."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import count, pairwise
from math import ceil
from typing import Any

import discord
from discord import ui

from analytics.names.surnames import surnames
from analytics.points import Call, full_calls
from bot.common.text import clip, counted
from bot.league.cards import Card, CardBout, by_segment
from bot.league.outcomes import call_code
from bot.league.picks.parser import MAX_LENGTH
from bot.league.picks.state import PickerState
from bot.league.picks.store import Picks, Receipt
from bot.league.wording import SEGMENTS, Names, ending, long_call, versus
from bot.views.buttons import Action, action_id, button, layout_of
from bot.views.embeds import CORNERS, embed_of, when
from bot.views.reply import plain
from db.cards import Event

# Each bout takes two of a message's forty components, and all else up to twelve, or one more with pages.
BOUTS_ON_ONE_PAGE, BOUTS_A_PAGE = 14, 13
# Discord may count options towards a message's 4,000 characters. The rest are for headings and buttons.
MENU_CHARACTERS = 3400
LONGEST_NAME = 40
PHONE_LINE = 34
BAR = 8
WITHDRAW = "withdraw"  # An option's value.
WITHDRAW_OPTION = {"label": "Withdraw", "value": WITHDRAW, "emoji": {"name": "↩️"}}
UNDERDOG = "🐶"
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
    filled = max(BAR * made // len(open_bouts), min(made, 1))
    return f"{'▰' * filled}{'▱' * (BAR - filled)} **{made} of {len(open_bouts)}** picked"


def picker(
    state: PickerState, other_card: Event | None, *, page: int = 0, at_bout: int | None = None
) -> ui.LayoutView:
    """One page of the list: the one that has `at_bout`, if any does."""
    card, event, now = state.card, state.card.event, state.now
    pages = pages_of(card.open_bouts(now))
    page = next((n for n, each in enumerate(pages) if card.find(at_bout) in each), page % len(pages))
    heading = f"### {plain(clip(event.name, 80))}"
    items: list[ui.Item[Any]] = [
        ui.TextDisplay(f"{heading}\n-# Each choice is saved at once. {menu_key(card)}")
    ]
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
    if any(entry.bout.id not in state.picks for entry in card.open_bouts(now)):
        buttons.append(button("Fill the rest", Action.FILL, event.id))
    if len(pages) > 1:
        label = f"Page {(page + 1) % len(pages) + 1} of {len(pages)}"
        buttons.append(button(label, Action.PICKER_PAGE, event.id, page + 1, main=True))
    if other_card:
        buttons.append(button(clip(other_card.name, PHONE_LINE), Action.PICKER_PAGE, other_card.id, 0))
    return layout_of(*items, ui.ActionRow(*buttons))


def menu_key(card: Card) -> str:
    """What the menus' options mean."""
    key = "In “KO 2”, 2 is the round."
    if card.rules.upset:
        key += f" {UNDERDOG} is the underdog, worth +{card.rules.upset}."
        if any(entry.league_bout.underdog is None for entry in card.secret_bouts):
            key += " A bout with none may get one later."
    return key


def fill_receipt(card: Card, receipt: Receipt, favourites: Mapping[int, int | None]) -> discord.Embed:
    """What **Fill the rest** did. `favourites` has a side for each bout that showed one, by its id."""
    if not receipt.saved:
        return embed_of("Nothing to fill", ["You have no open bout left to pick on this card."])
    if card.hide_forecasts:
        lines = ["This league hides forecasts, so each went to the fighter named first, winner only."]
    else:
        lines = ["Each went to the favourite, winner only."]
    for bout, call in receipt.saved:
        is_even = favourites[bout.id] is None and not card.hide_forecasts
        lines.append(
            f"✅ {plain(long_call(call, bout.names))}{' (even, so the first named)' if is_even else ''}"
        )
    lines += ["", "Change any until it locks. A right method and round earn more."]
    return embed_of(f"Filled {counted(len(receipt.saved), 'pick')}", lines)


def pages_of(bouts: list[CardBout]) -> list[list[CardBout]]:
    """Even pages, as few as fit in a message whatever is picked, so that a pick moves no menu."""
    sizes = [_most_characters(entry.names, entry.bout.rounds) for entry in bouts]
    for pages in range(1, len(bouts)):
        cuts = [slice(*ends) for ends in pairwise(ceil(len(bouts) * n / pages) for n in range(pages + 1))]
        most = BOUTS_A_PAGE if pages > 1 else BOUTS_ON_ONE_PAGE
        if all(len(sizes[cut]) <= most and sum(sizes[cut]) <= MENU_CHARACTERS for cut in cuts):
            return [bouts[cut] for cut in cuts]
    return [[entry] for entry in bouts] or [[]]


class PickMenu(ui.Select[ui.LayoutView]):
    """A bout's picks, with the saved one selected.

    Its options are kept as Discord takes them: converting hundreds for each pick would hold up a crowd.
    """

    def __init__(self, action: Action, state: PickerState, entry: CardBout) -> None:
        pick, underdog = state.picks.get(entry.bout.id), state.card.rules_for(entry).underdog
        placeholder, self._ready = _menu(entry.names, entry.bout.rounds, underdog, pick)
        custom_id = action_id(action, state.card.event.id, entry.bout.id)
        super().__init__(custom_id=custom_id, placeholder=placeholder, id=next(_MENU_IDS))

    def to_component_dict(self) -> Any:
        return {**super().to_component_dict(), "options": self._ready}


@lru_cache(maxsize=256)
def _menu(
    names: Names, rounds: int, underdog: int | None, pick: Call | None
) -> tuple[str | None, list[Option]]:
    """A menu's placeholder and its options. Five rounds and a withdrawal make Discord's 25."""
    options = _options(names, rounds, underdog)
    first, second = (name + f" {UNDERDOG}" * (side == underdog) for side, name in enumerate(_short(names)))
    if pick is None:
        return versus((first, second)), [*options.values()]
    picked = f"{(first, second)[pick.side]} {ending(pick)}".strip()
    label = f"{picked} · over {(second, first)[pick.side]}"
    if pick in options:
        saved = _option(pick, "✅", label) | {"default": True}
        return None, [*(options | {pick: saved}).values(), WITHDRAW_OPTION]
    if (pick.round or 0) > rounds:
        placeholder = f"⚠️ {_label(pick, names)} · now {rounds} rounds, so pick again"
    else:  # A typed pick can lack its method or its round.
        placeholder = f"✅ {label}"
    return placeholder, [*options.values(), WITHDRAW_OPTION]


@lru_cache(maxsize=256)
def _options(names: Names, rounds: int, underdog: int | None) -> dict[Call, Option]:
    """Each fighter to win, and then each way that they could."""
    calls = sorted([Call(0), Call(1), *full_calls(rounds)], key=lambda call: call.side)
    emojis = [UNDERDOG if side == underdog else corner for side, corner in enumerate(CORNERS)]
    return {call: _option(call, emojis[call.side], _label(call, names)) for call in calls}


def _option(call: Call, emoji: str, label: str) -> Option:
    return {"label": label, "value": call_code(call), "emoji": {"name": emoji}}


@lru_cache(maxsize=256)
def _most_characters(names: Names, rounds: int) -> int:
    """The most text that a bout's menu can have: its options, and a pick that is not among them."""
    labels = sum(
        len(option["label"]) for option in [*_options(names, rounds, None).values(), WITHDRAW_OPTION]
    )
    return labels + len("".join(_short(names))) + len(f"✅  Sub {UNDERDOG} · over ")


def _label(call: Call, names: Names) -> str:
    return f"{_short(names)[call.side]} {ending(call) or 'wins'}"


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
