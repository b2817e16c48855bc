"""/card, and its button."""

from functools import partial

from discord import app_commands

from bot.commands.access import member_of
from bot.commands.lookups.private import with_private_option
from bot.commands.options import MOST_CHOICES, Choices, name_choices
from bot.league.cards import load_card, next_event
from bot.league.labels import Labels, PastEvent, cards_that_fit, choice_value, choose_card
from bot.league.search import event_labels
from bot.reports.league.card import BoutForecast, card_forecasts
from bot.reports.rankings.bookings import load_title_bouts
from bot.reports.xr.card import PastCard, past_events
from bot.views.buttons import Action, handles
from bot.views.card_forecasts import card_controls, forecasts_embed
from bot.views.reply import Interaction, defer_if_slow, reply
from bot.views.reports import show
from bot.views.spoiler_gate import depends_only_on


@app_commands.command(name="card")
@app_commands.describe(event="Any UFC card, by number, name or main event. By default tonight's or the next.")
@app_commands.guild_only()
@with_private_option
async def card_command(interaction: Interaction, event: str | None = None) -> None:
    """A card, with our chances, the best picks and any results."""
    event_id = choose_card(*await _cards(interaction), event) if event else None
    if isinstance(event_id, str):
        await show(interaction, PastCard(event_id))
    else:
        await show_card(interaction, event_id, private=False)


@card_command.autocomplete("event")
async def suggest_cards(interaction: Interaction, typed: str) -> Choices:
    groups = cards_that_fit(*await _cards(interaction), typed, MOST_CHOICES)
    return name_choices({choice_value(id_): label for group in groups for id_, label in group.items()})


async def _cards(interaction: Interaction) -> tuple[Labels, list[PastEvent]]:
    """The cards that this server knows, and history's."""
    bot = interaction.client
    async with bot.database.read() as session:
        own = await event_labels(session, interaction.guild_id or 0, bot.clock(), unplayed=True)
    return own, past_events(bot.history.snapshot) if bot.history.ready else []


async def show_card(interaction: Interaction, event_id: int | None, *, private: bool) -> None:
    bot, league_id, now = interaction.client, member_of(interaction).league_id, interaction.client.clock()
    async with bot.database.read() as session:
        event_id = event_id or (await next_event(session, league_id, now)).id
        card = await load_card(session, league_id, event_id)
        title_bouts = await load_title_bouts(session, now)
    depends_only_on(interaction, event_id=event_id, history=True)
    forecasts: dict[int, BoutForecast] = {}
    if bot.history.ready:
        work = partial(card_forecasts, bot.history.snapshot, card, now, title_bouts)
        forecasts = await defer_if_slow(
            interaction, bot.renderer.run(work, interaction.user.id), private=private
        )
    await reply(
        interaction,
        "" if bot.history.ready else "Forecasts are still loading.",
        embed=forecasts_embed(card, forecasts),
        view=card_controls(card, now),
        private=private,
    )


@handles(Action.CARD)
async def show_forecasts(interaction: Interaction, event_id: str) -> None:
    await show_card(interaction, int(event_id), private=True)
