"""Fighters' names in a look-up's options: suggesting them, settling them, and asking when one is unclear.

A question's buttons each hold the whole command, with that name replaced by a fighter's id. So pressing one
works for any command that uses `fighter_ids`, and after a restart. An answer that guessed has such a button
too, which holds the name as typed with ASK in front of it.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands, ui
from discord.app_commands import Parameter, Transform

from analytics.names.naming import Naming
from analytics.names.reading import UnclearName
from bot.commands.options import MOST_CHOICES, Choices, name_choices
from bot.common.errors import CagesideError
from bot.league.booked import booked_bouts
from bot.views.buttons import LONGEST_ID, OLD_BUTTON, Action, action_id, button, handles, row_of
from bot.views.reply import NAME_BUTTONS, PRIVATE, Interaction, plain_lines, reply
from bot.views.spoiler_gate import depends_only_on

ASK = "?"  # In front of a name: offer the other candidates, and don't take the likeliest.
PRESSED = "pressed"  # In an interaction's `extras`: the command and the options that its button held.


class Question(CagesideError):
    """Which fighter does one of a command's options mean? `settled` has the certain ones' ids."""

    def __init__(self, option: str, unclear: UnclearName, settled: Mapping[str, str]) -> None:
        super().__init__(str(unclear))
        self.option, self.fighters, self.settled = option, unclear.fighters, settled


async def fighter_ids(interaction: Interaction, *, fought: bool = False, **names: str | None) -> list[str]:
    """The ids of the fighters in these options, leaving out the options that weren't given.

    `fought` is for a command about a bout between the two. Each guess leaves a button for the reply.
    """
    given = {option: text for option, text in names.items() if text is not None}
    if all(map(interaction.client.history.snapshot.roster.get, given.values())):
        return list(given.values())
    naming = await naming_for(interaction)
    found, guessed, doubts = {}, [], []
    for option, text in given.items():
        against = next((other for each, other in given.items() if each != option), None)
        reading = naming.read(text.removeprefix(ASK), against, fought=fought)
        try:
            if text.startswith(ASK):
                raise reading.who_else()
            found[option] = reading.likeliest()
            if len(reading.plausible) > 1:
                guessed.append(option)
        except UnclearName as unclear:
            if not unclear.fighters:
                raise
            doubts.append((option, unclear))
    settled = {option: fighter.id for option, fighter in found.items() if option not in guessed}
    if doubts:
        raise Question(*doubts[0], settled)
    interaction.extras[NAME_BUTTONS] = [
        _run_again(interaction, f"Not {found[option].name}?", {**settled, option: ASK + given[option]})
        for option in guessed
    ]
    return [fighter.id for fighter in found.values()]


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
        return name_choices({fighter.id: fighter.label for fighter in found})


FighterName = Transform[str, FighterNameTransformer]
# The second of two fighters, whose first suggestion is the first one's booked opponent.
OpponentOfA = Transform[str, FighterNameTransformer(opposite="a")]
OpponentOfName = Transform[str, FighterNameTransformer(opposite="name")]


async def ask(interaction: Interaction, question: Question) -> None:
    """Put the question in private, with a button for each fighter."""
    depends_only_on(interaction)
    shared = Counter(fighter.name for fighter in question.fighters)
    buttons = []
    for fighter in question.fighters:
        label = fighter.label if shared[fighter.name] > 1 else fighter.name
        buttons.append(_run_again(interaction, label, {**question.settled, question.option: fighter.id}))
    await reply(interaction, plain_lines(str(question)), view=row_of(*buttons), private=True)


def _run_again(interaction: Interaction, label: str, changed: Mapping[str, str]) -> ui.Button[ui.View]:
    """A button that runs the command being answered, with some of its options changed."""
    command: Any = interaction.command
    command, options = interaction.extras.get(PRESSED, (command, dict(iter(interaction.namespace))))
    options = {**options, **changed}
    values = [_write(parameter, options.get(parameter.name)) for parameter in _parameters(command)]
    roster = interaction.client.history.snapshot.roster
    while len(action_id(Action.NAME, command.qualified_name, *values)) > LONGEST_ID:
        # Five ids fit, so there is typed text to shorten.
        longest = values.index(max((each for each in values if not roster.get(each)), key=len))
        values[longest] = values[longest][:-1]
    action = Action.PRIVATE_NAME if interaction.extras.get(PRIVATE) else Action.NAME
    return button(label, action, command.qualified_name, *values)


def _parameters(command: Any) -> list[Parameter]:
    """Those that a button's id holds. It has no room for `private`, so its action says that."""
    return [parameter for parameter in command.parameters if parameter.name != PRIVATE]


@handles(Action.PRIVATE_NAME)
async def answer_in_private(interaction: Interaction, name: str, *values: str) -> None:
    await answer(interaction, name, *values, private=True)


@handles(Action.NAME)
async def answer(interaction: Interaction, name: str, *values: str, private: bool = False) -> None:
    """Run the command again. If its other name is unclear too, that question replaces this one."""
    commands = {each.qualified_name: each for each in interaction.client.tree.walk_commands()}
    command: Any = commands.get(name)
    if command is None or len(_parameters(command)) != len(values):
        raise CagesideError(OLD_BUTTON)
    pairs = zip(_parameters(command), values, strict=True)
    options = {parameter.name: _read(parameter, value) for parameter, value in pairs if value}
    interaction.extras[PRESSED] = command, options
    try:
        await command.callback(interaction, private=private, **options)
    except Question as question:
        if not any(value.startswith(ASK) for value in values):  # That button is on an answer, which stays.
            await interaction.response.defer()
        await ask(interaction, question)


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
