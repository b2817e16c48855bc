"""A post is a view of the league as it is now, whatever changed it."""

import asyncio
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, text

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from bot.league import outbox
from bot.league.audit_log import Act, record
from bot.posts.delivery import Delivery
from bot.posts.writing import write
from db.base import Base
from db.changes import ChangedCard
from tests.bot.posts.conftest import bout_post
from tests.support.server import parts_of, text_of
from tests.support.week import DAY, HOUR, SECOND, names

RIGHT, WRONG = Call(0, Method.KO, 2), Call(1, Method.KO, 1)


def edits(week):
    return sum(each.method == "PATCH" and "/channels/" in each.path for each in week.server.env.http_requests)


def labels(post):
    return [part["label"] for part in parts_of(post) if "label" in part]


async def overturn(week, bout):
    """Gives the bout to its second fighter, confirming if asked."""
    options = {"bout": " ".join(names(bout)), "winner": names(bout)[1], "method": "ko", "round": 1}
    reply = await week.server.slash("commish result", week.server.commissioner, reason="tape", **options)
    if "Confirm" in labels(reply):
        await week.confirm(reply)


@pytest.fixture
async def played(week):
    await week.say(week.ann, week.event.bouts[0], RIGHT)
    await week.say(week.bob, week.event.bouts[0], WRONG)
    await week.finish()
    return week


async def test_any_statement_is_noted_with_its_league_and_card_unless_it_changes_nothing_shown(played):
    league_id, database = played.server.guild.id, played.server.bot.database

    async def noted(statement):
        async with database.write() as session:
            await session.execute(text("DELETE FROM changes"))
            await session.execute(text(statement))
            changes = {(each.league_id, each.event_id) for each in await session.scalars(select(ChangedCard))}
            await session.rollback()
        return changes

    async with database.read() as session:
        events = Base.metadata.tables["events"]
        card = await session.scalar(select(events.c.id).where(events.c.name == played.event.name))
    assert await noted("UPDATE picks SET side = 1 - side") == {(league_id, card)}
    assert await noted("DELETE FROM players") == {(league_id, 0), (league_id, card)}
    assert await noted(f"UPDATE bouts SET detail = 'Slam' WHERE event_id = {card}") == {(0, card)}
    assert await noted("UPDATE picks SET side = side") == set()
    assert await noted("UPDATE events SET asked_at = NULL") == set()


async def test_only_the_posts_that_differ_are_edited(played):
    before = edits(played)
    await played.server.says("reminders", how="dm")
    await played.later(DAY)
    assert edits(played) == before

    await played.commish("commish adjust", player="Bob", points=9, reason="A lost pick")
    await played.later()
    assert "Bob leads" in text_of(played.posts("🏁")[0])
    assert edits(played) == before + 1


async def test_a_round_has_no_finished_bouts_post_written_again_and_leaves_none_untrue(night, monkeypatch):
    written = []

    async def note_and_write(context):
        written.append(context.post)
        return await write(context)

    monkeypatch.setattr("bot.posts.sender.write", note_and_write)
    await night.follow(night.main, until=2)
    await night.ann.click(bout_post(night), label=labels(bout_post(night))[0])
    await night.later(SECOND)
    assert {post.kind for post in written} & {"bout", "result"} == {"bout"}
    assert len({post.id for post in written if post.kind == "bout"}) == 1

    before = edits(night)
    async with night.server.bot.database.write() as session:
        await outbox.queue_since(session, night.clock.now - DAY, night.clock.now)
    await night.later(SECOND)
    assert "result" in {post.kind for post in written}
    assert edits(night) == before


async def test_a_member_who_is_erased_leaves_every_post(played):
    await played.bob.click(await played.server.slash("deleteme", played.bob), label="Erase my data")
    await played.later()
    assert not played.posts("Bob")


async def test_a_new_winner_and_a_new_champion_are_announced_and_logged(played):
    await played.finish(played.feed.events[1])
    await played.at(datetime(2026, 1, 2, tzinfo=UTC))
    await played.later(HOUR)
    await overturn(played, played.event.bouts[0])
    await played.later(times=3)

    assert "Bob is champion of 2025" in text_of(played.posts("👑")[0])
    assert "Bob wins the night" in text_of(played.posts("🏁")[0])
    assert sorted(post.content.splitlines()[0] for post in played.posts("🔁")) == [
        "🔁 After a correction, **Bob is champion of 2025**.",
        f"🔁 After a correction, **Bob wins {played.event.name}**.",
    ]
    log = await played.server.says("league log")
    assert "Corrected the champion of 2025 (for Bob)" in log
    assert f"Corrected the winner of {played.event.name} (for Bob)" in log


async def test_a_winner_that_the_feed_changes_is_announced_and_logged(week):
    opener = week.event.bouts[-1]
    opener.outcome = RIGHT
    await week.say(week.ann, opener, RIGHT)
    await week.at(opener.ends_at)
    opener.outcome = Call(1, Method.KO, 2)
    await week.later(times=3)
    [notice] = week.posts("Corrected the result")
    assert names(opener)[1] in notice.content.partition(": Corrected")[2].partition(":")[2]
    assert "Corrected the result" in await week.server.says("league log")


