"""Who moved in the rankings and which records fell, posted once history has a card."""

from bot.common.errors import CagesideError
from bot.common.text import format_day
from bot.posts.draft import Draft, PostContext
from bot.reports.rankings.movers import movers_text
from bot.reports.rankings.report import RankingsOf
from bot.reports.records.facts import broken_records_text
from bot.views.buttons import Action, button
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
    parts = await bot.renderer.run(
        lambda: [each(snapshot, day.date()) for each in (movers_text, broken_records_text)]
    )
    if not any(parts) and not context.league.hide_spoilers:  # There, even a missing post would say something.
        return None
    text = "\n\n".join(filter(None, parts)) or "Nobody moved in the rankings"
    title, _, lines = text.partition("\n")
    return Draft(
        [button("Rankings", Action.PAGE, 0, *write_lookup(RankingsOf()))],
        f"📈 **{plain(title)}**\n{plain_lines(lines)}",
        teaser=f"📈 The rankings after {format_day(day.date())}",
    )
