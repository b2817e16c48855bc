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


def _skip_parsing_pickers(bot: "Cageside") -> None:
    """Discord sends the whole picker back with each pick, and nothing here reads it.

    discord.py would build its hundreds of options each time, which stalls the event loop when a crowd picks
    at once. It has no public hook before that.
    """
    parsers = bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(payload: dict[str, Any]) -> None:
        if read_action_id(payload.get("data", {}).get("custom_id", ""))[0] == Action.PICK:
            payload = {name: part for name, part in payload.items() if name != "message"}
        parse(payload)

    parsers["INTERACTION_CREATE"] = parse_less


async def setup(bot: "Cageside") -> None:
    bot.add_listener(on_interaction)
    _skip_parsing_pickers(bot)
