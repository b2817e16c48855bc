"""/leaderboard and /stats."""

from discord import app_commands

from bot.commands import options
from bot.commands.access import member_of
from bot.commands.options import EntrantOption, EventOption
from bot.common.errors import CagesideError
from bot.league.labels import choice_value
from bot.league.lifecycle.settings import league_of
from bot.league.players import Entrant, player_of
from bot.league.standings.leaderboards import ALL_TIME, champions, load_board, season_title, seasons_named
from bot.league.standings.records import load_records
from bot.league.standings.scoresheet import load_scoresheet
from bot.league.standings.table import best_cards_of
from bot.reports.league.board import board_report
from bot.reports.league.highlights import record_tables
from bot.reports.league.player import player_report
from bot.views.buttons import Action, button, handles, row_of
from bot.views.leaderboard import best_cards_embed, board_page, champions_embed, records_embed
from bot.views.league_reports import league_date, show_report
from bot.views.reply import Interaction, defer, defer_if_slow, reply

NO_PICK_YET = "You haven't made a pick yet. /pick gets you started."


@app_commands.command()
@app_commands.describe(season="A season, or all time.", event="One card.")
@app_commands.autocomplete(season=options.seasons)
@app_commands.guild_only()
async def leaderboard(
    interaction: Interaction, season: str | None = None, event: EventOption | None = None
) -> None:
    """The standings for this season, another, a card, or all time."""
    if season and event:
        raise CagesideError("Choose a season or an event, not both.")
    await show_board(interaction, 0, choice_value(event.id) if event else "", season or "", private=False)


@app_commands.command()
@app_commands.describe(
    member="By default you.",
    versus="A rival or the bot, for the head to head.",
    season="By default all time.",
)
@app_commands.autocomplete(season=options.seasons)
@app_commands.guild_only()
async def stats(
    interaction: Interaction,
    member: EntrantOption | None = None,
    versus: EntrantOption | None = None,
    season: str = ALL_TIME,
) -> None:
    """A player's accuracy, streaks, best calls and head-to-head record."""
    bot, asker = interaction.client, member_of(interaction)
    async with bot.database.read() as session:
        league = await league_of(session, asker.league_id)
        if not member and (player := await player_of(session, asker)):
            member = Entrant(player.id, player.name)
    if member is None:
        raise CagesideError(NO_PICK_YET)
    await defer(interaction)
    async with bot.database.read() as session:
        report = await player_report(session, league.id, member, versus, season, league_date(bot))
    await show_report(interaction, report, "stats")


async def _edit_if_private(interaction: Interaction) -> None:
    """Turn the page of a private message. A public one gets a private copy."""
    if interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.defer()


@handles(Action.BOARD)
async def turn_board(interaction: Interaction, page: str, event: str, season: str) -> None:
    await _edit_if_private(interaction)
    await show_board(interaction, int(page), event, season, private=True)


async def show_board(interaction: Interaction, page: int, event: str, season: str, *, private: bool) -> None:
    asker = member_of(interaction)
    async with interaction.client.database.read() as session:
        league = await league_of(session, asker.league_id)
        loading = load_board(session, league.id, interaction.client.clock(), season, event)
        board = await defer_if_slow(interaction, loading, private=private)
        player = await player_of(session, asker)
    embed, view = board_page(board, page, player)
    await reply(interaction, embed=embed, view=view, private=private)


@handles(Action.RACE)
async def show_race(interaction: Interaction, event: str, season: str) -> None:
    bot = interaction.client
    async with bot.database.read() as session:
        league = await league_of(session, member_of(interaction).league_id)
    on_private = bool(interaction.message and interaction.message.flags.ephemeral)
    await defer(interaction, private=on_private)
    async with bot.database.read() as session:
        board = await load_board(session, league.id, bot.clock(), season, event)
    await show_report(interaction, board_report(board, league_date(bot)), "leaderboard")


@handles(Action.RECORDS)
async def show_records(interaction: Interaction, season: str) -> None:
    await _edit_if_private(interaction)
    async with interaction.client.database.read() as session:
        league = await league_of(session, member_of(interaction).league_id)
        name, seasons = await seasons_named(session, league.id, season)
        sheet = await defer_if_slow(interaction, load_scoresheet(session, seasons), private=True)
        tables = record_tables(await load_records(session, sheet))
    buttons = [button("← Leaderboard", Action.BOARD, 0, "", name)]
    if name != ALL_TIME:
        buttons.append(button(ALL_TIME, Action.RECORDS, ALL_TIME))
    embed = records_embed(season_title(name), tables)
    await reply(interaction, embed=embed, view=row_of(*buttons), private=True)


@handles(Action.BEST_CARDS)
async def show_best_cards(interaction: Interaction, season: str) -> None:
    asker = member_of(interaction)
    async with interaction.client.database.read() as session:
        if (player := await player_of(session, asker)) is None:
            raise CagesideError(NO_PICK_YET)
        _, seasons = await seasons_named(session, asker.league_id, season)
        sheet = await defer_if_slow(interaction, load_scoresheet(session, seasons), private=True)
    if not best_cards_of(sheet):
        raise CagesideError("That table no longer counts best cards. /leaderboard has it as it is now.")
    await reply(interaction, embed=best_cards_embed(sheet, player), private=True)


@handles(Action.CHAMPIONS)
async def show_champions(interaction: Interaction) -> None:
    async with interaction.client.database.read() as session:
        loading = champions(session, member_of(interaction).league_id, interaction.client.clock())
        crowned = await defer_if_slow(interaction, loading, private=True)
    await reply(interaction, embed=champions_embed(crowned), private=True)
