"""Figures are a fighter's own, or a dash."""

import json
import math

import pytest

from analytics.six_stat.model import CAREER_STATS
from bot.common.errors import CagesideError
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import Matchup
from bot.reports.parts.career_source import career
from bot.reports.parts.statistics import statistics
from bot.reports.style.explore import Explore
from bot.reports.style.fighter import StyleOf
from tests.support.layout import words_on


def by_hand(rounds):
    totals = rounds.sum(numeric_only=True)
    return {
        "knockdowns": 900 * totals["knockdowns"] / totals["seconds"],
        "control": totals["control_seconds"] / totals["seconds"],
        "leg_share": totals["leg_landed"] / totals["sig_landed"],
    }


def test_a_fighter_and_their_division_are_the_sums_of_their_rounds(terminal, snapshot, cast):
    rounds, bouts = snapshot.history.rounds.dropna(), snapshot.history.bouts
    data = json.loads(terminal("fighter", cast.veteran.id, "--page", "stats", "--json").stdout)
    in_division = rounds["fight_id"].map(bouts["division"]) == cast.veteran.division
    for key, chosen in (("stats", rounds["fighter_id"] == cast.veteran.id), ("division_stats", in_division)):
        expected = by_hand(rounds[chosen])
        assert {name: data[key][name] for name in expected} == pytest.approx(expected)


def test_the_figures_that_the_regression_reads_are_those_shown(snapshot, cast):
    shown = Matchup(cast.veteran.id, cast.rival.id, page="stats").report(snapshot).data["stats"][0]
    assert {key: shown[key] for key in CAREER_STATS} == pytest.approx(
        snapshot.six_stat.stats_of(cast.veteran.id)
    )


def test_a_debutant_is_shown_no_borrowed_statistics(snapshot, cast):
    figures = Matchup(cast.veteran.id, cast.debutant.id, page="stats").report(snapshot).data["stats"][1]
    assert all(map(math.isnan, figures.values()))


def test_who_never_tried_a_takedown_has_no_takedown_accuracy(real_snapshot):
    hill, pereira = map(real_snapshot.roster.find, ("Jamahal Hill", "Alex Pereira"))
    assert "Takedown accuracy – " in words_on(
        Matchup(hill.id, pereira.id, page="stats").report(real_snapshot)
    )
    assert "Takedown accuracy – " in words_on(Profile(hill.id, "stats").report(real_snapshot))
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
