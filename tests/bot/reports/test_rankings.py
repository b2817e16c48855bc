import json
from dataclasses import replace
from datetime import date, timedelta
from fnmatch import fnmatchcase

import pytest

from analytics.history import DIVISIONS
from analytics.rankings.fit import fit_rankings
from analytics.rankings.model import POUND_FOR_POUND, Bookings
from bot.common.errors import CagesideError
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import Matchup
from bot.reports.parts.belts import BELTS_NOTE
from bot.reports.rankings.movers import MOST_MOVERS, movers_text
from bot.reports.rankings.report import RankingsOf
from bot.reports.rating.fighter import RatingOf
from bot.reports.rating.leaders import RatingLeaders
from bot.reports.style.fighter import StyleOf
from bot.reports.xr.career import XrCareer
from bot.reports.xr.lists import XrLeaders
from db.cards import Bout, Event
from tests.support.layout import words_on
from tests.support.server import content_of, text_of


@pytest.fixture(scope="module")
def champion(snapshot):
    holders = [snapshot.roster[belt.fighter_id] for belt in snapshot.rankings.belts if not belt.interim]
    return max(holders, key=lambda each: snapshot.stelor.standing.at[each.id, "overall"])


async def test_the_champions_lead_to_each_division_and_back(server, snapshot, champion, press):
    message = await server.slash("rankings")
    champions = content_of(message)
    for belt in snapshot.rankings.belts:
        name, share = (
            snapshot.roster[belt.fighter_id].name,
            snapshot.xr.careers.at[belt.fighter_id, "xr_pct"],
        )
        assert f"{name} ({'IC' if belt.interim else 'C'}), {belt.division}, {share:.0%}" in text_of(message)
    assert BELTS_NOTE in champions
    await press(message, "Light")
    assert content_of(message) == content_of(await server.slash("rankings", division="Lightweight"))
    assert content_of(await press(message, "Champions")) == champions
    said = await server.says("rankings", division=champion.division)
    assert said.startswith(f"**{champion.division}: {champion.name} is champion**")


async def test_buttons_lead_between_the_lists_by_results_stelor_and_xr(server, snapshot, press):
    message = await server.slash("rankings", division="Lightweight")
    by_results = content_of(message)
    assert content_of(await press(message, "By STeloR")).startswith("**Lightweight: Current STeloR")
    assert content_of(await press(message, "P4P")).startswith("**Pound for pound: Current STeloR")
    assert "All divisions" in content_of(await press(message, "By xR"))
    leader = snapshot.roster[snapshot.rankings.division(POUND_FOR_POUND)[0].fighter_id].name
    assert content_of(await press(message, "By results")).startswith(f"**Pound for pound: {leader} leads")
    assert content_of(await press(message, "Light")) == by_results


@pytest.mark.parametrize("for_belt", [True, False])
async def test_a_card_with_a_title_bout_without_the_champion_vacates_the_belt(
    server, snapshot, champion, for_belt
):
    _, first, second, *_ = snapshot.rankings.division(champion.division)
    starts_at = server.clock.now + timedelta(days=30)
    async with server.bot.database.write() as session:
        session.add(event := Event(name="UFC 999", day=starts_at.date(), starts_at=starts_at))
        await session.flush()
        names = {
            "first_name": "A",
            "second_name": "B",
            "first_id": first.fighter_id,
            "second_id": second.fighter_id,
        }
        slot = {"rounds": 5, "segment": "main", "position": 1, "starts_at": starts_at}
        session.add(
            Bout(
                event_id=event.id, division=champion.division, title=True, for_belt=for_belt, **names, **slot
            )
        )
    said = await server.says("rankings", division=champion.division)
    assert said.startswith(f"**{champion.division}: no champion**") == for_belt
    assert (champion.name in said) != for_belt
    assert (f"{champion.name} (C)" in await server.says("xr fighter", name=champion.id)) != for_belt
    assert (f"{champion.division} champion" in await server.says("fighter", name=champion.id)) != for_belt

    async with server.bot.database.write() as session:
        elsewhere = {"first_name": champion.name, "first_id": champion.id, "second_name": "C"}
        session.add(Bout(event_id=event.id, **elsewhere, **slot))
    assert (f"{champion.surname} (C)" in await server.says("card", event="UFC 999")) != for_belt


def test_each_name_has_its_place_record_last_fight_and_movement(snapshot):
    drawn = ""
    for division in filter(snapshot.rankings.division, DIVISIONS):
        drawn += (words := words_on(RankingsOf(division).report(snapshot)))
        for entry in (each for each in snapshot.rankings.division(division) if each.place <= 15):
            fighter, moved = snapshot.roster[entry.fighter_id], entry.moved
            parts = [
                entry.place and str(entry.place),
                fighter.name[:12] + "*",  # A long one is cut short.
                entry.belt and ("IC" if entry.belt.interim else "C"),
                fighter.record,
                f"{entry.last_fought:%b %Y}",
                "new" if moved is None else moved and f"{'▼▲'[moved > 0]}{abs(moved)}",
            ]
            assert fnmatchcase(words, f"*{' '.join(filter(None, parts))}*")
    assert {"▲", "▼"} <= set(drawn)


