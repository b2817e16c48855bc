from datetime import date

import pandas as pd
import pytest

from analytics.fitting import fit

DAY = date(2025, 7, 5)


def test_a_prime_is_the_ratings_peak_and_does_not_age(snapshot, cast):
    forecaster, fighters = snapshot.forecaster, snapshot.xr.careers.index
    assert all(forecaster.prime(each) == snapshot.stelor.card(each).peak_date for each in fighters[::10])
    pair = cast.veteran.id, fighters[0]
    now, later = (forecaster.forecast(*pair, day, primes=True) for day in (DAY, date(2060, 1, 1)))
    assert "Younger" not in [factor.text for factor in now.factors]
    assert now == later != forecaster.forecast(*pair, DAY)
    assert forecaster.forecast(*pair[::-1], DAY, primes=True).chance(1) == now.chance(0)


def test_a_debutant_has_no_prime_and_has_not_retired(snapshot, cast):
    forecaster = snapshot.forecaster
    for debutant in (cast.debutant.id, None):
        assert (forecaster.prime(debutant), forecaster.retired(debutant)) == (None, False)
        assert forecaster.forecast(debutant, None, DAY, primes=True) == forecaster.forecast(
            debutant, None, DAY
        )


def test_retirement_is_counted_from_the_end_of_history(history):
    old = history.before(pd.Timestamp("2021-01-01"))
    snapshot = fit(old)
    idle_days = (old.bouts["date"].max() - snapshot.xr.careers["last_fought"]).dt.days
    retired = idle_days.index.map(snapshot.forecaster.retired)
    assert retired.tolist() == (idle_days > 730).tolist()
    assert 0 < sum(retired) < len(retired) / 2


@pytest.mark.parametrize(
    ("one", "other", "gap"),
    [
        ("Lightweight", "Lightweight", False),
        ("Light Heavyweight", "Heavyweight", False),
        ("Women's Strawweight", "Women's Flyweight", False),
        ("Bantamweight", "Lightweight", True),
        ("Women's Flyweight", "Flyweight", True),
    ],
)
def test_a_gap_in_size(snapshot, one, other, gap):
    divisions = snapshot.xr.careers["division"]
    pair = divisions.index[divisions == one][0], divisions.index[divisions == other][1]
    assert snapshot.forecaster.size_gap(*pair) == snapshot.forecaster.size_gap(*pair[::-1]) == gap


def test_a_debutant_is_sized_by_their_listed_weight_or_not_at_all(snapshot, cast):
    divisions = snapshot.xr.careers["division"]
    heavyweight = divisions.index[divisions == "Heavyweight"][0]
    assert snapshot.forecaster.size_gap(cast.debutant.id, heavyweight)
    assert not snapshot.forecaster.size_gap(cast.debutant.id, cast.veteran.id)
    assert not snapshot.forecaster.size_gap(None, heavyweight)


def test_real_dream_fights(real_snapshot):
    forecaster, day = real_snapshot.forecaster, date(2024, 12, 14)
    ids = {name: fighter_id for fighter_id, name in real_snapshot.history.fighters["name"].items()}
    friends = ids["Khabib Nurmagomedov"], ids["Islam Makhachev"]
    assert [forecaster.retired(each) for each in friends] == [True, False]
    assert 0.35 < forecaster.forecast(*friends, day, 5, primes=True).chance(0) < 0.65
    assert forecaster.forecast(friends[0], ids["Benson Henderson"], day, primes=True).chance(0) > 0.5
    assert (
        0.5 < forecaster.forecast(ids["Jon Jones"], ids["Francis Ngannou"], day, primes=True).chance(0) < 0.8
    )
    assert forecaster.size_gap(ids["Valentina Shevchenko"], ids["Derrick Lewis"])
    # St-Pierre's last bout was at middleweight.
    assert forecaster.size_gap(ids["Georges St-Pierre"], friends[0])
    assert not forecaster.size_gap(ids["Georges St-Pierre"], friends[0], primes=True)
