import json
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import product

import pytest

from analytics.points import Call, Rules, full_calls, score
from bot.charts.marks import Shape
from bot.charts.theme import GOLD
from bot.feeds.careers import ProCareer, ProRecord
from bot.reports.fighter.report import Profile
from bot.reports.matchup.report import PAGES, Booking, Matchup
from bot.reports.parts.updates import FighterUpdate, Updates
from db.cards import Bout, Event
from db.league import League, LeagueBout
from tests.support.layout import drawn, words_on
from tests.support.server import content_of, parts_of, text_of


@pytest.fixture
def bout(cast):
    return Matchup(cast.veteran.id, cast.rival.id)


def endings(data):
    return {
        Call("ab".index(each["winner"]), each["method"], each["round"]): each["p"]
        for each in data["outcomes"]
    }


async def test_discord_and_the_terminal_give_one_forecast(server, terminal, cast):
    data = json.loads(terminal("matchup", cast.veteran.name, cast.rival.name, "--json").stdout)
    message = await server.slash("matchup", a=cast.veteran.name, b=cast.rival.name)
    title = f"**{cast.veteran.name} {data['p_a']:.0%} vs {cast.rival.name} {1 - data['p_a']:.0%}**"
    assert content_of(message).startswith(title)
    assert f"{data['best_picks'][0]['points']:.2f} expected points" in content_of(message)
    assert "fictional" in content_of(message)
    assert server.png(message).startswith(b"\x89PNG")


def test_swapping_the_fighters_gives_the_complement(terminal, cast):
    pairs = (cast.veteran.id, cast.newcomer.id), (cast.newcomer.id, cast.veteran.id)
    one, other = (json.loads(terminal("matchup", *pair, "--json").stdout) for pair in pairs)
    assert one["p_a"] != pytest.approx(0.5)
    assert one["p_a"] == pytest.approx(1 - other["p_a"], abs=1e-12)


async def test_every_page_and_window_is_a_button_away(server, cast, press):
    message = await server.slash("matchup", a=cast.veteran.id, b=cast.rival.id, rounds=5)
    title, pictures = content_of(message).splitlines()[0], {server.png(message)}
    for label in ("How it ends", "Styles", "Last 5", "Form", "Stats"):
        message = await press(message, label)
        assert content_of(message).splitlines()[0] == title
        assert label in [part["label"] for part in parts_of(message) if part.get("disabled")]
        pictures.add(server.png(message))
    assert len(pictures) == 6
    assert "six-stat" in content_of(message)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_has_a_terminal_twin(terminal, cast, page, tmp_path):
    command = "matchup", cast.veteran.name, cast.debutant.name, "--page", page
    assert cast.debutant.surname in terminal(*command, "--png", tmp_path / "page.png").stdout
    assert (tmp_path / "page.png").stat().st_size
    assert 0 < json.loads(terminal(*command, "--json").stdout, parse_constant=pytest.fail)["p_a"] < 1


def test_the_best_pick_follows_the_leagues_points(snapshot, bout):
    for rules in (Rules(), Rules(decision=0, bonus=20)):
        data = replace(bout, booking=Booking(rules)).report(snapshot).data
        worth = [
            sum(p * score(pick, ending, rules).points for ending, p in endings(data).items())
            for pick in full_calls(3)
        ]
        assert [each["points"] for each in data["best_picks"]] == pytest.approx(
            sorted(worth, reverse=True)[:3]
        )


def test_the_chance_and_the_pick_both_follow_the_line(snapshot, cast, bout):
    ours = bout.report(snapshot)
    assert "betting line" not in " ".join([*ours.small_print, words_on(ours)])
    for market, winner in ((0.95, "a"), (0.05, "b")):
        report = replace(bout, booking=Booking(market=market)).report(snapshot)
        assert report.data["best_picks"][0]["winner"] == winner
        assert report.data[f"p_{winner}"] > 0.7
        assert f"{market:.0%}" not in report.headline
        assert f"betting line: {cast.veteran.surname} {market:.0%}" in report.small_print[0]
        assert f"betting line: {market:.0%} – {1 - market:.0%}" in words_on(report)


