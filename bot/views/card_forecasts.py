"""A card as text, with each bout's forecast and any result under it."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain

import discord
from discord import ui

from bot.common.text import clip
from bot.league.cards import Card, CardBout
from bot.league.wording import versus
from bot.reports.league.card import BoutForecast, footnotes
from bot.views.buttons import MOST_OPTIONS, Action, action_id, row_of
from bot.views.cards import card_embed, make_picks_button
from bot.views.embeds import is_cut_short, result_text
from bot.views.reply import plain


def forecasts_embed(card: Card, forecasts: Mapping[int, BoutForecast]) -> discord.Embed:
    """A card too long for a message leaves out its small print, its picks and its chances before a bout."""
    parts = {entry.bout.id: _parts(entry, forecasts.get(entry.bout.id)) for entry in card.booked}
    for kept in (4, 3, 2, 1):
        embed = card_embed(card, {id_: [*chain(*each[:kept])] for id_, each in parts.items()})
        if not is_cut_short(embed):
            break
    hiding = any(each.points is not None and not each.pick for each in forecasts.values())
    notes = [
        "Each best pick is hidden until its bout locks." if hiding else "",
        "Each forecast is hidden until its bout locks." if card.hide_forecasts and card.secret_bouts else "",
        *(
            footnotes(forecasts.values())
            if kept == 4
            else ["The card is too long to show it all. /matchup has each bout."]
        ),
    ]
    return embed.set_footer(text=" ".join(filter(None, notes)) or None)


def card_controls(card: Card, now: datetime) -> ui.View:
    """A menu that opens any bout in private, and the way to the picker."""
    options = [
        discord.SelectOption(label=clip(versus(entry.names), 100), value=str(entry.bout.id))
        for entry in card.booked[:MOST_OPTIONS]  # The buttons under a bout reach any others.
    ]
    custom_id = action_id(Action.OPEN_BOUT, card.event.id)
    menu = ui.Select[ui.View](custom_id=custom_id, placeholder="Open a bout", options=options)
    return row_of(*([menu] if options else []), *make_picks_button(card, now))


def _parts(entry: CardBout, forecast: BoutForecast | None) -> list[list[str]]:
    """The lines to go under a bout, in groups, of which the last are the first to be left out."""
    result = [f"↳ {result_text(entry.result, entry.names)}"] if entry.result else []
    if forecast is None:
        return [result]
    groups = [forecast.odds], [forecast.advice, forecast.reason], [forecast.small_print]
    return [result, *([f"↳ {plain(text)}" for text in texts if text] for texts in groups)]
