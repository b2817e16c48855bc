"""The direct message that a player can ask for, the morning after a card."""

from math import inf

from discord import ui

from bot.common.text import clip, counted
from bot.league.cards import cards_either_side, event_name
from bot.league.outbox import card_post
from bot.league.standings.night import CardSummary, Night, load_card_summary
from bot.league.wording import listed
from bot.posts.draft import Draft, PostContext
from bot.views.buttons import Action, button
from bot.views.reply import plain

NAMES_LISTED = 5


async def score(context: PostContext) -> Draft | None:
    """It is for one player alone, so it doesn't go to the channel if their direct messages are closed."""
    night, player_id, league = await context.night(), context.post.player_id, context.league
    if player_id is None or not night.card.playing or not night.picks:
        return None
    async with context.bot.database.read() as session:
        season = await load_card_summary(session, night.card)
        _, next_id = await cards_either_side(session, night.card)
        next_post = await card_post(session, league.id, next_id) if next_id else None
        next_name = await event_name(session, next_id) if next_id else None
    url = f"https://discord.com/channels/{league.id}/{league.channel_id}"
    onward: ui.Button[ui.View] = ui.Button(label="Go to the league", url=url)
    if next_post and next_post.message_id:
        onward = ui.Button(label=clip(f"Pick {next_name}", 80), url=f"{url}/{next_post.message_id}")
    heading = f"☀️ **{plain(night.card.event.name)}**"
    return Draft(
        [button("Stop these DMs", Action.STOP_DMS, league.id, "score"), onward],
        "\n".join([heading, _on_the_night(night, player_id), *_in_the_season(season, player_id)]),
        teaser=f"{heading} is over. Your score is here, once you have watched.",
    )


def _on_the_night(night: Night, player_id: int) -> str:
    row = next((row for row in night.players if row.player_id == player_id), None)
    if row is None:
        return "You had no picks on it."
    who = "Your automatic fill" if night.was_filled(player_id) else "You"
    return (
        f"{who} scored **{counted(row.points, 'point')}**: #{row.rank} of {len(night.players)} on the night."
    )


def _in_the_season(season: CardSummary, player_id: int) -> list[str]:
    players = [row for row in season.table if row.rank]
    own = next((row for row in players if row.player_id == player_id), None)
    if own is None:
        return []
    before = {row.player_id: season.ranks_before.get(row.player_id) or inf for row in players}
    after = {row.player_id: row.rank or inf for row in players}

    def overtook(one: int | None, other: int | None) -> bool:
        return before[one] > before[other] and after[one] < after[other]

    lines = [f"Season: **#{own.rank}** of {len(players)}, with {counted(own.points, 'point')}."]
    if passed := [plain(row.name) for row in players if overtook(player_id, row.player_id)]:
        lines.append(f"▲ You passed {listed(passed, NAMES_LISTED)}.")
    if passed_by := [plain(row.name) for row in players if overtook(row.player_id, player_id)]:
        lines.append(f"▼ {listed(passed_by, NAMES_LISTED)} passed you.")
    return lines
