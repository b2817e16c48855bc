"""Fitted fighting styles, ready to look up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.history import DIVISIONS
from analytics.styles.archetypes import ARCHETYPES
from analytics.styles.traits import Trait, telling_traits

STYLES = tuple(ARCHETYPES)
SHORT_NAMES = {name: archetype.short_name for name, archetype in ARCHETYPES.items()}
THIN_MINUTES = 30
CLEAR_SHARE = 0.4
CLOSE_SECOND = 0.6  # Of the top style's share.
BETWEEN_SHARE = 0.65
THIN_CELL_BOUTS = 30
SEASONED_BOUTS = 10
FEWEST_PEERS = 20


@dataclass(frozen=True)
class Breakdown:
    """A fighter's mix of styles. `shares` sum to 1, largest first."""

    shares: dict[str, float]
    bouts: int
    minutes: float
    fits: bool  # False if the top style is only the nearest: the fighter lacks something that defines it.

    @property
    def top(self) -> str:
        return next(iter(self.shares))

    @property
    def clear(self) -> bool:
        """Whether the top style describes them. It can't if they don't fit it, or on too few minutes."""
        return self.shares[self.top] >= CLEAR_SHARE and not self.between

    @property
    def between(self) -> tuple[str, str] | None:
        """The two styles that share them, if the second is close behind and together they are most of it."""
        (first, most), (second, next_most) = list(self.shares.items())[:2]
        close = next_most >= CLOSE_SECOND * most and most + next_most >= BETWEEN_SHARE
        return (first, second) if close and self.fits and not self.thin else None

    @property
    def named(self) -> tuple[str, ...]:
        """The styles that they can be called by: one, two or none."""
        return (self.top,) if self.clear else self.between or ()

    @property
    def thin(self) -> bool:
        return self.minutes < THIN_MINUTES


@dataclass(frozen=True)
class StyleRecord:
    """How one style has fared against another. `win_rate` is NaN if they never met."""

    win_rate: float
    bouts: int

    @property
    def thin(self) -> bool:
        return self.bouts < THIN_CELL_BOUTS


@dataclass(frozen=True)
class Styles:
    """Every fighter's metrics and styles.

    Each dict has a frame for each of WINDOWS, indexed by `fighter_id`, for those with statistics.

    measures: bouts, minutes, METRICS, and whether the top style `fits`.
    places: the fighter's principal components.
    shares: a column for each of STYLES.
    trait_measures: the traits' MEASURES, under "raw" and "shrunk".
    established: career `measures` of those with enough minutes, with their top `style` and their
        `distance` from its centre. They define the clusters.
    going_in: by `fight_id` and `side`, the top style over a fighter's earlier bouts, or NaN if too few.
    wins: how often each style (row) has beaten each style (column), by the styles going in.
    hindsight_wins: the same by whole careers' styles, which the bouts themselves have shaped.
    inflation: each feature's variance inflation factor, by label.
    """

    measures: dict[str, pd.DataFrame]
    places: dict[str, pd.DataFrame]
    shares: dict[str, pd.DataFrame]
    trait_measures: dict[str, pd.DataFrame]
    established: pd.DataFrame
    going_in: pd.Series
    wins: np.ndarray
    hindsight_wins: np.ndarray
    inflation: dict[str, float]

    def breakdown(self, fighter_id: str, window: str = "career") -> Breakdown | None:
        shares, measures = self.shares[window], self.measures[window]
        if fighter_id not in shares.index:
            return None
        row = shares.index.get_loc(fighter_id)
        ordered = sorted(zip(STYLES, shares.to_numpy()[row].tolist(), strict=True), key=lambda pair: -pair[1])
        return Breakdown(
            dict(ordered), *(measures[name].to_numpy()[row].item() for name in ("bouts", "minutes", "fits"))
        )

    def traits(self, fighter_id: str, divisions: "pd.Series[str]", window: str = "career") -> list[Trait]:
        """A fighter's two or three most telling traits, against the established careers of their division.

        `divisions` has each fighter's. One with too few careers gives way to the whole roster.
        """
        measures = self.trait_measures[window]
        if fighter_id not in measures.index:
            return []
        others, division = self.established.index.drop(fighter_id, errors="ignore"), divisions[fighter_id]
        peers, name = others[divisions.reindex(others) == division], f"{division.lower()}s"
        if division not in DIVISIONS or len(peers) < FEWEST_PEERS:
            peers, name = others, "UFC fighters"
        return telling_traits(measures.loc[[fighter_id]], self.trait_measures["career"].loc[peers], name)

    def versus(self, style: str, opponent: str, *, hindsight: bool = False) -> StyleRecord:
        wins = self.hindsight_wins if hindsight else self.wins
        row, column = STYLES.index(style), STYLES.index(opponent)
        won, lost = int(wins[row, column]), int(wins[column, row])
        rate = won / (won + lost) if won + lost else np.nan
        return StyleRecord(rate, won if row == column else won + lost)

    def versus_the_rest(self, style: str, *, hindsight: bool = False) -> StyleRecord:
        wins, index = self.hindsight_wins if hindsight else self.wins, STYLES.index(style)
        won = int(wins[index].sum() - wins[index, index])
        lost = int(wins[:, index].sum() - wins[index, index])
        return StyleRecord(won / (won + lost) if won + lost else np.nan, won + lost)

    def similar(self, fighter_id: str, window: str = "career", count: int = 5) -> list[str]:
        """The fighters whose careers lie nearest to this fighter's window."""
        others = self.established.drop(fighter_id, errors="ignore")
        places = self.places["career"].loc[others.index].to_numpy()
        gaps = np.linalg.norm(places - self.places[window].loc[fighter_id].to_numpy(), axis=1)
        return _nearest(others["bouts"], gaps, count)

    def typical(self, style: str, count: int = 6) -> list[str]:
        """The style's fighters who lie nearest to its centre."""
        members = self.established[self.established["style"] == style]
        return _nearest(members["bouts"], members["distance"].to_numpy(), count)

    def export(self) -> pd.DataFrame:
        """fighter_id, window, style, share."""
        wide = pd.concat(self.shares, names=["window"]).reset_index()
        return wide.melt(["fighter_id", "window"], var_name="style", value_name="share").sort_values(
            ["fighter_id", "window", "share"], ascending=[True, True, False]
        )


def _nearest(bouts: pd.Series, gaps: np.ndarray, count: int) -> list[str]:
    """Long careers come first: their numbers are their own, and people know their names."""
    return list(bouts.index[np.lexsort((gaps, bouts.to_numpy() < SEASONED_BOUTS))[:count]])
