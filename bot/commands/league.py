"""The /league group, with its status and log."""

from typing import Any

from discord import app_commands, ui

from bot.commands import spreadsheets
from bot.commands.access import is_commissioner, member_of
from bot.commands.setup import setup_command
from bot.common.text import format_day
from bot.health.checks import Check, check_host
from bot.health.league import check_feed, check_permissions
from bot.league.audit_log import log_length, read_log
from bot.league.cards import season_in_play
from bot.league.lifecycle.settings import league_of
from bot.league.outbox import stuck_posts
from bot.league.seasons import seasons_of
from bot.views.buttons import Action, button, handles, row_of
from bot.views.embeds import embed_of
from bot.views.log import log_page, undo_menu
from bot.views.permissions import channel_problem
from bot.views.reply import Interaction, defer, plain, reply
from bot.views.settings import scoring, summary
from bot.views.spoiler_gate import spoiler_free

ENTRIES_A_PAGE = 6

league_group = app_commands.Group(name="league", description="This server's league.", guild_only=True)


@league_group.command()
@spoiler_free
async def status(interaction: Interaction) -> None:
    """The league's settings, and the health of its channel, feeds and backups."""
    await show_status(interaction)


@handles(Action.STATUS)
@spoiler_free
async def show_status(interaction: Interaction) -> None:
    bot, league_id = interaction.client, member_of(interaction).league_id
    await defer(interaction, private=True)
    async with bot.database.read() as session:
        league, stuck = await league_of(session, league_id), await stuck_posts(session, league_id)
        seasons = await seasons_of(session, league_id)
        season = await season_in_play(session, league_id, bot.clock())
    problem = channel_problem(bot, league.channel_id)
    checks = [
        Check("Discord", "The token works."),
        Check(
            "Channel",
            problem or "I can post there.",
            "Put that right, or run `/league setup` with another channel." if problem else "",
        ),
        Check(
            "Posts",
            f"{stuck} could not be sent yet." if stuck else "None is held up.",
            "They are kept and tried again." if stuck else "",
        ),
        *check_permissions(bot, league),
        check_feed(bot),
        *await check_host(bot.settings, bot.database, bot.clock(), bot.history.problem),
    ]
    lines = [
        f"{'✅' if check.ok else '⚠️'} **{check.name}** {plain(check.finding)} {check.remedy}"
        for check in checks
    ]
    dates = [
        f"**{plain(each.name)}** {format_day(each.starts)} to {format_day(each.ends)}, {each.format}"
        for each in reversed(seasons)
    ]
    points = [f"Points in {plain(season.name)}:", *scoring(season)]
    parts = [*summary(league), "", *points, "", *lines, "", "Seasons:", *(dates or ["None yet."])]
    await reply(interaction, embed=embed_of("League status", parts))


@league_group.command(name="log")
async def log_command(interaction: Interaction) -> None:
    """Everything that commissioners have done by hand, and why."""
    await show_log(interaction, "0")


@handles(Action.LOG)
async def show_log(interaction: Interaction, newer: str) -> None:
    """A page of the log, after this number of newer entries."""
    league_id, skip = member_of(interaction).league_id, int(newer)
    async with interaction.client.database.read() as session:
        entries = await read_log(session, league_id, skip=skip, limit=ENTRIES_A_PAGE)
        length = await log_length(session, league_id)
    lines = log_page(entries)
    end = skip + len(lines)
    items: list[ui.Item[Any]] = [button("Older", Action.LOG, end)] if end < length else []
    if (menu := undo_menu(entries[: len(lines)])) and await is_commissioner(interaction):
        items.append(menu)
    embed = embed_of("League log", lines or ["Nothing has been done by hand."])
    await reply(interaction, embed=embed, view=row_of(*items) if items else None, private=True)


league_group.add_command(setup_command)
league_group.add_command(spreadsheets.import_)
league_group.add_command(spreadsheets.undo_latest)
league_group.add_command(spreadsheets.export)
