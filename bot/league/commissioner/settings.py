"""Changing a league's settings, as an act."""

from collections.abc import Callable
from typing import Any, Literal

from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.league.audit_log import Act, Subject
from bot.league.commissioner.acts import Done, NamedChange, Undo
from bot.league.lifecycle.settings import configure, league_of
from bot.league.settings import SETTINGS, Setting, find_setting
from db.league import League

# Settings decide which cards and bouts are played and when they lock, but may not touch a pick.
NAMED = [NamedChange([Subject.SETTING, Subject.CARD, Subject.BOUT, Subject.LOCK])]


class UndoSettings(Undo):
    kind: Literal["settings"] = "settings"
    changed: dict[str, tuple[Any, Any]]  # Before and after, by `League`'s column.

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        league = await league_of(session, act.league_id)
        for column, (_, after) in self.changed.items():
            if getattr(league, column) != after:
                option = find_setting(column).option
                raise CagesideError(f"The {option} setting has changed since, so undo the later act first.")
        await configure(session, league, {column: was for column, (was, _) in self.changed.items()}, act.now)
        return NAMED


async def change_settings(
    session: AsyncSession, act: Act, changes: dict[str, Any], in_words: Callable[[Setting, Any], str]
) -> Done:
    """Apply changes, by `League`'s column. `in_words` gives the log's sentence for a setting's new value."""
    league = await league_of(session, act.league_id)
    before = {setting: setting.value_in(league) for setting in SETTINGS}
    await configure(session, league, changes, act.now)
    changed = {
        setting: (was, setting.value_in(league))
        for setting, was in before.items()
        # A league's first channel starts it, and is no change to take back.
        if setting.value_in(league) != was and (was or setting.column is not League.channel_id)
    }
    sentences = [in_words(setting, value) for setting, (_, value) in changed.items()]
    return Done(
        f"Changed the settings. {'. '.join(sentences)}." if changed else "",
        NAMED,
        UndoSettings(changed={setting.column.key: values for setting, values in changed.items()}),
        announce=False,
        keep_if_unchanged=True,  # Running setup again also retries the posts that are held up.
    )
