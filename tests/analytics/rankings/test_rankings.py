import io
from datetime import date, timedelta

import pandas as pd
import pytest

from analytics.history import DIVISIONS
from analytics.rankings.fit import fit_rankings
from analytics.rankings.model import POUND_FOR_POUND, Bookings
from analytics.stelor.fit import fit_stelor
from bot.common.errors import CagesideError
from tests.support.careers import START, Bout, history_of, rated, streak


def ranked(bouts, born=None):
    return fit_rankings(history_of(bouts, born), rated(bouts))


def order(rankings, division="Lightweight"):
    return [entry.fighter_id for entry in rankings.division(division)]


def ratings(bouts):
    return {entry.fighter_id: entry.rating for entry in ranked(bouts).division("Lightweight")}


def title(first, second, day, **details):
    return Bout(first, second, day, title=True, **details)


@pytest.mark.parametrize(
    ("details", "winner", "loser"),
    [
        ({}, 65 + 100, -65),
        ({"method_label": "Decision - Split"}, 48.75 + 100, -48.75),
        ({"title": True}, 81.25 + 100, -39),
        ({"outcome": "second"}, -65, 165),
        ({"outcome": "draw"}, 0, 0),
        ({"outcome": "nc"}, 0, 0),
    ],
)
def test_one_bout_worked_out_on_paper(details, winner, loser):
    assert ratings([Bout("Ann", "Bea", **details)]) == pytest.approx({"Ann": winner, "Bea": loser})


def test_a_newcomer_who_beats_a_contender_passes_them():
    assert order(ranked([*streak("Ann", 6), Bout("New", "Ann", 700)]))[:2] == ["New", "Ann"]


def test_no_upset_leaves_the_winner_behind_the_loser():
    rivalry = [Bout("Ann", "Bea", day, outcome=("first", "second")[day % 2]) for day in range(20)]
    after = ratings([*rivalry, Bout("New", "Bea", 30)])
    assert after["New"] == after["Bea"] + 1


CROWNED = title("Ann", "Bea", 0)
INTERIM = title("Cal", "Dee", 100, interim=True)


@pytest.mark.parametrize(
    ("later", "holders"),
    [
        ([], ["Ann"]),
        ([title("Ann", "Cal", 100, outcome="second")], ["Cal"]),
        ([title("Cal", "Ann", 100, outcome="draw")], ["Ann"]),
        ([title("Cal", "Dee", 100)], ["Cal"]),
        ([title("Cal", "Dee", 100, outcome="draw")], []),
        ([Bout("Ann", "Cal", 100)], ["Ann"]),
        ([Bout("Cal", "Ann", 100)], []),
        ([Bout("Cal", "Ann", 100, division="Welterweight")], ["Ann"]),
        ([Bout("Cal", "Dee", 730)], ["Ann"]),
        ([Bout("Cal", "Dee", 731)], []),
        ([INTERIM], ["Ann", "Cal (interim)"]),
        ([INTERIM, title("Ann", "Eve", 200)], ["Ann", "Cal (interim)"]),
        ([INTERIM, title("Ann", "Cal", 200)], ["Ann"]),
        ([INTERIM, title("Cal", "Ann", 200)], ["Cal"]),
        ([INTERIM, title("Eve", "Flo", 200)], ["Eve"]),
        ([INTERIM, title("Eve", "Cal", 200, outcome="nc")], ["Cal"]),
        ([INTERIM, title("Eve", "Flo", 200, interim=True)], ["Ann", "Eve (interim)"]),
        ([title("Cal", "Dee", 100, division="Open Weight")], ["Ann"]),
    ],
)
def test_belts_follow_title_bouts(later, holders):
    belts = ranked([CROWNED, *later]).belts
    assert [belt.fighter_id + " (interim)" * belt.interim for belt in belts] == holders


def test_a_reign_counts_its_wins_and_no_interim_ones():
    bouts = [title("Ann", "Bea", 0, interim=True), title("Ann", "Cal", 10), title("Ann", "Dee", 20)]
    (belt,) = ranked([*bouts, title("Ann", "Eve", 30, outcome="draw")]).belts
    assert (belt.won, belt.defences) == (START.date() + timedelta(10), 1)


