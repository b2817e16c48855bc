"""An act is kept only if it changed no more than it named. Otherwise its difference waits behind Confirm."""

from dataclasses import replace

import pytest
from sqlalchemy import func, select

from analytics.points import Call, Method
from bot.league.picks.store import save_picks
from bot.league.players import Member, find_player
from bot.league.search import find_bout
from bot.league.versions import add_fills
from bot.league.wording import short_call
from db.league import LogLine, Player
from tests.bot.league.commissioner.helpers import do, undo
from tests.support.server import answer, parts_of, text_of
from tests.support.week import HOUR, MINUTE, names, spoken, versus

KO2 = Call(0, Method.KO, 2)
LOSER = Call(1, Method.KO, 1)


def asks(reply):
    return any(part.get("label") == "Confirm" for part in parts_of(reply))


def difference(message):
    return [line for line in text_of(message).splitlines() if line.startswith("- ")]


async def undo_from_the_log(week, words, by=None):
    by = by or week.server.commissioner
    log = await week.server.slash("league log", by)
    [menu] = [part for part in parts_of(log) if "options" in part]
    [chosen] = [option["value"] for option in menu["options"] if words in option["label"]]
    return answer(await by.select(log, [chosen], custom_id=menu["custom_id"]))


async def add_guest(week, name):
    async with week.server.bot.database.write() as session:
        session.add(Player(league_id=week.server.guild.id, name=name))


