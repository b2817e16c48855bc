"""Running a league by hand, seasons, and members' data."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from analytics.points import Call, Method
from bot.config import Settings
from bot.league.lifecycle.settings import note_server
from bot.league.wording import short_call
from db.league import League, Pick, Player
from tests.support.server import answer, serve, text_of
from tests.support.week import DAY, HOUR, MINUTE, Week, names

KO2 = Call(0, Method.KO, 2)


@pytest.fixture
async def by_hand(clock, database_url):
    """A league with every feed off and no history."""
    async with serve(Settings(database_url=database_url), clock, None) as server:
        week = Week(server, None, None, None)
        assert "ESPN is switched off" in await week.commish("league setup")
        yield week


async def play_by_hand(week, name, picks, **result):
    """A card of one bout, Ada Alpha against Bea and the card's name, from announcement to result."""
    await week.commish("commish add-event", name=name, starts="in 2h", reason="no feed")
    await week.commish(
        "commish add-bout", event=name, first="Ada Alpha", second=f"Bea {name}", reason="no feed"
    )
    for member, text in picks.items():
        assert "Saved 1" in await week.server.says("pick", member, picks=text)
    await week.later(3 * HOUR)
    await week.commish("commish result", bout=name, winner="Alpha", reason="watched it", **result)
    await week.later()


async def count(week, table):
    async with week.server.bot.database.read() as session:
        return await session.scalar(select(func.count()).select_from(table))


async def test_a_whole_card_runs_with_every_feed_off(by_hand):
    week = by_hand
    await play_by_hand(
        week, "Garage", {week.ann: "Alpha KO 2", week.bob: "Alpha sub 2"}, method="ko", round=2
    )
    assert await week.points() == {"Ann": 4, "Bob": 2}
    assert [len(week.posts(words)) for words in ("**Main card** · lock", "picks are locked", "🏁")] == [
        1,
        1,
        1,
    ]
    log = await week.server.says("league log")
    assert "Ada Alpha by KO/TKO in round 2 · “watched it”" in log
    assert week.server.commissioner.mention in log


