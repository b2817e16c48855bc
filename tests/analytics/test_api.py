"""The public API, as a user of the library meets it."""

import pickle
import re
import subprocess
import sys
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import matplotlib
import pandas as pd
import pytest

import analytics
from analytics.history import STATS
from bot.demo.fiction.history import NAMESAKE
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import Matchup
from bot.reports.xr.fight import XrFight

GUIDE = Path(__file__).parents[2] / "docs/python.md"


@pytest.fixture
def pair(snapshot):
    """The names of two active fighters with long careers."""
    fighters = snapshot.tables.fighters().drop_duplicates("name", keep=False)
    return tuple(fighters[fighters["active"]].nlargest(2, "fights")["name"])


def test_the_guide_runs(history_dir, snapshot, pair, tmp_path, monkeypatch, capsys):
    code = "\n".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL))
    stand_ins = {
        "ufcstats": str(history_dir),
        "ufc-master.csv": str(history_dir / "ufc-master.csv"),
        "Islam Makhachev": pair[0],
        "Arman Tsarukyan": pair[1],
    }
    for real, fictional in stand_ins.items():
        code = code.replace(f'"{real}"', repr(fictional))
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    exec(code, {})

    ids = (snapshot.fighter(name).id for name in pair)
    shown = Matchup(*ids, rounds=5).report(snapshot).data["p_a"]
    assert float(capsys.readouterr().out.split()[0]) == pytest.approx(shown)
    assert (tmp_path / "rating.png").read_bytes().startswith(b"\x89PNG")


def test_the_guide_lists_every_table(snapshot):
    listed = re.findall(r"^\| `(\w+)\(", GUIDE.read_text("utf-8"), re.MULTILINE)
    assert set(listed) == {name for name in dir(snapshot.tables) if not name.startswith("_")}


