import pickle
import subprocess
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.fitting import STEPS, fit
from analytics.forecast.constants import CHOSEN
from analytics.forecast.evidence import gather_evidence
from analytics.forecast.features import TRAIT_PAIRS
from analytics.forecast.fit import fit_forecaster
from analytics.forecast.outlook import THE_LINE, Forecast, market_chance
from analytics.forecast.past_bouts import past_bouts
from analytics.forecast.profiles import Build
from analytics.forecast.reasons import THEMES
from analytics.forecast.track_record import track_record
from analytics.history import DIVISIONS, METHOD_PRICES
from analytics.maths import logit
from analytics.points import Call, Method, Rules, full_calls
from analytics.xr.fit import score_rounds

DAY = date(2025, 7, 5)
SINCE = date(2023, 1, 1)
NUMBERS = ["p_first", "p_blend", "p_ko", "p_sub"]


@pytest.fixture(scope="module")
def walked(snapshot):
    return snapshot.past_forecasts.backtest(SINCE)


def backtest(history, since):
    return fit(history).past_forecasts.backtest(since)


def only(chances, rounds=3):
    return Forecast(dict.fromkeys(full_calls(rounds), 0.0) | chances, rounds)


@given(
    data=st.data(),
    rounds=st.sampled_from([3, 5]),
    division=st.sampled_from([None, "Catchweight", *DIVISIONS]),
)
def test_any_pairing_gets_one_distribution_that_mirrors_exactly(snapshot, data, rounds, division):
    fighters = st.one_of(st.none(), st.sampled_from(snapshot.history.fighters.index.tolist()))
    a, b, day = (
        data.draw(fighters),
        data.draw(fighters),
        data.draw(st.dates(date(1990, 1, 1), date(2090, 1, 1))),
    )
    ahead, behind = (snapshot.forecaster.forecast(*pair, day, rounds, division) for pair in [(a, b), (b, a)])
    assert list(ahead.chances) == full_calls(rounds)
    assert min(ahead.chances.values()) > 0
    assert ahead.chance() == pytest.approx(1)
    assert ahead.chances == {replace(call, side=1 - call.side): p for call, p in behind.chances.items()}
    assert ahead.factors == tuple(replace(factor, side=1 - factor.side) for factor in behind.factors)
    six_stat = snapshot.six_stat.chance(a, b), snapshot.six_stat.chance(b, a)
    assert six_stat == (None, None) if 0 in ahead.bouts else sum(six_stat) == pytest.approx(1)


def test_debutants_and_the_long_absent_are_thin(snapshot):
    careers = snapshot.xr.careers
    veteran = careers[careers["last_fought"] > "2025"]["rounds"].idxmax()
    forecast = snapshot.forecaster.forecast(veteran, None, DAY)
    assert (forecast.thin, forecast.bouts) == ((1,), (careers.loc[veteran, "fights"], 0))
    assert snapshot.forecaster.forecast(veteran, None, date(2040, 1, 1)).thin == (0, 1)
    unknowns = snapshot.forecaster.forecast(None, None, DAY)
    assert (unknowns.chance(0), unknowns.factors) == (pytest.approx(0.5), ())


