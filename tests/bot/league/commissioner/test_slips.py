"""A commissioner is asked before any harm, and can undo every act."""

from datetime import timedelta

import pytest

from analytics.points import Call, Method
from bot.common.clock import fight_day
from db.league import Player
from tests.bot.league.commissioner.helpers import do, undo
from tests.support.server import answer, parts_of, text_of
from tests.support.week import DAY, MINUTE, names, spoken, versus

KO2 = Call(0, Method.KO, 2)


@pytest.mark.parametrize("slip", ["last year", "in 2 minutes", "result"])
async def test_what_would_show_picks_early_asks_first_and_can_be_undone(week, slip):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    if slip == "result":
        question = await do(week, "result", bout=versus(names(main)), winner=names(main)[1], method="dec")
    else:
        question = await do(
            week, "lock", event=week.event.name, time="2024-06-14 20:00" if slip == "last year" else slip
        )
    assert "shows everyone's picks" in text_of(question)
    await week.later(3 * MINUTE if slip != "in 2 minutes" else timedelta())
    assert not await week.sees_picks()
    assert "Nothing has been done" in await week.server.says("league log")

    done = await week.confirm(question)
    await week.later(3 * MINUTE * (slip == "in 2 minutes"))
    assert await week.sees_picks()
    reopening = await undo(week, done)
    assert "everyone has seen the picks" in text_of(reopening)
    await week.confirm(reopening)
    assert "Saved 1" in await week.say(week.bob, main, Call(0))
    await week.finish()
    assert await week.points() == {"Ann": 4, "Bob": 1}


async def test_a_question_can_be_cancelled(week):
    question = await do(week, "lock", event=week.event.name, time="now")
    assert "Nothing was changed" in text_of(
        answer(await week.server.commissioner.click(question, label="Cancel"))
    )
    assert "Saved 1" in await week.say(week.ann, week.event.bouts[0], KO2)


async def test_rulings_are_undone_latest_first_from_the_log(week):
    main, boss = week.event.bouts[0], week.server.commissioner
    await week.say(week.ann, main, KO2)
    await week.finish()
    bout = {"bout": versus(names(main)), "winner": names(main)[0], "round": 2}
    first = await do(week, "result", **bout, method="sub")
    await do(week, "result", **bout, method="dec")
    assert "undo the later act first" in text_of(await undo(week, first))

    assert not [part for part in parts_of(await week.server.slash("league log")) if "options" in part]
    log = await week.server.slash("league log", boss)
    [menu] = [part for part in parts_of(log) if "options" in part]
    for option, points in zip(menu["options"], (2, 4), strict=True):
        await week.confirm(answer(await boss.select(log, [option["value"]], custom_id=menu["custom_id"])))
        assert await week.points() == {"Ann": points}
    assert "undone already" in text_of(await undo(week, first))


async def test_a_late_pick_an_adjustment_and_a_skip_are_undone(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, Call(0))
    await week.finish()
    for command, options, meanwhile in (
        ("pick", {"bout": versus(names(main)), "player": "Ann", "pick": spoken(main, KO2)}, {"Ann": 4}),
        (
            "pick",
            {"bout": versus(names(main)), "member": week.bob, "pick": spoken(main, KO2)},
            {"Ann": 1, "Bob": 4},
        ),
        ("adjust", {"player": "Ann", "points": 5}, {"Ann": 6}),
        ("skip", {"event": week.event.name}, {}),
    ):
        done = await do(week, command, **options)
        assert await week.points() == meanwhile
        await week.confirm(await undo(week, done))
        assert await week.points() == {"Ann": 1}


