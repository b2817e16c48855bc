"""Cluster fighters into the ten styles: standardise, PCA, then k-means from the article's examples.

A fighter's share of a style then falls with their distance from its centre, and with how far they are from
having what defines it. The less there is to go on, the flatter the shares.
"""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from analytics.history import History
from analytics.styles.archetypes import ARCHETYPES, EXAMPLES_AS_OF
from analytics.styles.metrics import FEATURES, METRICS, WINDOW_BOUTS, Measurer, tallies, total_before
from analytics.styles.model import STYLES, THIN_MINUTES, Styles
from analytics.styles.traits import TRAIT_METRICS

# A fixed count: a share of the variance could gain or lose a component with one more event.
COMPONENTS = 9
# Shares fall by a factor of e for each SOFTNESS of squared distance from a style's centre.
SOFTNESS = 4.0
# Each seed stays in its cluster, weighing this share of an average one. Free clusters outgrow their names.
ANCHOR = 0.4
# Shares fall by e^(n^2) for ranking n times this far outside a range that defines the style.
MISFIT_STEP = 0.14
LOOSE_FIT = 2.0  # The n^2, summed over its ranges, beyond which a style is only the nearest and not a fit.
# With fewer minutes than this, the gaps between a fighter's styles are narrowed in proportion.
SETTLED_MINUTES = 90
# The largest share for someone who doesn't fit it or has only THIN_MINUTES. The cap lifts as they settle.
UNSURE_SHARE = 0.35
# Rare events have long tails, which would give a few outliers a cluster to themselves.
SQUARE_ROOTED = ("power", "dropped", "takedowns", "taken_down")
FIGHTERS_AT_A_TIME = 450


def fit_styles(history: History) -> Styles:
    bouts = tallies(history)
    if bouts.empty:
        return _no_styles()
    measurer, trait_measurer = Measurer(bouts), Measurer(bouts, TRAIT_METRICS)
    bouts_ago = bouts.groupby("fighter_id").cumcount(ascending=False)
    measures = {window: measurer.measure(bouts_ago < limit) for window, limit in WINDOW_BOUTS.items()}
    established = _established(measures["career"]).copy()
    traits = {window: trait_measurer.ratios(bouts_ago < limit) for window, limit in WINDOW_BOUTS.items()}
    examples = measurer.measure(bouts["fight_id"].map(history.bouts["date"]) < EXAMPLES_AS_OF)
    clusters = _Clusters(established, traits["career"].loc[established.index], examples)

    places, shares = {}, {}
    for window, table in measures.items():
        places[window] = pd.DataFrame(clusters.place(table), table.index)
        closeness, table["fits"] = clusters.closeness(table, traits[window])
        shares[window] = pd.DataFrame(_shares(closeness, table), table.index, STYLES)
    tops = shares["career"].loc[established.index].to_numpy().argmax(axis=1)
    distances = np.linalg.norm(clusters.place(established) - clusters.centres[tops], axis=1)
    established = established.assign(style=np.take(STYLES, tops), distance=distances)

    going_in = _styles_going_in(bouts, clusters, measurer, trait_measurer)
    in_hindsight = bouts["fighter_id"].map(established["style"]).set_axis(going_in.index)
    return Styles(
        measures=measures,
        places=places,
        shares=shares,
        trait_measures={window: table.astype(np.float32) for window, table in traits.items()},
        established=established,
        going_in=going_in,
        wins=_wins(history.bouts, going_in),
        hindsight_wins=_wins(history.bouts, in_hindsight),
        inflation=clusters.inflation,
    )


