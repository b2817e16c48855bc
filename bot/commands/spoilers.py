"""The buttons with which a member asks to see results that their league hides."""

from bot.commands.access import member_of
from bot.common.errors import CagesideError
from bot.league.hidden_cards import choose_to_see
from bot.league.lifecycle.settings import league_of
from bot.league.outbox import PostKind, post_of_message
from bot.posts.draft import PostContext
from bot.posts.writing import write
from bot.views.buttons import Action, handles, row_of
from bot.views.pictures import reply_with_pictures
from bot.views.reply import Interaction, defer, reply
from bot.views.spoiler_gate import depends_only_on, spoiler_free, take_held

WHOLE_NIGHT = (PostKind.LIVE, PostKind.RECAP)  # Whoever opens one of these has seen all of its card.


@handles(Action.SHOW_REPLY)
@spoiler_free
async def show_held_reply(interaction: Interaction, asked_in: str, *event_ids: str) -> None:
    """The reply takes the place of the question, which is private."""
    await interaction.response.defer()
    await _choose_to_see(interaction, [*map(int, event_ids)])
    if held := take_held(interaction, int(asked_in)):
        await reply(interaction, held.content, embed=held.embed, files=held.files, view=held.view)
    else:
        await reply(interaction, "You'll see those results from now on. Ask me again for what you wanted.")


@handles(Action.SHOW_POST)
async def show_covered_post(interaction: Interaction, from_league: str = "") -> None:
    """A private copy of a post, as a league that shows results would have it."""
    bot, league_id = interaction.client, int(from_league or member_of(interaction).league_id)
    await defer(interaction, private=True)
    async with bot.database.read() as session:
        league = await league_of(session, league_id)
        post = interaction.message and await post_of_message(session, league_id, interaction.message.id)
    if not post or not (draft := await write(PostContext(bot, league, post, bot.clock()), openly=True)):
        raise CagesideError("I no longer have that post. /leaderboard and /card have the results.")
    # The press is the member's asking, except on a log entry, which doesn't say what it could give away.
    if post.kind != PostKind.LOG:
        depends_only_on(interaction)
    if post.kind in WHOLE_NIGHT and post.event_id:
        await _choose_to_see(interaction, [post.event_id])
    if draft.report is None:
        await reply(interaction, draft.content, embed=draft.embed, view=row_of(*draft.buttons))
        return
    items, files = await draft.components(bot, post.kind, interaction.user.id)
    await reply_with_pictures(interaction, items, files)


async def _choose_to_see(interaction: Interaction, event_ids: list[int]) -> None:
    bot, member = interaction.client, member_of(interaction)
    async with bot.database.write() as session:
        await choose_to_see(session, member.league_id, member.user_id, event_ids, bot.clock())
