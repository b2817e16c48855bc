"""The private picker, a bout at a time: both fighters, our chance, the matchup's pages and the pick."""

from dataclasses import replace
from typing import Any

from discord import ui

from analytics.names.surnames import surname
from bot.common.text import chance, clip
from bot.feeds.cards import Segment
from bot.league.cards import CardBout
from bot.league.picks.state import PickerState
from bot.league.picks.store import Receipt
from bot.league.wording import SEGMENTS, short_call, versus
from bot.reports.league.bout import BoutFacts, Step
from bot.reports.matchup.report import pages_shown
from bot.reports.parts.belts import with_mark
from bot.reports.parts.career import RECENT
from bot.reports.parts.outing import RESULTS, Outing
from bot.views.buttons import Action, button, layout_of
from bot.views.cards import PICK_AHEAD, pick_line
from bot.views.embeds import CORNERS, result_text, when
from bot.views.picker import PickMenu, menu_key, progress
from bot.views.reply import plain

MARKS = {"win": "🟩", "loss": "🟥"}
FIGHT_PAGE = "fight"


def bout_picker(step: Step, facts: BoutFacts | None, last: Receipt | None) -> ui.LayoutView:
    """`facts` are None while history loads, and `last` is of the choice that led here."""
    state, entry, card, bout = step.state, step.entry, step.state.card, step.entry.bout
    items: list[ui.Item[Any]] = [ui.TextDisplay("\n".join(_heading(state, entry)))]
    for side in (0, 1):
        items += [ui.TextDisplay("\n".join(_corner(entry, side, facts))), ui.Separator()]
    items += map(ui.TextDisplay, _notes(facts))
    pages: list[Any] = [
        button(label, Action.BOUT_PAGE, card.event.id, bout.id, page)
        for page, label in _pages(state, entry).items()
    ]
    if facts and pages:
        items.append(ui.ActionRow(*pages))
    items.append(ui.TextDisplay("\n".join(_status(state, entry))))
    if card.playing and entry.open(state.now):
        items.append(ui.ActionRow(PickMenu(Action.BOUT_PICK, state, entry)))
    # Under the menu, since the top of the message is off a phone's screen.
    foot = _confirmation(last) if last else []
    if card.open_bouts(state.now):
        foot.append(progress(card, state.picks, state.now))
    if foot:
        items.append(ui.TextDisplay("\n".join(foot)))
    return layout_of(*items, ui.ActionRow(*_navigation(state, entry)))


def _confirmation(receipt: Receipt) -> list[str]:
    saved = [f"✅ Saved: **{plain(short_call(call, bout.names))}**" for bout, call in receipt.saved]
    return saved + [f"↩️ Withdrawn: your pick on {plain(versus(bout.names))}" for bout in receipt.withdrawn]


def _pages(state: PickerState, entry: CardBout) -> dict[str, str]:
    """The matchup before a bout, and the fight after it, unless neither ESPN nor history has it."""
    if entry.result is None:
        return pages_shown(state.card.hide_forecasts and not entry.locked(state.now))
    on_record = entry.bout.fight_id or entry.bout.espn_id
    return {FIGHT_PAGE: "Round by round"} if on_record and not entry.called_off else {}


def _heading(state: PickerState, entry: CardBout) -> list[str]:
    bout, booked = entry.bout, state.card.booked
    place = f"bout {booked.index(entry) + 1} of {len(booked)}" if entry in booked else "off"
    terms = [plain(bout.division), f"{bout.rounds} rounds"]
    return [
        f"-# {plain(clip(state.card.event.name, 80))} · {SEGMENTS[Segment(bout.segment)]} · {place}",
        f"### {' · '.join(filter(None, terms))}{' 🏆' if bout.title else ''}",
    ]


def _corner(entry: CardBout, side: int, facts: BoutFacts | None) -> list[str]:
    """A fighter's name and chance, their records, and their last five, latest first."""
    name = plain(clip(entry.names[side], 80))
    if facts is None:
        return [f"{CORNERS[side]} **{name}**"]
    career, first = facts.careers[side], facts.forecast.first_chance
    odds = ""
    if first is not None:
        odds = f" · **{chance(1 - first if side else first)}**{'' if entry.result else ' to win'}"
    heading = f"{CORNERS[side]} **{with_mark(name, facts.forecast.belts[side])}**{odds}"
    return [heading, career.records, *map(_outing, career.latest_anywhere(RECENT))]


def _outing(outing: Outing) -> str:
    """Such as "🟩 W KO 1 · Hill · 2024"."""
    how = f"{MARKS.get(outing.result, '⬜')} {RESULTS[outing.result]} {outing.short_ending}".strip()
    return f"{how} · {plain(clip(surname(outing.opponent), 40))} · {outing.date.year}"


def _notes(facts: BoutFacts | None) -> list[str]:
    if facts is None:
        return ["-# Records and forecasts are still loading."]
    forecast = facts.forecast
    small_print = replace(forecast, belts=("", "")).small_print
    advice = ". ".join(filter(None, [forecast.advice, forecast.reason]))
    notes = [*(("📜 ", each) for each in facts.rarities), ("", advice), ("-# ", small_print)]
    return [lead + plain(text) for lead, text in notes if text]


def _status(state: PickerState, entry: CardBout) -> list[str]:
    """When the bout locks, or else how it ended and what the member had."""
    card, lock, pick = state.card, entry.league_bout.locks_at, state.picks.get(entry.bout.id)
    if card.playing and lock and entry.open(state.now):
        return [f"**Your pick** · locks {when(lock)}", f"-# {menu_key(card)}"]
    if card.can_open_ahead and card.takes_picks(state.now):
        return [PICK_AHEAD]
    lines = [result_text(entry.result, entry.names)] if entry.result else []
    if not card.playing:
        return [*lines, "*This card is not open for picks here.*"]
    return [*lines, pick_line(card, entry, pick, state.now) if pick else "🔒 You made no pick."]


def _navigation(state: PickerState, entry: CardBout) -> list[Any]:
    """Buttons for the bouts either side of this one, and for the whole card."""
    card = state.card
    place = card.bouts.index(entry)
    sides = ("◀ Previous", card.bouts[:place][::-1]), ("Next ▶", card.bouts[place + 1 :])
    buttons = [
        button(label, Action.BOUT, card.event.id, other.bout.id)
        for label, bouts in sides
        if (other := next((each for each in bouts if not each.called_off), None))
    ]
    if card.takes_picks(state.now):
        return [
            *buttons,
            button("All bouts" if card.playing else "Pick ahead", Action.PICKER_PAGE, card.event.id, 0),
        ]
    return [*buttons, button("The card", Action.CARD, card.event.id)]