async def test_a_link_asks_first_and_undoing_it_gives_each_their_own_back(week):
    main, co_main, third = week.event.bouts[:3]
    async with week.server.bot.database.write() as session:
        session.add(Player(league_id=week.server.guild.id, name="Ann"))
    await week.say(week.ann, main, KO2)
    for bout in (main, co_main):
        await week.rule("pick", bout, player="Ann", pick=spoken(bout, Call(bout.outcome.side)))
    await do(week, "adjust", player="Ann", points=10)
    question = await do(week, "link", player="Ann", member=week.ann)
    assert "Nothing has changed yet" in text_of(question)
    linked = await week.confirm(question)
    await week.say(week.ann, third, Call(0))
    await week.finish()
    assert await week.points() == {"Ann": 10 + 4 + 1 + 1}
    await week.confirm(await undo(week, linked))
    assert await week.points() == {"Ann": 10 + 1 + 1, "Ann (2)": 4 + 1}


async def test_a_hand_made_bout_is_put_right_with_each_pick_on_its_fighter(week):
    card = {"event": week.event.name}
    await do(week, "add-bout", **card, first="Ada Alpah", second="Bea Beta")
    await week.server.says("pick", picks="Beta KO")
    fixed = await week.confirm(
        await do(week, "add-bout", **card, first="Bea Beta", second="Ada Alpha", rounds=5, corrects="Alpah")
    )
    assert "**Beta KO** over Alpha" in await week.server.says("picks")
    assert "Saved 1" in await week.server.says("pick", week.bob, picks="Alpha KO 5")
    await week.confirm(await undo(week, fixed))
    assert "**Beta KO** over Alpah" in await week.server.says("picks")


async def test_an_added_card_or_bout_is_removed_unless_it_has_picks(week):
    card = await do(week, "add-event", name="Garage", starts="in 2h")
    await undo(week, await do(week, "add-bout", event="Garage", first="Gus Gamma", second="Di Delta"))
    bout = await do(week, "add-bout", event="Garage", first="Ada Alpha", second="Bea Beta")
    assert "Gamma" not in await week.server.says("card", event="Garage")
    await week.server.says("pick", picks="Beta KO")
    await week.confirm(await undo(week, bout))
    assert "Called off" in await week.server.says("picks", event="Garage")
    assert "skipped, with its picks kept" in text_of(await undo(week, card))
    await undo(week, await do(week, "add-event", name="Shed", starts="in 2h"))
    assert await week.server.autocomplete("picks", "event", "Shed") == []


async def test_an_adjustment_stays_in_its_season_and_a_planned_season_is_undone(week):
    await week.say(week.ann, week.event.bouts[0], Call(0))
    await week.say(week.bob, week.event.bouts[0], KO2)
    await week.finish()
    await week.later(DAY)
    await do(week, "adjust", player="Ann", points=10)
    planned = await week.insist("season", starts=str(fight_day(week.clock.now)), name="Summer", winner=3)
    await week.later(DAY)
    assert week.posts("Ann is champion of 2025")
    assert (
        "**Summer** 15 Jun 2025 to 14 Jun 2026, total points\n**2025** 1 Jan 2025 to 14 Jun 2025"
        in await week.server.says("league status")
    )
    await week.confirm(await undo(week, planned))
    assert (await week.server.says("league status")).endswith(
        "Seasons:\n**2025** 1 Jan 2025 to 31 Dec 2025, total points"
    )
    assert await week.points() == {"Ann": 11, "Bob": 4}


async def test_a_lock_setting_changed_during_a_card_waits_for_the_next(week):
    main = week.event.bouts[0]
    await week.at(week.event.starts_at + MINUTE)
    await week.say(week.ann, main, KO2)
    await week.commish("league setup", lock="first bell")
    await week.later()
    assert "Saved 1" in await week.say(week.bob, main, KO2)


async def test_setup_moves_a_league_whose_channel_was_deleted(week):
    server = week.server
    old, server.channel = server.channel, server.guild.create_text_channel("new-home")
    server.env.backend.delete_channel(old.id)
    await server.env.settle()
    await week.commish("league setup")
    assert week.posts(week.event.name)
    assert "Posts now go to #new-home" in await server.says("league log")
