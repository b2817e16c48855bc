"""The picker's buttons and menus, as a list and bout by bout."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from discord import ui

from analytics.points import Call
from bot.commands.access import member_of
from bot.common.errors import CagesideError
from bot.league.booked import pair_of
from bot.league.cards import load_card, pickable_events
from bot.league.lifecycle.open_cards import open_ahead
from bot.league.lifecycle.settings import league_of
from bot.league.outcomes import call_from_code, favourite
from bot.league.picks.queue import Read
from bot.league.picks.state import PickerState, load_state, other_card
from bot.league.picks.store import Receipt, save_where_unpicked
from bot.league.picks.typed import NO_OPEN_CARD
from bot.reports.league.bout import Step, bout_facts, load_step
from bot.reports.league.card import card_forecasts
from bot.reports.matchup.report import Matchup
from bot.reports.parts.updates import NEW_BOUT
from bot.reports.xr.fight import XrFight
from bot.views.bout_picker import FIGHT_PAGE, bout_picker
from bot.views.buttons import Action, chosen_in_menu, handles
from bot.views.picker import WITHDRAW, fill_receipt, picker
from bot.views.reply import Interaction, defer, defer_if_slow, follow_up, redraw, reply
from bot.views.reports import show
from bot.views.spoiler_gate import depends_on_results, depends_only_on, spoiler_free
from db.cards import Event
from db.database import Session

T = TypeVar("T")

GONE = "That bout is no longer on this card. /card shows those that are."


@handles(Action.PICKER)
@spoiler_free
async def open_picker(interaction: Interaction, event_id: str = "") -> None:
    await defer(interaction, private=True)
    await reply(interaction, view=await _list(interaction, event_id or await _first_open(interaction)))


@handles(Action.PICKER_PAGE)
@spoiler_free
async def turn_picker(interaction: Interaction, event_id: str, page: str) -> None:
    await redraw(interaction, _list(interaction, event_id, int(page)))


@handles(Action.OPEN_BOUT)
async def open_bout(interaction: Interaction, event_id: str, bout_id: str = "") -> None:
    """In a new private message, from a button or from a menu of bouts."""
    work = _bout(interaction, event_id, bout_id or chosen_in_menu(interaction))
    await reply(interaction, view=await defer_if_slow(interaction, work, private=True), private=True)


@handles(Action.BOUT)
async def turn_to_bout(interaction: Interaction, event_id: str, bout_id: str = "") -> None:
    """By default the first that is still to be picked."""
    await redraw(interaction, _bout(interaction, event_id, bout_id))


@handles(Action.BOUT_PAGE)
async def show_bout_page(interaction: Interaction, event_id: str, bout_id: str, page: str) -> None:
    await interaction.response.defer()
    async with interaction.client.database.read() as session:
        card = await load_card(session, member_of(interaction).league_id, int(event_id))
    if (entry := card.find(int(bout_id))) is None:
        raise CagesideError(GONE)
    bout, (first, second) = entry.bout, pair_of(entry.bout)
    fight = XrFight(bout.fight_id or f"{NEW_BOUT}{bout.id}", first)
    lookup = fight if page == FIGHT_PAGE else Matchup(first, second, page=page)
    await show(interaction, lookup, from_bout=(event_id, bout_id))


@handles(Action.PICK)
@spoiler_free
async def pick_from_list(interaction: Interaction, event_id: str, bout_id: str) -> None:
    async def read(session: Session, state: PickerState, _: Receipt) -> tuple[PickerState, Event | None]:
        return state, await other_card(session, state)

    async def view(found: tuple[PickerState, Event | None], _: Receipt) -> ui.LayoutView:
        return picker(_playing(found[0]), found[1], at_bout=int(bout_id))

    await _take_pick(interaction, event_id, bout_id, read, view)


@handles(Action.BOUT_PICK)
@spoiler_free  # Until the pick is saved, so that neither its time nor its acknowledgement waits on a query.
async def pick_and_move_on(interaction: Interaction, event_id: str, bout_id: str) -> None:
    async def read(session: Session, state: PickerState, receipt: Receipt) -> Step | None:
        onward = state.next_to_pick(after=int(bout_id)) if receipt.saved else None
        entry = onward or state.card.find(int(bout_id)) or state.first_bout()
        return await load_step(session, state, entry) if entry else None

    async def view(step: Step | None, receipt: Receipt) -> ui.LayoutView:
        await depends_on_results(interaction)
        return await _bout_view(interaction, step, receipt)

    await _take_pick(interaction, event_id, bout_id, read, view)


@handles(Action.FILL)
@spoiler_free
async def fill_the_rest(interaction: Interaction, event_id: str) -> None:
    """It goes by the chances that the member could look up, so where those are hidden it tells of none."""
    await interaction.response.defer()
    bot, member, now = interaction.client, member_of(interaction), interaction.client.clock()
    async with bot.database.read() as session:
        card = await load_card(session, member.league_id, int(event_id))
    forecasts = await bot.renderer.run(
        partial(card_forecasts, bot.history.snapshot, card, now), member.user_id
    )
    favourites = {bout_id: favourite(each.first_chance) for bout_id, each in forecasts.items()}
    wanted = {bout_id: Call(side or 0) for bout_id, side in favourites.items()}
    receipt = await save_where_unpicked(bot.database, bot.clock, member, card.event.id, wanted)
    await turn_picker(interaction, event_id, "0")
    await follow_up(interaction, embed=fill_receipt(card, receipt, favourites))


async def open_if_ahead(interaction: Interaction, event_id: int) -> None:
    """Open a later card for the league, if it is one that can be picked ahead."""
    bot, league_id = interaction.client, member_of(interaction).league_id
    async with bot.database.read() as session:
        card = await load_card(session, league_id, event_id)
    if not card.can_open_ahead:
        return
    async with bot.database.write() as session:
        await open_ahead(session, league_id, event_id, bot.clock())
    bot.jobs.prep.hurry()
    if card.rules.upset and bot.history.ready:  # The picker marks underdogs, so they can't wait for the job.
        await bot.jobs.prep.make_picks(bot.history.snapshot)


async def _take_pick(
    interaction: Interaction,
    event_id: str,
    bout_id: str,
    read: Read[T],
    view: Callable[[T, Receipt], Awaitable[ui.LayoutView]],
) -> None:
    """The picker is drawn again only once the pick is on disk. A refusal follows it, as a message."""
    queue, member, refused = interaction.client.picks, member_of(interaction), []

    async def save() -> ui.LayoutView:
        chosen = chosen_in_menu(interaction)
        wanted = {int(bout_id): None if chosen == WITHDRAW else call_from_code(chosen)}
        receipt, found = await queue.save(member, int(event_id), wanted, read)
        refused.extend(receipt.refused)
        return await view(found, receipt)

    await redraw(interaction, save())
    if refused:
        raise CagesideError(refused[0])


async def _list(interaction: Interaction, event_id: str, page: int = 0) -> ui.LayoutView:
    await open_if_ahead(interaction, int(event_id))
    async with interaction.client.database.read() as session:
        state = await load_state(session, member_of(interaction), int(event_id), interaction.client.clock())
        other = await other_card(session, state)
    return picker(_playing(state), other, page=page)


async def _bout(interaction: Interaction, event_id: str, bout_id: str) -> ui.LayoutView:
    async with interaction.client.database.read() as session:
        state = await load_state(session, member_of(interaction), int(event_id), interaction.client.clock())
        entry = state.card.find(int(bout_id)) if bout_id else state.first_bout()
        step = await load_step(session, state, entry) if entry else None
    return await _bout_view(interaction, step)


async def _bout_view(
    interaction: Interaction, step: Step | None, last: Receipt | None = None
) -> ui.LayoutView:
    if step is None:
        raise CagesideError(GONE)
    # So the main card can be picked without seeing how the prelims went.
    own_card = None if step.entry.open(step.state.now) else step.state.card.event.id
    days = [bout.day for bout in step.updates.before(step.state.card.event.day).bouts]
    depends_only_on(interaction, event_id=own_card, history=True, days=days)
    history, renderer = interaction.client.history, interaction.client.renderer
    facts = await renderer.run(partial(bout_facts, history.snapshot, step)) if history.ready else None
    return bout_picker(step, facts, last)


async def _first_open(interaction: Interaction) -> str:
    league_id = member_of(interaction).league_id
    async with interaction.client.database.read() as session:
        if events := await pickable_events(session, league_id, interaction.client.clock()):
            return str(events[0].id)
        await league_of(session, league_id)
    raise CagesideError(NO_OPEN_CARD)


def _playing(state: PickerState) -> PickerState:
    if not state.card.playing:
        raise CagesideError(f"{state.card.event.name} is not open for picks in this league.")
    return state
