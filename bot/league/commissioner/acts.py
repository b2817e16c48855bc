"""The one rule for all that a commissioner does: an act is kept only if it changed no more than it named.

An act is a function that changes the league and returns `Done`. It asks nothing and logs nothing itself.
`carry_out` compares the league before and after it, and does both.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.league.audit_log import Act, DifferenceLine, Logged, Subject, record
from bot.league.commissioner.compare import Difference, as_lines, compare
from bot.league.commissioner.league_state import ComparedLeague, load_league_state
from db.league import Player


@dataclass(frozen=True)
class NamedChange:
    """Something that a command says it will change: these subjects, where they concern the ids given."""

    subjects: Collection[Subject]
    season_id: int | None = None
    event_id: int | None = None
    bout_id: int | None = None
    player_ids: Collection[int] | None = None

    def covers(self, difference: Difference) -> bool:
        return (
            difference.subject in self.subjects
            and self.season_id in (None, difference.season_id)
            and self.event_id in (None, difference.event_id)
            and self.bout_id in (None, difference.bout_id)
            and (self.player_ids is None or difference.player_id in self.player_ids)
        )


# Whatever else moved them would differ too, and be asked about.
ANYONES_POINTS = NamedChange([Subject.POINTS])


class Undo(BaseModel, ABC):
    """How to take an act back. It is stored with the log entry, and known again by its `kind`.

    Those that a release has stored must always be read, so a new field needs a default.
    """

    @abstractmethod
    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        """Take the act back, and say what that was meant to change."""


@dataclass(frozen=True)
class Done:
    """What an act says of itself."""

    action: str  # For the log, with no result or points in it. If it is empty, nothing is logged.
    named: Sequence[NamedChange]
    undo: Undo | None = None
    player: Player | None = None  # Whom it concerns.
    spoiler: str = ""  # The end of the action, where that gives a result away.
    announce: bool = True
    action_tells_named: bool = True  # If so, the log lists only the points and what wasn't named.
    keep_if_unchanged: bool = False  # Its writes matter even when the league looks the same.


Deed = Callable[[AsyncSession, Act], Awaitable[Done]]


class Unconfirmed(CagesideError):
    """The act needs a yes. To give one, do it again with `Act.confirmed` set to `answer`."""

    def __init__(self, done: Done, lines: Sequence[DifferenceLine]) -> None:
        self.action = done.action + done.spoiler + (f" (for {done.player.name})" if done.player else "")
        self.lines = lines
        self.answer = _as_shown(lines)
        super().__init__("\n".join(["That would also change this:", *self.answer]))


def _as_shown(lines: Sequence[DifferenceLine]) -> tuple[str, ...]:
    return tuple(map(str, lines))


async def carry_out(session: AsyncSession, act: Act, deed: Deed) -> Logged | None:
    """Do an act, and log it with the difference that it made. None means that there was nothing to log.

    If it made none, or one that needs a yes, this raises, and so the caller's transaction keeps nothing.
    """
    before = await load_league_state(session, act.league_id, act.now)
    done = await deed(session, act)
    after = await load_league_state(session, act.league_id, act.now, earlier=before)
    effect = await asyncio.to_thread(_effect, done, before, after, act.now)  # An import's can be huge.
    if not effect.changed_anything and not done.keep_if_unchanged:
        raise CagesideError("That changes nothing, since the league is that way already. Nothing was logged.")

    was_asked = act.confirmed is not None
    needs_a_yes = effect.beyond_named or (was_asked and effect.lines)
    if needs_a_yes and not act.yes_to_all and act.confirmed != _as_shown(effect.lines):
        raise Unconfirmed(done, effect.lines)

    if not effect.changed_anything or not done.action:
        return None
    return await record(
        session,
        act,
        done.action,
        done.player,
        spoiler=done.spoiler,
        lines=effect.lines,
        undo=done.undo.model_dump(mode="json") if done.undo else None,
        announce=done.announce or effect.beyond_named,
    )


class _Effect(NamedTuple):
    changed_anything: bool
    beyond_named: bool
    lines: list[DifferenceLine]


def _effect(done: Done, before: ComparedLeague, after: ComparedLeague, now: datetime) -> _Effect:
    differences = compare(before, after, now)
    listed, beyond_named = [], False
    for difference in differences:
        is_named = any(named.covers(difference) for named in done.named)
        beyond_named |= not is_named
        in_the_action = is_named and done.action_tells_named and difference.subject is not Subject.POINTS
        if not in_the_action:
            listed.append(difference)
    return _Effect(bool(differences), beyond_named, as_lines(listed, before, after))
