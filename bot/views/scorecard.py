"""Scorecards as text, and the buttons that fill one in."""

from collections import Counter

import discord
from discord import ui

from analytics.names.surnames import surnames
from analytics.xr.live import card_of
from analytics.xr.round_model import MARGINS
from bot.common.text import clip
from bot.league.cards import CardBout
from bot.league.live.scorecards import Scores, leader
from bot.league.wording import Names, listed, versus
from bot.views.buttons import Action, button, row_of
from bot.views.embeds import embed_of
from bot.views.reply import plain

NAMES_LISTED = 6


def card_text(card: tuple[int, int], names: Names) -> str:
    """A card's totals, the higher first, and whom it favours."""
    side = leader(card)
    return f"{max(card)}–{min(card)}" + ("" if side is None else f" {plain(surnames(names)[side])}")


def score_button(entry: CardBout, round_: int, margin: int, *, chosen: bool = False) -> ui.Button[ui.View]:
    label = f"R{round_} {clip(surnames(entry.names)[margin < 0], 14)} 10-{10 - abs(margin)}"
    return button(label, Action.SCORE, entry.bout.id, round_, margin, main=chosen)


def own_card(entry: CardBout, scores: Scores, user_id: int) -> tuple[discord.Embed, ui.View | None]:
    """A member's card. Others' scores for a round show once they have given theirs, or the bout is over."""
    own = next((margins for player, margins in scores.items() if player.user_id == user_id), {})
    others = {player.name: margins for player, margins in scores.items() if player.user_id != user_id}
    lines, buttons = [], []
    for round_ in range(1, entry.bout.period + 1):
        yours = (
            f"you: **{card_text(card_of([own[round_]]), entry.names)}**" if round_ in own else "not scored"
        )
        lines.append(f"**Round {round_}** · {yours}")
        given = {name: margins[round_] for name, margins in others.items() if round_ in margins}
        if round_ in own or entry.result:
            for margin, _ in Counter(given.values()).most_common():
                who = listed([plain(name) for name in given if given[name] == margin], NAMES_LISTED)
                lines.append(f"↳ {card_text(card_of([margin]), entry.names)}: {who}")
        elif given:
            lines.append("↳ Score it to see the others' cards.")
        for margin in MARGINS:
            buttons.append(score_button(entry, round_, margin, chosen=own.get(round_) == margin))
            buttons[-1].row = round_ - 1
    if len(own) > 1:
        lines += ["", f"Your card: **{card_text(card_of(list(own.values())), entry.names)}**"]
    embed = embed_of(f"Your card · {versus(surnames(entry.names))}", lines or ["No round has begun."])
    embed.set_footer(
        text="The cards are in." if entry.result else "Change any round until the result. It earns no points."
    )
    return embed, None if entry.result or not buttons else row_of(*buttons)
