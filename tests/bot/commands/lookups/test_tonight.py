"""Look-ups of bouts that only ESPN has reported so far."""

import re

import pytest
from sqlalchemy import update

from analytics.names.surnames import surnames
from analytics.points import Call
from bot.league.outcomes import Outcome
from db.league import LeagueBout
from tests.support.server import Server, answer, content_of, parts_of, text_of
from tests.support.week import DAY, HOUR, SECOND, names


@pytest.fixture
async def night(week, snapshot):
    """`bout` is a first meeting from history, which goes to a decision."""
    week.bout = next(
        bout
        for bout in week.event.bouts[3:]
        if bout.judges and bout.rounds == 3 and isinstance(bout.outcome, Call)
    )
    week.first, week.second = names(week.bout)
    week.winner, week.loser = surnames(names(week.bout))[:: -1 if week.bout.outcome.side else 1]
    await week.at(week.bout.live_at)
    return week


def expected_rounds(said):
    return [*map(float, re.search(r"Expected rounds: \D+([\d.]+), \D+(\d\.\d+)", said).groups())]


async def test_a_first_meeting_is_known_at_once_until_the_mirror_replaces_it(night, snapshot):
    says, pair = night.server.says, {"a": night.first, "b": night.second}
    assert "have not met" in await says("xr fight", **pair)
    await night.follow(night.bout, until=1)
    assert "Under way: round 1" in await says("xr fight", **pair)
    assert f"Fighting {night.second} now" in await says("fighter", name=night.first)

    await night.follow(night.bout)
    said, official = await says("xr fight", **pair), snapshot.xr.rounds_of(night.bout.fight_id)["xr_first"]
    assert f"{night.winner} beat {night.loser} by" in said
    assert "Provisional" in said
    assert expected_rounds(said) == pytest.approx([official.sum(), 3 - official.sum()], abs=0.15)
    assert expected_rounds(await says("xr fight", a=night.second)) == expected_rounds(said)[::-1]
    [offered, *_] = await night.server.autocomplete("xr fight", "b", "", a=night.first)
    assert offered["name"].endswith("(provisional)")
    profile = await night.server.slash("fighter", name=night.first)
    title = text_of(profile).splitlines()[0]
    assert (
        f"{snapshot.roster[snapshot.history.bouts.at[night.bout.fight_id, 'first_id']].record} UFC" in title
    )
    assert "Provisional" in text_of(profile)

    await night.later(2 * DAY)
    await night.mirror_catches_up()
    label = f"Rounds against {surnames(names(night.bout))[1]}"
    pressed = text_of(answer(await night.bob.click(profile, label=label)))
    for said in (pressed, await says("xr fight", a=night.first, b=offered["name"])):
        assert "Provisional" not in said
        assert expected_rounds(said)[0] == pytest.approx(official.sum(), abs=0.005)
    said = await says("fighter", name=night.first)
    assert (said.splitlines()[0], "Provisional" in said) == (title, False)


async def test_a_missed_break_is_not_split(night):
    await night.at(night.bout.horn(2) + 40 * SECOND)
    await night.follow(night.bout)
    said = await night.server.says("xr fight", a=night.first)
    assert "rounds 1–2 can't be told apart" in said
    assert "deserving" not in said


async def test_a_league_that_hides_results_is_asked_first(night):
    await night.commish("league setup", spoilers="hide results")
    await night.follow(night.bout)
    other = names(night.event.bouts[0])[0]
    for command, options in {
        "xr fight": {"a": night.first},
        "fighter": {"name": night.first},
        "matchup": {"a": night.first, "b": other},
    }.items():
        assert "could give away results" in await night.server.says(command, **options)
    [offered, *_] = await night.server.autocomplete("xr fight", "b", "", a=night.first)
    assert offered["name"] == f"{night.second} · {night.event.starts_at:%b %Y}"
    assert "could give away results" not in await night.server.says("fighter", name=other)


async def test_the_bouts_own_matchup_stays_as_it_was_going_in(night):
    before = await night.server.says("matchup", a=night.first, b=night.second)
    await night.follow(night.bout)
    assert await night.server.says("matchup", a=night.first, b=night.second) == before


async def test_a_debutant_whom_history_lacks_has_tonights_bout_for_days(week):
    bout = week.feed.replace(week.event.bouts[0], 0, "Sam Standby")
    await week.later(HOUR, times=2)
    await week.finish()
    await week.later(3 * DAY)
    assert "Standby beat" in await week.server.says("xr fight", a="standby", b=names(bout)[1])
    assert " pro · 1–0 UFC" in await week.server.says("fighter", name="standby")


async def test_a_result_set_by_hand_shows_only_in_its_own_server(week):
    bout = week.event.bouts[0]
    first, second = names(bout)
    await week.insist("result", bout, winner=first, method="dec")
    assert "Provisional" in await week.server.says("xr fight", a=first, b=second)
    elsewhere = Server(week.server.simulation, "Others", "Dee")
    await week.server.env.settle()
    assert "Provisional" not in await elsewhere.says("xr fight", a=first, b=second)


async def test_a_bout_that_a_sheet_has_as_called_off_was_not_fought(week):
    name = names(week.event.bouts[0])[0]
    before = await week.server.says("fighter", name=name)
    async with week.server.bot.database.write() as session:
        await session.execute(update(LeagueBout).values(ruled_result=Outcome.OFF))  # As an import writes it.
    assert await week.server.says("fighter", name=name) == before


async def test_two_debutants_with_long_names_fit_in_a_matchups_buttons(week):
    bout = week.event.bouts[0]
    for side, name in enumerate(("Maximilian Featherstones", "Bartholomew Wojciechowsk")):
        bout = week.feed.replace(bout, side, name)
    await week.later(HOUR)
    first, second = names(bout)
    reply = await week.server.slash("matchup", a=first, b=second, primes=False)
    assert "has no UFC bouts" in content_of(reply)
    assert max(len(part.get("custom_id", "")) for part in parts_of(reply)) <= 100
