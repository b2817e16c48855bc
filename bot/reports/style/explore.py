"""/style explore: every fighter on any two metrics."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from analytics.maths import Array
from analytics.snapshot import Snapshot
from analytics.styles.metrics import METRICS, PERCENT
from analytics.styles.model import SEASONED_BOUTS, THIN_MINUTES
from bot.common.errors import CagesideError
from bot.common.text import counted
from bot.reports.base import Lookup, Report, Table, data_date
from bot.reports.parts.belts import NeedsBookings, belts_note, marked
from bot.reports.parts.statistics import unmeasured
from bot.reports.style.explore_chart import Dimension, Scatter, scatter_chart

HIGHEST_SHOWN = 3
MOST_OUTLIERS = 7
DIRECTIONS = 16  # In which outliers are looked for.
FEWEST_POINTS = 3
TIME_BASES = {
    "free": "Free minutes leave out the time that the attacker spends being controlled.",
    "neutral": "Neutral minutes are those in which neither fighter is in control.",
}


@dataclass(frozen=True)
class Explore(NeedsBookings, Lookup):
    """Every fighter on two metrics. `x` and `y` are keys of METRICS."""

    x: str
    y: str
    style: str | None = None
    fighter_id: str | None = None
    division: str | None = None

    title = "Explore"

    def report(self, snapshot: Snapshot) -> Report:
        if self.x == self.y:
            raise CagesideError("Choose two different metrics: one against itself is a straight line.")
        everyone = self._fighters(snapshot)
        in_style = (everyone["style"] == self.style).to_numpy()
        across, up = (self._dimension(snapshot, everyone, key) for key in (self.x, self.y))
        correlation = everyone[self.x].corr(everyone[self.y])
        trend = _trend(correlation)

        # Each row is who it describes, and where they stand.
        places = [(f"{self.division or 'Everyone'} (median)", everyone[[self.x, self.y]].median().tolist())]
        if in_style.any():
            places.append(
                (f"{self.style} (median)", everyone.loc[in_style, [self.x, self.y]].median().tolist())
            )
        dot, notes = None, []
        if self.fighter_id:
            name, career = self._career(snapshot, self.fighter_id)
            if unknown := unmeasured(snapshot, self.fighter_id) & {self.x, self.y}:
                label = METRICS[min(unknown)].label.lower()
                raise CagesideError(f"{name} has no figure for {label}, so there is nothing to mark.")
            dot = name, float(career[self.x]), float(career[self.y])
            places.append((name, list(dot[1:])))
            if career["minutes"] < THIN_MINUTES:
                notes.append(
                    f"There is too little on {name} to go on, so that dot is drawn towards the average."
                )
        rows = [(who, _in_words(self.y, y), _in_words(self.x, x)) for who, (x, y) in places]
        lines = [f"{who}: {y} against {x}." for who, y, x in rows[1:]]
        for each in (up, across):
            highest = ", ".join(f"{marked(fighter)} {value}" for fighter, value in each.highest)
            notes.append(f"{each.label}, highest in long careers: {highest}.")
        outliers = {at: snapshot.roster[everyone.index[at]] for at in _outliers(across.values, up.values)}
        where = f" at {self.division.lower()}" if self.division else ""
        headline = "\n".join([f"{up.label} against {across.label.lower()}{where}: {trend}", *lines, *notes])
        named = {at: fighter.name for at, fighter in outliers.items() if fighter.id != self.fighter_id}
        scatter = Scatter(across, up, trend, self.style, in_style, dot, named, self.division)
        outlier_rows = [
            (fighter.name, _in_words(self.y, up.values[at]), _in_words(self.x, across.values[at]))
            for at, fighter in outliers.items()
        ]
        return Report(
            headline=headline,
            small_print=[
                *(note for word, note in TIME_BASES.items() if word in up.unit + across.unit),
                belts_note(fighter for each in (up, across) for fighter, _ in each.highest),
            ],
            alt=f"A scatter plot of {counted(len(everyone), 'fighter')}. {headline} "
            f"Furthest out: {', '.join(fighter.name for fighter in outliers.values())}.",
            draw=partial(scatter_chart, scatter, data_date(snapshot), counted(len(everyone), "fighter")),
            tables=[
                Table("Where they stand", ("", up.label, across.label), rows),
                Table("Furthest out", ("", up.label, across.label), outlier_rows),
                *(
                    Table(
                        f"{each.label}: the highest",
                        ("", ""),
                        [(marked(fighter), value) for fighter, value in each.highest],
                    )
                    for each in (up, across)
                ),
            ],
            data={
                "x": self.x,
                "y": self.y,
                "division": self.division,
                "correlation": correlation,
                "outliers": [{"fighter_id": each.id, "name": each.name} for each in outliers.values()],
                "highlights": [{"name": who, "x": x, "y": y} for who, (x, y) in places],
                "points": {"fighter_id": everyone.index.to_numpy(), "x": across.values, "y": up.values},
            },
        )

    def _fighters(self, snapshot: Snapshot) -> pd.DataFrame:
        """Those with enough minutes to be drawn, in the division if there is one."""
        everyone = snapshot.styles.established
        if self.division:
            everyone = everyone[snapshot.divisions.reindex(everyone.index) == self.division]
        if len(everyone) < FEWEST_POINTS:
            where = f" at {self.division.lower()}" if self.division else ""
            raise CagesideError(f"Too few fighters{where} have {THIN_MINUTES} minutes of statistics to plot.")
        return everyone

    def _dimension(self, snapshot: Snapshot, everyone: pd.DataFrame, key: str) -> Dimension:
        seasoned = everyone[key][everyone["bouts"] >= min(SEASONED_BOUTS, everyone["bouts"].max())]
        highest = [
            (self.fighter(snapshot, str(who)), _in_words(key, value))
            for who, value in seasoned.nlargest(HIGHEST_SHOWN).items()
        ]
        return Dimension(METRICS[key].label, METRICS[key].unit, everyone[key].to_numpy(), highest)

    @staticmethod
    def _career(snapshot: Snapshot, fighter_id: str) -> tuple[str, pd.Series]:
        name, careers = snapshot.roster[fighter_id].name, snapshot.styles.measures["career"]
        if fighter_id not in careers.index:
            raise CagesideError(f"{name} has no UFC statistics, so there is nothing to mark.")
        return name, careers.iloc[careers.index.get_indexer(pd.Index([fighter_id]))[0]]


def _outliers(across: Array, up: Array) -> list[int]:
    """The places of the points that lie furthest out in each direction, the furthest of all first."""
    points = np.column_stack([(values - values.mean()) / (values.std() or 1) for values in (across, up)])
    angles = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
    outermost = np.unique((points @ [np.cos(angles), np.sin(angles)]).argmax(axis=0))
    distances = np.linalg.norm(points[outermost], axis=1)
    return [int(at) for at in outermost[np.argsort(-distances)][:MOST_OUTLIERS]]


def _in_words(key: str, value: float) -> str:
    metric = METRICS[key]
    return metric.write(value) if metric.unit == PERCENT else f"{metric.write(value)} {metric.unit}"


def _trend(correlation: float) -> str:
    if not abs(correlation) >= 0.15:  # NaN too: a metric that never varies.
        return "no real link"
    strength = "strong" if abs(correlation) >= 0.6 else "moderate" if abs(correlation) >= 0.35 else "weak"
    link = "link" if correlation > 0 else "inverse link"
    return f"a {strength} {link} (r\xa0=\xa0{correlation:.2f})".replace("-", "−")
