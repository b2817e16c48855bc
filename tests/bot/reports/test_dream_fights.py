import json
from datetime import date

import pytest

from bot.reports.matchup.report import PAGES, Booking, Matchup
from tests.support.layout import words_on
from tests.support.server import content_of


@pytest.fixture(scope="module")
def retired(snapshot, cast):
    """Of the veteran's own division."""
    everyone = snapshot.roster.search("", 10_000)
    return next(
        each
        for each in everyone
        if snapshot.forecaster.retired(each.id) and each.division == cast.veteran.division
    )


@pytest.fixture(scope="module")
def woman(snapshot):
    return snapshot.roster[snapshot.rankings.division("Women's Strawweight")[0].fighter_id]


async def test_a_retirement_brings_in_the_primes_and_says_so(server, snapshot, cast, retired, press):
    pair, today = (retired.id, cast.veteran.id), snapshot.rankings.as_of
    best, now = (snapshot.forecaster.forecast(*pair, today, primes=each).chance(0) for each in (True, False))
    message = await server.slash("matchup", a=retired.id, b=cast.veteran.id)
    title, why, *_ = content_of(message).splitlines()
    assert title.startswith(f"**In their primes: {retired.name} {best:.0%} vs")
    assert why.startswith(f"{retired.surname} has retired or been away since {retired.span[-1]}")
    peak = snapshot.stelor.card(retired.id).peak_date
    results = snapshot.tables.careers(retired.id).query("date <= @peak")["result"].tolist()
    assert f"{retired.surname} in {peak.year} ({results.count('win')}–{results.count('loss')}" in why

    await press(message, "As they are today")
    assert content_of(message).startswith(f"**{retired.name} {now:.0%} vs")
    assert content_of(message) == content_of(
        await server.slash("matchup", a=pair[0], b=pair[1], primes=False)
    )
    assert content_of(await press(message, "Form")).startswith(f"**{retired.name} {now:.0%} vs")


async def test_primes_can_be_asked_for_by_option_button_or_terminal(server, terminal, snapshot, cast, press):
    pair = cast.veteran.id, cast.rival.id
    plain, best = (
        json.loads(terminal("matchup", *pair, *flag, "--json").stdout) for flag in ([], ["--primes"])
    )
    assert plain["primes"] is None
    assert best["primes"] == [str(snapshot.forecaster.prime(each)) for each in pair]
    assert best["p_a"] != plain["p_a"]
    asked = content_of(await server.slash("matchup", a=pair[0], b=pair[1], primes=True))
    assert asked.startswith(f"**In their primes: {cast.veteran.name} {best['p_a']:.0%} vs")
    assert "retired" not in asked
    assert (
        content_of(await press(await server.slash("matchup", a=pair[0], b=pair[1]), "In their primes"))
        == asked
    )


def test_a_debutant_has_no_prime_to_take(snapshot, cast):
    report = Matchup(cast.debutant.id, cast.veteran.id, primes=True).report(snapshot)
    assert f"peak ratings: {cast.veteran.surname} in " in report.headline
    assert report.data["primes"][0] is None


@pytest.mark.parametrize("page", PAGES)
def test_a_gap_in_size_is_pound_for_pound_with_no_best_pick(snapshot, cast, woman, page):
    report = Matchup(woman.id, cast.veteran.id, page=page).report(snapshot)
    assert report.headline.startswith("Pound for pound: ")
    assert report.data["pound_for_pound"]
    assert not report.data.get("best_picks")
    shown = " ".join([report.headline, report.alt, words_on(report)]).lower().replace("no best pick", "")
    assert not any(words in shown for words in ("best pick", "hides", "hidden"))
    assert ("pound for pound" in words_on(report)) == (page in ("overview", "finish"))


@pytest.mark.parametrize("primes", [None, True])
def test_a_booked_bout_is_never_a_dream(snapshot, retired, woman, primes):
    day = date(2025, 9, 27)
    report = Matchup(retired.id, woman.id, primes=primes, booking=Booking(day=day)).report(snapshot)
    assert report.headline.startswith(retired.name)
    assert report.data["p_a"] == snapshot.forecaster.forecast(retired.id, woman.id, day).chance(0)
    assert report.data["best_picks"]
    assert any("This bout is booked" in line for line in report.small_print) == bool(primes)
    assert not report.links[1]


@pytest.mark.parametrize(
    ("first", "second", "terms"),
    [
        ("Khabib Nurmagomedov", "Islam Makhachev", "In their primes: "),
        ("Valentina Shevchenko", "Derrick Lewis", "Pound for pound: "),
        ("Demetrious Johnson", "Jon Jones", "Pound for pound, in their primes: "),
        ("Anderson Silva", "Jon Jones", "In their primes: "),
        # Each of these once visited another division.
        ("Conor McGregor", "Jose Aldo", "In their primes: "),
        ("Kamaru Usman", "Islam Makhachev", ""),
    ],
)
def test_real_dream_fights(real_snapshot, first, second, terms):
    ids = (real_snapshot.roster.find(name).id for name in (first, second))
    assert Matchup(*ids).report(real_snapshot).headline.startswith(terms + first)
