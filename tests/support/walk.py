"""Uses every command, suggestion and button as one member would, and keeps all that they are shown."""

import json
import re

from discord import AppCommandOptionType, app_commands

from bot.demo.fiction.history import LONG_NAME, VETERAN
from bot.views.buttons import Action, read_action_id
from tests.support.server import parts_of
from tests.support.week import names

# Ids, nonces, the keys of questions and the room on the disk.
RANDOM = re.compile(r"\d{15,}|~[0-9a-f]+|(?<=confirm:)\w+|(?<=cancel:)\w+|[\d.,]+ [MG]B")
ASKS_TO_SEE = (Action.SHOW_POST, Action.SHOW_REPLY)
ENDS_THE_WALK = (Action.FORGET,)


def commands(bot):
    """Those that can be used in a server."""
    every = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    return [command for command in every if not command.allowed_contexts or command.allowed_contexts.guild]


def options_for(command, week, server):
    """Something plausible for each required option."""
    main = week.event.bouts[0]
    known = {
        "bout": " ".join(names(main)),
        "event": week.event.name,
        "winner": "draw",
        "player": "Ann",
        "pick": names(main)[0],
        "starts": "2026-01-01" if command.name == "season" else "in 3d",
        "time": "now",
        "stat": "most kos",
        "a": VETERAN,
        "b": LONG_NAME,
        "name": VETERAN,
    }
    by_type = {
        AppCommandOptionType.user: server.member,
        AppCommandOptionType.integer: 1,
        AppCommandOptionType.attachment: ("picks.csv", b"Season,Player,Points\n2020,Old Hand,5\n"),
    }
    return {
        option.display_name: option.choices[0].value
        if option.choices
        else by_type.get(option.type, known.get(option.display_name, "something"))
        for option in command.parameters
        if option.required or command.name == "add-event"  # Without them it opens a form.
    }


def appearance(server, message):
    """All of a message that can be seen or downloaded, but for the parts that are random."""
    message = getattr(message, "message", message)
    embeds = [embed.to_dict() for embed in message.embeds]
    parts = [
        {name: value for name, value in part.items() if name not in ("components", "items", "id")}
        for part in parts_of(message)
    ]
    files = [(file.filename, file.description) for file in message.attachments]
    described = json.dumps(
        [message.content, message.flags.ephemeral, embeds, parts, files], ensure_ascii=False
    )
    downloads = [server.env.backend.cdn.get(file.url) for file in message.attachments]
    return RANDOM.sub("#", described), [re.sub(rb"\d{15,}", b"#", data) for data in downloads]


class Walk:
    """`shown` is what came of each thing that was done. It never asks to see hidden results."""

    def __init__(self, week):
        self.week, self.server, self.shown = week, week.server, {}

    def keep(self, label, messages):
        self.shown[f"{len(self.shown)}: {label}"] = [appearance(self.server, each) for each in messages]

    def read_channel(self):
        self.keep("the channel", self.server.posts)

    async def use_everything(self, member, only=""):
        """Each command bare, and then about Ann, the card and its main event wherever it takes those."""
        first, second = names(self.week.event.bouts[0])
        about = {"event": self.week.event.name, "member": "Ann", "a": first, "b": second, "name": first}
        pressed = set()
        await self._press_everything(member, list(self.server.posts), pressed)
        for command in commands(self.server.bot):
            if not command.qualified_name.startswith(only):
                continue
            bare = options_for(command, self.week, self.server)
            suggested = [option.display_name for option in command.parameters if option.autocomplete]
            pointed = bare | {name: about[name] for name in suggested if name in about}
            for options in [bare] if pointed == bare else [bare, pointed]:
                result = await member.slash(self.server.channel, command.qualified_name, **options)
                answers = self._answers(f"/{command.qualified_name} {[*options]}", result)
                await self._press_everything(member, answers, pressed)
            for name in suggested:
                others = {other: about[other] for other in suggested if other in about and other != name}
                offered = await self.server.autocomplete(command.qualified_name, name, "", member, **others)
                self.shown[f"{len(self.shown)}: /{command.qualified_name} suggests {name}"] = offered

    def _answers(self, label, result):
        assert result.acknowledged, label
        answers = [] if result.modal else [each for each in (result.response, *result.followups) if each]
        self.keep(label, answers)
        return answers

    async def _press_everything(self, member, messages, pressed):
        """Whatever is of a kind not yet `pressed`, and what that leads to. A menu gets its first option."""
        while messages:
            # Read afresh each time, since a button can replace its own message.
            controls = {_kind(part): part for part in parts_of(messages[-1]) if _can_be_used(part)}
            if (kind := next((each for each in controls if each not in pressed), None)) is None:
                messages.pop()
                continue
            pressed.add(kind)
            message, control = messages[-1], controls[kind]
            if "options" in control:
                chosen = [control["options"][0]["value"]]
                result = await member.select(message, chosen, custom_id=control["custom_id"])
            else:
                result = await member.click(message, custom_id=control["custom_id"])
            messages += self._answers(f"pressing {kind}", result)


def _can_be_used(part):
    usable = "custom_id" in part and ("label" in part or "options" in part) and not part.get("disabled")
    return usable and read_action_id(part["custom_id"])[0] not in (*ASKS_TO_SEE, *ENDS_THE_WALK)


def _kind(control):
    """One bout's buttons are much like another's, and one page's, and one question's."""
    action, arguments = read_action_id(control["custom_id"])
    if action == Action.PAGE:
        return action, arguments[1]
    by_card = (Action.CARD, Action.MY_PICKS, Action.PICKER, Action.PICKS_PAGE, Action.OPEN_BOUT)
    return (action, *arguments[:1]) if action in by_card else (action,)
