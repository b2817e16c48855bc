import math
from datetime import timedelta

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.stelor.base_rates import base_rates, corners, head_starts
from analytics.stelor.elo import Rating, contest, expectation
from analytics.stelor.fit import fit_stelor
from analytics.stelor.scores import FINISH_SCORES
from tests.support.careers import START, Bout, history_of, rated, streak

SHOOTS = ({"td_attempted": 4.0}, {})


def points(stelor, name, score="overall"):
    return stelor.card(name).scores[score].value


@pytest.mark.parametrize(("start", "winner_ends", "loser_ends"), [(800, 810, 790), (0, 10, -10)])
def test_the_articles_example_and_its_lego_form(start, winner_ends, loser_ends):
    q = math.log(10) / 400
    variance_for_k_of_20 = 20 / (q - 10 * q**2)
    winner, loser = Rating(start, variance_for_k_of_20), Rating(start, variance_for_k_of_20)
    assert expectation(winner.points, loser.points) == 0.5
    contest(winner, loser, result=1)
    assert (winner.points, loser.points) == pytest.approx((winner_ends, loser_ends))


@given(st.floats(-900, 900), st.floats(0, 1), st.floats(-900, 0), st.floats(100, 150**2))
def test_a_contest_between_the_equally_known_is_zero_sum_and_adds_certainty(
    gap, result, head_start, variance
):
    attack, defence = Rating(gap, variance), Rating(0, variance)
    contest(attack, defence, result, head_start)
    assert attack.points + defence.points == pytest.approx(gap, abs=1e-9)
    assert 0 < attack.variance == defence.variance < variance


def test_two_average_fighters_are_expected_to_finish_at_the_base_rate():
    head_start = head_starts(pd.DataFrame({"ko": [1 / 11]}))["ko"].item()
    assert head_start == pytest.approx(-400)


@pytest.mark.parametrize(
    ("method", "attack", "defence", "unused"),
    [("ko", "ko_power", "chin", "sub_threat"), ("sub", "sub_threat", "sub_defence", "ko_power")],
)
def test_a_finish_wins_its_round_and_moves_its_own_scores(method, attack, defence, unused):
    stelor = rated([Bout("Ann", "Bea", method=method, end_round=1, first_wins_rounds=0.1)])
    assert points(stelor, "Ann", "rounds") > 0 > points(stelor, "Bea", "rounds")
    assert points(stelor, "Ann", attack) == pytest.approx(-points(stelor, "Bea", defence))
    assert points(stelor, "Ann", attack) > 0 > points(stelor, "Ann", unused)


def test_name_order_changes_nothing():
    listed_first = rated([Bout("Ann", "Bea", method="ko", first_wins_rounds=0.75)])
    listed_second = rated([Bout("Bea", "Ann", method="ko", outcome="second", first_wins_rounds=0.25)])
    pd.testing.assert_frame_equal(listed_first.standing, listed_second.standing)


def test_an_overturned_knockout_earns_no_power():
    assert points(rated([Bout("Ann", "Bea", method="ko", outcome="nc")]), "Ann", "ko_power") < 0


def test_a_knockout_is_worth_more_where_they_are_rare():
    heavy = streak("Big", 30, method="ko", end_round=1, division="Heavyweight")
    light = streak("Small", 30, division="Flyweight")
    finishes = [Bout(name, f"{name}'s", 3600, "ko", 1, name) for name in ("Heavyweight", "Flyweight")]
    stelor = rated([*heavy, *light, *finishes])
    assert points(stelor, "Flyweight", "ko_power") > points(stelor, "Heavyweight", "ko_power") + 5


def test_womens_featherweight_borrows_bantamweights_rates_and_keeps_its_own_ranking():
    earlier = [*streak("Ann", 9, method="ko", division="Women's Bantamweight"), *streak("Cal", 9)]

    def next_rate(division):
        return base_rates(corners(history_of([*earlier, Bout("X", "Y", 999, division=division)])))["ko"].iloc[
            -1
        ]

    assert next_rate("Women's Featherweight") == next_rate("Women's Bantamweight") > next_rate("Lightweight")
    stelor = rated([*earlier, *streak("Bea", 9, division="Women's Featherweight")])
    assert list(stelor.leaders(division="Women's Featherweight").index) == ["Bea"]


