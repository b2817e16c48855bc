"""The reply to typed picks, with a button that saves the likely ones and a menu that leaves one out."""

from collections.abc import Sequence
from itertools import product

import discord
from discord import ui

from analytics.points import Call, Method
from bot.common.text import clip, counted
from bot.league.picks.parser import ReadPick
from bot.league.picks.store import Picks
from bot.league.picks.typed import Typed
from bot.league.wording import long_call
from bot.views.buttons import LONGEST_ID, MOST_OPTIONS, Action, action_id, button, controls_of
from bot.views.embeds import embed_of
from bot.views.reply import plain
from db.cards import Bout

OFFER = "❓"
NOT_SAVED = "Not saved yet. Press **Save** if I read you right:"
STILL_TO_SAVE = f"Each {OFFER} still needs **Save**."
MOST_REFUSALS = 10
LONGEST_LIST = 3000  # Of the 4,096 characters in an embed.
# Posted buttons hold places in this list, so its order must never change.
CALLS = [
    Call(*parts) for parts in product((0, 1), (None, Method.KO, Method.SUB, Method.DEC), (None, *range(1, 6)))
]

Offered = Sequence[ReadPick[Bout]]


def receipt_message(typed: Typed, progress: list[str]) -> tuple[discord.Embed, list[ui.Item[ui.View]]]:
    """What isn't saved comes first, since a player must not miss it. The button saves only what is shown."""
    receipt, shown = typed.receipt, _fitting(typed)
    left = [long_call(pick.call, pick.bout.names) for pick in typed.offered[len(shown) :]]
    refused = [*receipt.refused, *(f"I had no room to offer {words}. Type it again." for words in left)]
    lines = [NOT_SAVED, _list(shown), ""] if shown else []
    lines += [f"⚠️ {plain(problem)}" for problem in refused[:MOST_REFUSALS]]
    if len(refused) > MOST_REFUSALS:
        lines.append(f"⚠️ {len(refused) - MOST_REFUSALS} more were not saved.")
    if refused:
        lines += ["*Any other pick of yours on a refused bout stands.*"]
    lines += [f"✅ {plain(long_call(call, bout.names))}" for bout, call in receipt.saved]
    # With offers waiting, "All 14 picked and saved" would say that there is nothing left to do.
    if not shown:
        lines += ["", *progress]
    elif receipt.saved:
        lines += ["", STILL_TO_SAVE]
    options = [
        discord.SelectOption(
            label=clip(long_call(pick.call, pick.bout.names), 100), value=_pack({pick.bout.id: pick.call})
        )
        for pick in shown
    ]
    title = _title(len(receipt.saved), len(shown), len(refused))
    return embed_of(title, lines), _controls(options, typed.picks_made)


def leave_out(
    message: discord.Message, value: str, picks_made: int
) -> tuple[discord.Embed, list[ui.Item[ui.View]]]:
    """A receipt without the offer that was chosen in its menu, whose options are all its offers in order."""
    menus = [each for each in controls_of(message) if isinstance(each, discord.SelectMenu)]
    options = [option for menu in menus for option in menu.options]
    [embed] = message.embeds
    lines = (embed.description or "").split("\n")
    offer_lines = [at for at, line in enumerate(lines) if line.startswith(OFFER)]
    for at, option in zip(offer_lines, options, strict=True):
        if option.value == value:
            lines[at] = f"Left out: ~~{plain(option.label)}~~"
    embed.description = "\n".join(lines)
    return embed, _controls([option for option in options if option.value != value], picks_made)


def after_save(message: discord.Message) -> discord.Embed:
    """A receipt that no longer asks for Save. The next message says what became of its offers."""
    [embed] = message.embeds
    lines = (embed.description or "").replace(NOT_SAVED, "I offered:").split("\n")
    return embed_of("Answered below", [line for line in lines if line != STILL_TO_SAVE])


def _controls(options: list[discord.SelectOption], picks_made: int) -> list[ui.Item[ui.View]]:
    """The Save button for these offers and, if there are several, menus to leave one out."""
    if not options:
        return []
    picks = {bout_id: call for option in options for bout_id, call in unpack(option.value).items()}
    label = f"Save {'this pick' if len(picks) == 1 else f'these {len(picks)} picks'}"
    menus = [
        ui.Select[ui.View](
            custom_id=action_id(Action.LEAVE_OUT, picks_made, start),
            placeholder="Leave one out…",
            options=options[start : start + MOST_OPTIONS],
        )
        for start in range(0, len(options), MOST_OPTIONS)
        if len(options) > 1
    ]
    return [button(label, Action.SAVE, _pack(picks), picks_made, main=True), *menus]


def _title(saved: int, offered: int, refused: int) -> str:
    if not saved:
        return "Nothing was saved" + (" yet" if offered else "")
    return (
        f"Saved {counted(saved, 'pick')}"
        + (", more to confirm" if offered else "")
        + (f", refused {refused}" if refused else "")
    )


def _list(offered: Offered) -> str:
    """A line an offer, and then each reason for doubt once."""
    lines = [f"{OFFER} **{plain(long_call(pick.call, pick.bout.names))}**" for pick in offered]
    doubts = "; ".join(dict.fromkeys(pick.doubt for pick in offered))
    return "\n".join([*lines, f"*Why: {plain(doubts)}.*"])


def _fitting(typed: Typed) -> Offered:
    """As many offers as the message can show and one button's id can hold: two full cards, as a rule."""
    for count in range(len(typed.offered), 0, -1):
        offered = typed.offered[:count]
        packed = _pack({pick.bout.id: pick.call for pick in offered})
        fits_button = len(action_id(Action.SAVE, packed, typed.picks_made)) <= LONGEST_ID
        if fits_button and len(_list(offered)) <= LONGEST_LIST:
            return offered
    return []


def _pack(picks: Picks) -> str:
    """A number a pick, made of its call and of its bout's distance from the one before, which is small."""
    numbers, last = [], 0
    for bout_id in sorted(picks):
        numbers.append((bout_id - last) * len(CALLS) + CALLS.index(picks[bout_id]))
        last = bout_id
    return ".".join(f"{number:x}" for number in numbers)


def unpack(packed: str) -> Picks:
    """The picks that a Save button holds."""
    picks, bout_id = {}, 0
    for number in packed.split("."):
        step, place = divmod(int(number, 16), len(CALLS))
        bout_id += step
        picks[bout_id] = CALLS[place]
    return picks
