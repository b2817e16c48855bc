"""/records."""

from typing import Literal

from discord import app_commands

from analytics.records.query import DIVISION_FILTERS
from analytics.records.search import query_id, suggest
from bot.commands.lookups.fighter_names import FighterName, fighter_ids
from bot.commands.lookups.private import with_private_option
from bot.commands.options import Choices, name_choices
from bot.reports.records.options import query_of
from bot.reports.records.report import RecordsOf
from bot.views.reply import Interaction
from bot.views.reports import show


@app_commands.command()
@app_commands.choices(division=[app_commands.Choice(name=each, value=each) for each in DIVISION_FILTERS])
@app_commands.describe(
    stat="Such as most kos, fastest sub or tds in a round",
    fighter="Add this fighter's own place",
    division="Only bouts fought in this division, or by all men or all women",
    years="Such as 2024, 2010-2015 or since 2020",
    title_fights="Only title fights",
    active="Only fighters who are still active",
    on="As it stood on this date, such as 6 Oct 2018",
    per="Over a career, in one fight or in one round",
    fewest="The fewest, and not the most",
)
@with_private_option
async def records(
    interaction: Interaction,
    stat: str,
    fighter: FighterName | None = None,
    division: str | None = None,
    years: str | None = None,
    title_fights: bool = False,
    active: bool = False,
    on: str | None = None,
    per: Literal["career", "fight", "round"] | None = None,
    fewest: bool | None = None,
) -> None:
    """The record book: who has the most, the fastest or the longest of anything."""
    query = query_of(stat, per, fewest, division, years, title_fights, active, on)
    await show(
        interaction, RecordsOf.of(query, next(iter(await fighter_ids(interaction, fighter=fighter)), None))
    )


@records.autocomplete("stat")
async def statistics(_interaction: Interaction, typed: str) -> Choices:
    return name_choices({query_id(query): query.title for query in suggest(typed)})
