"""Each card that a league plays is among its server's scheduled events."""

from discord import EventStatus

from tests.support.week import DAY, HOUR, MINUTE


async def events(week):
    return await week.server.bot.get_guild(week.server.guild.id).fetch_scheduled_events()


async def test_an_event_follows_its_card_from_a_postponement_to_the_last_result(week):
    [event] = await events(week)
    assert (event.name, event.start_time) == (week.event.name, week.event.starts_at)

    week.feed.postpone(week.event, DAY)
    await week.server.simulation.restart()
    await week.later(3 * HOUR, times=3)
    [moved] = await events(week)
    assert (moved.id, moved.start_time) == (event.id, week.event.starts_at)

    await week.at(week.event.starts_at + MINUTE)
    await moved.start()  # As Discord does at its time.
    await week.at(week.event.ends_at + MINUTE)
    await week.later()
    assert (await events(week))[0].status is EventStatus.ended


async def test_a_skipped_card_loses_its_event_and_other_peoples_events_stay(week):
    week.server.guild.create_scheduled_event("Pizza", start_time=week.clock.now.isoformat(), entity_type=3)
    await week.commish("commish skip", event=week.event.name, reason="Away")
    await week.later()
    assert [event.name for event in await events(week) if event.name != week.feed.events[1].name] == ["Pizza"]


async def test_without_the_permission_there_is_no_event_and_status_says_so(new_week):
    week = new_week
    week.server.deny(create_events=False, manage_events=False)
    await week.server.env.settle()
    await week.commish("league setup")
    await week.later()
    assert not await events(week)
    status = await week.commish("league status")
    assert "I lack Create Events" in status
    assert "None is held up" in status


async def test_an_event_is_known_by_its_id_through_a_moderators_edit_and_a_new_name_and_time(week):
    [event] = await events(week)
    await event.edit(name="Fight night at Dana's", description="Bring snacks")
    week.feed.postpone(week.event, DAY)
    await week.later(3 * HOUR, times=3)
    [moved] = await events(week)
    assert (moved.id, moved.start_time) == (event.id, week.event.starts_at)
    assert (moved.name, moved.description) == ("Fight night at Dana's", "Bring snacks")

    week.event.name = "UFC 999: New vs. Headliner"
    week.feed.postpone(week.event, DAY)
    await week.later(3 * HOUR, times=3)
    [renamed] = await events(week)
    assert (renamed.id, renamed.name, renamed.start_time) == (event.id, week.event.name, week.event.starts_at)
