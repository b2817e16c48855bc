"""Scorecards as text, and the buttons that fill one in."""

from collections import Counter, defaultdict

import discord
from discord import ui

from analytics.names.surnames import surnames
from analytics.xr.live import card_of
from bot.charts.widgets import batches
from bot.common.text import clip
from bot.league.cards import CardBout
from bot.league.live.scorecards import Scores, leader
from bot.league.wording import Names, listed, versus
from bot.views.buttons import Action, button, row_of
from bot.views.embeds import embed_of
from bot.views.reply import plain

NAMES_LISTED = 6
NAMES_A_LINE = 10
BUTTON_MARGINS = (1, -1, 2, -2)  # The same order everywhere, so that habit never taps the wrong score.
ROUND_MARKS = {2: "🟦", 1: "🔵", -1: "🟠", -2: "🟧", None: "▫️"}  # By margin.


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
        for margin in BUTTON_MARGINS:
            buttons.append(score_button(entry, round_, margin, chosen=own.get(round_) == margin))
            buttons[-1].row = round_ - 1
    if len(own) > 1:
        lines += ["", f"Your card: **{card_text(card_of(list(own.values())), entry.names)}**"]
    embed = embed_of(f"Your card · {versus(surnames(entry.names))}", lines or ["No round has begun."])
    embed.set_footer(
        text="The cards are in." if entry.result else "Change any round until the result. It earns no points."
    )
    return embed, None if entry.result or not buttons else row_of(*buttons)


def everyones_cards(entry: CardBout, scores: Scores) -> discord.Embed:
    """Each different card round by round, with all who had it. The fullest and commonest come first."""
    last = max((round_ for margins in scores.values() for round_ in margins), default=0)
    by_card = defaultdict(list)
    for player, margins in scores.items():
        by_card[tuple(margins.get(round_) for round_ in range(1, last + 1))].append(plain(player.name))
    lines = []
    for card, who in sorted(by_card.items(), key=lambda each: (each[0].count(None), -len(each[1]))):
        total = card_text(card_of([margin for margin in card if margin]), entry.names)
        lines.append(f"{''.join(ROUND_MARKS[margin] for margin in card)} **{total}**")
        lines += [f"↳ {', '.join(some)}" for some in batches(who, NAMES_A_LINE)]
    first, second = surnames(entry.names)
    embed = embed_of(f"Everyone's cards · {versus((first, second))}", lines or ["Nobody scored a round."])
    return embed.set_footer(
        text=f"A mark a round: 🔵 {first}, 🟠 {second}. A square is 10-8, and ▫️ unscored."
    )
