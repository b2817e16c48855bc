"""/rating: STeloR."""

from discord import app_commands
from discord.app_commands import Choice

from analytics.stelor.scores import LABELS, OVERALL
from bot.commands.lookups.fighter_names import FighterName, OpponentOfName, fighter_ids
from bot.commands.lookups.private import with_private_option
from bot.commands.options import DIVISION_CHOICES
from bot.reports.rating.fighter import RatingOf
from bot.reports.rating.leaders import RatingLeaders
from bot.views.reply import Interaction
from bot.views.reports import show

SCORE_CHOICES = [Choice(name=label, value=score) for score, label in LABELS.items()]


rating_group = app_commands.Group(name="rating", description="STeloR: Elo ratings, round by round")


@rating_group.command()
@app_commands.describe(name="A fighter's name or nickname", versus="Another fighter to compare with")
@with_private_option
async def fighter(interaction: Interaction, name: FighterName, versus: OpponentOfName | None = None) -> None:
    """A fighter's five scores, rank and rating history."""
    first, *second = await fighter_ids(interaction, name=name, versus=versus)
    await show(interaction, RatingOf(first, second[0] if second else None))


@rating_group.command()
@app_commands.choices(division=DIVISION_CHOICES, score=SCORE_CHOICES)
@app_commands.describe(
    division="One division; leave it out for pound for pound",
    peak="Everyone at their best, retired fighters too",
    score="One of the five scores; leave it out for overall",
)
@with_private_option
async def leaders(
    interaction: Interaction, division: str | None = None, peak: bool = False, score: str = OVERALL
) -> None:
    """The best fighters, today or at their peak."""
    await show(interaction, RatingLeaders(division, peak, score))