def test_what_cant_be_forecast_is_refused(snapshot, cast):
    forecaster = snapshot.forecaster
    with pytest.raises(LookupError, match=cast.veteran.name):
        forecaster.forecast(cast.veteran.name, cast.rival.id, DAY)
    for rounds in (0, 6, 7, 2.5):
        with pytest.raises(ValueError, match="1 to 5 rounds"):
            forecaster.forecast(cast.veteran.id, cast.rival.id, DAY, rounds)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda forecast: forecast.chance(2), "side is 2"),
        (lambda forecast: forecast.chance(0, "KO"), "one of ko, sub, dec"),
        (lambda forecast: forecast.chance(round=4), "round is 4"),
        (lambda forecast: forecast.with_market(-150), "from 0 to 1"),
        (lambda forecast: forecast.with_market(np.nan), "from 0 to 1"),
    ],
)
def test_a_forecast_refuses_what_it_has_no_chance_for(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask(only({Call(0, Method.DEC): 0.5, Call(1, Method.DEC): 0.5}))


def test_every_input_belongs_to_one_reason(snapshot):
    explained = [feature for theme in THEMES for feature in theme.features]
    assert sorted([*explained, *TRAIT_PAIRS]) == sorted(
        [*snapshot.forecaster.model.winner_weights, "opposition", "peak_rating"]
    )


@given(data=st.data())
def test_an_advantage_is_said_only_of_the_fighter_who_has_it(snapshot, data):
    fighters = snapshot.history.fighters.join(snapshot.xr.careers["fights"]).dropna()
    pair = [fighters.iloc[data.draw(st.integers(0, len(fighters) - 1))] for _ in range(2)]
    facts = {"Younger": "born", "Longer reach": "reach_in", "More UFC experience": "fights"}
    for factor in snapshot.forecaster.forecast(pair[0].name, pair[1].name, DAY).factors:
        assert factor.text in [theme.text for theme in THEMES]
        if fact := facts.get(factor.text):
            assert pair[factor.side][fact] > pair[1 - factor.side][fact]


def test_factors_tell_the_truth_about_age(snapshot):
    fighters = snapshot.history.fighters.loc[snapshot.xr.careers.index].dropna(subset="born")
    old, young = fighters["born"].idxmin(), fighters["born"].idxmax()
    said = {(factor.text, factor.side) for factor in snapshot.forecaster.forecast(old, young, DAY).factors}
    assert ("Younger", 1) in said


def test_the_best_pick_follows_the_leagues_points():
    forecast = only({Call(0, Method.DEC): 0.25, Call(0, Method.KO, 1): 0.3, Call(1, Method.DEC): 0.45})
    picks = forecast.best_picks()
    assert [pick.call for pick in picks] == [Call(0, Method.KO, 1), Call(1, Method.DEC), Call(0, Method.DEC)]
    assert [pick.points for pick in picks] == pytest.approx([0.25 + 4 * 0.3, 3 * 0.45, 3 * 0.25 + 0.3])
    assert forecast.best_picks(Rules(bonus=0), 1)[0].call == Call(1, Method.DEC)


def test_the_blend_moves_the_winner_and_keeps_how_each_wins():
    assert market_chance(1.9, 1.9) == 0.5
    assert market_chance(1.2, 4.8) == pytest.approx(0.8)
    forecast = only({Call(0, Method.DEC): 0.1, Call(0, Method.SUB, 2): 0.3, Call(1, Method.DEC): 0.6})
    forecast = replace(forecast, bouts=(1, 9))
    blend = forecast.with_market(0.8)
    odds = 4**CHOSEN.blend.line_weight * (2 / 3) ** CHOSEN.blend.model_weight
    assert (blend.chance(0) / blend.chance(1), blend.chance()) == pytest.approx((odds, 1))
    assert blend.chance(0, Method.SUB) == pytest.approx(0.75 * blend.chance(0))
    assert (forecast.market, blend.market) == (None, 0.8)
    assert forecast.with_market(None) is forecast
    with pytest.raises(ValueError, match="already"):
        blend.with_market(0.8)


def test_the_line_counts_for_more_against_a_debutant():
    even = Forecast(dict.fromkeys(full_calls(1), 1 / 6), 1)
    first, second, seasoned = (
        replace(even, bouts=each).with_market(0.8) for each in [(0, 9), (9, 0), (1, 9)]
    )
    assert first.chance(0) == second.chance(0) > 0.8 > seasoned.chance(0) > 0.5


def test_method_prices_move_how_each_wins_and_not_who_or_when():
    forecast = Forecast(dict.fromkeys(full_calls(1), 1 / 6), 1)
    # Side 0's knockout is priced at 32 times its other ways, and 32 ** 0.8 is 16.
    blend = forecast.with_market(0.5, (2, 64, 64, 6, 6, 6))
    assert list(blend.chances.values()) == pytest.approx([1 / 36, 16 / 36, 1 / 36, 1 / 6, 1 / 6, 1 / 6])
    assert blend.best_picks()[0].call == Call(0, Method.KO, 1)


@given(prices=st.lists(st.floats(1.01, 1000), min_size=6, max_size=6), line=st.floats(0, 1))
def test_method_prices_mirror_and_may_be_chances(snapshot, cast, prices, line):
    pair = cast.veteran.id, cast.rival.id
    forecast, mirrored = (snapshot.forecaster.forecast(*each, DAY, 5) for each in (pair, pair[::-1]))
    plain, blend = forecast.with_market(line), forecast.with_market(line, tuple(prices))
    assert (blend.chance(0), blend.chance()) == pytest.approx((plain.chance(0), 1))
    early, early_before = (
        each.chance(1, Method.KO, 1) / each.chance(1, Method.KO) for each in (blend, plain)
    )
    assert early == pytest.approx(early_before)
    chances = tuple(0.8 / price for price in prices[3:] + prices[:3])
    turned = mirrored.with_market(1 - line, chances).chances
    assert {replace(call, side=1 - call.side): p for call, p in turned.items()} == pytest.approx(
        blend.chances
    )


@pytest.mark.parametrize(
    "prices", [(2, 3, 4), (-150, 200, 300, 400, 500, 600), (0.5, 2, 3, 4, 5, 6), (np.nan,) * 6]
)
def test_other_kinds_of_method_price_are_refused(prices):
    with pytest.raises(ValueError, match="six decimal prices"):
        Forecast(dict.fromkeys(full_calls(1), 1 / 6), 1).with_market(0.5, prices)


@given(data=st.data(), line=st.one_of(st.none(), st.floats(0, 1)))
def test_the_reasons_add_up_to_the_one_chance(snapshot, data, line):
    fighters = st.sampled_from(snapshot.history.fighters.index.tolist())
    a, b = data.draw(fighters), data.draw(fighters)
    forecast = snapshot.forecaster.forecast(a, b, DAY).with_market(line)
    assert sum(reason.pull for reason in forecast.reasons) == pytest.approx(
        logit(forecast.chance(0)), abs=1e-9
    )
    mirrored = snapshot.forecaster.forecast(b, a, DAY).with_market(None if line is None else 1 - line)
    assert mirrored.chance(1) == pytest.approx(forecast.chance(0))


def test_a_lopsided_line_is_the_main_reason_and_takes_the_pick(snapshot):
    forecast = snapshot.forecaster.forecast(None, None, DAY).with_market(0.1)
    (factor,) = forecast.factors
    assert (factor.text, factor.side, factor.shift) == (THE_LINE, 1, pytest.approx(forecast.chance(1) - 0.5))
    assert forecast.best_picks()[0].call.side == 1


def test_p_first_knows_neither_the_bouts_own_line_nor_any_later_one(history, walked):
    days = history.bouts["date"]
    night = days[days >= "2024-05"].min()
    lines = history.lines.copy()
    lines[days[lines.index] >= night] = [0.97, 0.9, 0.02, 0.05, 0.01, 0.01, 0.01]
    again = backtest(history.with_lines(lines), SINCE)
    days, moved = days[again.index], (again[NUMBERS] - walked[NUMBERS]).abs()
    assert moved.loc[days <= night, "p_first"].max() < 1e-12
    assert moved[days < night].max(axis=None) < 1e-12
    assert moved.loc[days == night, "p_blend"].max() > 0.1
    assert moved.loc[days > night, "p_first"].max() > 0.1


def test_earlier_lines_help_and_a_handful_of_them_do_no_harm(history, walked):
    def log_loss(table, column="p_first"):
        outcomes = history.bouts["outcome"][table.index]
        winners = table[column].where(outcomes == "first", 1 - table[column])
        return -np.log(winners[outcomes.isin(["first", "second"])]).mean()

    without = backtest(history.with_lines(history.lines[:0]), SINCE)
    assert without["p_blend"].equals(without["p_first"])
    assert log_loss(walked, "p_blend") < log_loss(walked) < log_loss(without)
    in_2022 = history.lines[history.bouts["date"][history.lines.index].dt.year == 2022]
    handful = backtest(history.with_lines(in_2022[-60:]), SINCE)
    assert (handful[NUMBERS] - without[NUMBERS]).abs().mean().max() < 0.01


def test_close_losses_to_the_best_are_not_called_good_form(real_snapshot):
    forecaster, log = real_snapshot.forecaster, real_snapshot.xr.log
    last_five = log[log["date"] > "2019"].groupby("fighter_id").tail(5)
    losses = (last_five["result"] == "loss").groupby(last_five["fighter_id"]).sum()
    ferguson = "22a92d7f62195791"
    assert losses[ferguson] == 5
    said = {
        reason.text: reason.pull for reason in forecaster.forecast(ferguson, None, date(2024, 12, 14)).reasons
    }
    assert said["Better recent showings"] < 0 < said["Tougher recent opponents"]


def test_an_outside_build_fills_in_only_what_history_lacks(snapshot, cast):
    def chance(fighter_id, build=None):
        return snapshot.forecaster.forecast(fighter_id, cast.veteran.id, DAY, builds=(build, None)).chance(0)

    listed = snapshot.history.fighters.loc[cast.debutant.id]
    same = Build(listed["born"].date(), listed["height_in"], None, listed["stance"].lower())
    assert chance(None, same) == pytest.approx(chance(cast.debutant.id))
    assert chance(None, Build(born=date(2002, 1, 1))) > chance(None, Build(born=date(1986, 1, 1))) + 0.05
    assert chance(None, Build()) == chance(None, Build(height_in=0)) == chance(None)
    assert chance(cast.debutant.id, Build(date(1970, 1, 1), 60.0)) == chance(cast.debutant.id)
    assert chance(cast.debutant.id, Build(reach_in=90.0)) != chance(cast.debutant.id)


def test_the_forecast_follows_a_trend_towards_decisions(history, snapshot):
    rounds, bouts = score_rounds(history).as_known, history.bouts
    # From no decisions in the first bouts to nothing else in the last.
    judged = np.random.default_rng(0).random(len(bouts)) < np.linspace(0, 1, len(bouts))
    trending = bouts.assign(method=np.where(judged, "dec", "ko"), end_round=np.where(judged, 3, 1))
    history = replace(history, bouts=trending)
    forecaster = fit_forecaster(
        history,
        past_bouts(history, gather_evidence(history, rounds), CHOSEN),
        snapshot.stelor,
    )
    assert forecaster.forecast(None, None, DAY).chance(method=Method.DEC) > 0.6


def test_removing_later_bouts_changes_no_earlier_forecast(history, walked):
    shorter = history.before(pd.Timestamp("2024-05-01"))
    seen = shorter.fighters.index.isin(shorter.bouts[["first_id", "second_id"]].to_numpy().ravel())
    earlier = backtest(replace(shorter, fighters=shorter.fighters[seen]), SINCE)
    assert 200 < len(earlier) < len(walked)
    pd.testing.assert_frame_equal(earlier, walked.loc[earlier.index], rtol=0, atol=1e-9)


def test_a_forecast_knows_neither_that_nights_results_nor_name_order_nor_todays_weight(history, walked):
    bouts, rounds = history.bouts.copy(), history.rounds.copy()
    night = bouts.index[bouts["date"] == bouts["date"].max()]
    # The names change places and the results don't, so the other fighter wins, with the other's statistics.
    bouts.loc[night, ["first_id", "second_id"]] = bouts.loc[night, ["second_id", "first_id"]].to_numpy()
    changed = rounds["fight_id"].isin(night)
    rounds.loc[changed, "fighter_id"] = (
        rounds.loc[changed, "fighter_id"].to_numpy().reshape(-1, 2)[:, ::-1].ravel()
    )
    fighters, lines = history.fighters.assign(weight_lb=300.0), history.lines.copy()
    turned = np.column_stack([1 - lines["first"], np.roll(lines[list(METHOD_PRICES)], 3, axis=1)])
    lines[lines.index.isin(night)] = turned[lines.index.isin(night)]
    changed = replace(history, bouts=bouts, rounds=rounds, fighters=fighters, lines=lines)
    again = backtest(changed, date(2025, 1, 1))
    winners = ["p_first", "p_blend", "p_six_stat", "p_stelor"]
    assert again.loc[night, winners].to_numpy() == pytest.approx(1 - walked.loc[night, winners].to_numpy())
    assert again.loc[night, "p_ko"].tolist() == pytest.approx(walked.loc[night, "p_ko"].tolist())


def test_the_backtest_says_what_the_live_forecast_said(history, walked):
    day = history.bouts.loc[history.bouts["date"] >= "2024", "date"].min()
    live = fit(history.before(day))
    for fight_id, bout in history.bouts[history.bouts["date"] == day].iterrows():
        forecast = live.forecaster.forecast(
            bout.first_id, bout.second_id, day.date(), bout.scheduled_rounds, bout.division
        )
        line, *prices = history.lines.loc[fight_id] if fight_id in history.lines.index else [None]
        alone, forecast = forecast, forecast.with_market(line, tuple(prices))
        said = [
            alone.chance(0),
            forecast.chance(0),
            forecast.chance(method=Method.KO),
            forecast.best_picks()[0].points,
        ]
        assert said == pytest.approx(
            walked.loc[fight_id, ["p_first", "p_blend", "p_ko", "pick_expected_points"]].tolist()
        )
        if 0 not in forecast.bouts:
            six_stat = live.six_stat.chance(bout.first_id, bout.second_id)
            assert six_stat == pytest.approx(walked.loc[fight_id, "p_six_stat"])


def test_a_track_record_worked_out_on_paper(history):
    bouts = history.bouts.iloc[:3].assign(
        outcome=["first", "second", "draw"], method=["ko", "dec", "dec"], end_round=[2, 3, 3]
    )
    forecasts = pd.DataFrame(
        {
            "p_first": 0.8,
            "p_blend": 0.8,
            "p_ko": 0.5,
            "p_sub": 0.25,
            "p_dec": 0.25,
            "p_market": np.nan,
            "p_stelor": 0.4,
            "p_six_stat": 0.5,
        },
        bouts.index,
    ).assign(pick_side="first", pick_method="ko", pick_round=2)
    record = track_record(replace(history, bouts=bouts), forecasts)
    ours, stelor, six_stat = record.forecast, *record.others
    assert (ours.bouts, ours.accuracy.value, ours.points.value) == (2, 0.5, 2)
    assert ours.log_loss.value == pytest.approx(-np.log(0.8 * 0.2) / 2)
    assert record.method_log_loss.value == pytest.approx(-np.log(0.5 * 0.25) / 2)
    assert (stelor.points.value, six_stat.accuracy.value) == (1.5, 0.5)
    assert [(band.bouts, band.stated, band.won.value) for band in record.calibration] == [(2, 0.8, 0.5)]


@pytest.mark.parametrize("cards", [1, 4])
def test_a_tiny_history_still_fits(history, cards):
    steps = []
    tiny = history.before(history.bouts["date"].unique()[cards])
    bout = tiny.bouts.iloc[0]
    forecast = fit(tiny, steps.append).forecaster.forecast(bout.first_id, bout.second_id, DAY)
    assert 0.05 < forecast.chance(0) < 0.95
    assert tuple(steps) == STEPS


def test_using_a_snapshot_needs_no_fitting_library(snapshot):
    script = (
        "import datetime, pickle, sys; snapshot = pickle.load(sys.stdin.buffer);"
        "snapshot.forecaster.forecast(None, None, datetime.date.today()).best_picks();"
        "print([name for name in ('scipy', 'sklearn') if name in sys.modules])"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(snapshot), capture_output=True, check=True
    )
    assert run.stdout.strip() == b"[]"