async def test_undoing_a_scored_pick_asks_and_everyone_is_shown_the_same_difference(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    entered = await do(week, "pick", bout=versus(names(main)), member=week.ann, pick=spoken(main, LOSER))
    assert not difference(entered)
    await week.finish()
    question = await undo(week, entered)
    picks = " → ".join(short_call(call, names(main)) for call in (LOSER, KO2))
    shown = [f"- Ann on {versus(names(main))}: {picks}", "- Ann 0 → 4 in 2025"]
    assert (difference(question), await week.points()) == (shown, {"Ann": 0})

    done = await week.confirm(question)
    for message in (done, *week.posts("Undid"), await week.server.slash("league log", week.bob)):
        assert difference(message) == shown
    assert await week.points() == {"Ann": 4}

    await week.ann.click(await week.server.slash("deleteme"), label="Erase my data")
    async with week.server.bot.database.read() as session:
        assert await session.scalar(select(func.count()).select_from(LogLine)) == 0


async def test_a_void_is_no_way_to_swap_a_pick_unseen_after_the_fight(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    entered = await do(week, "pick", bout=versus(names(main)), member=week.ann, pick=spoken(main, LOSER))
    await week.rule("void", main)
    await week.finish()
    await week.confirm(await undo(week, entered))
    assert week.posts("a secret pick changes after its lock")


async def test_a_yes_is_for_the_difference_that_was_shown(week):
    await week.say(week.ann, week.event.bouts[0], KO2)
    adjusted = await do(week, "adjust", player="Ann", points=5)
    question = await undo(week, adjusted)
    await do(week, "adjust", player="Ann", points=2)
    again = await week.confirm(question)
    assert "changed since I asked" in text_of(again)
    assert (difference(again), await week.points()) == (["- Ann 7 → 2 in 2025"], {"Ann": 7})
    await week.confirm(again)
    assert await week.points() == {"Ann": 2}


async def test_no_question_or_reply_depends_on_an_open_pick(week):
    main = week.event.bouts[0]
    bout, said = {"bout": versus(names(main))}, []
    for secret in (KO2, LOSER):
        await week.say(week.ann, main, secret)
        result = await do(week, "result", **bout, winner=names(main)[0], method="ko", round=2)
        guess = await do(week, "pick", **bout, member=week.ann, pick=spoken(main, KO2))
        said.append([text_of(each) for each in (result, guess, await undo(week, guess))])
    assert said[0] == said[1]
    assert "shows everyone's picks" in said[0][0]


async def test_an_act_that_changes_nothing_says_so_and_logs_nothing(week):
    main = week.event.bouts[0]
    bout = {"bout": versus(names(main))}
    await week.say(week.ann, main, KO2)
    async with week.server.bot.database.read() as session:
        lock = (await find_bout(session, week.server.guild.id, bout["bout"])).league_bout.locks_at
    said = [await do(week, "lock", **bout, time=f"<t:{lock.timestamp():.0f}>")]
    await week.finish()
    said += [
        await do(week, "result", **bout, winner=names(main)[0], method="ko", round=2),
        await do(week, "pick", **bout, member=week.ann, pick=spoken(main, KO2)),
        await do(week, "adjust", player="Ann", points=0),
        await do(week, "skip", event=week.event.name, undo=True),
        await do(week, "season", format="total points"),
        await do(week, "season", starts="2026-01-01"),
        await week.server.slash("league setup", week.server.commissioner, lock="each segment"),
    ]
    assert all("changes nothing" in text_of(reply) for reply in said)
    assert "Nothing has been done" in await week.server.says("league log")


async def test_undoing_a_later_lock_asks_about_the_picks_made_under_it_and_blames_no_feed(week):
    await do(week, "add-event", name="Garage", starts="in 1h")
    await do(week, "add-bout", event="Garage", first="Ada Alpha", second="Bea Beta")
    moved = await do(week, "lock", bout="Ada Alpha", time="in 2h")
    assert f" to <t:{(week.clock.now + 2 * HOUR).timestamp():.0f}:f>" in text_of(moved)
    await week.later(90 * MINUTE)
    await week.server.says("pick", picks="Alpha KO 2")
    await week.later(HOUR)
    await do(week, "result", bout="Ada Alpha", winner="Alpha", method="ko", round=2)

    question = await undo(week, moved)
    assert difference(question) == [
        "- Ann on Ada Alpha vs Bea Beta: Alpha KO 2 → no pick",
        "- Ann 4 → 0 in 2025",
    ]
    assert await week.points() == {"Ann": 4}
    await week.confirm(question)
    await week.later()
    assert await week.points() == {}
    assert not week.posts("earlier than I knew")


@pytest.mark.parametrize("locked_meanwhile", [False, True])
async def test_a_bout_that_was_added_and_undone_is_played_when_espn_lists_it(week, locked_meanwhile):
    main = week.event.bouts[0]
    added = await do(week, "add-bout", event=week.event.name, first="Sam Standby", second=names(main)[0])
    await week.server.says("pick", picks="Standby KO 1")
    if locked_meanwhile:
        await week.insist("lock", bout="Standby", time="now")
    await week.confirm(await undo(week, added))
    new = week.feed.replace(main, 1)
    new.outcome = replace(KO2, side=1)
    await week.later(HOUR)
    assert "Saved 1" in await week.say(week.bob, new, new.outcome)
    await week.finish()
    assert await week.points() == {"Bob": 4, "Ann": 2}


async def test_undoing_a_link_revives_no_undone_pick_and_moves_nobody_elses_adjustment(week):
    main = week.event.bouts[0]
    await add_guest(week, "Annie")
    await week.say(week.ann, main, KO2)
    entered = await do(week, "pick", bout=versus(names(main)), player="Annie", pick=spoken(main, KO2))
    adjusted = await do(week, "adjust", player="Annie", points=10)
    linked = await week.insist("link", player="Annie", member=week.ann)
    await undo(week, entered)
    await week.confirm(await undo(week, adjusted))
    await do(week, "adjust", player="Ann", points=3)
    assert text_of(await undo(week, linked)).startswith("✅")
    await week.finish()
    assert await week.points() == {"Ann": 4 + 3}


@pytest.mark.parametrize("voided_meanwhile", [False, True])
async def test_lifting_a_result_that_came_days_early_opens_the_bout_again(week, voided_meanwhile):
    main = week.event.bouts[0]
    await week.insist("result", main, winner=names(main)[1], method="dec")
    if voided_meanwhile:
        await week.rule("void", main)
        await week.rule("restore", main)
    assert "everyone has seen the picks" in text_of(await week.insist("restore", main))
    assert "Saved 1" in await week.say(week.ann, main, KO2)
    assert not await week.sees_picks()


async def test_a_setting_is_undone_from_the_log_by_those_who_could_have_set_it(week):
    deputies = week.server.guild.create_role("Deputies")
    deputy = week.server.guild.add_member(week.server.env.create_user("Dee"), roles=[deputies])
    await week.commish("league setup", role=deputies)
    await week.commish("league setup", card="main card only", reminder_hours=24)
    assert "Manage Server" in text_of(await undo_from_the_log(week, "Deputies", deputy))
    assert "Plays the whole card" in text_of(await undo_from_the_log(week, "main card", deputy))
    assert "Reminds 6 h" in await week.server.says("league status")
    assert "Saved 1" in await week.say(week.ann, week.event.bouts[-1], KO2)


async def test_a_setting_that_would_lock_picks_within_minutes_asks_beside_its_panel(week):
    boss = week.server.commissioner
    await week.at(week.event.starts_at - 5 * MINUTE)
    panel = await week.server.slash("league setup", boss)
    question = answer(await boss.select(panel, ["first bell"], custom_id="setting:lock"))
    assert asks(question)
    assert "as each segment starts" in text_of(panel)
    await week.confirm(question)
    assert "at the first bell" in await week.server.says("league status")
    assert week.posts("locked within minutes")


async def test_a_long_difference_is_cut_and_no_page_of_the_log_loses_an_entry(week):
    main = week.event.bouts[0]
    database, league_id = week.server.bot.database, week.server.guild.id
    async with database.read() as session:
        entry = await find_bout(session, league_id, versus(names(main)))
    pick = Call(entry.names.index(names(main)[0]))
    for number in range(1, 40):
        member = Member(league_id, number, f"A friend with a long name {number}")
        await save_picks(database, week.clock, member, {entry.bout.id: pick})
    await week.finish()
    for number in range(5):
        await week.commish(
            "commish result",
            bout=versus(names(main)),
            winner=names(main)[~number % 2],
            method="dec",
            reason=f"#{number}",
        )
    log = await week.server.slash("league log")
    older = answer(await week.ann.click(log, label="Older"))
    assert all((text_of(log) + text_of(older)).count(f"#{number}”") == 1 for number in range(5))
    assert " more" in difference(log)[-1]


@pytest.mark.parametrize("lifted", [False, True])
async def test_entering_the_result_that_is_scored_holds_it_against_espn_until_it_is_lifted(week, lifted):
    main = week.event.bouts[0]
    await week.say(week.ann, main, KO2)
    await week.finish()
    await week.rule("result", main, winner=names(main)[0], method="ko", round=2)
    if lifted:
        await week.rule("restore", main)
    main.outcome = LOSER
    await week.later(HOUR, times=2)
    assert await week.points() == {"Ann": 0 if lifted else 4}
    assert bool(week.posts("A result differs")) != lifted


async def test_a_linked_players_pick_takes_the_place_of_an_automatic_fill(week):
    main, league_id = week.event.bouts[0], week.server.guild.id
    await add_guest(week, "Annie")
    await week.say(week.ann, week.event.bouts[1], Call(1 - week.event.bouts[1].outcome.side))
    await do(week, "pick", bout=versus(names(main)), player="Annie", pick=spoken(main, KO2))
    await week.finish()
    async with week.server.bot.database.write() as session:
        entry = await find_bout(session, league_id, versus(names(main)))
        ann = await find_player(session, league_id, "Ann")
        await add_fills(session, [(entry.league_bout.id, ann.id, 0)], week.clock.now)
    await week.insist("link", player="Annie", member=week.ann)
    assert await week.points() == {"Ann": 4}


async def test_a_question_that_is_cut_still_shows_everyones_points(week):
    await do(week, "add-event", name="Garage", starts="in 1h")
    await do(week, "add-bout", event="Garage", first="Ada Alpha", second="Bea Beta")
    moved = await do(week, "lock", bout="Ada Alpha", time="in 2h")
    await week.later(90 * MINUTE)
    database, league_id = week.server.bot.database, week.server.guild.id
    async with database.read() as session:
        entry = await find_bout(session, league_id, "Ada Alpha")
    for number in range(1, 21):
        member = Member(league_id, number, f"Friend {number}")
        await save_picks(database, week.clock, member, {entry.bout.id: KO2})
    await week.later(HOUR)
    await do(week, "result", bout="Ada Alpha", winner="Alpha", method="ko", round=2)
    shown = difference(await undo(week, moved))
    assert shown[-1].endswith(" more")
    assert sum("4 → 0" in line for line in shown) == 20


async def test_a_linked_players_automatic_fill_gives_way_to_the_members_pick(week):
    main, league_id = week.event.bouts[0], week.server.guild.id
    await add_guest(week, "Annie")
    await week.say(week.ann, main, KO2)
    await week.finish()
    async with week.server.bot.database.write() as session:
        entry = await find_bout(session, league_id, versus(names(main)))
        annie = await find_player(session, league_id, "Annie")
        await add_fills(session, [(entry.league_bout.id, annie.id, 0)], week.clock.now)
    await week.insist("link", player="Annie", member=week.ann)
    assert await week.points() == {"Ann": 4}