def test_a_best_pick_on_the_underdog_always_says_why(snapshot, bout):
    explained = 0
    for line, page in product(range(20, 81, 4), ("overview", "finish")):
        # Whichever of them wins, the first is sure to need the judges and the second could win any way.
        booking = Booking(rounds=3, market=line / 100, method_prices=(90, 90, 2, 6, 6, 12))
        data = replace(bout, booking=booking).report(snapshot).data
        report = replace(bout, page=page, booking=booking).report(snapshot)
        against = round(data[f"p_{data['best_picks'][0]['winner']}"], 2) < 0.5
        assert ("is the underdog, but easier to call" in report.headline) == against
        if page == "overview":
            assert ("the underdog" in words_on(report)) == against
        explained += against
    assert explained


def test_method_prices_swap_with_the_fighters_and_are_for_the_booked_length(snapshot, bout):
    plain = Booking(rounds=3, market=0.6)
    priced = replace(plain, method_prices=(2, 30, 30, 9, 4, 20))

    def chances(booking, lookup=bout, **changes):
        return endings(replace(lookup, booking=booking, **changes).report(snapshot).data)

    mirrored = chances(priced.swapped(), Matchup(bout.second_id, bout.first_id))
    assert {replace(call, side=1 - call.side): p for call, p in mirrored.items()} == pytest.approx(
        chances(priced)
    )
    assert chances(priced)[Call(0, "ko", 1)] > chances(plain)[Call(0, "ko", 1)]
    assert chances(priced, rounds=5) == chances(plain, rounds=5)


def test_a_hidden_best_pick_shows_nowhere(snapshot, bout):
    shown, hidden = (
        replace(bout, booking=Booking(pick_hidden=hide)).report(snapshot) for hide in (False, True)
    )
    pick = shown.tables[0].rows[0][0]
    assert all(pick in text for text in (shown.headline, shown.alt, words_on(shown)))
    assert not any(pick in text for text in (hidden.headline, hidden.alt, words_on(hidden)))
    assert hidden.data["best_picks"] == []
    assert "until the bout locks" in words_on(hidden)


def test_how_it_ends_singles_out_no_ending_while_the_pick_is_hidden(snapshot, bout):
    def shapes(report):
        (_, marks), _ = drawn(report.draw)
        return [mark for mark in marks if isinstance(mark, Shape)]

    shown, hidden = (
        replace(bout, page="finish", booking=Booking(pick_hidden=hide)).report(snapshot)
        for hide in (False, True)
    )
    assert [shape.color for shape in shapes(shown) if shape.stroke] == [GOLD]
    assert not [shape for shape in shapes(hidden) if shape.stroke]
    cells = Counter(shape.color for shape in shapes(hidden) if 45 < shape.outline.height < 60)
    assert list(cells.values()) == [7, 7]
    assert "Likeliest" in shown.headline
    assert "Likeliest" not in hidden.headline + hidden.alt


def test_rounds_are_as_asked_then_as_booked_then_three(snapshot, bout):
    booked = replace(bout, booking=Booking(rounds=5))
    counts = [
        len(each.report(snapshot).data["outcomes"]) for each in (replace(booked, rounds=3), booked, bout)
    ]
    assert counts == [14, 22, 14]


async def test_thin_evidence_is_owned_up_to(server, snapshot, cast):
    said = await server.says("matchup", a=cast.newcomer.id, b=cast.debutant.id)
    assert "only 1 UFC bout" in said
    assert "has no UFC bouts, so this is little more than a guess" in said
    priced = Matchup(cast.newcomer.id, cast.debutant.id, booking=Booking(market=0.4)).report(snapshot)
    assert "has no UFC bouts, so this rests on the betting line" in priced.headline


def test_a_veteran_long_away_is_not_called_short_of_bouts(snapshot, cast):
    years_on = Booking(day=date(2035, 1, 1))
    headline = Matchup(cast.veteran.id, cast.rival.id, booking=years_on).report(snapshot).headline
    assert "last fought in" in headline
    assert "has only" not in headline


