"""A card, and one player's picks on it, as text."""

from collections.abc import Mapping
from datetime import datetime

import discord
from discord import ui

from analytics.names.surnames import surnames
from analytics.points import Call, score
from bot.common.text import counted
from bot.league.cards import Card, CardBout, by_segment
from bot.league.outcomes import AutomaticFill
from bot.league.picks.store import Picks
from bot.league.wording import AUTOMATIC, NO_WINNER, SEGMENTS, short_call, versus, why
from bot.views.buttons import Action, button
from bot.views.embeds import embed_of, score_mark, when
from bot.views.reply import plain

PICK_AHEAD = "*This card opens in its fight week, and you can pick it ahead.*"


def card_embed(card: Card, notes: Mapping[int, list[str]] | None = None) -> discord.Embed:
    """A card's bouts and locks, which read as well after the locks as before. `notes` go under each bout."""
    lines = []
    for segment, entries in by_segment(card.booked).items():
        # A bout's own lock is named where it differs from its segment's: it was moved, or it began early.
        locks = [entry.league_bout.locks_at or entry.bout.starts_at for entry in entries]
        usual = max(locks, key=locks.count)
        lines += ["", f"**{SEGMENTS[segment]}** · {'lock' if card.playing else 'start'} {when(usual)}"]
        for entry, lock in zip(entries, locks, strict=True):
            marks = (" 🏆" if entry.bout.title else "") + (" · 5 rounds" if entry.bout.rounds == 5 else "")
            if lock != usual:
                is_within_a_day = abs(lock - usual).days == 0
                marks += f" · lock {discord.utils.format_dt(lock, 't' if is_within_a_day else 'f')}"
            pair = plain(versus(entry.names))
            lines.append(f"{f'**{pair}**' if notes else pair}{marks}")
            lines += (notes or {}).get(entry.bout.id, [])
    if off := [entry for entry in card.bouts if entry.called_off]:
        lines += ["", "**Off**", *(f"~~{plain(versus(entry.names))}~~" for entry in off)]
    if not card.bouts:
        lines.append(f"No bouts are announced yet. It starts around {when(card.event.starts_at)}.")
    elif not card.playing and any(entry.result for entry in card.booked):
        lines += ["", "*This card earns no points here.*"]
    elif card.can_open_ahead:
        lines += ["", PICK_AHEAD]
    elif not card.playing:
        lines += ["", "*Not open for picks here: this league doesn't play it.*"]
    return embed_of(card.event.name, lines)


def picks_embed(card: Card, name: str, picks: Picks, now: datetime, *, own: bool) -> discord.Embed:
    lines, total = [], 0
    for entry in card.bouts:
        pick = picks.get(entry.bout.id)
        if pick:
            lines.append(pick_line(card, entry, pick, now))
            if entry.result and entry.result.call:
                total += score(pick, entry.result.call, card.rules_for(entry)).points
        elif not entry.called_off:
            is_too_late = entry.shown or entry.result or (own and entry.locked(now))
            until_then = "not picked yet" if own else "secret until the lock"
            state = "no pick" if is_too_late else until_then
            lines.append(f"▫️ {plain(versus(surnames(entry.names)))} · {state}")
    if any(isinstance(pick, AutomaticFill) for pick in picks.values()):
        lines.append(f"*{AUTOMATIC}: filled with the favourite, since the card was missed.*")
    if not card.playing and not card.can_open_ahead:
        lines.append("*This league is not playing this card, so it earns no points.*")
    elif any(entry.result and entry.result.call for entry in card.bouts):
        lines.insert(0, f"**{counted(total, 'point')}**\n")
    return embed_of(f"{name} · {card.event.name}", lines)


def pick_line(card: Card, entry: CardBout, pick: Call, now: datetime) -> str:
    picked = f"**{plain(short_call(pick, entry.names))}** over {plain(surnames(entry.names)[1 - pick.side])}"
    if (result := entry.result) is None:
        if entry.locked(now):
            return f"🔒 {picked}"
        if entry.lacks(pick):
            return f"⚠️ {picked}\n↳ Now {entry.bout.rounds} rounds, so pick again"
        return f"📝 {picked}"
    if result.call is None:
        return f"➖ {picked}\n↳ {NO_WINNER[result.outcome]}: void, so no points and no mark on accuracy"
    rules = card.rules_for(entry)
    earned = score(pick, result.call, rules)
    reason = f"It was {plain(short_call(result.call, entry.names))}. Points: {why(pick, result.call, rules)}"
    return f"{score_mark(earned)} {picked} · **+{earned.points}**\n↳ {reason}"


def make_picks_button(card: Card, now: datetime) -> list[ui.Button[ui.View]]:
    """The button, unless the card has no bout to pick."""
    label = "Make picks" if card.playing else "Pick ahead"
    return [button(label, Action.PICKER, card.event.id, main=True)] if card.takes_picks(now) else []
