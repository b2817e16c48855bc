import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analytics.styles.archetypes import ARCHETYPES
from analytics.styles.fit import fit_styles, inflation_factors
from analytics.styles.metrics import WINDOWS, Measurer, tallies
from analytics.styles.model import STYLES
from analytics.styles.traits import MEASURES
from tests.support.careers import Bout, history_of, streak


def measured(bouts):
    table = tallies(history_of(bouts))
    return Measurer(table).measure(table["minutes"] > 0)


def test_each_rate_has_its_own_time_base():
    # Both fighters do the same, so the average that they are shrunk towards is their own figure.
    work = {"control_seconds": 60.0, "sig_attempted": 20.0, "sig_landed": 8.0, "td_landed": 1.0}
    ann = measured([Bout("Ann", "Bea", stats=(work, work))]).loc["Ann"]
    assert ann["control"] == pytest.approx(100 * 1 / 5)
    assert ann["volume"] == pytest.approx(20 / 4)
    assert ann["absorbed"] == pytest.approx(8 / 4)
    assert ann["takedowns"] == pytest.approx(15 * 1 / 3)


def test_time_spent_under_control_does_not_count_against_volume():
    top, bottom = {"control_seconds": 240.0, "sig_attempted": 50.0}, {"sig_attempted": 10.0}
    assert measured([Bout("Ann", "Bea", stats=(top, bottom))])["volume"].tolist() == pytest.approx([10, 10])


def test_unknown_control_time_is_left_out_rather_than_read_as_none():
    known, unknown = {"control_seconds": 60.0}, {"control_seconds": np.nan}
    bouts = [Bout("Ann", "Bea", stats=(unknown, unknown)), Bout("Ann", "Cal", 1, stats=(known, known))]
    assert measured(bouts)["control"].tolist() == pytest.approx([20, 20, 20])


def test_few_minutes_are_shrunk_further_than_many():
    busy = ({"sig_attempted": 100.0}, {"sig_attempted": 20.0})
    volume = measured([*streak("Old", 20, stats=busy), *streak("New", 1, end_round=1, stats=busy)])["volume"]
    assert volume["New"] == pytest.approx((100 + 10 * 12) / (5 + 10))
    assert volume["Old"] == pytest.approx((6000 + 10 * 12) / (300 + 10))


def test_a_window_holds_only_the_latest_fights(snapshot, cast):
    bouts = snapshot.history.bouts
    own = bouts[(bouts["first_id"] == cast.veteran.id) | (bouts["second_id"] == cast.veteran.id)]
    for window, count in (("last5", 5), ("last10", 10)):
        breakdown = snapshot.styles.breakdown(cast.veteran.id, window)
        assert (breakdown.bouts, breakdown.minutes) == pytest.approx(
            (count, own["seconds"].tail(count).sum() / 60)
        )


def test_inflation_factors_match_their_definition():
    columns = np.random.default_rng(0).normal(size=(500, 3))
    columns[:, 0] += 2 * columns[:, 1]
    standard = (columns - columns.mean(axis=0)) / columns.std(axis=0)
    unexplained = np.linalg.lstsq(standard[:, 1:], standard[:, 0])[1].item() / len(standard)
    assert inflation_factors(standard)[0] == pytest.approx(1 / unexplained)


def test_the_names_keep_their_meaning_without_the_articles_fighters(snapshot):
    fighters = snapshot.styles.established
    medians = fighters.groupby("style").median()
    assert len(medians) >= 8
    assert medians["power"].idxmax() in {"Patient Power Puncher", "Glass Cannon"}
    assert medians["control"].idxmax() in {"Pressure Wrestler", "Chinny Grappler"}
    assert medians["volume"].idxmax() in {"Stand and Bang", "Stick and Move"}


def test_a_fighter_has_what_defines_their_style(snapshot):
    styles = snapshot.styles
    ranks = styles.trait_measures["career"]["raw"].loc[styles.established.index].rank(pct=True)
    far_outside = [
        any(
            not low - 0.25 < ranks.at[who, key] < high + 0.25
            for key, (low, high) in ARCHETYPES[style].defined_by.items()
        )
        for who, style in styles.established["style"].items()
        if styles.breakdown(who).fits
    ]
    assert len(far_outside) > 0.9 * len(ranks)
    assert np.mean(far_outside) < 0.02
    assert all(styles.breakdown(who).top == style for who, style in styles.established["style"].items())


