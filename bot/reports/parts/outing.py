"""One bout from one fighter's side, whether history has it or only ESPN does."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from analytics.points import Method
from analytics.snapshot import Snapshot
from analytics.xr.live import all_scored
from bot.common.text import UNKNOWN, format_day, percent
from bot.feeds.careers import ProFight
from bot.league.wording import SHORT_METHODS
from bot.reports.base import Table
from bot.reports.parts.updates import NewBout

METHODS = {"ko": "KO/TKO", "sub": "Submission", "dec": "Decision"}
WAYS = METHODS | {"dq": "DQ"}  # That a bout can be won. Only METHODS can be picked or forecast.
DECISIONS = {"Unanimous": "UD", "Split": "SD", "Majority": "MD"}
RESULTS = {"win": "W", "loss": "L", "draw": "D", "nc": "NC"}


@dataclass(frozen=True, slots=True)
class Outing:
    """The two career shares are as they stood after it. One that is only in ESPN's career has no ids."""

    fight_id: str | None
    date: date
    opponent_id: str | None
    opponent: str
    result: str
    method: str
    ending: str
    event: str
    rounds: int = 0
    xr: float = math.nan
    xr_pct: float = math.nan
    career_xr_pct: float = math.nan
    career_adjusted_pct: float = math.nan
    provisional: bool = False

    @property
    def short_ending(self) -> str:
        """Such as "Sub 2" or "UD", and never "Dec", which beside a year is a month. A no contest has none."""
        if self.result == "nc" or not self.ending:
            return ""
        if self.method not in WAYS or self.method == "dec":
            return "Draw" if self.result == "draw" else DECISIONS.get(self.ending.split()[0], "Points")
        return f"{SHORT_METHODS[Method(self.method)]} {self.ending.partition(' R')[2]}".strip()

    def verdict(self, names: Sequence[str]) -> str:
        """The result in a sentence.

        Such as "Reyes won by split decision". `names` are this fighter's and the opponent's.
        """
        how = self.ending if self.method in ("ko", "dq") else self.ending[:1].lower() + self.ending[1:]
        if self.result == "nc":
            return f"No contest: {how}" if how else "No contest"
        if self.result == "draw":
            return self.ending.replace("decision", "draw") if how.endswith(" decision") else "Draw"
        winner, loser = names if self.result == "win" else names[::-1]
        return f"{winner} beat {loser} by {how}" if self.provisional else f"{winner} won by {how}"


def ending(method: str, label: str, end_round: float | None) -> str:
    """How a bout ended, such as "KO/TKO R2" or "Split decision"."""
    if method == "dec":
        return f"{label.rpartition('Decision')[2].strip(' -')} decision".strip().capitalize()
    name = WAYS.get(method, label.capitalize())
    return f"{name} R{end_round:.0f}" if name and end_round and not math.isnan(end_round) else name


def pro_outing(fight: ProFight) -> Outing:
    how = ending(fight.method, fight.decision, fight.round) if fight.method else ""
    return Outing(None, fight.day, None, fight.opponent, fight.result, fight.method, how, fight.event)


def new_outing(snapshot: Snapshot, bout: NewBout) -> Outing | None:
    """From its first fighter's side. None until it has a result."""
    if bout.result is None:
        return None
    call, rounds = bout.result.call, bout.rounds(snapshot)
    result = ("win", "loss")[call.side] if call else bout.result.outcome.value
    method = call.method.value if call and call.method else ""
    how = ending(method, bout.detail, call.round) if call else ""
    opponent = snapshot.roster[bout.fighter_ids[1]]
    facts = bout.id, bout.day, opponent.id, opponent.name, result, method, how, bout.event
    if not all_scored(rounds, bout.period):
        return Outing(*facts, provisional=True)
    xr = sum(each.xr_first for each in rounds)
    return Outing(*facts, len(rounds), xr, xr / len(rounds), provisional=True)


def letters(outings: Iterable[Outing]) -> str:
    """Such as "W W L"."""
    return " ".join(RESULTS[outing.result] for outing in outings)


def outings_table(title: str, outings: Sequence[Outing]) -> Table:
    """The last column has the event of any that history lacks."""
    notes = ["provisional" if each.provisional else "" if each.fight_id else each.event for each in outings]
    columns = ["Date", "", "Opponent", "Ending", "xR", "xR%"]
    if any(notes):
        columns.append("")
    rows = [
        (
            format_day(outing.date),
            RESULTS[outing.result],
            outing.opponent,
            outing.ending,
            UNKNOWN if math.isnan(outing.xr) else f"{outing.xr:.1f}/{outing.rounds}",
            percent(outing.xr_pct),
            note,
        )[: len(columns)]
        for outing, note in zip(outings, notes, strict=True)
    ]
    return Table(title, columns, rows)