class _Clusters:
    """The styles' centres among the established fighters, against which any measures can be set."""

    def __init__(self, established: pd.DataFrame, traits: pd.DataFrame, examples: pd.DataFrame) -> None:
        self._traits = traits
        self._scaler = StandardScaler().fit(_features(established))
        standard = self._scaler.transform(_features(established))
        self._pca = PCA(min(COMPONENTS, len(standard)), svd_solver="full").fit(standard)
        seeds = self._pca.transform(_seeds(examples, self._scaler))
        self.centres = _centres(self._pca.transform(standard), seeds)
        labels = (feature.label for feature in FEATURES.values())
        self.inflation = dict(zip(labels, inflation_factors(standard), strict=True))

    def place(self, measures: pd.DataFrame) -> np.ndarray:
        return np.asarray(self._pca.transform(self._scaler.transform(_features(measures))))

    def closeness(self, measures: pd.DataFrame, traits: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Rows by styles, on a log scale; and whether each row fits its closest style."""
        misfits = _misfits(traits, self._traits)
        closeness = -cdist(self.place(measures), self.centres, "sqeuclidean") / SOFTNESS - misfits
        return closeness, misfits[np.arange(len(misfits)), closeness.argmax(axis=1)] <= LOOSE_FIT


def _styles_going_in(
    bouts: pd.DataFrame, clusters: _Clusters, measurer: Measurer, trait_measurer: Measurer
) -> pd.Series:
    """`Styles.going_in`, worked out for some fighters at a time. All at once takes 25 MB."""
    batches = bouts.groupby("fighter_id").ngroup() // FIGHTERS_AT_A_TIME
    codes = np.empty(len(bouts), int)
    for batch in batches.unique():
        chosen = batches == batch
        earlier = pd.DataFrame(measurer.ratios_going_in(chosen)["shrunk"])
        closeness, _ = clusters.closeness(earlier, trait_measurer.ratios_going_in(chosen))
        codes[chosen] = closeness.argmax(axis=1)
    codes[total_before(bouts[["minutes"]], bouts["fighter_id"])["minutes"] < THIN_MINUTES] = -1
    sides = pd.MultiIndex.from_frame(bouts[["fight_id", "side"]])
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(STYLES)), sides)


def _shares(closeness: np.ndarray, measures: pd.DataFrame) -> np.ndarray:
    """Each row's shares. Flattening them never changes their order."""
    minutes, fits = measures[["minutes"]].to_numpy(), measures[["fits"]].to_numpy()
    evidence = (minutes / SETTLED_MINUTES).clip(0.01, 1)
    shares = softmax(closeness * evidence, axis=1)
    most = np.where(
        fits, np.interp(minutes, (THIN_MINUTES, SETTLED_MINUTES), (UNSURE_SHARE, 1)), UNSURE_SHARE
    )
    even = 1 / len(STYLES)
    kept = (most - even) / (np.maximum(shares.max(axis=1, keepdims=True), most) - even)
    return np.asarray(even + kept * (shares - even))


def _no_styles() -> Styles:
    """For a history with no round statistics."""
    nobody, no_wins = pd.Index([], dtype=str, name="fighter_id"), np.zeros((len(STYLES), len(STYLES)), int)
    measures = pd.DataFrame(index=nobody, columns=["bouts", "minutes", *METRICS, "fits"], dtype=float)
    return Styles(
        measures=dict.fromkeys(WINDOW_BOUTS, measures),
        places=dict.fromkeys(WINDOW_BOUTS, measures[[]]),
        shares=dict.fromkeys(WINDOW_BOUTS, pd.DataFrame(index=nobody, columns=STYLES, dtype=float)),
        trait_measures=dict.fromkeys(WINDOW_BOUTS, measures[[]]),
        established=measures.assign(style="", distance=np.nan),
        going_in=pd.Series([], pd.MultiIndex.from_arrays([[], []], names=["fight_id", "side"]), "category"),
        wins=no_wins,
        hindsight_wins=no_wins,
        inflation={},
    )


def inflation_factors(standard: np.ndarray) -> list[float]:
    """Each standardised column's 1 / (1 - R^2) on the others: the inverse correlation matrix's diagonal."""
    return [float(factor) for factor in np.linalg.pinv(standard.T @ standard / len(standard)).diagonal()]


def _established(careers: pd.DataFrame) -> pd.DataFrame:
    """Those with enough minutes to go on; in a history too young to have many, everyone."""
    enough = careers[careers["minutes"] >= THIN_MINUTES]
    return enough if len(enough) > len(FEATURES) else careers


def _features(measures: pd.DataFrame) -> np.ndarray:
    return np.column_stack([measures[key] ** (0.5 if key in SQUARE_ROOTED else 1) for key in FEATURES])


def _misfits(fighters: pd.DataFrame, everyone: pd.DataFrame) -> np.ndarray:
    """Fighters by styles: how far each is from having what defines each. 0 is a fit."""
    defining = {key for archetype in ARCHETYPES.values() for key in archetype.defined_by}
    ranks = {key: _ranks(fighters, everyone, key) for key in defining}
    return np.column_stack(
        [
            sum(
                ((ranks[key] - ranks[key].clip(*within)) / MISFIT_STEP) ** 2
                for key, within in archetype.defined_by.items()
            )
            for archetype in ARCHETYPES.values()
        ]
    )


def _ranks(fighters: pd.DataFrame, everyone: pd.DataFrame, key: str) -> np.ndarray:
    """Where each fighter stands among everyone on one measure, from 0 to 1.

    It is the mean of the raw and the shrunk rank. Shrunk alone, a newcomer who has never tried a submission
    would rank above the middle, as most fighters try fewer than the average.
    """
    ranks = []
    for kind in ("raw", "shrunk"):
        others, own = np.sort(everyone[kind, key].dropna()), fighters[kind, key].to_numpy()
        below = np.searchsorted(others, own, "left") + np.searchsorted(others, own, "right")
        ranks.append(np.where(np.isnan(own), 0.5, below / max(2 * len(others), 1)))
    return np.asarray(np.mean(ranks, axis=0))


def _centres(points: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    if len(points) < len(seeds):  # Too few fighters to cluster.
        return seeds
    weights = np.repeat([1, ANCHOR * len(points) / len(seeds)], [len(points), len(seeds)])
    clusters = KMeans(len(seeds), init=seeds, n_init=1, tol=0).fit(
        np.vstack([points, seeds]), sample_weight=weights
    )
    return np.asarray(clusters.cluster_centers_)


def _seeds(examples: pd.DataFrame, scaler: StandardScaler) -> np.ndarray:
    seeds = []
    for archetype in ARCHETYPES.values():
        found = examples[examples.index.isin(archetype.examples)]
        if len(found):
            seeds.append(scaler.transform(_features(found)).mean(axis=0))
        else:
            seeds.append([archetype.sketch.get(feature, 0.0) for feature in FEATURES])
    return np.array(seeds)


def _wins(bouts: pd.DataFrame, style_of: pd.Series) -> np.ndarray:
    """How often each style (row) beat each (column). `style_of` is by `fight_id` and `side`."""
    winning_side = bouts["outcome"].astype(str).map({"first": 0, "second": 1}).dropna().astype(int)
    winners, losers = (
        style_of.reindex(pd.MultiIndex.from_arrays([side.index, side])).to_numpy()
        for side in (winning_side, 1 - winning_side)
    )
    return pd.crosstab(winners, losers).reindex(index=STYLES, columns=STYLES, fill_value=0).to_numpy()
