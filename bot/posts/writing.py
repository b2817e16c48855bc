"""Writes any post, as it should read now."""

from collections.abc import Awaitable, Callable

from bot.league.cards import event_name
from bot.league.outbox import PostKind, is_withdrawn
from bot.posts import bouts, fight_night, locks, morning, movers, namesake, notices, results, season, threads
from bot.posts.draft import Draft, PostContext
from bot.views.buttons import Action, button
from bot.views.reply import plain
from db.league import Post

# A writer gives None if its post has nothing true to say.
WRITERS: dict[str, Callable[[PostContext], Awaitable[Draft | None]]] = {
    PostKind.CARD: notices.card,
    PostKind.REMINDER: notices.reminder,
    PostKind.CHANGE: notices.change,
    PostKind.GRID: locks.grid,
    PostKind.LIVE: fight_night.live,
    PostKind.THREAD: threads.starter,
    PostKind.BOUT: bouts.bout,
    PostKind.RESULT: results.result,
    PostKind.RECAP: fight_night.recap,
    PostKind.MORNING: morning.score,
    PostKind.NEW_WINNER: season.new_winner,
    PostKind.WAITING: notices.waiting,
    PostKind.VANISHED: notices.vanished,
    PostKind.ESPN_DOWN: notices.espn_down,
    PostKind.DISPUTE: notices.dispute,
    PostKind.LOG: notices.log,
    PostKind.CHAMPION: season.champion,
    PostKind.NAMESAKE: namesake.namesake,
    PostKind.MOVERS: movers.movers,
}
# What such a post says instead, if it has been sent already.
NO_LONGER: dict[str, str] = {
    PostKind.CARD: "This post of the card is out of date. `/card` shows what is next.",
    PostKind.REMINDER: "This reminder is no longer needed.",
    PostKind.WAITING: "No result is overdue any more.",
    PostKind.VANISHED: "This card is no longer missing.",
    PostKind.DISPUTE: "A result differed, and that is settled.",
    PostKind.NAMESAKE: "Two players had one name, and that is settled.",
}
WITHDRAWN = "This post no longer applies."
# These never depend on a result. Any other kind is covered in a channel that hides results.
SPOILER_FREE = {
    PostKind.CARD,
    PostKind.REMINDER,
    PostKind.CHANGE,
    PostKind.GRID,
    PostKind.THREAD,
    PostKind.WAITING,
    PostKind.VANISHED,
    PostKind.ESPN_DOWN,
    PostKind.NAMESAKE,
}


async def write(context: PostContext, *, openly: bool = False) -> Draft | None:
    """None if the post hasn't been sent, and shouldn't be.

    `openly` is for a place that one has to choose to look in: the night's thread, or a private reply.
    """
    post = context.post
    card_name = await context.read(event_name, post.event_id) if post.event_id else None
    card_is_gone = post.event_id is not None and card_name is None
    draft = None if card_is_gone or is_withdrawn(post) else await WRITERS[post.kind](context)
    if draft is None:
        return _no_longer(post, card_name) if context.sent else None
    in_thread = context.sent and post.in_thread
    if context.league.hide_spoilers and post.kind not in SPOILER_FREE and not (openly or in_thread):
        return _covered(draft, post)
    return draft


def _no_longer(post: Post, card_name: str | None) -> Draft:
    about = f"{plain(card_name)} · " if card_name else ""
    return Draft([button("League log", Action.LOG, 0)], f"-# {about}{NO_LONGER.get(post.kind, WITHDRAWN)}")


def _covered(draft: Draft, post: Post) -> Draft:
    league = [post.league_id] if post.player_id else []  # A direct message is in no server.
    return Draft(
        [button("Show me", Action.SHOW_POST, *league, main=True)],
        draft.teaser or "There is news that could give a result away.",
        users=[user for user in draft.users if f"<@{user}>" in draft.teaser],
        roles=draft.roles,
        winners=draft.winners,
    )
