"""Options that name something. A command that declares one gets autocomplete, and is handed the thing."""

from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Transform

from analytics.history import DIVISIONS
from bot.common.text import clip
from bot.league.cards import CardBout
from bot.league.labels import Labels, choice_value, matching
from bot.league.lifecycle.settings import league_of
from bot.league.players import BOT_ENTRANT, Entrant, find_entrant, find_player, players_of
from bot.league.search import bout_labels, event_labels, find_bout, find_event
from bot.league.seasons import seasons_of
from bot.league.standings.leaderboards import ALL_TIME
from bot.views.reply import Interaction
from bot.views.spoiler_gate import unseen_cards
from db.cards import Event
from db.league import Player

MOST_CHOICES = 25
LONGEST_CHOICE = 100
DIVISION_CHOICES = [Choice(name=division, value=division) for division in DIVISIONS]

Choices = list[Choice[Any]]


def choices(interaction: Interaction, labels: Mapping[str, str]) -> Choices:
    """From labels by value. A member who avoids results gets none, since autocomplete can't ask."""
    return [] if unseen_cards(interaction) else name_choices(labels)


def name_choices(labels: Mapping[str, str]) -> Choices:
    """As many as Discord shows, from labels that only name things and so never depend on a result."""
    return [
        Choice(name=clip(label, LONGEST_CHOICE), value=value[:LONGEST_CHOICE])
        for value, label in list(labels.items())[:MOST_CHOICES]
    ]


def by_name(names: Iterable[str], typed: str) -> Choices:
    return name_choices(
        {name: name for name in matching(dict(enumerate(names)), typed, MOST_CHOICES).values()}
    )


def _by_id(labels: Labels, typed: str) -> Choices:
    return name_choices(
        {choice_value(id_): label for id_, label in matching(labels, typed, MOST_CHOICES).items()}
    )


async def fighters(interaction: Interaction, typed: str) -> Choices:
    """From history alone. A look-up's options, in `lookups.fighter_names`, also know the cards."""
    history = interaction.client.history
    found = history.snapshot.roster.search(typed) if history.ready else []
    return name_choices({fighter.id: fighter.label for fighter in found})


async def seasons(interaction: Interaction, typed: str) -> Choices:
    async with interaction.client.database.read() as session:
        names = [season.name for season in await seasons_of(session, interaction.guild_id or 0)]
    return by_name([*reversed(names), ALL_TIME], typed)


class EventTransformer(app_commands.Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> Event:
        league_id, now = interaction.guild_id or 0, interaction.client.clock()
        async with interaction.client.database.read() as session:
            return await find_event(session, league_id, value, now)

    async def autocomplete(self, interaction: Interaction, value: float | str) -> Choices:
        league_id, now = interaction.guild_id or 0, interaction.client.clock()
        async with interaction.client.database.read() as session:
            labels = await event_labels(session, league_id, now)
        return _by_id(labels, str(value))


class BoutTransformer(app_commands.Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> CardBout:
        async with interaction.client.database.read() as session:
            return await find_bout(session, (await league_of(session, interaction.guild_id or 0)).id, value)

    async def autocomplete(self, interaction: Interaction, value: float | str) -> Choices:
        async with interaction.client.database.read() as session:
            return _by_id(await bout_labels(session, interaction.guild_id or 0), str(value))


class PlayerTransformer(app_commands.Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> Player:
        async with interaction.client.database.read() as session:
            return await find_player(session, (await league_of(session, interaction.guild_id or 0)).id, value)

    async def autocomplete(self, interaction: Interaction, value: float | str) -> Choices:
        return by_name(await _player_names(interaction), str(value))


class EntrantTransformer(app_commands.Transformer[Any]):
    async def transform(self, interaction: Interaction, value: str) -> Entrant:
        async with interaction.client.database.read() as session:
            league = await league_of(session, interaction.guild_id or 0)
            return await find_entrant(session, league.id, value, f"<@{interaction.application_id}>")

    async def autocomplete(self, interaction: Interaction, value: float | str) -> Choices:
        return by_name([*await _player_names(interaction), BOT_ENTRANT.name], str(value))


async def _player_names(interaction: Interaction) -> list[str]:
    async with interaction.client.database.read() as session:
        return [player.name for player in await players_of(session, interaction.guild_id or 0)]


# A row was read before the command began, so a command that writes reads it again by its id.
EventOption = Transform[Event, EventTransformer]
BoutOption = Transform[CardBout, BoutTransformer]
PlayerOption = Transform[Player, PlayerTransformer]
EntrantOption = Transform[Entrant, EntrantTransformer]
