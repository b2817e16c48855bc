from dataclasses import replace
from datetime import date
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import InvalidArgument, fit
from analytics.forecast.track_record import break_records
from analytics.history import STATS
from analytics.maths import logit
from analytics.points import Method, full_calls
from analytics.xr.round_model import JUDGED_STATS
from tests.replay.live_counts import measure

SINCE = date(2023, 1, 1)
QUIET = dict.fromkeys(JUDGED_STATS, 0) | {"sig_landed": 6, "sig_attempted": 25, "head_landed": 4}
BUSY = QUIET | {"sig_landed": 24, "sig_attempted": 55, "head_landed": 18}
COUNTS = st.dictionaries(st.sampled_from(list(JUDGED_STATS)), st.integers(0, 1500) | st.just(np.nan))


def times(counts, factor):
    return {stat: count * factor for stat, count in counts.items()}


@pytest.fixture
def before(snapshot, cast):
    return snapshot.forecast(cast.veteran, cast.rival)


@given(
    data=st.data(),
    rounds=st.sampled_from([1, 3, 5]),
    line=st.none() | st.floats(0, 1),
    totals=st.dictionaries(st.integers(1, 5), st.tuples(COUNTS, COUNTS)),
)
def test_any_counts_give_one_distribution_that_mirrors(snapshot, cast, data, rounds, line, totals):
    completed = data.draw(st.integers(1, rounds))
    before = snapshot.forecast(cast.veteran, cast.rival, rounds=rounds).with_market(line)
    turned = replace(before, chances={replace(c, side=1 - c.side): p for c, p in before.chances.items()})
    now = snapshot.forecast_between_rounds(before, completed, totals)
    swapped = {number: pair[::-1] for number, pair in totals.items()}
    mirrored = snapshot.forecast_between_rounds(turned, completed, swapped)

    assert list(now.chances) == full_calls(rounds)
    assert now.chance() == pytest.approx(1)
    assert all((p > 0) == (call.round is None or call.round > completed) for call, p in now.chances.items())
    assert now.chances == pytest.approx({replace(c, side=1 - c.side): p for c, p in mirrored.chances.items()})
    assert sum(reason.pull for reason in now.reasons) == pytest.approx(logit(now.chance(0)), abs=1e-5)


@pytest.mark.parametrize("totals", [None, {1: ({}, {})}, {1: (times(BUSY, 0),) * 2}, {2: (BUSY, QUIET)}])
def test_with_no_statistics_it_only_rules_out_the_rounds_fought(snapshot, before, totals):
    left = 1 - before.chance(round=1)
    expected = {call: 0 if call.round == 1 else p / left for call, p in before.chances.items()}
    assert snapshot.forecast_between_rounds(before, 1, totals).chances == pytest.approx(expected)


def test_rounds_won_add_up_and_a_missed_break_changes_little(snapshot, before):
    totals = {1: (BUSY, QUIET), 2: (times(BUSY, 2), times(QUIET, 2))}
    one, two = (snapshot.forecast_between_rounds(before, number, totals) for number in (1, 2))
    assert before.chance(0) < one.chance(0) < two.chance(0) < 1
    assert two.factors[0].text == "The rounds so far"
    assert two.chance(1, Method.DEC) < 0.2 * before.chance(1, Method.DEC)
    assert snapshot.forecast_between_rounds(before, 2, {2: totals[2]}).chances == pytest.approx(two.chances)
    second_unread = snapshot.forecast_between_rounds(before, 2, {1: totals[1]})
    assert before.chance(0) < second_unread.chance(0) < two.chance(0)


@pytest.mark.parametrize(
    ("completed", "totals", "cause"),
    [
        (0, None, "no round 0"),
        (4, None, "no round 4"),
        (1, {0: (BUSY, QUIET)}, "counted from 1"),
        (1, {1: (BUSY,)}, "pair"),
        (1, {1: ({"strikes": 3}, {})}, "no statistic"),
        (1, {1: ({"knockdowns": -1}, {})}, "can't be -1"),
    ],
)
def test_what_makes_no_sense_is_refused(snapshot, before, completed, totals, cause):
    with pytest.raises(InvalidArgument, match=cause):
        snapshot.forecast_between_rounds(before, completed, totals)


