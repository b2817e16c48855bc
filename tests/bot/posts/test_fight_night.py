"""Results, the live message, the recap, and what happens when sources fail or disagree."""

import asyncio
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from discord import InteractionResponseType
from sqlalchemy import select

from analytics.forecast.forecaster import Forecaster
from analytics.points import Call, Method
from bot.feeds.cards import Segment
from bot.league.standings.scoresheet import load_scoresheet
from bot.league.wording import short_call
from db.cards import Athlete, Bout
from db.league import LeagueBout
from tests.support.server import answer, content_of, parts_of, text_of
from tests.support.week import DAY, HOUR, MINUTE, exactly, fight_week, names

KO, SUB, DEC = Method.KO, Method.SUB, Method.DEC
PICKS = {
    "ann": [Call(0, KO, 2), Call(1, DEC), Call(0, KO, 1)],  # 4 + 3 + 2
    "bob": [Call(0, KO, 1), Call(0, DEC), Call(0, DEC)],  # 2 + 0 + 1
    "cy": [Call(1, KO, 2), Call(0, SUB, 3), Call(0, SUB)],  # 0 + 0 + 2
}
TOTALS = {"Ann": 9, "Bob": 3, "Cy": 2}


@pytest.fixture
async def picked(week):
    for name, calls in PICKS.items():
        for bout, call in zip(week.event.bouts, calls, strict=False):
            await week.say(getattr(week, name), bout, call)
    return week


async def test_a_night_scores_itself_in_one_live_message_and_one_recap(picked):
    week = picked
    await week.commish("league setup", fight_night="one message")
    main, co_main, third = week.event.bouts[:3]
    await week.at(third.ends_at - MINUTE / 60)
    await week.later(MINUTE / 2)
    assert await week.points() == {"Ann": 2, "Cy": 2, "Bob": 1}
    await week.at(co_main.ends_at)
    # Cy is 3 behind and can gain 4. Bob is 4 behind, and has the same winner as Ann.
    [chances] = re.findall(
        r"to win the night: Ann (\d+)%, Cy (\d+)%$", text_of(week.posts("🔴 Live")[0]), re.M
    )
    assert sum(map(int, chances)) == 100

    await week.finish()
    await week.server.simulation.restart()
    await week.later(HOUR)
    assert await week.points() == TOTALS
    assert len(week.posts("**Tonight**")) == 1
    [recap] = week.posts("🏁")
    assert "Ann wins the night with 9 points" in content_of(recap)
    assert re.search(r"Biggest swing: .+ took Ann from \d+% to ", content_of(recap))
    assert "Each one's best chance: Ann 100%" in text_of(recap)
    assert recap.id < week.posts(week.feed.events[1].name)[0].id
    assert week.server.png(recap).startswith(b"\x89PNG")
    why = text_of(answer(await week.bob.click(recap, label="Why my score?")))
    assert f"It was {short_call(main.outcome, names(main))}. Points: winner 1 + method 1, wrong round" in why


async def test_a_big_leagues_recap_leads_to_the_whole_table_and_back(week):
    for number in range(30):
        await week.say(week.server.join(f"Player {number}"), week.event.bouts[0], Call(0, KO, number % 3 + 1))
    await week.finish()
    [recap] = week.posts("🏁")
    assert [len(part["items"]) for part in parts_of(recap) if "items" in part] == [1, 1, 1]
    table = answer(await week.ann.click(recap, label="The night's whole table"))
    first_page = text_of(table)
    await week.ann.click(
        table, label=next(part["label"] for part in parts_of(table) if "more" in part.get("label", ""))
    )
    assert all(f"Player {number} **" in first_page + text_of(table) for number in range(30))
    await week.ann.click(table, label="← Back")
    assert text_of(table) == first_page


