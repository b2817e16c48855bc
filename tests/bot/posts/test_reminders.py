"""Who is notified of what, over an ordinary week."""

import re

import pytest

from analytics.points import Call, Method
from bot.feeds.cards import Segment
from bot.league.lifecycle import reminders
from tests.support.server import answer, content_of, parts_of, text_of
from tests.support.week import DAY, HOUR, exactly, names, spoken

DEC = Call(1, Method.DEC)
SILENT = 1 << 12


def notifying(week):
    """The first character of each post in the channel that notifies anyone, with the users that it pings."""
    sent = [each.json for each in week.server.env.http_requests if each.method == "POST" and each.json]
    nonces = {each["nonce"]: each for each in sent if isinstance(each, dict) and "nonce" in each}
    found = []
    for post in week.server.posts:
        request = nonces[re.search(r"~(\w+)", str(parts_of(post)))[1]]
        if not request.get("flags", 0) & SILENT:
            found.append((content_of(post)[0], {*map(int, request["allowed_mentions"]["users"])}))
    return found


async def through_the_locks(week, event):
    for moment in (-DAY * 1.9, -DAY * 1.5, -DAY):
        await week.at(event.starts_at + moment)
    main_card = event.starts[Segment.MAIN]
    for moment in sorted([main_card - 5 * HOUR, main_card - HOUR, *event.starts.values()]):
        await week.at(moment)


async def test_an_ordinary_week_has_two_reminders_and_one_lock_post_and_the_rest_is_silent(week):
    ann, bob, cy = week.ann, week.bob, week.cy
    await week.server.says("pick", picks=", ".join(spoken(each, Call(0)) for each in week.event.bouts[1:]))
    await week.say(ann, week.event.bouts[0], exactly(week.event.bouts[0]))
    for member in (bob, cy):
        await week.say(member, week.event.bouts[0], DEC)
    await week.server.says("reminders", cy, midweek=False)
    await through_the_locks(week, week.event)
    [grid] = week.posts("🔒")
    assert "All picks are locked" in text_of(grid)
    assert all(names(bout)[0] in grid.attachments[0].description for bout in week.event.bouts)
    await week.finish()
    assert notifying(week) == [("👋", {bob.id}), ("⏰", {bob.id, cy.id}), ("🏁", {ann.id})]
    assert ann.mention in text_of(week.posts("🏁")[0])


@pytest.mark.parametrize("picks_again", [False, True])
async def test_someone_who_keeps_missing_cards_is_left_alone_until_they_pick(week, monkeypatch, picks_again):
    monkeypatch.setattr(reminders, "MISSED_CARDS", 1)
    first, second = week.feed.events
    await week.commish("commish add-event", name="Warm-up", starts="in 1h", reason="testing")
    await week.commish("commish add-bout", event="Warm-up", first="Al Aa", second="Bo Bb", reason="testing")
    await week.server.says("pick", week.bob, picks="Al Aa")
    await week.say(week.ann, first.bouts[0], DEC)
    await week.finish()
    if picks_again:
        await week.say(week.bob, second.bouts[0], DEC)
    await through_the_locks(week, second)
    posts = week.posts(f"👋 **{second.name}") + week.posts(f"⏰ **{second.name}")
    assert [week.ann.mention in post.content for post in posts] == [True] * 2
    assert [week.bob.mention in post.content for post in posts] == [picks_again] * 2


async def test_the_morning_after_has_points_place_and_who_was_passed(week):
    main = week.event.bouts[0]
    await week.say(week.ann, main, exactly(main))
    await week.say(week.bob, main, DEC)
    await week.commish("commish adjust", player="Bob", points=2, reason="A head start")
    await week.server.says("reminders", score=True)
    await week.finish()
    assert week.ann.user.dm_channel.history() == []
    await week.later(6 * HOUR, times=3)

    [direct] = week.ann.user.dm_channel.history()
    assert direct.content.splitlines()[1:4] == [
        "You scored **4 points**: #1 of 2 on the night.",
        "Season: **#1** of 2, with 4 points.",
        "▲ You passed Bob.",
    ]
    [link] = [part for part in parts_of(direct) if "url" in part]
    assert link["url"].endswith(str(week.posts(week.feed.events[1].name)[0].id))
    assert week.bob.user.dm_channel.history() == []
    await week.ann.user.click(direct, label="Stop these DMs")
    assert "the morning after: none" in await week.server.says("reminders")


async def test_where_results_are_hidden_neither_the_morning_nor_a_ping_names_the_winner(week):
    await week.commish("league setup", spoilers="hide results")
    await week.say(week.ann, week.event.bouts[0], exactly(week.event.bouts[0]))
    await week.server.says("reminders", score=True)
    await week.finish()
    await week.later(DAY)
    assert notifying(week) == []
    [direct] = week.ann.user.dm_channel.history()
    assert "point" not in text_of(direct)
    assert "**4 points**" in text_of(answer(await week.ann.user.click(direct, label="Show me")))


async def test_a_postponed_card_reminds_nobody_a_third_time(week):
    for member in (week.ann, week.bob):
        await week.say(member, week.event.bouts[0], DEC)
    await week.server.says("reminders", week.bob, midweek=False)
    for postponement in (9 * DAY, 2 * DAY, None):
        for before in (1.9 * DAY, HOUR):
            await week.at(max(week.clock.now, week.event.starts_at - before))
        if postponement:
            week.feed.postpone(week.event, postponement)
            await week.later()
    sent = [each.json for each in week.server.env.http_requests if each.method == "POST" and each.json]
    said = [each.get("content") or "" for each in sent if isinstance(each, dict)]
    calls = [text for text in said if text.startswith(("👋", "⏰")) and week.event.name in text]
    assert [sum(member.mention in text for text in calls) for member in (week.ann, week.bob)] == [2, 2]


async def test_someone_who_asks_for_reminders_and_never_picks_is_left_alone_too(week, monkeypatch):
    monkeypatch.setattr(reminders, "MISSED_CARDS", 1)
    first, second = week.feed.events
    await week.server.says("reminders", week.bob, how="channel")
    await week.at(first.starts_at - HOUR)
    await week.finish()
    await week.server.says("reminders", week.cy, how="channel")
    await week.at(second.starts_at - HOUR)
    assert week.bob.mention in week.posts(f"⏰ **{first.name}")[0].content
    [last_call] = week.posts(f"⏰ **{second.name}")
    assert [member.mention in last_call.content for member in (week.bob, week.cy)] == [False, True]
