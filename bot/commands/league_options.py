"""Autocomplete for a league's cards, bouts, players and seasons. Each command checks what comes back."""

from collections.abc import Iterable

from discord.app_commands import Choice

from bot.league.boards import ALL_TIME
from bot.league.finding import Labels, bout_labels, choice_value, event_labels, matching
from bot.league.players import players_of
from bot.league.seasons import seasons_of
from bot.views.reply import Interaction, clip

MOST_CHOICES = 25


def _by_id(labels: Labels, typed: str) -> list[Choice[str]]:
    return [
        Choice(name=clip(label, 100), value=choice_value(id_))
        for id_, label in matching(labels, typed, MOST_CHOICES).items()
    ]


def by_name(names: Iterable[str], typed: str) -> list[Choice[str]]:
    return [
        Choice(name=name[:100], value=name[:100])
        for name in matching(dict(enumerate(names)), typed, MOST_CHOICES).values()
    ]


async def events(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with interaction.client.database.read() as session:
        return _by_id(
            await event_labels(session, interaction.guild_id or 0, interaction.client.clock()), typed
        )


async def bouts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with interaction.client.database.read() as session:
        return _by_id(await bout_labels(session, interaction.guild_id or 0), typed)


async def players(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with interaction.client.database.read() as session:
        return by_name(
            (player.name for player in await players_of(session, interaction.guild_id or 0)), typed
        )


async def seasons(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async with interaction.client.database.read() as session:
        names = [season.name for season in await seasons_of(session, interaction.guild_id or 0)]
    return by_name([*reversed(names), ALL_TIME], typed)
