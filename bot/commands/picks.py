"""/pick and /picks."""

from datetime import datetime

from discord import app_commands

from bot.commands.access import member_of
from bot.commands.options import EventOption, PlayerOption
from bot.commands.picker import open_picker
from bot.commands.typed_picks import take_typed
from bot.league.cards import cards_either_side, current_event, load_card, open_events
from bot.league.lifecycle.settings import league_of
from bot.league.picks.parser import MAX_LENGTH
from bot.league.picks.store import last_picked_event, own_picks, shown_picks
from bot.league.players import Member, load_player
from bot.views.buttons import Action, button, handles, row_of
from bot.views.cards import make_picks_button, picks_embed
from bot.views.reply import Interaction, reply
from bot.views.spoiler_gate import depends_only_on, spoiler_free
from db.cards import Event
from db.database import Session
from db.league import Player


@app_commands.command(name="pick")
@app_commands.describe(
    picks="Type them, as in: Pereira KO 1, Holloway dec. Leave it out for the menus.",
    event="A later card, to pick it ahead.",
)
@app_commands.guild_only()
@spoiler_free
async def pick_command(
    interaction: Interaction,
    picks: app_commands.Range[str, 1, MAX_LENGTH] | None = None,
    event: EventOption | None = None,
) -> None:
    """Make your picks, in private."""
    if picks:
        await take_typed(interaction, picks, event.id if event else 0)
    else:
        await open_picker(interaction, str(event.id) if event else "")


@app_commands.command(name="picks")
@app_commands.describe(
    event="The card; by default tonight's, or the one you just picked.",
    member="Someone else's picks, once they have locked.",
)
@app_commands.guild_only()
async def picks_command(
    interaction: Interaction, event: EventOption | None = None, member: PlayerOption | None = None
) -> None:
    """Your picks on a card, and why each scored what it did."""
    await show_picks(interaction, event.id if event else None, member)


async def show_picks(interaction: Interaction, event_id: int | None, player: Player | None = None) -> None:
    member, now = member_of(interaction), interaction.client.clock()
    other = player if player and player.user_id != member.user_id else None
    async with interaction.client.database.read() as session:
        await league_of(session, member.league_id)
        if event_id is None:
            event = (
                current_event(session, member.league_id, now) if other else _own_event(session, member, now)
            )
            event_id = (await event).id
        card = await load_card(session, member.league_id, event_id)
        depends_only_on(interaction, event_id=event_id)
        if other:
            locked = {each.id: picks for each, picks in (await shown_picks(session, card)).items()}
            embed = picks_embed(card, other.name, locked.get(other.id, {}), now, own=False)
        else:
            embed = picks_embed(card, member.name, await own_picks(session, card, member), now, own=True)
        neighbours = await cards_either_side(session, card)
    turns = [
        button(label, Action.PICKS_PAGE, event_id, other.id if other else "")
        for label, event_id in zip(("← Last card", "Next card →"), neighbours, strict=True)
        if event_id
    ]
    await reply(interaction, embed=embed, view=row_of(*make_picks_button(card, now), *turns), private=True)


async def _own_event(session: Session, member: Member, now: datetime) -> Event:
    """The current card, unless the member has missed it and another is open."""
    event = await current_event(session, member.league_id, now, await last_picked_event(session, member))
    card = await load_card(session, member.league_id, event.id)
    if card.open_bouts(now) or await own_picks(session, card, member):
        return event
    return next(iter(await open_events(session, member.league_id, now)), event)


@handles(Action.MY_PICKS)
async def show_my_picks(interaction: Interaction, event_id: str) -> None:
    await show_picks(interaction, int(event_id))


@handles(Action.PICKS_PAGE)
async def turn_picks(interaction: Interaction, event_id: str, player_id: str) -> None:
    await interaction.response.defer()
    async with interaction.client.database.read() as session:
        player = await load_player(session, int(player_id)) if player_id else None
    await show_picks(interaction, int(event_id), player)
