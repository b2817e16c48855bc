"""The end of a season: the champion's post and the belt, and the news of a corrected winner."""

from contextlib import suppress

import discord

from bot.common.errors import CagesideError
from bot.league.labels import choice_value
from bot.league.outbox import PostKind
from bot.league.seasons import seasons_of
from bot.league.standings.belt import belt_holders, note_belts
from bot.league.standings.leaderboards import season_title
from bot.league.standings.table import leaders, standings, winner_ids
from bot.league.wording import listed
from bot.posts.draft import Draft, PostContext
from bot.posts.pace import Pace
from bot.reports.league.season_end import season_end_report
from bot.views.buttons import Action, button
from bot.views.permissions import belt_problem
from bot.views.reply import headed, plain


async def champion(context: PostContext) -> Draft | None:
    # A season can be renamed, and its first day is in the post's key.
    seasons = await context.read(seasons_of, context.league.id)
    same_start = [each for each in seasons if context.post.key == f"{PostKind.CHAMPION}:{each.starts}"]
    same_name = [each for each in seasons if each.name == context.post.details["season"]]
    if (season := next(iter(same_start + same_name), None)) is None:
        return None
    async with context.bot.database.read() as session:
        report = await season_end_report(session, season, context.dated(season.ends))
    if not report:
        return None
    return Draft(
        [button("Past champions", Action.CHAMPIONS), button("Records", Action.RECORDS, season.name)],
        f"👑 {headed(report.headline)} A new season has begun, with everyone on zero.",
        report=report,
        teaser=f"👑 **{plain(season_title(season.name))}** has its champion, and a new season has begun.",
        winners=report.data["winners"],
    )


async def new_winner(context: PostContext) -> Draft | None:
    """The news that a correction has given a night or a season to someone else, for as long as it stands."""
    if context.league.hide_spoilers and not context.sent:
        return None  # That there is one would give something away. The log has it.
    details, league_id = context.post.details, context.league.id
    if context.event_id:
        night = await context.night()
        table, name = night.table if night.card.playing else [], night.card.event.name
        more = button("The night's table", Action.BOARD, 0, choice_value(context.event_id), "")
        one, several = "wins", "share"
    else:
        name = details["season"]
        seasons = [each for each in await context.read(seasons_of, league_id) if each.name == name]
        async with context.bot.database.read() as session:
            table = await standings(session, seasons) if seasons else []
        more = button("Past champions", Action.CHAMPIONS)
        one, several = "is champion of", "are champions of"
    if winner_ids(table) != details["winners"]:
        return None
    names = [plain(row.name) for row in leaders(table)]
    news = f"**{listed(names)} {one if len(names) == 1 else several} {plain(name)}**"
    return Draft([more], f"🔁 After a correction, {news}.", teaser=f"🔁 A correction to {plain(name)}")


async def give_belt(context: PostContext, pace: Pace) -> None:
    """Give the league's role to its reigning champions, and take back any other that the bot gave."""
    bot, league = context.bot, context.league
    if not (guild := bot.get_guild(league.id)):
        raise CagesideError("I can't see the server.")
    wanted, given = [], league.belts_given or []
    if role_id := league.belt_role_id:
        async with bot.database.read() as session:
            wanted = [[user_id, role_id] for user_id in await belt_holders(session, league.id, context.now)]
        if any(belt not in given for belt in wanted) and (problem := belt_problem(guild, role_id)):
            raise CagesideError(problem)
    for belt in (*wanted, *given):
        if (belt in wanted) != (belt in given):
            change = bot.http.add_role if belt in wanted else bot.http.remove_role
            await pace.wait()
            with suppress(discord.NotFound):  # The member has left, or the role has gone.
                await change(league.id, *belt, reason="The league's belt")
            given = [*given, belt] if belt in wanted else [each for each in given if each != belt]
            async with bot.database.write() as session:
                await note_belts(session, league.id, given)