def test_champions_lead_whatever_their_rating_and_in_both_their_divisions():
    bouts = [*streak("Top", 5), CROWNED, INTERIM, title("Ann", "Big", 600, division="Welterweight")]
    rankings = ranked(bouts)
    top = rankings.division("Lightweight")[:3]
    assert [(entry.fighter_id, entry.place) for entry in top] == [("Ann", 0), ("Cal", 1), ("Top", 2)]
    assert top[2].rating > top[1].rating
    assert order(rankings, "Welterweight") == ["Ann", "Big"]
    assert len(rankings.belts_of("Ann")) == 2
    assert rankings.export([rankings.as_of])["fighter_id"].tolist()[:3] == ["Ann", "Cal", "Top"]


def test_the_long_idle_leave_the_list_and_a_vacant_division_starts_at_one():
    rankings = ranked([Bout("Ann", "Bea"), Bout("Cal", "Dee", 549)])
    assert [(entry.fighter_id, entry.place) for entry in rankings.division("Lightweight")] == [
        ("Cal", 1),
        ("Dee", 2),
    ]
    assert (rankings.entry("Ann"), rankings.entry("Dee").place) == (None, 2)


@pytest.mark.parametrize(
    ("days", "age", "cost"), [(180, 40, 0), (484, 30, 150), (484, None, 150), (484, 36, 600), (484, 33, 150)]
)
def test_time_away_costs_points_and_more_with_age_until_a_bout_is_booked(days, age, cost):
    born = {"Ann": age and START + timedelta(days - age * 365.25)}
    rankings = ranked([Bout("Ann", "Bea"), Bout("Cal", "Dee", days)], born)
    ann = rankings.entry("Ann")
    assert (ann.rating - ann.score, ann.last_fought) == (pytest.approx(cost, abs=1), START.date())
    assert rankings.given(Bookings(frozenset({"Ann"}))).entry("Ann").score == ann.rating


def test_a_champion_who_gave_up_the_belt_is_dropped_until_booked_or_back():
    bouts = [CROWNED, title("Cal", "Dee", 100)]
    assert "Ann" not in order(ranked(bouts))
    assert "Ann" in order(ranked(bouts).given(Bookings(frozenset({"Ann"}))))
    assert "Ann" in order(ranked([*bouts, Bout("Eve", "Ann", 110)]))
    assert "Ann" in order(ranked([CROWNED, title("Cal", "Ann", 100)]))
    assert "Ann" in order(ranked([CROWNED, INTERIM]))


@pytest.mark.parametrize(
    ("booked", "champions"),
    [
        ([("Lightweight", "Bea", "Cal")], []),
        ([("Lightweight", "Cal", "Ann")], ["Ann"]),
        ([("Welterweight", "Bea", "Cal")], ["Ann"]),
        ([("Lightweight", "Bea", "Cal"), ("Lightweight", "Ann", "Dee")], ["Ann"]),
    ],
)
def test_a_belt_is_vacant_once_others_are_booked_for_it(booked, champions):
    fighters = frozenset(who for _, *pair in booked for who in pair)
    rankings = ranked([CROWNED]).given(Bookings(fighters, frozenset(booked)))
    assert [belt.fighter_id for belt in rankings.belts] == champions
    assert order(rankings) == [*champions, "Bea"]


def test_one_win_moves_a_fighter_to_another_division_and_one_loss_does_not():
    visits = [
        Bout("Ann", "Big", 10, division="Welterweight"),
        Bout("Huge", "Bea", 10, division="Welterweight"),
    ]
    rankings = ranked([Bout("Ann", "Bea"), *visits])
    assert [rankings.entry(who).division for who in ("Ann", "Bea")] == ["Welterweight", "Lightweight"]


