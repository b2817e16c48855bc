"""Making picks, locks and secrecy."""

import asyncio

import pytest

from analytics.points import Call, Method
from bot.feeds.cards import Segment
from bot.league.cards import current_event, load_card
from bot.league.lifecycle.showing import show_closed
from bot.league.picks.store import save_picks
from bot.league.players import Member
from bot.league.wording import short_call
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, HOUR, MINUTE, menu_for, names, spoken

KO2, SUB3, DEC = Call(0, Method.KO, 2), Call(1, Method.SUB, 3), Call(1, Method.DEC)


async def test_the_card_posts_itself_once_and_its_button_outlives_a_restart(week):
    week.feed.add_tba(week.event)
    week.feed.add_contender_series(week.clock.now + DAY)
    await week.later(7 * HOUR)
    await week.server.simulation.restart()
    await week.later()

    [post] = week.server.posts
    assert f"<t:{week.event.starts[Segment.MAIN].timestamp():.0f}:f>" in text_of(post)
    assert "TBA" not in text_of(post)
    picker = answer(await week.ann.click(post, label="Make picks"))
    assert picker.ephemeral
    assert [len(menu_for(picker, bout)["options"]) for bout in week.event.bouts[:2]] == [24, 16]


async def test_the_picker_shows_progress_and_resumes_days_later(week):
    main, co_main = week.event.bouts[:2]
    picker = await week.server.slash("pick")
    await week.choose(week.ann, picker, main, KO2)
    await week.server.simulation.restart()
    await week.later(2 * DAY)

    shown = text_of(await week.choose(week.ann, picker, co_main, DEC))
    assert f"**2 of {len(week.event.bouts)}**" in shown
    assert f"✅ {short_call(KO2, names(main))}" in shown


async def test_typed_picks_are_read_back_and_the_rest_refused_by_name(week):
    main, co_main = week.event.bouts[:2]
    typed = f"{spoken(main, KO2)}, {spoken(co_main, Call(0, Method.KO, 5))}"
    said = await week.server.says("pick", picks=typed)
    assert f"✅ {names(main)[0]} by KO/TKO in round 2" in said
    assert "Saved 1 pick, refused 1" in said
    assert "has round 5" in said


async def test_picks_can_be_typed_into_the_pickers_form(week):
    main = week.event.bouts[0]
    picker = await week.server.slash("pick")
    form = await week.ann.click(picker, label="Type picks")
    await week.server.simulation.restart()
    assert "Saved 1 pick" in text_of(answer(await week.ann.submit_modal(form, {"picks": spoken(main, SUB3)})))
    assert f"✅ {short_call(SUB3, names(main))}" in text_of(picker)
    assert short_call(SUB3, names(main)) in await week.server.says("picks")


async def test_a_lock_holds_on_every_path_though_no_job_has_run(week):
    main, opener = week.event.bouts[0], week.event.bouts[-1]
    picker = await week.server.slash("pick")
    await week.choose(week.ann, picker, opener, KO2)
    week.clock.now = week.event.starts_at

    assert "has locked" in text_of(await week.choose(week.ann, picker, opener, DEC))
    assert "has locked" in await week.say(week.ann, opener, DEC)
    assert "Saved 1" in await week.say(week.ann, main, DEC)
    assert f"🔒 **{short_call(KO2, names(opener))}**" in await week.server.says("picks")


@pytest.mark.parametrize("shown_meanwhile", [False, True])
async def test_a_pick_that_waits_for_the_database_is_judged_by_when_it_was_sent(week, shown_meanwhile):
    bot, league_id = week.server.bot, week.server.guild.id

    async def send(user_id, name):
        saving = save_picks(bot.database, week.clock, Member(league_id, user_id, name), wanted)
        task = asyncio.create_task(saving)
        await asyncio.sleep(0)
        return task

    async with bot.database.write() as session:
        event = await current_event(session, league_id, week.clock.now)
        wanted = {(await load_card(session, league_id, event.id)).bouts[-1].bout.id: KO2}
        early = await send(1, "Early")
        week.clock.now = week.event.starts_at
        late = await send(2, "Late")
        week.clock.now += MINUTE
        if shown_meanwhile:
            await show_closed(session, week.clock.now, feed_on=False)
    assert (len((await early).saved), len((await late).saved)) == (1, 0)


async def test_a_bout_under_way_locks_early_and_a_delay_reopens_nothing(week):
    main, opener = week.event.bouts[0], week.event.bouts[-1]
    await week.at(week.event.starts_at + MINUTE)
    week.feed.delay(week.event, 3 * HOUR)
    week.feed.start(main)
    await week.later()
    assert "has locked" in await week.say(week.ann, main, KO2)
    week.feed.start(main, week.clock.now + DAY)  # ESPN takes it back.
    await week.later()

    assert "Saved 1" in await week.say(week.ann, main, KO2)
    assert "has locked" in await week.say(week.ann, week.event.bouts[-2], KO2)
    assert "has locked" in await week.say(week.ann, opener, KO2)
    await week.later(3 * HOUR)
    assert "Saved 1" in await week.say(week.ann, week.event.bouts[1], KO2)


