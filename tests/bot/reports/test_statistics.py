"""Figures are a fighter's own, or a dash."""

import json
import math
from dataclasses import replace

import pytest

from analytics.six_stat.fit import fit_six_stat
from analytics.six_stat.model import CAREER_STATS, career_stats
from analytics.text import won_lost
from bot.common.errors import CagesideError
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import Matchup
from bot.reports.parts.career_source import career
from bot.reports.parts.statistics import ROWS, statistics
from bot.reports.style.explore import Explore
from bot.reports.style.fighter import StyleOf
from tests.support.layout import labels_of, words_on
from tests.support.server import text_of


def by_hand(rounds):
    totals = rounds.sum(numeric_only=True)
    return {
        "knockdowns": 900 * totals["knockdowns"] / totals["seconds"],
        "control": totals["control_seconds"] / totals["seconds"],
        "leg_share": totals["leg_landed"] / totals["sig_landed"],
        "clinch_share": totals["clinch_landed"] / totals["sig_landed"],
    }


def test_a_fighter_and_their_division_are_the_sums_of_their_rounds(terminal, snapshot, cast):
    rounds, bouts = snapshot.history.rounds.dropna(), snapshot.history.bouts
    data = json.loads(terminal("fighter", cast.veteran.id, "--page", "stats", "--json").stdout)
    in_division = rounds["fight_id"].map(bouts["division"]) == cast.veteran.division
    for key, chosen in (("stats", rounds["fighter_id"] == cast.veteran.id), ("division_stats", in_division)):
        expected = by_hand(rounds[chosen])
        assert {name: data[key][name] for name in expected} == pytest.approx(expected)


async def test_stats_follow_the_window_with_counts_beside_rates(server, press, terminal, snapshot, cast):
    rounds = snapshot.history.rounds.query("fighter_id == @cast.veteran.id")
    last_five = rounds[rounds["fight_id"].isin(rounds["fight_id"].unique()[-5:])]
    landed, thrown = last_five[["sig_landed", "sig_attempted"]].sum()
    options = "--page", "stats", "--window", "last5", "--json"
    data = json.loads(terminal("matchup", cast.veteran.id, cast.rival.id, *options).stdout)
    expected = by_hand(last_five.dropna())
    assert {name: data["stats"][0][name] for name in expected} == pytest.approx(expected)
    assert data["counts"][0]["strike_accuracy"] == {"count": landed, "of": thrown}

    message = await press(await press(await server.slash("fighter", name=cast.veteran.id), "Stats"), "Last 5")
    assert f"Accuracy {landed / thrown:.0%} ({landed:,.0f} of {thrown:,.0f})" in text_of(message)


def test_how_and_when_is_the_same_alone_in_a_matchup_and_as_a_table(snapshot, cast):
    alone = Profile(cast.veteran.id, "how").report(snapshot)
    matchup = Matchup(cast.rival.id, cast.veteran.id, page="finish").report(snapshot)
    endings = snapshot.tables.endings(cast.veteran.id)
    assert matchup.data["how_and_when"][1]["endings"] == alone.data["how_and_when"]["endings"]
    assert endings["wins"].sum() == snapshot.xr.careers["wins"][cast.veteran.id]
    finish = endings.query("method == 'ko'").iloc[0]
    assert f"KO {finish['wins']}–{finish['losses']}" in words_on(matchup)
    five_rounds = won_lost(*snapshot.tables.splits(cast.veteran.id).loc["Five-round fights"])
    assert f"Five-round fights {five_rounds}" in words_on(Profile(cast.veteran.id, "splits").report(snapshot))


async def test_the_judges_can_be_put_in_order_of_dissent(server, press, snapshot):
    judges = snapshot.tables.judges().query("cards >= 30")
    name = judges["dissent_rate"].idxmax()
    message = await press(await server.slash("xr judges"), "Most dissents")
    assert f"1. {name}: {judges['cards'][name]:,} cards" in text_of(message)


