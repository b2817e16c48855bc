"""/rating leaders: the best by STeloR, today or at their peak."""

from dataclasses import dataclass
from functools import partial

from analytics.history import DIVISIONS
from analytics.snapshot import Snapshot
from analytics.stelor.ratings import RANKED_BOUTS, Stelor
from analytics.stelor.scores import LABELS, OVERALL
from bot.common.errors import CagesideError
from bot.reports.base import Lookup, Report, Table, data_date
from bot.reports.parts.belts import NeedsBookings, belts_note, marked
from bot.reports.parts.ranking import short_division, small_field
from bot.reports.parts.rating import signed
from bot.reports.rating.leaders_chart import RatedLeader, leaders_chart

SHOWN = 15
NOT_RESULTS = "STeloR rates how well they fight, round by round. /rankings goes by who beat whom."
WHEN = {False: "Current", True: "Peak"}


@dataclass(frozen=True)
class RatingLeaders(NeedsBookings, Lookup):
    """The best-rated fighters. No `division` is pound for pound."""

    division: str | None = None
    peak: bool = False
    score: str = OVERALL

    title = "Rating leaders"

    def report(self, snapshot: Snapshot) -> Report:
        pool = snapshot.stelor.leaders(self.score, self.division, peak=self.peak)
        title = self.division or "Pound for pound"
        if pool.empty:
            who, advice = ("fighter", "") if self.peak else ("active fighter", " Try the peak list.")
            raise CagesideError(f"{title}: no {who} has the {RANKED_BOUTS} fights that a rank takes.{advice}")
        leaders, listed = [], []
        for fighter_id, rating, sd, division, when, _ in pool.head(SHOWN).itertuples():
            fighter = self.fighter(snapshot, fighter_id)
            if self.peak:  # Which may have been in another division than today's.
                detail = f"{when:%b %Y}"
            else:
                detail = f"{fighter.record} UFC" if self.division else short_division(fighter.division)
            leaders.append(RatedLeader(fighter, detail, rating, sd))
            listed.append(
                {
                    "fighter_id": fighter_id,
                    "name": fighter.name,
                    "division": division,
                    "belts": fighter.belts,
                    "rating": rating,
                    "sd": sd,
                    "date": when.date(),
                }
            )
        kind = f"{WHEN[self.peak]} STeloR · {LABELS[self.score]}"
        podium = ", ".join(f"{marked(each.fighter)} {signed(each.rating)}" for each in leaders[:3])
        rows = [
            (str(n), marked(each.fighter), each.detail, signed(each.rating), f"±{each.sd:.0f}")
            for n, each in enumerate(leaders, 1)
        ]
        scores = self.links("score", LABELS)
        caution = small_field(len(pool))
        return Report(
            headline=f"{title}: {kind}\n{podium}\n{caution}".strip(),
            small_print=[NOT_RESULTS, belts_note(each.fighter for each in leaders)],
            alt=f"{title}, {kind}. " + ", ".join(f"{n}. {name} {rating}" for n, name, _, rating, _ in rows),
            draw=partial(
                leaders_chart,
                kind,
                title,
                leaders,
                caution,
                data_date(snapshot),
                f"Top {len(leaders)} of {len(pool):,}",
            ),
            tables=[Table("Elo points above the average fighter", ("#", "Fighter", "", "Rating", ""), rows)],
            data={"division": self.division, "peak": self.peak, "score": self.score, "leaders": listed},
            links=[self.links("peak", WHEN), scores[:3], scores[3:]],
        )


def ranks_anyone(stelor: Stelor, division: str) -> bool:
    return division in DIVISIONS and bool((stelor.ranked["division"] == division).any())