def test_the_terminal_twin(terminal, snapshot, champion, tmp_path):
    assert "Defences" in terminal("rankings").stdout
    champions = json.loads(terminal("rankings", "--json").stdout)["champions"]
    assert {each["fighter_id"] for each in champions} == {belt.fighter_id for belt in snapshot.rankings.belts}
    shares = [each["xr_pct"] for each in champions]
    assert shares == sorted(shares, reverse=True)
    typed = champion.division.upper().replace("'", "")
    ranked = json.loads(terminal("rankings", typed, "--json", "--png", tmp_path / "a.png").stdout)["rankings"]
    assert [each["place"] for each in ranked] == list(range(16))
    assert (ranked[0]["name"], ranked[0]["belt"]["interim"]) == (champion.name, False)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "Pound for pound" in terminal("rankings", "P4P").stdout
    assert "is not a division" in terminal("rankings", "huge").stderr


def test_a_list_with_nobody_on_it_is_explained(snapshot, champion):
    empty = next(division for division in DIVISIONS if not snapshot.rankings.division(division))
    with pytest.raises(CagesideError, match="no active fighter"):
        RankingsOf(empty).report(snapshot)
    history = replace(snapshot.history, bouts=snapshot.history.bouts.assign(title=False))
    beltless = replace(snapshot, rankings=fit_rankings(history, snapshot.stelor))
    with pytest.raises(CagesideError, match="nobody is champion"):
        RankingsOf().report(beltless)
    assert (
        RankingsOf(champion.division)
        .report(beltless)
        .headline.startswith(f"{champion.division}: no champion\n#1 ")
    )


def test_a_belt_is_marked_and_explained_wherever_its_holder_is_shown(snapshot, cast, champion):
    plain = cast.newcomer.id
    for lookup in (
        XrLeaders(champion.division, min_rounds=champion.bouts),
        RatingLeaders(champion.division),
        XrCareer(champion.id),
        XrCareer(plain, champion.id),
        Matchup(plain, champion.id),
        Profile(champion.id),
        StyleOf(champion.id),
        RatingOf(champion.id),
    ):
        report = lookup.report(snapshot)
        assert {"C", "champion"} & {*words_on(report).split()}, lookup
        assert BELTS_NOTE in " ".join(report.small_print)
    assert not any(Profile(plain).report(snapshot).small_print)


def test_a_vacated_belt_is_marked_nowhere(snapshot, cast, champion):
    _, first, second, *_ = snapshot.rankings.division(champion.division)
    bookings = Bookings(title_bouts=frozenset({(champion.division, first.fighter_id, second.fighter_id)}))
    for lookup in (
        RankingsOf(champion.division, "stelor"),
        XrLeaders(champion.division, min_rounds=champion.bouts),
        RatingLeaders(champion.division),
        XrCareer(champion.id),
        Matchup(cast.newcomer.id, champion.id),
        Profile(champion.id),
        StyleOf(champion.id),
        RatingOf(champion.id),
    ):
        as_champion, vacated = (
            each.report(snapshot) for each in (lookup, replace(lookup, bookings=bookings))
        )
        assert {"C", "champion"} & {*words_on(as_champion).split()}, lookup
        assert not {"C", "champion"} & {*words_on(vacated).split()}, lookup
        assert f"{champion.name} (C)" not in vacated.headline + vacated.alt


def test_a_profile_has_the_place_that_a_booking_gives_in_the_rankings(snapshot):
    idle = [each for each in snapshot.rankings.division(POUND_FOR_POUND) if each.score < each.rating]
    bookings = Bookings(frozenset(each.fighter_id for each in idle))
    rankings = snapshot.rankings.given(bookings)
    entries = (rankings.entry(fighter_id) for fighter_id in sorted(bookings.fighter_ids))
    moved = next(
        each for each in entries if each.place < min(snapshot.rankings.entry(each.fighter_id).place, 15)
    )
    headline = Profile(moved.fighter_id, bookings=bookings).report(snapshot).headline
    assert f"#{moved.place} in our rankings" in headline


def test_a_cards_movers_are_short_and_go_the_way_of_their_results(snapshot):
    log, crowned = snapshot.xr.log, 0
    for day, night in list(log.groupby("date"))[-12:]:
        results = {
            snapshot.roster[who].name: result for who, result in night[["fighter_id", "result"]].to_numpy()
        }
        _, *lines = movers_text(snapshot, day.date()).splitlines()
        assert len(lines) <= MOST_MOVERS
        for line in (line for line in lines if not line.startswith("…")):
            [result] = [result for name, result in results.items() if line.startswith(name, 2)]
            assert result in ("draw", "loss" if line[0] == "▼" else "win")
            crowned += line[0] == "🏆"
    assert crowned
    for no_card in (date(1990, 1, 1), snapshot.rankings.as_of + timedelta(days=1)):
        assert movers_text(snapshot, no_card) == ""


def test_real_rankings_and_movers(real_snapshot):
    featherweights = RankingsOf("Featherweight").report(real_snapshot)
    assert featherweights.headline.startswith("Featherweight: Ilia Topuria is champion")
    assert "#1 Tom Aspinall (IC)" in RankingsOf("Heavyweight").report(real_snapshot).headline
    assert "A field of only 1" in RankingsOf("Women's Featherweight").report(real_snapshot).headline
    assert "No champion" not in RankingsOf().report(real_snapshot).headline
    noche = movers_text(real_snapshot, date(2024, 9, 14))
    assert "🏆 Merab Dvalishvili is bantamweight champion" in noche
    assert "▼ Sean O'Malley champion → #1 · Bantam" in noche
    # He came back to the list by losing.
    assert "Miocic" not in movers_text(real_snapshot, date(2024, 11, 16))