def test_the_figures_that_the_regression_reads_are_those_shown(snapshot, cast):
    shown = Matchup(cast.veteran.id, cast.rival.id, page="stats").report(snapshot).data["stats"][0]
    assert {key: shown[key] for key in CAREER_STATS} == pytest.approx(
        snapshot.six_stat.careers.loc[cast.veteran.id].to_dict()
    )


def test_a_debutant_is_shown_no_borrowed_statistics(snapshot, cast):
    report = Matchup(cast.veteran.id, cast.debutant.id, page="stats").report(snapshot)
    assert all(map(math.isnan, report.data["stats"][1].values()))
    assert report.data["p_six_stat"] is None
    assert f"{cast.debutant.surname} has no UFC statistics yet" in report.headline


def test_a_fighter_whose_bouts_have_no_statistics_gets_no_six_stat_chance(snapshot, cast):
    rounds = snapshot.history.rounds
    theirs = rounds["fight_id"].isin(rounds.loc[rounds["fighter_id"] == cast.newcomer.id, "fight_id"])
    history = replace(snapshot.history, rounds=rounds[~theirs])
    unrecorded = replace(snapshot, history=history, six_stat=fit_six_stat(history, career_stats(history)))
    assert snapshot.six_stat.chance(cast.veteran.id, cast.newcomer.id)
    assert unrecorded.six_stat.chance(cast.veteran.id, cast.newcomer.id) is None
    report = Matchup(cast.veteran.id, cast.newcomer.id, page="stats").report(unrecorded)
    assert report.data["p_six_stat"] is None
    assert f"{cast.newcomer.surname} has no UFC statistics yet" in report.headline


def test_the_stats_pictures_have_every_label_and_count_whole(real_snapshot):
    fighters = [real_snapshot.roster.find(name) for name in ("Max Holloway", "Georges St-Pierre")]
    report = Matchup(*(each.id for each in fighters), page="stats").report(real_snapshot)
    counts = {statistics(real_snapshot, each).count_text(key) for each in fighters for key in ROWS}
    assert counts | {row.label for row in ROWS.values()} <= {each.text for each in labels_of(report.draw)}


@pytest.mark.parametrize("page", ["stats", "styles"])
def test_a_window_is_the_sample_in_the_footer(snapshot, cast, page):
    report = Matchup(cast.veteran.id, cast.rival.id, page=page, window="last5").report(snapshot)
    assert "5 and 5 UFC fights" in words_on(report)


def test_who_never_tried_a_takedown_has_no_takedown_accuracy(real_snapshot):
    hill, pereira = map(real_snapshot.roster.find, ("Jamahal Hill", "Alex Pereira"))
    assert "Takedown accuracy – " in words_on(
        Matchup(hill.id, pereira.id, page="stats").report(real_snapshot)
    )
    assert "Takedown accuracy – " in words_on(Profile(hill.id, "stats").report(real_snapshot))
    assert "Takedown accuracy" not in Profile(hill.id, "stats").report(real_snapshot).alt
    assert statistics(real_snapshot, hill).own["takedowns"] == 0
    assert StyleOf(hill.id).report(real_snapshot).data["metrics"]["takedown_success"] is None
    with pytest.raises(CagesideError, match="no figure for takedown success"):
        Explore("volume", "takedown_success", fighter_id=hill.id).report(real_snapshot)


def test_a_record_by_method_adds_up_to_the_record(real_snapshot):
    for fighter_id, wins, losses in real_snapshot.xr.careers[["wins", "losses"]].itertuples():
        own = career(real_snapshot, fighter_id)
        assert (sum(own.ways("win").values()), sum(own.ways("loss").values())) == (wins, losses)
    jones, gane = map(real_snapshot.roster.find, ("Jon Jones", "Ciryl Gane"))
    assert "0–1 DQ" in words_on(Profile(jones.id).report(real_snapshot))
    assert "DQ 0–1 0–0" in words_on(Matchup(jones.id, gane.id, page="finish").report(real_snapshot))


def test_the_terminal_says_when_a_page_has_no_window(terminal, cast):
    assert "has no --window" in terminal("fighter", cast.veteran.id, "--window", "last5").stderr
