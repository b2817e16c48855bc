"""Every setting of a league, declared once.

`/league setup`'s options and panel, `/league status` and the log's wording are all made from `SETTINGS`. To
add one, give `League` a column and list it here.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy.orm import InstrumentedAttribute

from db.league import FightNight, HiddenAdvice, League

LONGEST_REMINDER_HOURS = 72


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting:
    option: str  # Its name in `/league setup`.
    column: InstrumentedAttribute[Any]
    description: str
    caveat: str = ""  # What a change to it leaves alone.

    def value_in(self, league: League) -> Any:
        return getattr(league, self.column.key)

    def sentence(self, value: Any) -> str:
        """The setting, with this value, in words. Channels and roles are Discord's mentions."""
        raise NotImplementedError


class SettingValue(NamedTuple):
    stored: bool | str
    sentence: str


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceSetting(Setting):
    choices: dict[str, SettingValue]  # By the words that `/league setup` offers.

    def sentence(self, value: Any) -> str:
        return next(choice.sentence for choice in self.choices.values() if choice.stored == value)


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberSetting(Setting):
    """A whole number from 0, which turns it off, to `most`."""

    most: int
    usual: tuple[int, ...]  # Those that the panel offers.
    when_on: str  # With `{}` for the number.
    when_off: str

    def sentence(self, value: Any) -> str:
        return self.when_on.format(value) if value else self.when_off


@dataclass(frozen=True, eq=False, kw_only=True)
class ChannelSetting(Setting):
    def sentence(self, value: Any) -> str:
        return f"Posts go to <#{value}>" if value else "No channel yet"


@dataclass(frozen=True, eq=False, kw_only=True)
class RoleSetting(Setting):
    title: str

    def sentence(self, value: Any) -> str:
        return f"{self.title}: {f'<@&{value}>' if value else 'no role'}"


NO_ROLE = "Choose @everyone for none."

SETTINGS: tuple[Setting, ...] = (
    ChannelSetting(
        option="channel",
        column=League.channel_id,
        description="Where cards and results are posted; at first, this channel.",
    ),
    RoleSetting(
        option="role",
        column=League.role_id,
        description=f"Its members are commissioners too. {NO_ROLE}",
        title="Commissioners, besides Manage Server",
    ),
    ChoiceSetting(
        option="events",
        column=League.numbered_only,
        description="Which events are played.",
        choices={
            "every event": SettingValue(False, "Plays every event"),
            "numbered only": SettingValue(True, "Plays numbered events only"),
        },
        caveat="A card that has picks is still played.",
    ),
    ChoiceSetting(
        option="card",
        column=League.main_only,
        description="Which bouts are played.",
        choices={
            "whole card": SettingValue(False, "Plays the whole card"),
            "main card only": SettingValue(True, "Plays the main card only"),
        },
        caveat="A card that has begun to lock, or has picks on its prelims, keeps its bouts.",
    ),
    ChoiceSetting(
        option="lock",
        column=League.first_bell,
        description="When picks lock.",
        choices={
            "each segment": SettingValue(False, "Picks lock as each segment starts"),
            "first bell": SettingValue(True, "Picks lock at the first bell"),
        },
        caveat="A card that has begun to lock keeps its locks.",
    ),
    ChoiceSetting(
        option="spoilers",
        column=League.hide_spoilers,
        description="Whether results are hidden from each member until they ask.",
        choices={
            "show results": SettingValue(False, "Results are shown openly"),
            "hide results": SettingValue(True, "Results are hidden until asked for"),
        },
    ),
    ChoiceSetting(
        option="best_pick",
        column=League.hidden_advice,
        description="Whether the bot's best pick, or any forecast, shows before the lock.",
        choices={
            "show": SettingValue(HiddenAdvice.NOTHING, "Best picks are always shown"),
            "hide until the lock": SettingValue(HiddenAdvice.BEST_PICK, "Best picks wait for the lock"),
            "hide all forecasts": SettingValue(HiddenAdvice.FORECASTS, "All forecasts wait for the lock"),
        },
    ),
    NumberSetting(
        option="reminder_hours",
        column=League.reminder_hours,
        description="How long before the main card locks the last call comes; 0 for no reminders.",
        most=LONGEST_REMINDER_HOURS,
        usual=(0, 1, 3, 6, 12, 24, 48, 72),
        when_on="Reminds {} h before the main card",
        when_off="No reminders",
    ),
    ChoiceSetting(
        option="fight_night",
        column=League.fight_night,
        description="Where each bout is followed.",
        choices={
            "thread": SettingValue(FightNight.THREAD, "Fight night is in a thread"),
            "channel": SettingValue(FightNight.CHANNEL, "Fight night is in the channel"),
            "one message": SettingValue(FightNight.ONE_MESSAGE, "Fight night is in one message"),
        },
    ),
    ChoiceSetting(
        option="movers",
        column=League.movers,
        description="Whether to post who moved in the rankings after each card.",
        choices={
            "post": SettingValue(True, "Ranking movers are posted"),
            "don't post": SettingValue(False, "Ranking movers are not posted"),
        },
    ),
    RoleSetting(
        option="ping",
        column=League.ping_role_id,
        description=f"A role to mention when a card opens. {NO_ROLE}",
        title="Pinged when a card opens",
    ),
    RoleSetting(
        option="belt",
        column=League.belt_role_id,
        description=f"A role to give each season's champion. {NO_ROLE}",
        title="The champion's belt",
    ),
)


def find_setting(name: str) -> Setting:
    """The setting with this option or this column. The ids of posted menus hold either."""
    return next(setting for setting in SETTINGS if name in (setting.option, setting.column.key))
