"""The buttons with which a member scores rounds."""

from bot.commands.access import member_of
from bot.league.cards import load_bout
from bot.league.live.scorecards import load_scores, score_round
from bot.views.buttons import Action, handles
from bot.views.reply import Interaction, defer, reply
from bot.views.scorecard import own_card
from bot.views.spoiler_gate import depends_only_on


@handles(Action.SCORE)
async def take_score(interaction: Interaction, bout_id: str, round_: str, margin: str) -> None:
    """The public message is not edited, however many press: each sees the others' scores in private."""
    if interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.defer()
    else:
        await defer(interaction, private=True)
    async with interaction.client.database.write() as session:
        await score_round(
            session,
            member_of(interaction),
            int(bout_id),
            int(round_),
            int(margin),
            interaction.client.clock(),
        )
    await show_own_card(interaction, bout_id)


@handles(Action.MY_CARD)
async def show_own_card(interaction: Interaction, bout_id: str) -> None:
    member = member_of(interaction)
    async with interaction.client.database.read() as session:
        entry = await load_bout(session, member.league_id, int(bout_id))
        scores = (await load_scores(session, [entry]))[entry.bout.id]
    depends_only_on(interaction, event_id=entry.bout.event_id)
    embed, view = own_card(entry, scores, member.user_id)
    await reply(interaction, embed=embed, view=view, private=True)