async def test_a_bouts_message_credits_the_finish_to_the_winner_that_was_ruled(night):
    night.main.outcome, night.main.judges = RIGHT, ()
    await night.follow(night.main)
    await night.later(times=2)
    assert f"{surnames(names(night.main))[0]} finished it" in text_of(bout_post(night))
    options = {"winner": names(night.main)[1], "method": "ko", "round": 2}
    await night.rule("result", night.main, **options)
    await night.later()
    assert f"{surnames(names(night.main))[1]} finished it" in text_of(bout_post(night))


async def test_an_undone_slip_and_an_undone_card_leave_nothing_untrue(week):
    boss, main = week.server.commissioner, week.event.bouts[0]
    await week.say(week.ann, main, RIGHT)
    slip = await week.insist("result", main, winner=names(main)[0], method="ko", round=2)
    assert week.posts("is under way")
    await week.confirm((await boss.click(slip, label="Undo")).response)
    assert not week.posts("is under way")
    assert not week.posts("picks are locked")

    added = await week.server.slash(
        "commish add-event", boss, name="Garage Cup", starts="in 2d", reason="fun"
    )
    options = {"event": "Garage Cup", "first": "Al Able", "second": "Bo Baker", "reason": "fun"}
    await week.commish("commish add-bout", **options)
    await week.later()
    [post] = [each for each in week.posts("Garage Cup") if "Make picks" in labels(each)]
    undone = (await boss.click(added, label="Undo")).response
    if "Confirm" in labels(undone):
        await week.confirm(undone)
    await week.later()
    [post] = [each for each in week.server.posts if each.id == post.id]
    assert "Make picks" not in labels(post)


async def test_a_reminder_names_nobody_for_a_dropped_round_and_lets_go_of_those_who_finish(week):
    main, *others = week.event.bouts
    await week.server.says("pick", picks=", ".join(f"{names(bout)[0]}" for bout in others))
    await week.say(week.ann, main, Call(0, Method.KO, 5))
    await week.say(week.bob, main, RIGHT)
    main.rounds = 3
    await week.later(7 * HOUR)
    await week.at(week.event.starts_at - HOUR)
    [reminder] = week.posts("⏰")
    assert (week.ann.mention in reminder.content, week.bob.mention in reminder.content) == (False, True)
    await week.server.says("pick", week.bob, picks=", ".join(f"{names(bout)[0]}" for bout in others))
    await week.later()
    assert week.posts("This reminder is no longer needed")[0].id == reminder.id


async def test_old_messages_get_three_edits_in_six_seconds_and_hold_up_no_new_post(week):
    await week.commish("league setup", fight_night="channel")
    await week.say(week.ann, week.event.bouts[0], RIGHT)
    for bout in reversed(week.event.bouts[:5]):
        await week.at(bout.ends_at)
    await week.finish()
    await week.at(datetime(2026, 1, 2, tzinfo=UTC))  # The simulated messages are dated the day before.
    await week.later(HOUR)
    before = edits(week)
    await week.commish("league setup", spoilers="hide results")
    await week.commish("commish adjust", player="Ann", points=1, reason="Hosted")
    await week.later(5 * SECOND)
    assert edits(week) == before + 3
    assert week.posts("Adjusted")
    await week.later(6 * SECOND, times=4)
    assert not week.posts("wins by")


async def test_a_correction_that_discord_sits_on_holds_up_no_other_post(played, monkeypatch):
    bot, stuck, release = played.server.bot, asyncio.Event(), asyncio.Event()

    async def edit(self, context, draft, edit=Delivery.edit):
        stuck.set()
        await release.wait()
        await edit(self, context, draft)

    async def log_a_line(action):
        async with bot.database.write() as session:
            await session.execute(text("UPDATE players SET name = name || '!'"))
            await record(session, Act(played.server.guild.id, None, "", played.clock.now), action)

    monkeypatch.setattr(Delivery, "edit", edit)
    monkeypatch.setattr("bot.posts.sender.LOOK_AGAIN_SECONDS", 0.01)
    await log_a_line("First")
    sending = asyncio.create_task(bot.jobs.sender.deliver())
    await stuck.wait()
    await log_a_line("Second")
    async with asyncio.timeout(30):
        while not played.posts("Second"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    release.set()
    await sending
    assert "Ann!!" in text_of(played.posts("🏁")[0])


async def test_the_sender_returns_though_changes_keep_coming(played, monkeypatch):
    bot, renamed = played.server.bot, []

    async def rename():
        renamed.append(True)
        async with bot.database.write() as session:
            await session.execute(text("UPDATE players SET name = name || '!'"))

    async def edit(self, context, draft, edit=Delivery.edit):
        await edit(self, context, draft)
        played.clock.now += HOUR  # Past any limit on edits.
        if len(renamed) < 30:
            await rename()

    monkeypatch.setattr(Delivery, "edit", edit)
    monkeypatch.setattr("bot.posts.sender.LOOK_AGAIN_SECONDS", 600)
    await rename()
    await bot.jobs.sender.deliver()
    assert 1 < len(renamed) < 30