async def test_a_recap_posted_without_components_is_still_edited_in_place(picked, monkeypatch):
    """As the first release posted it."""

    with monkeypatch.context() as released:
        released.setattr("bot.posts.draft.WITH_PICTURES", set())
        await picked.finish()
    [before] = picked.posts("🏁")
    assert before.content
    await picked.rule("void", picked.event.bouts[0])
    await picked.later()
    [after] = picked.posts("🏁")
    assert (after.id, after.content) == (before.id, "")
    assert "with 5 points" in content_of(after)
    assert after.attachments


@pytest.mark.parametrize("report", [{"outcome": Call(0)}, {"method_name": "forfeit"}])
async def test_a_result_without_a_known_method_waits_and_says_so(picked, report):
    main = picked.event.bouts[0]
    await picked.commish("league setup", fight_night="one message")
    picked.feed.misreport(main, **report)
    await picked.finish()
    assert picked.posts("waiting for")
    assert not picked.posts("🏁")
    assert (await picked.points())["Ann"] == 5
    picked.feed.correct(main)
    await picked.later(11 * MINUTE, times=2)
    assert await picked.points() == TOTALS
    assert len(picked.posts("🏁")) == 1


async def test_draws_and_no_contests_are_void_and_a_dq_can_hit_the_round(picked):
    for bout, outcome in zip(picked.event.bouts, [Call(0, Method.DQ, 2), "draw", "nc"], strict=False):
        bout.outcome = outcome
    await picked.finish()
    assert await picked.points() == {"Ann": 2, "Bob": 1, "Cy": 0}
    assert "Ann **2** · 1/1" in await picked.server.says("leaderboard")


async def test_the_feed_may_correct_itself_on_the_night_but_a_later_overturn_waits_for_the_commissioner(
    picked,
):
    week, main = picked, picked.event.bouts[0]
    week.feed.misreport(main, Call(1, KO, 2), until=main.ends_at + 5 * MINUTE)
    await week.finish()
    assert await week.points() == TOTALS

    main.outcome = "nc"
    await week.later(DAY, times=2)
    assert await week.points() == TOTALS
    [notice] = week.posts("A result differs")
    assert "Only a commissioner" in text_of(answer(await week.bob.click(notice, label="Rescore")))
    await week.server.commissioner.click(notice, label="Rescore")
    assert await week.points() == {"Ann": 5, "Cy": 2, "Bob": 1}
    assert "with 5 points" in content_of(week.posts("🏁")[0])


async def test_with_espn_down_the_commissioner_is_told_once_and_the_mirror_scores_the_card(new_week):
    week = new_week
    await week.commish("league setup")
    scratched = week.feed._add_bout(
        week.event, week.feed.events[1].bouts[0].athletes[:1] + week.feed.events[1].bouts[1].athletes[:1]
    )
    await week.later(HOUR)
    decided = [
        bout
        for bout in week.event.bouts
        if bout is not scratched and isinstance(bout.outcome, Call) and bout.outcome.method is DEC
    ]
    for bout in (*decided, scratched):
        await week.say(week.ann, bout, exactly(bout))
    week.feed.down = True
    await week.at(week.event.starts_at + 11 * HOUR)
    await week.later(DAY)
    [notice] = week.posts("Waiting for results")
    assert week.server.commissioner.mention in notice.content
    assert "⚠️ **ESPN**" in await week.server.says("league status")

    await week.mirror_catches_up()
    await week.later(11 * MINUTE)
    assert await week.points() == {"Ann": 3 * len(decided)}
    assert len(week.posts("🏁")) == 1


async def test_when_the_mirror_disagrees_nothing_changes(new_week):
    week = new_week
    await week.commish("league setup")
    bout = next(bout for bout in week.event.bouts if isinstance(bout.outcome, Call))
    bout.outcome = replace(bout.outcome, side=1 - bout.outcome.side)
    await week.say(week.ann, bout, Call(bout.outcome.side))
    await week.finish()
    await week.later(DAY)
    for _ in range(2):
        await week.mirror_catches_up()
    assert len(week.posts("The official record now says")) == 1
    assert await week.points() == {"Ann": 1}


