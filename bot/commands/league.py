"""/league setup, status and log, and what happens when the bot joins or leaves a server."""

from typing import TYPE_CHECKING, Any, Literal

import discord
from discord import app_commands

from bot.commands.access import add_to_league_group, commissioners_write, member_of, require_manager
from bot.errors import CagesideError
from bot.hosting.checks import Check, check_host
from bot.league.leagues import configure, ensure_league, league_of, note_server, note_servers
from bot.league.log import log_length, read_log, record
from bot.league.outbox import stuck_posts
from bot.league.week import LONGEST_REMINDER_HOURS
from bot.views.buttons import Action, button, row_of
from bot.views.courier import channel_problem
from bot.views.embeds import embed_of, when
from bot.views.notices import log_author, log_line
from bot.views.reply import Interaction, clip, defer, plain, reply
from db.league import League

if TYPE_CHECKING:
    from bot.app import Cageside

ENTRIES_A_PAGE = 6


def describe(league: League) -> list[str]:
    return [
        "Plays the main card only" if league.main_only else "Plays the whole card",
        "Picks lock at the first bell" if league.first_bell else "Picks lock as each segment starts",
        "Results are hidden behind spoilers" if league.hide_spoilers else "Results are shown openly",
        "The best pick is hidden until the lock" if league.hide_best_pick else "The best pick is shown",
        f"Reminders go out {league.reminder_hours} h before the lock"
        if league.reminder_hours
        else "No reminders",
    ]


def _summary(league: League) -> list[str]:
    role = f" and <@&{league.role_id}>" if league.role_id else ""
    return [
        f"Posts go to <#{league.channel_id}>" if league.channel_id else "No channel yet",
        f"Commissioners: Manage Server{role}",
        *describe(league),
    ]


@app_commands.command(name="setup", description="Start this server's league, or change its settings.")
@app_commands.describe(
    channel="Where cards and results are posted; at first, this channel.",
    role="Its members are commissioners too. Choose @everyone to take the role away.",
    card="Which bouts are played.",
    lock="When picks lock.",
    spoilers="Whether results are hidden until tapped.",
    best_pick="Whether the bot's best pick shows before the lock.",
    reminder_hours="How long before the lock to remind players; 0 for never.",
)
async def setup_command(
    interaction: Interaction,
    channel: discord.TextChannel | None = None,
    role: discord.Role | None = None,
    card: Literal["whole card", "main card only"] | None = None,
    lock: Literal["each segment", "first bell"] | None = None,
    spoilers: Literal["show results", "hide results"] | None = None,
    best_pick: Literal["show", "hide until the lock"] | None = None,
    reminder_hours: app_commands.Range[int, 0, LONGEST_REMINDER_HOURS] | None = None,
) -> None:
    bot = interaction.client
    chosen: dict[str, Any] = {
        "main_only": card and card == "main card only",
        "first_bell": lock and lock == "first bell",
        "hide_spoilers": spoilers and spoilers == "hide results",
        "hide_best_pick": best_pick and best_pick != "show",
        "reminder_hours": reminder_hours,
    }
    changes = {setting: value for setting, value in chosen.items() if value is not None}
    if role:
        require_manager(interaction)
        changes["role_id"] = None if role.is_default() else role.id
    async with commissioners_write(interaction) as (session, act):
        league = await ensure_league(session, act.league_id)
        before = describe(league)
        if channel or league.channel_id is None:
            changes |= {
                "channel_id": channel.id if channel else interaction.channel_id,
                "set_up_by": act.user_id,
                "removed_at": None,
            }
            if problem := channel_problem(bot, changes["channel_id"]):
                raise CagesideError(
                    f"{problem} Put that right, or choose another channel, and run this again."
                )
        await configure(session, league, changes, act.now)
        changed = [line for line in describe(league) if line not in before]
        if role:
            changed.append("The commissioner role changed")
        if changed:
            await record(session, act, f"Changed the settings. {'. '.join(changed)}.", announce=False)
    notes = ["", "Each card posts itself, and is scored by itself. `/help` explains the game."]
    if card:
        notes.append("A card that has begun to lock, or has picks on its prelims, keeps its bouts.")
    if not (feed := _feed_check(bot)).ok or bot.duties.watch is None:
        notes.append(f"⚠️ {plain(feed.finding)} {feed.remedy}")
    await reply(interaction, embed=embed_of("The league is set up", [*_summary(league), *notes]))
    bot.duties.research.hurry()
    await bot.duties.courier.deliver()


def _feed_check(bot: "Cageside") -> Check:
    by_hand = "A commissioner can add cards with /commish add-event, and results with /commish result."
    if (watch := bot.duties.watch) is None:
        return Check("ESPN", f"ESPN is switched off. {by_hand}")
    if watch.problem:
        return Check("ESPN", watch.problem, f"The bot keeps trying. {by_hand}")
    return Check(
        "ESPN", f"Last answered at {watch.answered_at:%H:%M} UTC." if watch.answered_at else "Not asked yet."
    )


@app_commands.command(description="The league's settings, and the health of its channel, feeds and backups.")
async def status(interaction: Interaction) -> None:
    await show_status(interaction)


async def show_status(interaction: Interaction) -> None:
    bot, league_id = interaction.client, member_of(interaction).league_id
    await defer(interaction, private=True)
    async with bot.database.read() as session:
        league, stuck = await league_of(session, league_id), await stuck_posts(session, league_id)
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
        _feed_check(bot),
        *await check_host(bot.settings, bot.database, bot.clock(), bot.almanac.problem),
    ]
    lines = [
        f"{'✅' if check.ok else '⚠️'} **{check.name}** {plain(check.finding)} {check.remedy}"
        for check in checks
    ]
    await reply(interaction, embed=embed_of("League status", [*_summary(league), "", *lines]))


@app_commands.command(name="log", description="Everything that commissioners have done by hand, and why.")
async def log_command(interaction: Interaction) -> None:
    await show_log(interaction, "0")


async def show_log(interaction: Interaction, page: str) -> None:
    league_id, skip = member_of(interaction).league_id, int(page) * ENTRIES_A_PAGE
    async with interaction.client.database.read() as session:
        entries = await read_log(session, league_id, skip=skip, limit=ENTRIES_A_PAGE)
        more = await log_length(session, league_id) > skip + ENTRIES_A_PAGE
    lines = [f"{log_author(each)} · {when(each.entry.at)}\n↳ {clip(log_line(each), 580)}" for each in entries]
    view = row_of(button("Older", Action.LOG, int(page) + 1)) if more else None
    await reply(
        interaction,
        embed=embed_of("League log", lines or ["Nothing has been done by hand."]),
        view=view,
        private=True,
    )


async def setup(bot: "Cageside") -> None:
    add_to_league_group(bot, setup_command, status, log_command)

    # An outage leaves a server in `bot.guilds`, marked unavailable, and raises none of these events.
    @bot.listen()
    async def on_ready() -> None:
        async with bot.database.write() as session:
            await note_servers(session, {guild.id for guild in bot.guilds}, bot.clock())

    @bot.listen("on_guild_join")
    @bot.listen("on_guild_remove")
    async def on_coming_or_going(guild: discord.Guild) -> None:
        async with bot.database.write() as session:
            await note_server(session, guild.id, None if bot.get_guild(guild.id) else bot.clock())