def test_a_type_is_judged_from_earlier_fights_only():
    card = rated(streak("Ann", 3, stats=SHOOTS)).card("Ann")
    assert card.kind == "grappler"
    assert {context.label: context.rounds for context in card.contexts if context.rounds} == {
        "Striker vs striker": 3,
        "Grappler vs striker": 6,
    }


def test_each_finish_score_is_the_sum_of_its_four_contexts(snapshot):
    for fighter_id in snapshot.stelor.standing.index[::20]:
        card = snapshot.stelor.card(fighter_id)
        for score in FINISH_SCORES:
            assert sum(each.points[score] for each in card.contexts) == pytest.approx(
                card.scores[score].value
            )


def test_a_layoff_fades_strengths_but_not_weaknesses_and_adds_doubt():
    stelor = rated([Bout("Ann", "Bea")])
    soon, later = (stelor.pairing("Ann", "Bea", START + timedelta(days)) for days in (180, 180 + 5 * 365))
    assert soon["first_rounds"] == points(stelor, "Ann", "rounds")
    assert later["first_rounds"] == pytest.approx(soon["first_rounds"] / 2)
    assert later["second_rounds"] == soon["second_rounds"] < 0
    assert later["first_rounds_sd"] > soon["first_rounds_sd"]


def test_the_retired_leave_the_current_list_and_keep_their_peak():
    stelor = rated([*streak("Old", 6), *streak("New", 3, start=1500), *streak("Raw", 2, start=1500)])
    assert list(stelor.leaders().index) == ["New"]
    assert list(stelor.leaders(peak=True).index) == ["Old", "New"]
    assert stelor.card("Old").rank is None
    assert stelor.card("Old").scores["overall"] == stelor.card("Old").peak


def test_a_short_dominant_career_outranks_a_long_good_one_with_more_doubt():
    stelor = rated(
        [*streak("Long", 30, first_wins_rounds=0.75), *streak("Short", 5, 3000, first_wins_rounds=0.98)]
    )
    assert list(stelor.leaders().index) == ["Short", "Long"]
    assert stelor.card("Short").scores["overall"].sd > stelor.card("Long").scores["overall"].sd


@pytest.mark.parametrize(
    ("later", "home"),
    [
        (streak("Ann", 1, 400, division="Welterweight"), "Lightweight"),
        (streak("Ann", 2, 400, division="Welterweight"), "Welterweight"),
        (streak("Ann", 1, 400, division="Welterweight", title=True), "Welterweight"),
        (streak("Ann", 1, 400, division="Welterweight", title=True, outcome="second"), "Lightweight"),
        (streak("Ann", 2, 400, division="Catchweight"), "Lightweight"),
    ],
)
def test_moving_division_takes_a_second_bout_or_the_title(later, home):
    stelor = rated([*streak("Ann", 3), *later])
    assert stelor.card("Ann").division == home
    assert ("Ann" in stelor.leaders(division="Welterweight", peak=True).index) == (home == "Welterweight")


def test_a_tournament_nights_second_bout_uses_the_mornings_ratings():
    assert rated([Bout("Ann", "Bea"), Bout("Ann", "Cal")]).before["first_rounds"].tolist() == [0, 0]


def test_later_bouts_change_no_earlier_scores_and_a_live_pairing_gives_the_same_row(history, snapshot):
    whole = fit_stelor(history, snapshot.xr.rounds)
    day = history.bouts["date"].iloc[len(history.bouts) // 2]
    earlier = fit_stelor(history.before(day), snapshot.xr.rounds)
    pd.testing.assert_frame_equal(earlier.before, whole.before.loc[earlier.before.index])
    for bout in history.bouts[history.bouts["date"] == day].itertuples():
        live = earlier.pairing(bout.first_id, bout.second_id, day)
        assert [live[name] for name in whole.before] == pytest.approx(whole.before.loc[bout.Index].tolist())


def test_the_real_peak_list_has_the_greats_and_khabib_above_the_journeymen(real_snapshot):
    def names(**which):
        return list(
            real_snapshot.history.fighters["name"][real_snapshot.stelor.leaders(peak=True, **which).index]
        )

    assert {"Georges St-Pierre", "Jon Jones", "Khabib Nurmagomedov"} <= set(names()[:10])
    lightweights = names(division="Lightweight")
    assert "Khabib Nurmagomedov" in lightweights[:2]
    assert not {"Donald Cerrone", "Dustin Poirier"} & set(lightweights[:2])
    assert "Anderson Silva" not in names(division="Light Heavyweight")
