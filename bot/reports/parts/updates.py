"""What ESPN has said of some fighters that history lacks: builds, whole careers and the newest bouts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple, Self

from analytics.forecast.outlook import Forecast
from analytics.forecast.profiles import Build
from analytics.snapshot import Snapshot
from analytics.xr.live import LiveRound, Totals, live_rounds
from bot.feeds.careers import ProCareer
from bot.league.outcomes import Result

NEW_BOUT = "new"  # Before a `Bout`'s id, it stands for a fight's id until history has one.


@dataclass(frozen=True)
class NewBout:
    """A bout that is under way or just over. It stands in until history has it."""

    id: str  # In place of a fight's id.
    fighter_ids: tuple[str, str]
    event: str
    day: date
    period: int = 0  # The round under way, or the last one fought.
    under_way: bool = False
    result: Result | None = None
    detail: str = ""  # Such as "Split", or "Guillotine Choke".
    end_seconds: int | None = None
    judges: tuple[tuple[int, int], ...] = ()
    totals: Mapping[int, Totals] = field(default_factory=dict, hash=False)  # At the end of each round.
    final_totals: Totals | None = field(default=None, hash=False)  # As recounted after the result.
    forecast: Forecast | None = field(default=None, hash=False)  # Before the bell, if the league played it.

    def seen_by(self, fighter_id: str | None) -> "NewBout":
        """The same, with this fighter first."""
        if fighter_id != self.fighter_ids[1]:
            return self
        return replace(
            self,
            fighter_ids=self.fighter_ids[::-1],
            result=self.result and self.result.swapped(swap=True),
            judges=tuple(card[::-1] for card in self.judges),
            totals={number: sides[::-1] for number, sides in self.totals.items()},
            final_totals=self.final_totals and self.final_totals[::-1],
            forecast=self.forecast and self.forecast.mirrored(),
        )

    def rounds(self, snapshot: Snapshot) -> list[LiveRound]:
        """As the bout's post scores them."""
        weights = snapshot.past_forecasts.model_of(self.day.year).round_weights
        finish = self.result.finish if self.result else None
        return live_rounds(self.totals, weights, finish, self.final_totals)


class FighterUpdate(NamedTuple):
    fighter_id: str
    build: Build = Build()
    career: ProCareer | None = None


@dataclass(frozen=True)
class Updates:
    """It is part of a look-up, and so of the cache's key: an answer is never older than these."""

    athletes: tuple[FighterUpdate, ...] = ()
    bouts: tuple[NewBout, ...] = ()  # Oldest first. History may have some of them by now.

    def athlete(self, fighter_id: str) -> FighterUpdate:
        return next(
            (each for each in self.athletes if each.fighter_id == fighter_id), FighterUpdate(fighter_id)
        )

    def before(self, day: date) -> "Updates":
        return replace(self, bouts=tuple(bout for bout in self.bouts if bout.day < day))


NO_UPDATES = Updates()


@dataclass(frozen=True)
class NeedsUpdates(ABC):
    """Mixed into a look-up that shows tonight's results. `current` fills in its `updates`."""

    updates: Updates = field(default=NO_UPDATES, kw_only=True)

    @property
    @abstractmethod
    def fighters_to_update(self) -> Sequence[str]:
        """The ids of those whose newest bouts, builds and careers it needs."""

    def with_updates(self, updates: Updates) -> Self:
        return replace(self, updates=updates)
