"""A fighter's UFC fights as `/xr fight` offers them, tonight's included."""

from datetime import date
from typing import NamedTuple

from analytics.snapshot import Snapshot
from bot.reports.parts.career_source import new_bouts, past_outings
from bot.reports.parts.outing import RESULTS, Outing, new_outing
from bot.reports.parts.updates import NewBout, Updates


class Meeting(NamedTuple):
    fight_id: str
    opponent_id: str
    opponent: str
    day: date
    outcome: str  # Such as "W, Split decision".

    @property
    def name(self) -> str:
        """The part of its label that stays the same as tonight's bout goes on."""
        return f"{self.opponent} · {self.day:%b %Y}"

    @property
    def label(self) -> str:
        return f"{self.name} · {self.outcome}"


def meetings(snapshot: Snapshot, fighter_id: str, updates: Updates) -> list[Meeting]:
    """Oldest first."""
    past = [
        Meeting(str(each.fight_id), str(each.opponent_id), each.opponent, each.date, _outcome(each))
        for each in past_outings(snapshot, fighter_id)
    ]
    return past + [_new(snapshot, bout) for bout in new_bouts(snapshot, fighter_id, updates)]


def _new(snapshot: Snapshot, bout: NewBout) -> Meeting:
    opponent, outing = snapshot.roster[bout.fighter_ids[1]], new_outing(snapshot, bout)
    outcome = (
        f"{_outcome(outing)} (provisional)" if outing else "under way" if bout.under_way else "just over"
    )
    return Meeting(bout.id, opponent.id, opponent.name, bout.day, outcome)


def _outcome(outing: Outing) -> str:
    return ", ".join(filter(None, [RESULTS[outing.result], outing.ending]))