async def test_first_bell_locks_the_whole_card_and_changing_back_reopens_nothing(week):
    await week.commish("league setup", lock="first bell")
    week.clock.now = week.event.starts_at
    assert "has locked" in await week.say(week.ann, week.event.bouts[0], KO2)
    await week.commish("league setup", lock="each segment")
    assert "has locked" in await week.say(week.ann, week.event.bouts[0], KO2)


async def test_a_main_card_league_keeps_a_picked_bout_that_drops_to_the_prelims(week):
    await week.commish("league setup", card="main card only")
    picked, unpicked, prelim = week.event.bouts[1], week.event.bouts[2], week.event.bouts[-1]
    await week.say(week.ann, picked, DEC)
    for bout in (picked, unpicked):
        week.feed.move(bout, Segment.PRELIMS)
    await week.later(HOUR)

    picker = await week.server.slash("pick")
    assert [bool(menu_for(picker, bout)) for bout in (picked, unpicked, prelim)] == [True, False, False]


async def test_picks_are_secret_from_everyone_until_they_lock(week):
    main, opener, boss = week.event.bouts[0], week.event.bouts[-1], week.server.commissioner

    async def all_that_others_see():
        commands = [
            ("picks", {"member": "Ann"}),
            ("card", {}),
            ("leaderboard", {}),
            ("stats", {"member": "Ann"}),
            ("league log", {}),
        ]
        replies = [await week.server.says(name, boss, **options) for name, options in commands]
        await week.later(MINUTE * 0)
        posts = [
            (text_of(post), [week.server.png(post, n) for n in range(len(post.attachments))])
            for post in week.server.posts
        ]
        return replies, posts

    await week.say(week.ann, opener, DEC)
    await week.say(week.ann, main, SUB3)
    await week.at(opener.ends_at + MINUTE)
    before = await all_that_others_see()
    await week.say(week.ann, main, KO2)
    await week.commish("league setup", reminder_hours=6)  # Makes the card and the live message again.
    assert await all_that_others_see() == before
    assert short_call(DEC, names(opener)) in before[0][0]
    assert short_call(SUB3, names(main)) not in str(before)

    await week.at(week.event.starts[Segment.MAIN])
    assert short_call(KO2, names(main)) in await week.server.says("picks", boss, member="Ann")
    [grid] = week.posts("All picks are locked")
    assert f"{names(main)[0]} 1, {names(main)[1]} 0" in grid.attachments[0].description


async def test_two_cards_can_be_open_at_once(week):
    first, second = week.feed.events
    week.feed.delay(second, first.starts_at + 2 * DAY - second.starts_at)
    await week.later(7 * HOUR)
    assert len(week.server.posts) == 2

    picker = await week.server.slash("pick")
    other = [part["label"] for part in parts_of(picker) if "label" in part][-1]
    picker = answer(await week.ann.click(picker, label=other))
    await week.choose(week.ann, picker, second.bouts[0], KO2)
    assert short_call(KO2, names(second.bouts[0])) in await week.server.says("picks", event=second.name)


async def test_card_shows_any_upcoming_card_and_hides_the_best_pick_unless_asked(week):
    assert "Best: " not in await week.server.says("card")
    assert "you can pick it ahead" in await week.server.says("card", event=week.feed.events[1].name)
    await week.commish("league setup", best_pick="show")
    assert "Best: " in await week.server.says("card")
    await week.commish("league setup", best_pick="hide until the lock")
    await week.at(week.event.starts_at)
    assert "Bot's pick: " in await week.server.says("card")


async def test_reminders_name_only_the_unfinished_once_and_dms_are_opt_in(week):
    dee, eve = week.server.join("Dee"), week.server.join("Eve")
    await week.server.says("pick", week.ann, picks=", ".join(spoken(bout, DEC) for bout in week.event.bouts))
    for member in (week.bob, week.cy, dee):
        await week.say(member, week.event.bouts[0], DEC)
    await week.server.says("reminders", week.cy, how="dm")
    await week.server.says("reminders", dee, how="off")
    await week.at(week.event.starts[Segment.MAIN] - 5 * HOUR)
    await week.later(HOUR)

    [reminder] = week.posts("⏰")
    assert [member.mention in reminder.content for member in (week.ann, week.bob, week.cy, dee, eve)] == [
        False,
        True,
        False,
        False,
        False,
    ]
    [direct] = week.cy.user.dm_channel.history()
    assert "No more direct messages" in text_of(
        answer(await week.cy.user.click(direct, label="Stop these DMs"))
    )
    assert week.bob.user.dm_channel.history() == []


async def test_names_stay_text_and_two_members_may_share_one(week):
    for member in (week.server.join("@everyone **x**"), week.server.join("ann"), week.ann):
        await week.say(member, week.event.bouts[0], KO2)
    await week.finish()
    board = await week.server.says("leaderboard")
    assert "@\u200beveryone \\*\\*x\\*\\*" in board
    assert "ann **4**" in board
    assert "Ann (2) **4**" in board
