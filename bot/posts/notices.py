"""The card's post, and the league's notices."""

from datetime import datetime

from discord import ui
from discord.utils import format_dt

from bot.common.text import clip, counted
from bot.league.audit_log import read_log
from bot.league.cards import Card, CardBout
from bot.league.lifecycle.changes import Change
from bot.league.outcomes import Result, Source
from bot.league.picks.store import count_pickers, unfinished
from bot.league.players import members_among
from bot.league.wording import describe_result, versus
from bot.posts.draft import Draft, PostContext, mentions_of
from bot.views.buttons import Action, button
from bot.views.cards import card_embed
from bot.views.embeds import embed_of, when
from bot.views.log import log_author, log_teaser, log_text
from bot.views.reply import plain
from db.league import Player

MOST_ROUNDS = 5
SOURCES = {Source.ESPN: "ESPN", Source.MIRROR: "The official record"}


def _bout(context: PostContext, card: Card) -> CardBout | None:
    return card.find(context.post.details["bout_id"]) if card.playing else None


def _next_lock(card: Card) -> datetime | None:
    return min(filter(None, (entry.league_bout.locks_at for entry in card.secret_bouts)), default=None)


async def _players(context: PostContext) -> list[Player]:
    async with context.bot.database.read() as session:
        return await members_among(session, context.post.details["players"])


def _to_players(context: PostContext, players: list[Player], text: str) -> Draft:
    mentions, users = mentions_of(players)
    return Draft(
        [button("Make picks", Action.PICKER, context.event_id, main=True)],
        f"{clip(text, 450)}\n{mentions}",
        users=users,
    )


def to_commissioner(context: PostContext, title: str, lines: list[str], action: ui.Button[ui.View]) -> Draft:
    mentions, users, roles = _commissioners(context)
    teaser = f"**{plain(title)}** {mentions}"
    return Draft([action], mentions, embed_of(title, lines), teaser=teaser, users=users, roles=roles)


def _commissioners(context: PostContext) -> tuple[str, list[int], list[int]]:
    """Their mentions, users and roles.

    A role may not allow pings, so whoever set the league up is named too.
    """
    league = context.league
    roles = [league.role_id] if league.role_id else []
    users = [league.set_up_by] if league.set_up_by else []
    return " ".join([*(f"<@&{role}>" for role in roles), *(f"<@{user}>" for user in users)]), users, roles


async def card(context: PostContext) -> Draft | None:
    card = await context.card()
    if not context.sent and not card.open_bouts(context.now):
        return None
    embed, buttons = card_embed(card), [button("Forecasts", Action.CARD, context.event_id)]
    if card.playing:
        buttons.insert(0, button("Make picks", Action.PICKER, context.event_id, main=True))
        async with context.bot.database.read() as session:
            if pickers := await count_pickers(session, card):
                embed.set_footer(
                    text=f"{counted(pickers, 'player')} {'has' if pickers == 1 else 'have'} picked"
                )
    if not (role := context.league.ping_role_id) or not card.playing:
        return Draft(buttons, embed=embed)
    # A post that was deleted comes back, but is no longer news.
    return Draft(buttons, f"<@&{role}>", embed, roles=[] if context.post.details.get("deleted") else [role])


async def reminder(context: PostContext) -> Draft | None:
    card, named = await context.card(), await _players(context)
    willing = [player for player in named if player.reminders != "off"]
    lock, name = _next_lock(card), f"**{plain(card.event.name)}**"
    is_nudge = context.post.details.get("nudge")
    mark = "👋" if is_nudge else "⏰"
    async with context.bot.database.read() as session:
        players = await unfinished(session, card.secret_bouts or card.booked, willing)
    if not players or not card.playing or not (lock or context.sent):
        return None
    if lock is None:
        text, theirs, yours = f"{mark} {name} has locked.", "Picks missed:", "You missed some picks."
    else:
        locks = "locks next" if any(entry.shown for entry in card.booked) else "starts locking"
        text = f"{mark} {name} {locks} {when(lock)}.{'' if is_nudge else ' Last call.'}"
        theirs, yours = "Picks still to make:", "You have picks still to make."
    if context.post.player_id is None:
        return _to_players(context, players, f"{text} {theirs}")
    channel = f"https://discord.com/channels/{context.league.id}/{context.league.channel_id}"
    buttons = [
        button("Stop these DMs", Action.STOP_DMS, context.league.id),
        ui.Button(label="Go to the league", url=channel),
    ]
    return Draft(buttons, f"{text} {yours}")


async def change(context: PostContext) -> Draft | None:
    card, kind = await context.card(), Change(context.post.details["change"])
    text = _bout_change(context, card, kind) if context.post.details["bout_id"] else _card_change(card, kind)
    if not text or not card.playing:
        return None
    players = await _players(context)
    draft = _to_players(context, players, text)
    if kind is not Change.EARLY:
        return draft
    mentions, users, roles = _commissioners(context)
    buttons = [button("My picks", Action.MY_PICKS, context.event_id)]
    if not players:
        text = (
            f"⏱️ **{plain(card.event.name)}** started earlier than I knew, and is locked. "
            f"No pick came late. {mentions}"
        )
        return Draft(buttons, text, users=users, roles=roles)
    content = f"{draft.content}\n{mentions} `/commish pick` can put one back."
    return Draft(buttons, content, users=[*draft.users, *users], roles=roles)