def test_common_opponents_are_those_in_both_records(snapshot, cast, bout):
    logs = snapshot.xr.log.groupby("fighter_id")
    first, second = logs.get_group(cast.veteran.id), logs.get_group(cast.rival.id)
    report = replace(bout, page="form").report(snapshot)
    common = {each.bouts[0][0].opponent_id: each for each in report.data["common_opponents"]}
    assert set(common) == set(first["opponent_id"]) & set(second["opponent_id"]) != set()
    for opponent_id, each in common.items():
        results = [list(log.loc[log["opponent_id"] == opponent_id, "result"]) for log in (first, second)]
        assert [[outing.result for outing in side] for side in each.bouts] == results
    assert report.data["common_opponents"][0].name in words_on(report)


async def test_nobody_fights_themselves(server, cast):
    message = await server.slash("matchup", a=cast.veteran.name, b=cast.veteran.id)
    assert message.ephemeral
    assert "two different fighters" in content_of(message)


async def test_a_profile_counts_the_record_and_leads_on(server, snapshot, terminal, cast, press):
    bouts, who = snapshot.history.bouts, cast.veteran.id
    winners = bouts["first_id"].where(
        bouts["outcome"] == "first", bouts["second_id"].where(bouts["outcome"] == "second")
    )
    methods = bouts.loc[winners == who, "method"]
    wins = json.loads(terminal("fighter", who, "--json").stdout)["wins"]
    assert wins == {method: (methods == method).sum() for method in ("ko", "sub", "dec", "dq")}
    for label in ("Stats", "Expected rounds", "Style", "Ratings"):
        message = await server.slash("fighter", name=cast.veteran.name)
        assert f"{cast.veteran.name} · {len(methods)}–" in content_of(message)
        profile = server.png(message)
        assert server.png(await press(message, label)) != profile
    assert "No UFC bouts yet" in await server.says("fighter", name=cast.debutant.name)


async def test_real_rivals_show_their_meetings(real_server):
    message = await real_server.slash("matchup", a="holloway", b="Volkanovsky")
    await real_server.member.click(message, label="Form")
    assert "They last met in 2022. Volkanovski won by unanimous decision." in content_of(message)


async def test_a_booked_bout_has_its_market_and_hides_its_pick_until_the_lock(server, cast, press):
    starts, league = server.clock() + timedelta(days=2), server.guild.id
    async with server.bot.database.write() as session:
        event = Event(name="Fight Night", day=starts.date(), starts_at=starts)
        session.add_all([League(id=league, hide_best_pick=True), event])
        await session.flush()
        booked = Bout(
            event_id=event.id, rounds=5, segment="main", position=1, starts_at=starts, market_first=0.9
        )
        booked.first_id, booked.first_name = cast.rival.id, cast.rival.name
        booked.second_id, booked.second_name = cast.veteran.id, cast.veteran.name
        session.add(booked)
        await session.flush()
        session.add(LeagueBout(league_id=league, bout_id=booked.id, locks_at=starts))

    message = await server.slash("matchup", a=cast.veteran.id, b=cast.rival.id)
    line = f"{cast.veteran.surname} 10%, {cast.rival.surname} 90%."
    assert any(each.startswith("-# ") and each.endswith(line) for each in content_of(message).splitlines())
    assert "Best pick" not in text_of(message)
    assert "Best pick" not in text_of(await press(await press(message, "Form"), "Overview"))

    server.clock.now = starts
    assert f"Best pick: {cast.rival.surname}" in text_of(
        await press(await press(message, "Form"), "Overview")
    )


def test_professional_records_by_method_have_the_ufcs_beside_them(snapshot, cast):
    record = ProRecord(40, 30, ko=(20, 3), sub=(5, 7))
    updates = Updates((FighterUpdate(cast.veteran.id, career=ProCareer(date.max, record)),))
    profile = Profile(cast.veteran.id, updates=updates).report(snapshot)
    [table] = [each for each in profile.tables if each.title == "As a professional"]
    assert [row[1:] for row in table.rows] == [("20", "3"), ("5", "7"), ("15", "20")]

    report = Matchup(cast.veteran.id, cast.debutant.id, page="finish", updates=updates).report(snapshot)
    wins, losses = profile.data["wins"], profile.data["losses"]
    assert report.tables[1].rows[0] == ("KO/TKO", f"20–3 ({wins['ko']}–{losses['ko']})", "–")
    assert profile.draw()
    assert report.draw()