async def test_after_days_of_downtime_it_catches_up_without_stale_notices(picked):
    picked.feed.replace(picked.event.bouts[4], 0)
    await picked.at(picked.event.ends_at + 4 * DAY)
    await picked.later(11 * MINUTE)
    assert await picked.points() == TOTALS
    kinds = [post.embeds[0].title if post.embeds else content_of(post)[0] for post in picked.server.posts]
    assert kinds == [picked.event.name, picked.feed.events[1].name, "🏁"]


async def test_the_bots_picks_follow_the_model_until_the_lock_and_never_after(week, snapshot):
    async def bots_chances():
        async with week.server.bot.database.read() as session:
            rows = select(Bout.segment, LeagueBout.bot_chance).join(LeagueBout).order_by(Bout.id)
            return (await session.execute(rows)).all()

    class Contrary(Forecaster):
        def forecast(self, first, second, day, rounds, division, builds, **options):
            mirrored = super().forecast(second, first, day, rounds, division, builds[::-1], **options)
            return SimpleNamespace(with_market=lambda line, _: mirrored.with_market(line and 1 - line))

    await week.at(week.event.starts[Segment.MAIN] - HOUR)
    before = await bots_chances()
    known = week.server.bot.history.snapshot
    await week.server.simulation.adopt(replace(known, forecaster=Contrary(**vars(known.forecaster))))
    await week.later()
    assert await bots_chances() == [
        (segment, pytest.approx(1 - chance if segment == Segment.MAIN else chance))
        for segment, chance in before
    ]


async def test_athletes_are_linked_to_history_and_a_debutant_is_not(week):
    new = week.feed.replace(week.event.bouts[1], 1)
    await week.later(HOUR)
    async with week.server.bot.database.read() as session:
        links = {athlete.espn_id: athlete.fighter_id for athlete in await session.scalars(select(Athlete))}
    fighters = week.server.bot.history.snapshot.history.fighters
    assert fighters.loc[links[new.athletes[0].id], "name"] == new.athletes[0].name
    assert links[new.athletes[1].id] is None


async def test_three_friends_play_a_real_card(real_snapshot):
    history = real_snapshot.history
    [ufc_300] = history.bouts.loc[history.bouts["event"].str.startswith("UFC 300"), "event_id"].unique()
    async with fight_week(real_snapshot, history, [ufc_300]) as week:
        await week.commish("league setup")
        await week.later()
        # Pereira KO 1, Zhang decision, Holloway KO 5, Tsarukyan decision, Nickal submission 2.
        await week.server.says(
            "pick", week.ann, picks="Pereira KO 1, Zhang dec, Holloway KO 3, Oliveira sub 2"
        )
        await week.server.says("pick", week.bob, picks="Hill KO 1; Holloway dec; Tsarukyan KO 3; Nickal KO 2")
        picker = await week.server.slash("pick", week.cy)
        await week.choose(week.cy, picker, week.event.bouts[4], Call(0, SUB, 2))
        await week.choose(week.cy, picker, week.event.bouts[0], Call(0, SUB, 2))
        await week.finish()
        assert await week.points() == {"Ann": 4 + 3 + 2 + 0, "Cy": 4 + 1, "Bob": 0 + 1 + 1 + 2}
        assert "🤖 Cageside" in await week.server.says("leaderboard")


async def test_a_leaderboard_that_is_slow_to_count_is_acknowledged_in_time(picked, monkeypatch):
    await picked.finish()

    async def slowly(*arguments):
        await asyncio.sleep(0.05)
        return await load_scoresheet(*arguments)

    monkeypatch.setattr("bot.league.standings.leaderboards.load_scoresheet", slowly)
    monkeypatch.setattr("bot.views.reply.PATIENCE_SECONDS", 0.01)
    assert await picked.points() == TOTALS
    callback = [sent.json for sent in picked.server.env.http_requests if sent.path.endswith("/callback")][-1]
    assert callback["type"] == InteractionResponseType.deferred_channel_message.value