async def test_a_result_by_hand_beats_the_feed_until_it_is_restored(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    assert "needs its method" in await week.rule("result", main, winner=names(main)[0])
    await week.insist("result", main, winner=names(main)[0], method="sub", round=2)
    assert "has locked" in await week.say(week.bob, main, KO2)
    await week.finish()
    assert await week.points() == {"Ann": 2}
    await week.rule("void", main)
    assert await week.points() == {}
    await week.rule("restore", main)
    assert await week.points() == {"Ann": 2}
    await week.rule("restore", main)
    assert await week.points() == {"Ann": 4}


async def test_voiding_a_bout_is_no_way_to_see_its_picks(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.rule("void", main)
    assert "KO 2" not in await week.commish("picks", member="Ann")
    await week.rule("restore", main)
    assert "KO 2" not in await week.commish("picks", member="Ann")
    assert "Saved 1" in await week.say(week.bob, main, KO2)


async def test_a_skipped_card_takes_no_picks_and_scores_nothing_until_brought_back(week):
    await week.say(week.ann, week.event.bouts[0], KO2)
    await week.commish("commish skip", event=week.event.name, reason="holiday")
    refusal = await week.say(week.bob, week.event.bouts[0], KO2)
    assert "no longer on a card that this league plays" in refusal
    assert "Press **Save**" not in refusal  # The next card has another fighter with that first name.
    await week.finish()
    assert await week.points() == {}
    assert not week.posts("🏁")
    await week.commish("commish skip", event=week.event.name, reason="changed our minds", undo=True)
    assert await week.points() == {"Ann": 4}


async def test_a_moved_lock_is_public_and_never_outlasts_the_walkouts(week):
    main = week.event.bouts[0]
    await week.insist("lock", main, time="now")
    assert "has locked" in await week.say(week.ann, main, KO2)
    assert "everyone has seen the picks" in text_of(await week.insist("lock", main, time="in 9d"))
    assert len(week.posts("open again")) == 1
    await week.at(main.live_at - MINUTE)
    assert "Saved 1" in await week.say(week.ann, main, KO2)
    await week.later()
    assert "has locked" in await week.say(week.bob, main, KO2)
    assert "no lock to move" in await week.rule("lock", main, time="in 1h")


async def test_a_pick_entered_for_someone_is_logged_in_full_only_after_the_lock(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, Call(1, Method.SUB, 3))
    said = await week.rule("pick", main, member=week.ann, pick=f"{names(main)[0]} KO 1")
    log = await week.server.says("league log", week.bob)
    assert "submission" not in said
    assert "(for Ann)" in log
    assert "round" not in log

    await week.finish()
    await week.rule("pick", main, player="Ann", pick=f"{names(main)[0]} KO 2")
    assert f"(was: {names(main)[0]} by KO/TKO in round 1)" in await week.server.says("league log", week.bob)
    assert await week.points() == {"Ann": 4}


async def test_a_bout_added_by_hand_becomes_the_feeds_with_its_picks(week):
    main = week.event.bouts[0]
    await week.commish(
        "commish add-bout",
        event=week.event.name,
        first="Sam Standby",
        second=names(main)[0],
        reason="short notice",
    )
    assert "Saved 1" in await week.server.says("pick", picks="Standby KO 2")
    new = week.feed.replace(main, 1)
    new.outcome = Call(1, Method.KO, 2)
    await week.later(HOUR)
    assert (await week.server.says("picks")).count("Standby") == 1
    assert short_call(new.outcome, names(new)) in await week.server.says("picks")
    await week.finish()
    assert await week.points() == {"Ann": 4}


async def test_a_card_added_by_hand_while_espn_was_down_is_not_played_twice(new_week):
    week, (first, second) = new_week, new_week.feed.events
    await week.commish("league setup")
    bout = second.bouts[0]
    bout.outcome = KO2
    await week.commish(
        "commish add-event",
        name="Our card",
        starts=f"<t:{second.starts_at.timestamp():.0f}:f>",
        reason="early",
    )
    await week.commish(
        "commish add-bout", event="Our card", first=names(bout)[1], second=names(bout)[0], reason="early"
    )
    await week.say(week.ann, bout, KO2)
    await week.finish(first)
    await week.at(second.starts_at - DAY)
    await week.finish(second)
    assert await week.points(event=second.name) == {"Ann": 4}
    assert await week.server.autocomplete("leaderboard", "event", "Our card") == []


async def test_seasons_roll_over_crown_a_champion_and_keep_their_rules(by_hand):
    week, ann, bob = by_hand, by_hand.ann, by_hand.bob
    await play_by_hand(week, "Summer", {ann: "Alpha dec", bob: "Alpha"}, method="dec")
    assert "already locked" in await week.commish(
        "commish season", starts="2025-01-01", winner=5, reason="more"
    )
    await week.commish("commish season", starts="2026-01-01", winner=5, reason="more")
    await week.at(datetime(2026, 1, 1, 1, tzinfo=UTC))  # Still New Year's Eve in New York.
    await play_by_hand(week, "Eve", {bob: "Alpha"}, method="dec")
    await week.later(DAY, times=2)
    await play_by_hand(week, "Winter", {bob: "Alpha"}, method="dec")

    assert len(week.posts("Ann is champion of 2025")) == 1
    assert await week.points() == {"Bob": 5}
    assert await week.points(season="2025") == {"Ann": 3, "Bob": 2}
    await week.commish("commish adjust", player="Ann", points=-1, season="2025", reason="late dues")
    assert await week.points(season="all time") == {"Bob": 7, "Ann": 2}
    board = await week.server.slash("leaderboard", season="all time")
    assert "**2025** Bob · 2 points" in text_of(answer(await ann.click(board, label="Past champions")))
    assert week.server.png(answer(await ann.click(board, label="The race"))).startswith(b"\x89PNG")


async def test_ties_go_to_perfect_picks_then_right_winners_then_are_shared(by_hand):
    week, ann, bob, cy, dee = by_hand, by_hand.ann, by_hand.bob, by_hand.cy, by_hand.server.join("Dee")
    await play_by_hand(
        week, "Opener", {dee: "Alpha KO 1", cy: "Alpha KO", ann: "Alpha", bob: "Alpha"}, method="ko", round=1
    )
    await play_by_hand(week, "Middle", {ann: "Alpha", bob: "Alpha"}, method="dec")
    await play_by_hand(
        week, "Closer", {cy: "Alpha KO", ann: "Alpha KO", bob: "Alpha KO"}, method="ko", round=1
    )
    lines = (await week.server.slash("leaderboard")).embeds[0].description.splitlines()
    assert [line.partition(" · ahead on ")[2] for line in lines[1::2]] == [
        "perfect picks",
        *["right winners"] * 2,
        "",
    ]
    assert [line.split(" · ")[0] for line in lines[::2]] == [
        "🥇 Dee **4**",
        "🥈 Ann **4**",
        "🥈 Bob **4**",
        "`4` Cy **4**",
    ]


async def test_stats_count_accuracy_streaks_card_wins_and_head_to_head(by_hand):
    week, ann, bob = by_hand, by_hand.ann, by_hand.bob
    await play_by_hand(week, "Opener", {ann: "Alpha KO 1", bob: "Alpha KO 2"}, method="ko", round=1)
    await play_by_hand(week, "Middle", {ann: "Alpha sub 1", bob: "Alpha dec"}, method="dec")
    await play_by_hand(week, "Closer", {ann: "Bea"}, method="dec")
    said = await week.server.says("stats", versus="bob")
    assert "5 points from 3 picks, 67% of winners right" in said
    assert "Against Bob: 5–5 on points (2 bouts · cards 1–1–0)" in said
    assert (
        "1/3 cards won, 0 streak, best 2, Winner right 2 of 3, Method right 1 of 2, Round right 1 of 2"
        in said
    )


async def test_a_member_can_erase_their_own_data(by_hand):
    week = by_hand
    await play_by_hand(week, "Garage", {week.ann: "Alpha", week.bob: "Alpha"}, method="dec")
    await week.commish("commish adjust", player="Ann", points=2, reason="bribe")
    await week.ann.click(await week.server.slash("deleteme"), label="Erase my data")
    await week.later()
    assert await week.points() == {"Bob": 1}
    assert "Ann" not in await week.server.says("league log", week.bob)
    assert (await count(week, Player), await count(week, Pick)) == (1, 1)


async def test_a_removed_servers_league_goes_after_the_grace_period_but_an_outage_is_not_a_removal(by_hand):
    week, backend = by_hand, by_hand.server.env.backend
    await play_by_hand(week, "Garage", {week.ann: "Alpha"}, method="dec")
    backend.emit("GUILD_DELETE", {"id": str(week.server.guild.id), "unavailable": True})
    week.server.bot.dispatch("ready")
    await week.later(timedelta(days=60), times=2)
    assert await count(week, Pick) == 1

    backend.remove_guild(week.server.guild.id)
    await week.server.env.settle()
    await week.later(29 * DAY)
    assert await count(week, Pick) == 1
    await week.later(2 * DAY)
    assert (await count(week, League), await count(week, Pick)) == (0, 0)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2025-07-12 18:00", datetime(2025, 7, 12, 22, tzinfo=UTC)),
        ("2025-12-13 6pm", datetime(2025, 12, 13, 23, tzinfo=UTC)),
        ("2025-07-12T23:30 europe/london", datetime(2025, 7, 12, 22, 30, tzinfo=UTC)),
        ("01/02/2026 18:00", "I can't read"),
        ("2025-07-12 18:00 EST", "time zone"),
        ("2025-02-30 18:00", "as a date"),
        ("2025-07-12 25:00", "not a time of day"),
        ("in 2 weeks", datetime(2025, 7, 14, 12, tzinfo=UTC)),
        ("in 90 mins", datetime(2025, 6, 30, 13, 30, tzinfo=UTC)),
        ("in 2 months", "not “months”"),
        ("in 9999d", "Check the year"),
    ],
)
async def test_a_typed_time_is_read_exactly_or_refused(server, typed, meant):
    await server.says("league setup", server.commissioner)
    said = await server.says(
        "commish add-event", server.commissioner, name="Card", starts=typed, reason="test"
    )
    assert (meant if isinstance(meant, str) else f"<t:{meant.timestamp():.0f}:f>") in said


async def test_a_league_marked_as_removed_is_not_erased_while_the_bot_is_in_its_server(by_hand):
    async with by_hand.server.bot.database.write() as session:
        await note_server(session, by_hand.server.guild.id, by_hand.clock.now - 31 * DAY)
    await by_hand.later()
    assert await count(by_hand, League) == 1
