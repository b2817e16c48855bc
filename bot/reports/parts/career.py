"""A fighter's build, records and bouts as plain data, for the look-ups that show them."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from analytics.forecast.profiles import Build
from analytics.names.roster import Fighter
from analytics.text import won_lost
from bot.common.text import UNKNOWN, feet_and_inches
from bot.feeds.careers import ONE_NIGHT, ProCareer, ProRecord
from bot.reports.parts.outing import METHODS, WAYS, Outing, pro_outing

RECENT = 5
FIGURES = ("rounds", "xr", "xr_pct", "adjusted_pct", "win_pct", "finish_pct")
PRO_WAYS = (METHODS["ko"], METHODS["sub"], "Decision/DQ")  # ESPN counts only the first two.


@dataclass(frozen=True)
class Career:
    """A fighter's bouts and what they add up to. With nothing to go on, a figure is NaN.

    `outings` are history's, oldest first, and FIGURES are of those alone. Records count `provisional` too.
    """

    fighter: Fighter
    born: date | None
    height_in: float
    reach_in: float
    stance: str
    outings: tuple[Outing, ...] = ()
    rounds: int = 0
    xr: float = 0
    xr_pct: float = math.nan
    adjusted_pct: float = math.nan
    win_pct: float = math.nan
    finish_pct: float = math.nan
    provisional: tuple[Outing, ...] = ()
    pro: ProCareer | None = None

    @property
    def in_the_ufc(self) -> tuple[Outing, ...]:
        return self.outings + self.provisional

    @property
    def ufc_record(self) -> str:
        return self.ufc_record_on(date.max)

    def ufc_record_on(self, day: date) -> str:
        """As it stood at the end of that day."""
        outings = [each for each in self.in_the_ufc if each.date <= day]
        return won_lost(*_totals(outings), sum(each.result == "nc" for each in outings))

    @property
    def pro_record(self) -> ProRecord | None:
        """ESPN's, with any UFC bouts since. One that has fewer wins or losses than the UFC's is wrong."""
        if self.pro is None or (given := self.pro.record) is None:
            return None
        since = [each for each in self.in_the_ufc if not self.pro.counts(each.date)]

        def plus(counts: tuple[int, int] | None, method: str) -> tuple[int, int] | None:
            won, lost, _ = _totals(each for each in since if each.method == method)
            return counts and (counts[0] + won, counts[1] + lost)

        wins, losses, draws = map(sum, zip(given.totals, _totals(since), strict=True))
        ufc_wins, ufc_losses, _ = _totals(self.in_the_ufc)
        if wins < ufc_wins or losses < ufc_losses:
            return None
        return ProRecord(wins, losses, draws, plus(given.ko, "ko"), plus(given.sub, "sub"))

    @property
    def records(self) -> str:
        """Such as "18–0 pro · 6–0 UFC"."""
        ufc = f"{self.ufc_record} UFC" if self.in_the_ufc else ""
        if pro := self.pro_record:
            return f"{won_lost(*pro.totals)} pro · {ufc or 'no UFC bouts'}"
        return ufc or "No UFC bouts yet"

    @property
    def build(self) -> Build:
        return Build(self.born, self.height_in, self.reach_in, self.stance)

    @property
    def home(self) -> dict[str, str]:
        """Their country and gym, as far as they are known."""
        facts = {"Country": self.pro.country, "Gym": self.pro.gym} if self.pro else {}
        return {label: fact for label, fact in facts.items() if fact}

    def latest(self, count: int) -> tuple[Outing, ...]:
        return self.outings[::-1][:count]

    def latest_anywhere(self, count: int) -> list[Outing]:
        """In any promotion, latest first."""
        ours = self.in_the_ufc[::-1][:count]
        elsewhere = [
            pro_outing(fight)
            for fight in (self.pro.fights if self.pro else ())
            if all(abs(fight.day - each.date) > ONE_NIGHT for each in ours)
        ]
        return sorted([*ours, *elsewhere], key=lambda each: each.date, reverse=True)[:count]

    def against(self, opponent_id: str | None) -> tuple[Outing, ...]:
        return tuple(outing for outing in self.in_the_ufc if outing.opponent_id == opponent_id)

    def ways(self, result: str) -> dict[str, int]:
        """How many UFC wins, or losses, came by each of WAYS."""
        counts = Counter(outing.method for outing in self.in_the_ufc if outing.result == result)
        return {method: counts[method] for method in WAYS}

    def pro_ways(self) -> list[tuple[int, int]]:
        """Professional wins and losses by each of PRO_WAYS. Empty if ESPN doesn't say."""
        if not (pro := self.pro_record) or not pro.ko or not pro.sub:
            return []
        rest = pro.wins - pro.ko[0] - pro.sub[0], pro.losses - pro.ko[1] - pro.sub[1]
        return [pro.ko, pro.sub, rest]

    def ufc_ways(self) -> list[tuple[int, int]]:
        """UFC wins and losses by each of PRO_WAYS."""
        wins, losses = self.ways("win"), self.ways("loss")
        groups = (["ko"], ["sub"], ["dec", "dq"])
        return [(sum(wins[way] for way in ways), sum(losses[way] for way in ways)) for ways in groups]

    def age(self, on: date) -> int | None:
        if self.born is None:
            return None
        return on.year - self.born.year - ((on.month, on.day) < (self.born.month, self.born.day))

    def tape(self, on: date) -> dict[str, str]:
        return {
            "Age": str(self.age(on) or UNKNOWN),
            "Height": feet_and_inches(self.height_in),
            "Reach": UNKNOWN if math.isnan(self.reach_in) else f"{self.reach_in:.0f}″",
            "Stance": self.stance or UNKNOWN,
        }

    def shares(self) -> dict[str, float]:
        return {
            "xR%": self.xr_pct,
            "Adjusted xR%": self.adjusted_pct,
            "Win%": self.win_pct,
            "Finish%": self.finish_pct,
        }

    def summary(self) -> dict[str, Any]:
        """The figures as plain values, for JSON."""
        return {
            **{name: getattr(self.fighter, name) for name in ("id", "name", "nickname", "division", "belts")},
            "bouts": len(self.in_the_ufc),
            "record": self.ufc_record,
            "pro_record": self.pro_record,
            **{name: getattr(self.pro, name, "") or None for name in ("country", "gym")},
            **{name: getattr(self, name) for name in ("born", "height_in", "reach_in", "stance", *FIGURES)},
        }


def _totals(outings: Iterable[Outing]) -> tuple[int, int, int]:
    counts = Counter(each.result for each in outings)
    return counts["win"], counts["loss"], counts["draw"]


def ways_seen(*careers: Career) -> list[str]:
    """The WAYS that a record of these careers must show: disqualification only if there has been one."""
    seen = {one.method for each in careers for one in each.in_the_ufc if one.result in ("win", "loss")}
    return [way for way in WAYS if way in METHODS or way in seen]
