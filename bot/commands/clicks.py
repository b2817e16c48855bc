"""Routes the league's buttons, menus and forms by their ids. See `bot.views.buttons`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from bot.commands import commish, league, members, picks, standings
from bot.views.buttons import Action, read_action_id
from bot.views.reply import Interaction, explaining

if TYPE_CHECKING:
    from bot.app import Cageside

HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {
    Action.PICKER: picks.open_picker,
    Action.PICKER_PAGE: picks.turn_picker,
    Action.PICK: picks.take_pick,
    Action.TYPE: picks.ask_for_typed,
    Action.TYPED: picks.take_form,
    Action.MY_PICKS: picks.show_my_picks,
    Action.CARD: picks.show_forecasts,
    Action.BOARD: standings.show_board,
    Action.RACE: standings.show_race,
    Action.CHAMPIONS: standings.show_champions,
    Action.LOG: league.show_log,
    Action.STATUS: league.show_status,
    Action.RESCORE: commish.rescore,
    Action.STOP_DMS: members.stop_direct_messages,
    Action.FORGET: members.erase,
}


async def on_interaction(interaction: Interaction) -> None:
    data: dict[str, Any] = {**(interaction.data or {})}
    action, arguments = read_action_id(data.get("custom_id", ""))
    if handler := HANDLERS.get(action):
        async with explaining(interaction):
            await handler(interaction, *arguments)


async def setup(bot: "Cageside") -> None:
    bot.add_listener(on_interaction)