def takedowns(count):
    return dict.fromkeys(("td_landed", "td_attempted"), float(count)), {}


def crowd(count, **details):
    """Lightweights with 45 minutes each, who land 0, 1, 2 and so on takedowns a round."""
    return [bout for n in range(count) for bout in streak(f"F{n}", 3, stats=takedowns(n), **details)]


def traits_of(bouts, name, window="career"):
    history = history_of(bouts)
    fought_in = pd.concat([history.bouts.set_index(side)["division"] for side in ("first_id", "second_id")])
    return fit_styles(history).traits(name, fought_in[~fought_in.index.duplicated()], window)


def test_a_trait_worked_out_on_paper():
    (trait,) = traits_of(crowd(21), "F18")
    assert (trait.text, trait.figure) == (
        "Lands more takedowns than 90% of lightweights",
        "54.0 per 15 minutes",
    )
    assert traits_of(crowd(21), "F20")[0].text == "Lands more takedowns than 99% of lightweights"
    assert traits_of(crowd(21), "Nobody") == []


def test_a_small_division_is_set_against_everyone():
    bouts = [*crowd(20), *streak("Big", 3, division="Heavyweight", stats=takedowns(14.5))]
    assert traits_of(bouts, "Big")[0].text == "Lands more takedowns than 75% of UFC fighters"


def test_a_trait_is_of_its_window():
    lately = streak("F0", 5, start=1000, stats=takedowns(20.5))
    career, last5 = (traits_of([*crowd(21), *lately], "F0", window)[0] for window in ("career", "last5"))
    assert (career.value, last5.value) == pytest.approx((61.5 * 5 / 8, 61.5))


def test_everyone_gets_two_or_three_traits_on_different_topics(snapshot):
    for fighter_id in snapshot.styles.established.index[::5]:
        traits = snapshot.styles.traits(fighter_id, snapshot.divisions)
        assert 2 <= len({MEASURES[trait.key].topic for trait in traits}) == len(traits) <= 3
        assert all(trait.beyond > 0.5 and "None" not in trait.text for trait in traits)


def test_stars_as_a_fan_knows_them(real_snapshot):
    ids = {name: fighter_id for fighter_id, name in real_snapshot.history.fighters["name"].items()}
    styles = real_snapshot.styles
    for name in ("Ciryl Gane", "Sean O'Malley"):
        assert styles.breakdown(ids[name]).shares["Grind It Out"] < 0.05
    for name in ("Merab Dvalishvili", "Khabib Nurmagomedov"):
        assert styles.breakdown(ids[name]).top == "Pressure Wrestler"
    grappling = {"Pressure Wrestler", "High Risk Sub Artist"}
    assert set(styles.breakdown(ids["Mackenzie Dern"]).between) == grappling
    assert styles.breakdown(ids["Kron Gracie"]).top == "High Risk Sub Artist"
    leading = {
        name: styles.traits(ids[name], real_snapshot.divisions)[0].text
        for name in ("Merab Dvalishvili", "Charles Oliveira")
    }
    assert leading == {
        "Merab Dvalishvili": "Lands more takedowns than 99% of bantamweights",
        "Charles Oliveira": "Tries more submissions than 99% of lightweights",
    }


@pytest.mark.parametrize("hindsight", [False, True])
def test_the_matrix_counts_each_decided_bout_from_both_sides(snapshot, hindsight):
    styles, bouts = snapshot.styles, snapshot.history.bouts
    one, other = styles.established["style"].value_counts().index[:2]
    careers, going_in, results = styles.established["style"].to_dict(), styles.going_in.to_dict(), []
    for bout in bouts[bouts["outcome"].isin(["first", "second"])].itertuples():
        pair = [
            careers.get(who) if hindsight else going_in.get((bout.Index, side))
            for side, who in enumerate((bout.first_id, bout.second_id))
        ]
        if set(pair) == {one, other}:
            results.append(pair[bout.outcome == "second"] == one)
    record = styles.versus(one, other, hindsight=hindsight)
    assert (record.bouts, record.win_rate) == (len(results), pytest.approx(np.mean(results)))
    assert styles.versus(other, one, hindsight=hindsight).win_rate == pytest.approx(1 - np.mean(results))
    assert styles.versus(one, one, hindsight=hindsight).win_rate == 0.5


