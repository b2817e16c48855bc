"""A card's lock post: everyone's picks, which it gains as each segment locks."""

from functools import partial

from bot.league.cards import Card, CardBout, by_segment
from bot.league.lifecycle.showing import locked_ahead
from bot.league.wording import SEGMENTS, listed
from bot.posts.draft import Draft, PostContext
from bot.reports.league.grid import grid_report
from bot.views.buttons import Action, button
from bot.views.reply import plain


async def grid(context: PostContext) -> Draft | None:
    night = await context.night()
    card, bouts = night.card, _bouts(context, night.card)
    if not bouts or not card.playing or not (context.sent or night.to_come):
        return None
    segments = listed([SEGMENTS[segment].lower() for segment in reversed(by_segment(bouts))])
    title = "All picks" if bouts == card.booked else f"{segments.capitalize()} picks"
    work = partial(grid_report, night, bouts, title, context.dated(card.event.day))
    if (report := await context.bot.renderer.run(work)) is None:
        return None
    content = f"🔒 **{title} are locked** · {plain(card.event.name)} · {report.headline}"
    return Draft([button("My picks", Action.MY_PICKS, context.event_id)], content, report=report)


def _bouts(context: PostContext, card: Card) -> list[CardBout]:
    shown, details = [entry for entry in card.booked if entry.shown], context.post.details
    if "segment" in details:  # Release 0.2.0 had a post for each.
        return [entry for entry in shown if entry.bout.segment == details["segment"]]
    if details.get("ahead"):
        return [entry for entry in shown if locked_ahead(entry.league_bout.locks_at, card.event.starts_at)]
    return shown
