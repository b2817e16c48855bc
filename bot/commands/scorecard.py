"""The buttons with which a member scores rounds."""

from bot.commands.access import member_of
from bot.league.cards import CardBout, load_bout
from bot.league.live.scorecards import Scores, load_scores, score_round
from bot.views.buttons import Action, handles
from bot.views.reply import Interaction, defer, reply
from bot.views.scorecard import everyones_cards, own_card
from bot.views.spoiler_gate import depends_only_on


@handles(Action.SCORE)
async def take_score(interaction: Interaction, bout_id: str, round_: str, margin: str) -> None:
    """The public message is not edited, however many press: each sees the others' scores in private."""
    flags = interaction.message.flags if interaction.message else None
    if flags and flags.ephemeral and not flags.components_v2:  # Their own card, and no copy of the post.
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
    entry, scores = await _load_scores(interaction, bout_id)
    embed, view = own_card(entry, scores, interaction.user.id)
    await reply(interaction, embed=embed, view=view, private=True)


@handles(Action.ALL_CARDS)
async def show_everyones_cards(interaction: Interaction, bout_id: str) -> None:
    entry, scores = await _load_scores(interaction, bout_id)
    if entry.result is None:  # It was taken back, so the cards can change again.
        await show_own_card(interaction, bout_id)
    else:
        await reply(interaction, embed=everyones_cards(entry, scores), private=True)


async def _load_scores(interaction: Interaction, bout_id: str) -> tuple[CardBout, Scores]:
    async with interaction.client.database.read() as session:
        entry = await load_bout(session, member_of(interaction).league_id, int(bout_id))
        scores = (await load_scores(session, [entry]))[entry.bout.id]
    depends_only_on(interaction, event_id=entry.bout.event_id)
    return entry, scores