def _bout_change(context: PostContext, card: Card, kind: Change) -> str | None:
    entry = _bout(context, card)
    if entry is None or entry.called_off != (kind is Change.OFF):
        return None
    if kind is Change.SHORTENED and entry.bout.rounds == MOST_ROUNDS:
        return None
    if kind is not Change.OFF and entry.result and not context.sent:
        return None
    pair, event, rounds = f"**{plain(versus(entry.names))}**", plain(card.event.name), entry.bout.rounds
    stand_ins = [
        other for other in card.secret_bouts if other is not entry and set(other.names) & set(entry.names)
    ]
    instead = "".join(f" Pick {plain(versus(other.names))} instead." for other in stand_ins)
    if entry in card.secret_bouts:
        changeable, remedy = ", and you can change it", "pick again"
    else:
        changeable, remedy = "", "only your winner and method can score"
    return {
        Change.OFF: f"🔄 {pair} is off {event}, so picks on it are void.{instead}",
        Change.BACK: f"🔄 {pair} is back on, at {event}. Your pick stands again{changeable}.",
        Change.MOVED: f"🔄 {pair} has moved to {event}. Your pick moves with it{changeable}.",
        Change.REOPENED: f"🔄 {pair} hasn't begun after all. Your pick stands{changeable}.",
        Change.SHORTENED: f"🔄 {pair} is now {rounds} rounds. If you picked round 4 or 5, {remedy}.",
    }[kind]


def _card_change(card: Card, kind: Change) -> str | None:
    event = f"**{plain(card.event.name)}**"
    if kind is Change.EARLY:
        return (
            f"⏱️ {event} started earlier than I knew. Your picks from after its true lock don't count, "
            "and any from before do."
        )
    if not (lock := _next_lock(card)):
        return None
    news = "is postponed" if kind is Change.POSTPONED else "hasn't begun after all"
    return (
        f"📅 {event} {news}, and is open to everyone until {when(lock)}. "
        "Your picks stand unless you change them."
    )


async def waiting(context: PostContext) -> Draft | None:
    card = await context.card()
    bouts = [entry for entry in card.bouts if entry.result is None]
    if not card.playing or not bouts:
        return None
    lines = [
        f"No feed has a whole result for {counted(len(bouts), 'bout')}. "
        "I will score each when ESPN or the history mirror has it. "
        "To score sooner use `/commish result`, or `/commish void`.",
        "",
        *(plain(versus(entry.names)) for entry in bouts),
    ]
    return to_commissioner(
        context, f"Waiting for results · {card.event.name}", lines, button("Check the feeds", Action.STATUS)
    )


async def vanished(context: PostContext) -> Draft | None:
    card = await context.card()
    if not card.playing or not (card.event.unlisted_since or card.event.empty_since):
        return None
    lines = [
        "ESPN no longer lists this card. Its picks are kept, and stay secret.",
        "",
        "If ESPN lists it again, it carries on by itself. If it is off, nothing need be done. "
        "If it goes ahead, it locks on time, and `/commish result` scores it.",
    ]
    return to_commissioner(
        context, f"A card has vanished · {card.event.name}", lines, button("Check the feeds", Action.STATUS)
    )


async def espn_down(context: PostContext) -> Draft:
    since = datetime.fromisoformat(context.post.details["since"])
    lines = [
        f"ESPN stopped answering on {format_dt(since, 'D')}. While that lasts, I hear of no new cards, "
        "changes or live results. I keep trying, and `/league status` has the latest.",
        "",
        "To play on, paste the next card from any web page. The official record scores it afterwards.",
    ]
    return to_commissioner(context, "ESPN is down", lines, button("Paste a card", Action.PASTE_CARD))


async def dispute(context: PostContext) -> Draft | None:
    card, details = await context.card(), context.post.details
    entry, said = _bout(context, card), Result.from_code(details["result"])
    if entry is None or entry.result in (None, said) or entry.bout.heard.get(details["source"]) != said.code:
        return None
    scored, now_said = (plain(describe_result(each, entry.names)) for each in (entry.result or said, said))
    lines = [
        f"**{plain(versus(entry.names))}**, {plain(card.event.name)}",
        f"Scored here: {scored}",
        f"{SOURCES[details['source']]} now says: {now_said}",
        "",
        "Nothing has changed. It stands as scored, unless a commissioner rescores it.",
    ]
    return to_commissioner(
        context, "A result differs", lines, button("Rescore", Action.RESCORE, entry.bout.id, said.code)
    )


async def log(context: PostContext) -> Draft | None:
    async with context.bot.database.read() as session:
        found = await read_log(session, context.league.id, id=context.post.details["entry_id"])
    if not found:
        return None
    [logged] = found
    opening = f"📋 {log_author(logged)}: "
    return Draft(
        [button("League log", Action.LOG, 0)], opening + log_text(logged), teaser=opening + log_teaser(logged)
    )
