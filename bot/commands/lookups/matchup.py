"""/matchup and /fighter."""

from typing import Literal

from discord import app_commands

from bot.commands.lookups.fighter_names import FighterName, OpponentOfA, fighter_ids
from bot.commands.lookups.private import with_private_option
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import Matchup
from bot.views.reply import Interaction
from bot.views.reports import show


@app_commands.command()
@app_commands.describe(
    a="The blue fighter",
    b="The orange fighter",
    rounds="Three, unless they are booked for five",
    primes="Take both at their best; by default, only if one has retired",
)
@with_private_option
async def matchup(
    interaction: Interaction,
    a: FighterName,
    b: OpponentOfA,
    rounds: Literal[3, 5] | None = None,
    primes: bool | None = None,
) -> None:
    """Who wins, how, and the pick worth the most points."""
    first, second = await fighter_ids(interaction, a=a, b=b)
    await show(interaction, Matchup(first, second, rounds, primes=primes))


@app_commands.command()
@app_commands.describe(name="A fighter's name or nickname")
@with_private_option
async def fighter(interaction: Interaction, name: FighterName) -> None:
    """A fighter on one page: build, style, ratings and form."""
    await show(interaction, Profile(*await fighter_ids(interaction, name=name)))
