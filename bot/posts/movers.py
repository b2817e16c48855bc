"""Who moved in the rankings, posted once history has a card."""

from bot.common.errors import CagesideError
from bot.posts.draft import Draft, PostContext
from bot.reports.rankings.movers import movers_text
from bot.reports.rankings.report import RankingsOf
from bot.views.buttons import Action, button
from bot.views.embeds import as_spoiler
from bot.views.reply import plain, plain_lines
from bot.views.reports import write_lookup


async def movers(context: PostContext) -> Draft | None:
    bot = context.bot
    if not bot.history.ready:
        raise CagesideError("History isn't loaded yet.")
    snapshot = bot.history.snapshot
    day = snapshot.history.bouts["date"].get(context.post.details["fight_id"])
    if day is None or not (context.sent or context.league.movers):
        return None
    if not (text := await bot.renderer.run(lambda: movers_text(snapshot, day.date()))):
        return None
    title, _, lines = text.partition("\n")
    return Draft(
        [button("Rankings", Action.PAGE, 0, *write_lookup(RankingsOf()))],
        f"📈 **{plain(title)}**\n{as_spoiler(plain_lines(lines), context.league.hide_spoilers)}",
    )
