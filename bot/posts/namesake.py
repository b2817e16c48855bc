"""The post that asks a commissioner whether a member is a spreadsheet's player."""

from bot.league.commissioner.players import link_question
from bot.league.namesakes import discord_name
from bot.league.players import players_of
from bot.posts.draft import Draft, PostContext
from bot.posts.notices import to_commissioner
from bot.views.buttons import Action, button
from bot.views.reply import plain


async def namesake(context: PostContext) -> Draft | None:
    players = {player.id: player for player in await context.read(players_of, context.league.id)}
    guest, member = (players.get(context.post.details[who]) for who in ("guest", "member"))
    if guest is None or member is None:
        return None
    lines = [
        f"Is <@{member.user_id}> the {plain(guest.name)} of the league's spreadsheet?",
        "",
        f"If so, press **Link**. {plain(link_question(guest.name, discord_name(member)))} "
        "If not, leave it, and they stay two players.",
    ]
    link = button("Link", Action.LINK, guest.id, member.id, main=True)
    return to_commissioner(context, "Two players have one name", lines, link)
