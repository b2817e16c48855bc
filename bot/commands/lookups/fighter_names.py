"""Fighters' names in a look-up's options: suggesting them, settling them, and asking when one is unclear.

A question's buttons each hold the whole command, with that name replaced by a fighter's id. So pressing one
works for any command that uses `fighter_ids`, and after a restart.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands, ui
from discord.app_commands import Parameter, Transform

from analytics.names.naming import Naming
from analytics.names.roster import UnclearName
from bot.commands.options import MOST_CHOICES, Choices, choices
from bot.common.errors import CagesideError
from bot.league.booked import booked_bouts
from bot.views.buttons import LONGEST_ID, Action, action_id, button, handles, row_of
from bot.views.reply import Interaction, plain_lines, reply

Command = app_commands.Command[Any, ..., Any]
Options = Mapping[str, Any]


class Question(CagesideError):
    """Which fighter does one of a command's options mean? `settled` has the clear ones' ids."""

    def __init__(self, option: str, unclear: UnclearName, settled: Mapping[str, str]) -> None:
        super().__init__(str(unclear))
        self.option, self.fighters, self.settled = option, unclear.fighters, settled


async def fighter_ids(interaction: Interaction, **names: str | None) -> list[str]:
    """The ids of the fighters in these options, leaving out the options that weren't given."""
    given = {option: text for option, text in names.items() if text is not None}
    known = interaction.client.history.snapshot.roster
    if all(map(known.get, given.values())):
        return list(given.values())
    naming, found, doubts = await naming_for(interaction), {}, []
    for option, text in given.items():
        try:
            found[option] = naming.find(text, next((given[each] for each in given if each != option), None))
        except UnclearName as unclear:
            if not unclear.fighters:
                raise
            doubts.append((option, unclear))
    settled = {option: fighter.id for option, fighter in found.items()}
    if doubts:
        raise Question(*doubts[0], settled)
    return list(settled.values())


async def naming_for(interaction: Interaction) -> Naming:
    """The roster, with those on the cards that this server can see."""
    bot = interaction.client
    async with bot.database.read() as session:
        booked = await booked_bouts(session, interaction.guild_id or 0, bot.clock())
    return Naming(bot.history.snapshot.roster, booked)


class FighterNameTransformer(app_commands.Transformer[Any]):
    """It leaves the text for `fighter_ids`, since two names can settle each other."""

    def __init__(self, *, opposite: str = "") -> None:
        self._opposite = opposite

    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: float | str) -> Choices:
        if not interaction.client.history.ready:
            return []
        other = getattr(interaction.namespace, self._opposite) or ""
        found = (await naming_for(interaction)).suggest(str(value), other, MOST_CHOICES)
        return choices({fighter.id: fighter.label for fighter in found})


FighterName = Transform[str, FighterNameTransformer]
# The second of two fighters, whose first suggestion is the first one's booked opponent.
OpponentOfA = Transform[str, FighterNameTransformer(opposite="a")]
OpponentOfName = Transform[str, FighterNameTransformer(opposite="name")]


async def ask(interaction: Interaction, command: Command, options: Options, question: Question) -> None:
    """Put the question in private, with a button for each fighter."""
    shared = Counter(fighter.name for fighter in question.fighters)
    buttons: list[ui.Button[ui.View]] = []
    for fighter in question.fighters:
        answered = {**options, **question.settled, question.option: fighter.id}
        values = [_write(parameter, answered.get(parameter.name)) for parameter in command.parameters]
        while len(action_id(Action.NAME, command.qualified_name, *values)) > LONGEST_ID:
            longest = values.index(max(values, key=len))  # Five ids fit, so this is typed text.
            values[longest] = values[longest][:-1]
        label = fighter.label if shared[fighter.name] > 1 else fighter.name
        buttons.append(button(label, Action.NAME, command.qualified_name, *values))
    await reply(interaction, plain_lines(str(question)), view=row_of(*buttons), private=True)


@handles(Action.NAME)
async def answer(interaction: Interaction, name: str, *values: str) -> None:
    """Run the command again. If its other name is unclear too, that question replaces this one."""
    commands = {each.qualified_name: each for each in interaction.client.tree.walk_commands()}
    command: Any = commands.get(name)
    if command is None or len(command.parameters) != len(values):
        raise CagesideError("That button is from an older version of me. Run the command again.")
    pairs = zip(command.parameters, values, strict=True)
    options = {parameter.name: _read(parameter, value) for parameter, value in pairs if value}
    try:
        await command.callback(interaction, **options)
    except Question as question:
        await interaction.response.defer()
        await ask(interaction, command, options, question)


def _write(parameter: Parameter, value: Any) -> str:
    """An option's value, for a button's id."""
    if value is None:
        return ""
    if parameter.choices:
        return str([choice.value for choice in parameter.choices].index(value))
    if parameter.type is AppCommandOptionType.string:
        return re.sub("[%:~]", " ", value)[:LONGEST_ID]  # Escaping those would treble them.
    return json.dumps(value)


def _read(parameter: Parameter, text: str) -> Any:
    if parameter.choices:
        return parameter.choices[int(text)].value
    return text if parameter.type is AppCommandOptionType.string else json.loads(text)