def test_nothing_is_counted_twice(snapshot, before):
    at_a_break = snapshot.forecast_between_rounds(before, 1)
    with pytest.raises(InvalidArgument, match="before the bout"):
        snapshot.forecast_between_rounds(at_a_break, 2)
    with pytest.raises(ValueError, match="before the bout"):
        at_a_break.with_market(0.6)


def test_a_past_bout_is_forecast_as_it_was_on_the_night(snapshot, history):
    day = history.bouts.loc[history.bouts["date"] >= "2024", "date"].min()
    live, table = fit(history.before(day)), snapshot.tables.backtest(day, between_rounds=True)
    night = history.bouts[history.bouts["date"] == day]
    assert table.index.isin(night.index).sum() == (night["end_round"] - 1).sum() > 5
    for fight_id, bout in night.iterrows():
        line, *prices = history.lines.loc[fight_id] if fight_id in history.lines.index else [None]
        before = live.forecaster.forecast(
            bout.first_id, bout.second_id, day.date(), bout.scheduled_rounds, bout.division
        ).with_market(line, tuple(prices))
        rounds = history.rounds[history.rounds["fight_id"] == fight_id].set_index(["round", "side"])
        running = rounds[list(STATS)].groupby("side").cumsum()
        totals = {number: each.to_dict("records") for number, each in running.groupby("round")}
        said = [before, *(live.forecast_between_rounds(before, n, totals) for n in range(1, bout.end_round))]

        for then, recalled in zip(said, snapshot.forecasts_at_the_time(fight_id), strict=True):
            assert recalled.chances == pytest.approx(then.chances, abs=1e-4)
        listed = table.loc[table.index == fight_id, "p_blend"].tolist()
        assert listed == pytest.approx([each.chance(0) for each in said[1:]], abs=1e-4)
    with pytest.raises(LookupError, match="No bout"):
        snapshot.forecasts_at_the_time("unknown")


def test_the_rounds_so_far_improve_the_forecast(snapshot, history):
    overall, first, second, *_ = break_records(
        history, snapshot.past_forecasts.backtest_between_rounds(SINCE)
    )
    assert second.log_loss < first.log_loss < first.log_loss_before
    assert overall.log_loss < overall.log_loss_before - 0.03


def test_the_stand_ins_live_counts_keep_some_of_that_gain(snapshot):
    loss = measure(snapshot, "2025-03-01", Random(1))["winner log loss"]
    assert loss["official"] < loss["live"] < loss["none"]


def test_real_beatings_and_submission_attempts_foretell_their_own_finish(real_snapshot):
    before = real_snapshot.forecast("Dustin Poirier", "Justin Gaethje")

    def after(**more):
        return real_snapshot.forecast_between_rounds(before, 1, {1: (BUSY | more, BUSY)})

    even, attempts = after(), after(sub_attempts=2)
    beating = after(knockdowns=1, head_landed=45, sig_landed=51, sig_attempted=85)
    assert beating.chance(0, Method.KO) > even.chance(0, Method.KO)
    assert beating.chance(1, Method.KO) < even.chance(1, Method.KO)
    assert attempts.chance(0, Method.SUB) > even.chance(0, Method.SUB)


def test_every_real_bout_has_a_forecast_at_each_break(real_snapshot):
    table = real_snapshot.tables.backtest("1993-01-01", between_rounds=True)
    assert table["p_blend"].between(0, 1, inclusive="neither").all()
    assert table[["p_ko", "p_sub", "p_dec"]].sum(axis=1).to_numpy() == pytest.approx(1)
    assert table["date"].min() < pd.Timestamp("2000-01-01")
