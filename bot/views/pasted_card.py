"""The form into which a commissioner pastes a card, and its preview."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import discord
from discord import ui

from bot.common.text import clip, counted
from bot.feeds.cards import Segment
from bot.league.commissioner.cards import Billing
from bot.league.commissioner.paste_card import CardPlan
from bot.league.wording import SEGMENTS, versus
from bot.views.buttons import Action, action_id
from bot.views.embeds import embed_of, when
from bot.views.reply import plain

LONGEST_NAME = 80
LONGEST_PASTE = 4000  # Discord's limit.
UNREAD_SHOWN = 8
UNKNOWN = "❔"


def card_form(typed: Mapping[str, str]) -> ui.Modal:
    """`typed` has what to fill it with, by field."""
    form = ui.Modal(title="Paste a card", custom_id=action_id(Action.CARD_PASTED))
    for field, label, example in (
        ("name", "Name", "UFC 330"),
        ("starts", "First bell, in New York unless you add a zone", "2027-01-16 18:00"),
        ("bouts", "A bout a line, main event first", "Alex Pereira vs Jamahal Hill\nPrelims\n…"),
    ):
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field,
            style=discord.TextStyle.paragraph if field == "bouts" else discord.TextStyle.short,
            placeholder=example,
            default=typed.get(field),
            max_length=LONGEST_PASTE if field == "bouts" else LONGEST_NAME,
        )
        form.add_item(ui.Label(text=label, component=box))
    form.stop()
    return form


def card_preview(plan: CardPlan, unread: Sequence[str]) -> discord.Embed:
    is_known = plan.event_id is not None
    lines = [f"{'These join the card that starts' if is_known else 'Picks lock'} {when(plan.starts_at)}."]
    for segment, bouts in groupby(plan.bouts, key=lambda bout: bout.segment):
        lines += ["", f"**{SEGMENTS[Segment(segment)]}**", *map(_line, bouts)]
    if not all(all(bout.fighter_ids) for bout in plan.bouts):
        lines += [
            "",
            f"{UNKNOWN} is no one fighter whom I know. That is fine for a debutant; else check the name.",
        ]
    left_out = [f"{versus(bout.names)} {why}" for bout, why in plan.left_out]
    left_out += [f"“{clip(line, LONGEST_NAME)}”" for line in unread[:UNREAD_SHOWN]]
    if len(unread) > UNREAD_SHOWN:
        left_out.append(f"…and {counted(len(unread) - UNREAD_SHOWN, 'more line')}")
    if left_out:
        lines += ["", "**Left out**", *map(plain, left_out)]
    return embed_of(plan.name, lines)


def _line(bout: Billing) -> str:
    first, second = (
        plain(name) if fighter_id else f"{plain(name)} {UNKNOWN}"
        for name, fighter_id in zip(bout.names, bout.fighter_ids, strict=True)
    )
    return f"{first} vs {second}" + (" · 5 rounds" if bout.rounds == 5 else "")