def test_pound_for_pound_goes_by_defences_and_then_by_the_lead_over_a_division():
    lightweights = [*streak("Top", 2), CROWNED, title("Ann", "Cal", 10)]
    heavy = {"division": "Heavyweight"}
    heavyweights = [
        *streak("Big", 2, **heavy),
        title("Big", "Huge", 130, **heavy),
        Bout("Vast", "Big", 131, outcome="nc", **heavy),
    ]
    rankings = ranked([*lightweights, *heavyweights, Bout("Tiny", "Wee", 0, division="Flyweight")])
    assert order(rankings, POUND_FOR_POUND)[:3] == ["Ann", "Big", "Top"]
    assert "Tiny" not in order(rankings, POUND_FOR_POUND)


def test_movement_and_the_movers_of_a_card():
    earlier = [CROWNED, Bout("Cal", "Dee", 1), Bout("Cal", "Eve", 2), Bout("Flo", "Dee", 3)]
    assert order(ranked(earlier)) == ["Ann", "Cal", "Flo", "Eve", "Bea", "Dee"]
    night = [title("Cal", "Ann", 50), Bout("New", "Flo", 50)]
    rankings, day = ranked([*earlier, *night]), START.date() + timedelta(50)
    moves = {entry.fighter_id: entry.moved for entry in rankings.division("Lightweight")}
    assert moves == {"Cal": 1, "New": None, "Ann": -2, "Flo": -1, "Bea": -1, "Eve": -1, "Dee": -1}
    assert [entry.fighter_id for entry in rankings.movers(day)] == ["Cal", "New", "Ann", "Flo"]
    assert ranked([*earlier, *night, Bout("Dee", "Cal", 60)]).movers(day) == rankings.movers(day)
    assert rankings.movers(day + timedelta(1)) == rankings.movers(date(1990, 1, 1)) == []


def test_a_days_rankings_know_nothing_later(snapshot, history):
    day = history.bouts["date"].iloc[1200]
    shorter = history.before(day + pd.Timedelta(days=1))
    then = fit_rankings(shorter, fit_stelor(shorter, snapshot.xr.rounds))
    pd.testing.assert_frame_equal(then.export([day.date()]), snapshot.rankings.export([day.date()]))


def test_the_export_orders_each_division_as_the_list_does(terminal, snapshot):
    output = terminal("export", "rankings", "--on", "2025-06-30", "--on", "2020-01-01").stdout
    table = pd.read_csv(io.StringIO(output), dtype={"fighter_id": str})
    assert table["date"].unique().tolist() == ["2020-01-01", "2025-06-30"]
    listed = table[table["date"] == "2025-06-30"].dropna(subset="place").sort_values("score", ascending=False)
    for division in DIVISIONS:
        assert listed.loc[listed["division"] == division, "fighter_id"].tolist() == order(
            snapshot.rankings, division
        )
    assert listed["belt"].count() == len(snapshot.rankings.belts) > 0
    assert terminal("export", "rankings").stdout.splitlines()[1].startswith(str(snapshot.rankings.as_of))
    with pytest.raises(CagesideError, match="history begins on"):
        terminal("export", "rankings", "--on", "1990-01-01")


def test_the_mirrors_labels_tell_belts_from_tournaments(mirror):
    labels = [
        "UFC Lightweight Title",
        "UFC Interim Lightweight Title",
        "Road to 2 Lightweight Tournament Title",
    ]
    ids = [mirror.bout(f"Fighter {'ABC'[n]}", division=label) for n, label in enumerate(labels)]
    bouts = mirror.read().bouts.loc[ids]
    assert bouts[["title", "interim"]].to_numpy().tolist() == [[True, False], [True, True], [False, False]]


def test_the_real_champions(real_snapshot):
    rankings, names = real_snapshot.rankings, real_snapshot.history.fighters["name"]
    assert names[order(rankings, "Heavyweight")[:2]].tolist() == ["Jon Jones", "Tom Aspinall"]
    assert [belt.division for belt in rankings.belts if not belt.interim] == list(DIVISIONS[:-1])
    featherweights = rankings.division("Featherweight")
    assert names[max(featherweights, key=lambda entry: entry.rating).fighter_id] == "Ilia Topuria"
    assert "Amanda Nunes" not in names[order(rankings, "Women's Bantamweight")].tolist()
