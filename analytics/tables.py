"""What the look-ups show, as DataFrames."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from analytics.arguments import Day, require_one_of, to_day
from analytics.errors import InvalidArgument
from analytics.history import DIVISIONS
from analytics.rankings.model import POUND_FOR_POUND
from analytics.records.query import Query
from analytics.records.rates import CAREER_RATES
from analytics.records.search import find
from analytics.records.splits import how_and_when, splits
from analytics.stelor.scores import FIGURES
from analytics.styles.metrics import WINDOWS
from analytics.styles.model import STYLES
from analytics.xr.judges import judge_records
from analytics.xr.robberies import lost_decisions
from analytics.xr.round_model import SCORES

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot

NAME_COLUMNS = {
    "fighter_id": "name",
    "opponent_id": "opponent",
    "first_id": "first_name",
    "second_id": "second_name",
}


@dataclass(frozen=True)
class Tables:
    """A snapshot's data. Each table is the caller's own to change, and has a name beside every id.

    `fighter` is a name or an id, and keeps only that fighter's rows. Shares and chances run from 0 to 1.
    """

    _snapshot: "Snapshot"

    def fighters(self) -> pd.DataFrame:
        """By `fighter_id`, everyone with a bout: their build, record, career xR and today's ratings."""
        snapshot = self._snapshot
        today = snapshot.stelor.standing[["active", *FIGURES]].rename(columns=_rating_column)
        careers = snapshot.xr.careers.assign(division=snapshot.divisions).join(today)
        return snapshot.history.fighters.join(careers, how="inner")

    def bouts(self, fighter: str | None = None) -> pd.DataFrame:
        """By `fight_id`, oldest first: `History.bouts`, with each side's xR and the closing line."""
        history = self._snapshot.history
        line = history.lines["first"].rename("p_market")
        bouts = history.bouts.join(self._snapshot.xr.fights.drop(columns="rounds")).join(line)
        return self._named(self._only(fighter, bouts))

    def careers(self, fighter: str | None = None) -> pd.DataFrame:
        """A row for each fighter in each bout: the result, its xR, and their career xR% after it."""
        return self._named(self._only(fighter, self._snapshot.xr.log)).reset_index(drop=True)

    def rounds(self, fighter: str | None = None) -> pd.DataFrame:
        """A row for each fighter in each scored round: their statistics, xR and chance of each score.

        The scores are from their own side, so `p_10_9` is that they won it 10-9.
        """
        scored = self._snapshot.xr.rounds
        as_first = scored.rename(columns={"first_id": "fighter_id", "second_id": "opponent_id"})
        as_second = scored.rename(columns={"second_id": "fighter_id", "first_id": "opponent_id"})
        as_second = as_second.rename(columns=dict(zip(SCORES, reversed(SCORES), strict=True)))
        sides = [as_first.assign(xr=scored["xr_first"]), as_second.assign(xr=1 - scored["xr_first"])]
        columns = ["fight_id", "date", "round", "fighter_id", "opponent_id", "xr", *SCORES, "finish"]
        rounds = self._only(fighter, pd.concat(sides).sort_index(kind="stable")[columns])
        statistics = self._snapshot.history.rounds.drop(columns="side")
        return self._named(rounds.merge(statistics, "left", ["fight_id", "round", "fighter_id"]))

    def scorecards(self, fighter: str | None = None) -> pd.DataFrame:
        """A row for each judge of each decision: `History.scorecards`, with the bout's date and fighters."""
        history = self._snapshot.history
        cards = history.scorecards.join(history.bouts[["date", "first_id", "second_id"]], on="fight_id")
        return self._named(self._only(fighter, cards)).reset_index(drop=True)

    def statistics(self, fighter: str | None = None) -> pd.DataFrame:
        """By `fighter_id`: career rates and shares. Strikes are a minute, and other rates per 15 minutes."""
        book = self._snapshot.record_book
        columns = {
            key: book.figures(Query(stat)).set_index("fighter")["value"] for key, stat in CAREER_RATES.items()
        }
        careers = pd.DataFrame(columns)
        careers.insert(0, "fighter_id", book.history.fighters.index[careers.index.to_numpy(int)])
        return self._named(self._only(fighter, careers)).set_index("fighter_id")

    def records(
        self, stat: str, fighter: str | None = None, *, top: int = 10, on: Day | None = None, **options: Any
    ) -> pd.DataFrame:
        """The top of a list in the record book. `stat` is a key of STATISTICS, or words such as "most kos".

        The `options` are per, fewest, division, since, until (both years), title_fights and active.
        With `fighter`, it is their own best line and its place.
        """
        if top < 1:
            raise InvalidArgument(f"top is {top}, but must be at least 1.")
        query = replace(find(stat), on=None if on is None else to_day(on), **options)
        if fighter is None:
            return self._snapshot.record_book.top(query, top).rows
        found = self._snapshot.record_book.top(query, top, self._snapshot.fighter(fighter).id)
        return found.rows.head(0) if found.own is None else found.own

    def endings(self, fighter: str) -> pd.DataFrame:
        """A fighter's wins, losses and draws by method and round. A decision has no round."""
        found = how_and_when(self._snapshot.record_book, self._snapshot.fighter(fighter).id)
        return pd.DataFrame(found.as_data()["endings"])

    def output_by_round(self, fighter: str) -> pd.DataFrame:
        """A fighter's strikes landed and absorbed a minute, takedowns per 15 minutes and xR%, by round."""
        found = how_and_when(self._snapshot.record_book, self._snapshot.fighter(fighter).id)
        return pd.DataFrame(found.as_data()["output"])

    def splits(self, fighter: str) -> pd.DataFrame:
        """By `split`: a fighter's wins, losses and draws in each kind of bout."""
        snapshot = self._snapshot
        groups = splits(snapshot.record_book, snapshot.fighter(fighter).id)
        records = {kind: record for group in groups.values() for kind, record in group.items()}
        return pd.DataFrame(records.values(), pd.Index(records, name="split"))

    def judges(self) -> pd.DataFrame:
        """By `judge`: their cards, and how many dissent from the result or side with xR."""
        return judge_records(self._snapshot.history, self._snapshot.xr)

    def robberies(self, fighter: str | None = None) -> pd.DataFrame:
        """A row for each decision that its loser more likely `deserved`, the worst first."""
        losses = lost_decisions(self._snapshot.history, self._snapshot.xr)
        worst = losses[losses["deserved"] > 0.5].sort_values("deserved", ascending=False)
        columns = ["fight_id", "date", "division", "fighter_id", "opponent_id", "deserved"]
        return self._named(self._only(fighter, worst[columns])).reset_index(drop=True)

    def ratings(self, fighter: str | None = None) -> pd.DataFrame:
        """A row for each fighter after each bout: their STeloR ratings, each with its standard deviation."""
        columns = ["fighter_id", "date", "fight_id", "opponent_id", "division", "bouts", *FIGURES]
        timeline = self._snapshot.stelor.timeline.reset_index()[columns].rename(columns=_rating_column)
        return self._named(self._only(fighter, timeline)).reset_index(drop=True)

    def rating_contexts(self, fighter: str) -> pd.DataFrame:
        """The part of each finish score that a fighter earned as a striker or a grappler, against each."""
        card = self._snapshot.stelor.card(self._snapshot.fighter(fighter).id)
        contexts = card.contexts if card else ()
        return pd.DataFrame(
            {"context": each.label, "rounds": each.rounds, **each.points} for each in contexts
        )

    def styles(self, fighter: str | None = None, *, window: str = "career") -> pd.DataFrame:
        """By `fighter_id`: their share of each style, and the metrics behind it, over a window of bouts."""
        require_one_of("window", window, WINDOWS)
        styles = self._snapshot.styles
        table = styles.shares[window].join(styles.measures[window]).reset_index()
        return self._named(self._only(fighter, table)).set_index("fighter_id")

    def traits(self, fighter: str, *, window: str = "career") -> pd.DataFrame:
        """A fighter's telling traits: their own `value`, and the share of `peers` that it is `beyond`."""
        require_one_of("window", window, WINDOWS)
        snapshot = self._snapshot
        traits = snapshot.styles.traits(snapshot.fighter(fighter).id, snapshot.divisions, window)
        rows = [(each.key, each.text, each.value, each.beyond, each.peers) for each in traits]
        return pd.DataFrame(rows, columns=["measure", "trait", "value", "beyond", "peers"])

    def similar(self, fighter: str, *, window: str = "career") -> pd.DataFrame:
        """The rows of `styles` for those who fight most like a fighter. Empty on little to go on."""
        require_one_of("window", window, WINDOWS)
        styles, fighter_id = self._snapshot.styles, self._snapshot.fighter(fighter).id
        own = styles.breakdown(fighter_id, window)
        return self.styles().loc[styles.similar(fighter_id, window) if own and not own.thin else []]

    def style_matrix(self, *, hindsight: bool = False) -> pd.DataFrame:
        """By `style` and `opponent_style`: the first one's `win_rate`, and the `bouts` behind it.

        Fighters have their styles going into each bout or, with `hindsight`, those of their whole careers.
        """
        pairs = pd.MultiIndex.from_product([STYLES, STYLES], names=["style", "opponent_style"])
        records = [self._snapshot.styles.versus(*pair, hindsight=hindsight) for pair in pairs]
        return pd.DataFrame([(each.win_rate, each.bouts) for each in records], pairs, ["win_rate", "bouts"])

    def rankings(self, division: str | None = None, *, on: Day | None = None) -> pd.DataFrame:
        """Scores and places, best first, from the bouts up to a day. A champion's place is 0."""
        history = self._snapshot.history
        day = history.last_day if on is None else to_day(on)
        if day < (began := history.bouts["date"].min().date()):
            raise InvalidArgument(f"The history begins on {began}, so nobody was ranked on {day}.")
        table = self._named(self._snapshot.rankings.export([day]))
        if division is None:
            return table
        require_one_of("division", division, (*DIVISIONS, POUND_FOR_POUND))
        if division == POUND_FOR_POUND:
            listed = self._snapshot.rankings.pound_for_pound(day)
            places = table["fighter_id"].map({each.fighter_id: each.place for each in listed})
            table = table.assign(place=places.astype("Int64"))
        else:
            table = table[table["division"] == division]
        return table.dropna(subset="place").sort_values("place")

    def backtest(self, since: Day, *, between_rounds: bool = False) -> pd.DataFrame:
        """By `fight_id`: each bout's forecast from earlier bouts alone, beside its result.

        With `between_rounds` there is a row for each break that a bout outlived.
        """
        history, past, day = self._snapshot.history, self._snapshot.past_forecasts, to_day(since)
        if day > history.last_day:
            raise InvalidArgument(f"The history ends on {history.last_day}. Give an earlier date.")
        forecasts = past.backtest_between_rounds(day) if between_rounds else past.backtest(day)
        results = history.bouts[["date", "first_id", "second_id", "outcome", "method", "end_round"]]
        return self._named(results.join(forecasts, how="inner"))

    def track_record(self) -> pd.DataFrame:
        """How the forecast and its baselines did in the last few years, each figure with its 95% margin."""
        record, rows = self._snapshot.track_record, []
        for each in (performance for group in (record.groups if record else []) for performance in group):
            row: dict[str, Any] = {"name": each.name, "bouts": each.bouts}
            for figure in ("accuracy", "log_loss", "points"):
                estimate = getattr(each, figure)
                row |= {figure: estimate.value, f"{figure}_margin": estimate.margin}
            rows.append(row)
        return pd.DataFrame(rows)

    def calibration(self) -> pd.DataFrame:
        """For each band of chances given to a favourite in those years, how often the favourite `won`."""
        record = self._snapshot.track_record
        bands = record.calibration if record else ()
        rows = [(each.low, each.high, each.bouts, each.stated, each.won.value) for each in bands]
        return pd.DataFrame(rows, columns=["low", "high", "bouts", "stated", "won"])

    def _only(self, fighter: str | None, table: pd.DataFrame) -> pd.DataFrame:
        if fighter is None:
            return table
        whose = ["fighter_id"] if "fighter_id" in table else ["first_id", "second_id"]
        return table[(table[whose] == self._snapshot.fighter(fighter).id).any(axis="columns")]

    def _named(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table, with a column of names after each column of ids."""
        table, names = table.copy(), self._snapshot.history.fighters["name"]
        for ids, column in NAME_COLUMNS.items():
            if ids in table:
                table.insert(list(table).index(ids) + 1, column, table[ids].map(names))
        return table


def _rating_column(name: str) -> str:
    """STeloR's score for winning rounds is called `rounds`, which other tables use for a count."""
    return f"stelor_{name}" if name in FIGURES else name