def test_only_fitting_loads_the_heavy_libraries():
    script = """
import sys, analytics
loaded = lambda: sorted({"pandas", "scipy", "sklearn", "bot"} & set(sys.modules))
print(loaded())
[getattr(analytics, name) for name in analytics.__all__ if name != "fit"]
print(loaded())
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["[]", "['pandas']"]


@pytest.mark.parametrize("primes", [None, True, False])
def test_a_forecast_is_the_matchups_for_the_active_the_retired_and_those_yet_to_fight(snapshot, primes):
    everyone = snapshot.roster.search("", 10_000)
    ids = [each.id for each in (*everyone[:: len(everyone) // 12], everyone[-1])]
    assert {snapshot.forecaster.retired(each) for each in ids} == {True, False}
    for first, second in pairwise(ids):
        shown = Matchup(first, second, primes=primes).report(snapshot).data["p_a"]
        assert snapshot.forecast(first, second, primes=primes).chance(0) == shown


@pytest.mark.parametrize("name", ["Nobody Atall", NAMESAKE, "", "🥊"])
def test_a_name_that_fits_nobody_or_several_is_a_lookup_error(snapshot, pair, name):
    with pytest.raises(LookupError) as refusal:
        snapshot.forecast(name, pair[0])
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
    with pytest.raises(LookupError):
        snapshot.tables.rounds(name)


def test_a_misspelt_name_is_taken_with_a_warning(snapshot, pair):
    with pytest.warns(UserWarning, match=f"is taken to be {pair[0]}"):
        assert snapshot.fighter(pair[0] + pair[0][-1]).name == pair[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rounds": 7}, "rounds is 7"),
        ({"rounds": 0}, "rounds is 0"),
        ({"rounds": "3"}, "rounds is '3'"),
        ({"division": "Cruiserweight"}, "must be one of Flyweight"),
        ({"on": "2020-01-01"}, r"history\.before"),
        ({"on": "next week"}, "not a date"),
    ],
)
def test_a_question_with_no_honest_answer_is_refused(snapshot, pair, options, message):
    with pytest.raises(ValueError, match=message):
        snapshot.forecast(*pair, **options)


def test_the_first_day_that_can_be_forecast_is_the_one_after_history(snapshot, pair):
    last = snapshot.history.last_day
    with pytest.raises(analytics.InvalidArgument):
        snapshot.forecast(*pair, on=last)
    day = last + timedelta(days=1)
    assert len({snapshot.forecast(*pair, on=on).chance(0) for on in (day, str(day), pd.Timestamp(day))}) == 1


def test_one_fighter_cannot_be_both_sides_under_any_name(snapshot, pair):
    with pytest.raises(ValueError, match="twice"):
        snapshot.forecast(pair[0], snapshot.fighter(pair[0]).id)


@pytest.mark.parametrize("not_a_name", [None, float("nan"), 7])
def test_a_debutant_is_only_ever_asked_for_explicitly(snapshot, pair, not_a_name):
    with pytest.raises(ValueError, match="Debutant"):
        snapshot.forecast(pair[0], not_a_name)


def test_a_debutants_build_counts(snapshot):
    young, old = (analytics.Debutant(born=date(year, 1, 1)) for year in (2000, 1985))
    assert snapshot.forecast(analytics.Debutant(), analytics.Debutant()).chance(0) == pytest.approx(0.5)
    assert snapshot.forecast(young, old).chance(0) > 0.52
    with pytest.raises(ValueError, match="inches"):
        analytics.Debutant(height_in=180)


def test_the_tables_hold_what_the_look_ups_show(snapshot, pair):
    tables, fighter = snapshot.tables, snapshot.fighter(pair[0])
    profile = tables.fighters().loc[fighter.id]
    assert len(tables.bouts(fighter.name)) == len(tables.careers(fighter.name)) == fighter.bouts
    assert tables.rounds(fighter.name)["xr"].sum() == pytest.approx(profile["xr"])
    assert len(tables.ratings(fighter.name)) == fighter.bouts
    assert profile["stelor_overall"] == snapshot.stelor.card(fighter.id).scores["overall"].value
    shares = snapshot.styles.breakdown(fighter.id, "last5").shares
    assert tables.styles(fighter.name, window="last5").iloc[0][list(shares)].to_dict() == shares
    [_, landed, *_] = Profile(fighter.id, "stats").report(snapshot).tables[0].rows[0]
    assert landed == f"{tables.statistics(fighter.name)['strikes_landed'].item():.1f}"
    traits = snapshot.styles.traits(fighter.id, snapshot.divisions)
    assert list(tables.traits(fighter.name)["trait"]) == [each.text for each in traits] != []
    assert tables.style_matrix()["win_rate"].mean() == pytest.approx(0.5)
    listed = [each.fighter_id for each in snapshot.rankings.division(fighter.division)]
    assert list(tables.rankings(fighter.division)["fighter_id"]) == listed


def test_a_rounds_scores_are_from_the_fighters_own_side(snapshot, pair):
    fighter, cards = snapshot.fighter(pair[0]), snapshot.tables.scorecards(pair[0])
    rounds = snapshot.tables.rounds(fighter.name)
    for side in ("first_id", "second_id"):
        fight_id = cards.loc[cards[side] == fighter.id, "fight_id"].iloc[0]
        shown = XrFight(fight_id, fighter.id).report(snapshot).data["rounds"]
        own = rounds[rounds["fight_id"] == fight_id]
        assert list(own["p_10_8"]) == [each.scores["10-8"] for each in shown]
        assert list(own["sig_landed"]) == [each.stats["sig_landed"][0] for each in shown]


def test_the_backtest_is_the_one_behind_the_track_record(snapshot):
    record = snapshot.track_record
    bouts = snapshot.tables.backtest(record.since).query("outcome in ('first', 'second')")
    right = (bouts["p_blend"] > 0.5) == (bouts["outcome"] == "first")
    assert right.mean() == pytest.approx(record.forecast.accuracy.value, abs=0.005)
    assert snapshot.tables.track_record()["accuracy"].iloc[0] == record.forecast.accuracy.value
    assert snapshot.tables.calibration()["bouts"].sum() == len(bouts)


def test_changing_a_table_leaves_the_snapshot_alone(snapshot):
    bouts = snapshot.tables.bouts()
    bouts.loc[:, "outcome"] = "draw"
    assert (snapshot.tables.bouts()["outcome"] != "draw").any()


def test_own_statistics_are_scored_as_historys_are(snapshot):
    rounds = snapshot.tables.rounds().query("not finish").dropna().tail(40)
    for (_, first), (_, second) in zip(rounds[::2].iterrows(), rounds[1::2].iterrows(), strict=True):
        scores = snapshot.score_round(first, second)
        assert scores["xr_first"] == pytest.approx(first["xr"], abs=0.1)
        swapped = snapshot.score_round(second[list(STATS)].to_dict(), first[list(STATS)].to_dict())
        assert swapped["p_8_10"] == pytest.approx(scores["p_10_8"])


def test_a_few_statistics_give_what_such_rounds_usually_get(snapshot):
    rounds = snapshot.tables.rounds().query("not finish").dropna()
    theirs = rounds.groupby(["fight_id", "round"])["sig_landed"].transform("sum") - rounds["sig_landed"]
    alike = rounds[rounds["sig_landed"].between(22, 28) & theirs.between(9, 15)]
    scored = snapshot.score_round({"sig_landed": 25}, {"sig_landed": 12})
    assert scored["xr_first"] == pytest.approx(alike["xr"].mean(), abs=0.06)


@pytest.mark.parametrize(
    ("first", "message"),
    [
        ({"strikes": 3}, "“strikes” is not a statistic"),
        ({"sig_landed": -1}, "0 or more"),
        ({"sig_landed": "many"}, "must be a number"),
        ({"sig_landed": 9, "sig_attempted": 8}, "more than sig_attempted"),
        ({"sig_landed": 9, "knockdowns": 1}, "Only one fighter has knockdowns"),
    ],
)
def test_bad_statistics_are_refused(snapshot, first, message):
    with pytest.raises(ValueError, match=message):
        snapshot.score_round(first, {"sig_landed": 5})


def test_a_fighters_own_place_contexts_and_likes_are_tables(snapshot, pair):
    tables, fighter = snapshot.tables, snapshot.fighter(pair[0])
    assert tables.records("fights", fighter.name)["value"].item() == fighter.bouts
    assert tables.rating_contexts(fighter.name)["rounds"].sum() == snapshot.stelor.card(fighter.id).rounds
    assert list(tables.similar(fighter.name).index) == snapshot.styles.similar(fighter.id)
    everyone = [each.fighter_id for each in snapshot.rankings.division("Pound for pound")]
    assert list(tables.rankings("Pound for pound")["fighter_id"]) == everyone
    with pytest.raises(analytics.InvalidArgument, match="are years"):
        tables.records("wins", since="2020-01-01")


@pytest.mark.filterwarnings("error")
def test_a_tiny_history_fits_without_a_warning():
    own_data = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[-1]
    made = {"analytics": analytics, "pd": pd}
    exec(own_data, made)
    assert len(made["own"].tables.styles()) == 2