def test_a_style_going_in_knows_nothing_of_that_bout_or_of_later_ones():
    wrestling = ({"td_landed": 4.0, "td_attempted": 5.0, "control_seconds": 250.0}, {})
    striking = ({"sig_attempted": 150.0, "sig_landed": 60.0, "distance_attempted": 150.0}, {})
    others = [bout for n in range(20) for bout in streak(f"F{n}", 3, stats=wrestling if n % 2 else striking)]
    history = history_of(
        [*others, *streak("Ann", 2, stats=wrestling), *streak("Ann", 30, start=1000, stats=striking)]
    )
    styles = fit_styles(history)
    own = [
        styles.going_in[fight_id, 0] for fight_id in history.bouts.index[history.bouts["first_id"] == "Ann"]
    ]
    wrestler, striker = styles.breakdown("F1").top, styles.breakdown("F0").top
    assert pd.isna(own[:2]).all()
    assert own[2] == wrestler != striker == own[-1] == styles.breakdown("Ann").top


def test_little_evidence_or_a_poor_fit_never_gives_a_large_share(snapshot):
    for window in WINDOWS:
        measures, tops = snapshot.styles.measures[window], snapshot.styles.shares[window].max(axis=1)
        assert tops[(measures["minutes"] < 30) | ~measures["fits"]].max() < 0.36
        assert tops[measures["minutes"] < 45].max() < 0.52 < tops.max()


def test_a_history_with_no_statistics_has_no_styles(history, cast):
    styles = fit_styles(replace(history, rounds=history.rounds.iloc[:0]))
    assert styles.breakdown(cast.veteran.id) is None
    assert styles.export().empty
    assert styles.versus(*STYLES[:2]).bouts == 0


def test_a_double_is_the_most_similar_fighter(history, cast):
    def doubled(table):
        copy = table.replace(cast.veteran.id, "double")
        return copy.assign(fight_id=copy["fight_id"] + "+")

    rounds = history.rounds
    own = rounds["fight_id"][rounds["fighter_id"] == cast.veteran.id]
    twice = pd.concat([rounds, doubled(rounds[rounds["fight_id"].isin(own)])], ignore_index=True)
    assert fit_styles(replace(history, rounds=twice)).similar(cast.veteran.id)[0] == "double"


@pytest.mark.parametrize("events", [1, 3])
def test_a_history_of_a_card_or_two_gives_thin_breakdowns(history, events):
    styles = fit_styles(history.before(history.bouts["date"].unique()[events]))
    breakdown = styles.breakdown(history.bouts["first_id"].iloc[0])
    assert breakdown.thin
    assert sum(breakdown.shares.values()) == pytest.approx(1)


def test_the_export_has_every_style_in_every_window(terminal, cast, tmp_path):
    (tmp_path / "styles.csv").write_text(terminal("export", "styles").stdout, encoding="utf-8")
    shares = pd.read_csv(tmp_path / "styles.csv", dtype={"fighter_id": str})
    assert list(shares.columns) == ["fighter_id", "window", "style", "share"]
    assert (set(shares["window"]), set(shares["style"])) == (set(WINDOWS), set(STYLES))
    assert np.allclose(shares.groupby(["fighter_id", "window"])["share"].sum(), 1, atol=1e-3)
    assert cast.debutant.id not in set(shares["fighter_id"])


def test_the_real_styles_match_the_articles_and_survive_one_more_event(real_snapshot, shared, tmp_path):
    history = real_snapshot.history
    real_snapshot.styles.export().to_csv(tmp_path / "now.csv")
    fit_styles(history.before(history.bouts["date"].max())).export().to_csv(tmp_path / "earlier.csv")
    command = [
        sys.executable,
        shared / "referee.py",
        "styles",
        tmp_path / "now.csv",
        tmp_path / "earlier.csv",
    ]
    verdict = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr
    assert max(real_snapshot.styles.inflation.values()) < 10
