"""Fight night bout by bout: the thread, live xR, members' cards and the result."""

import re
from dataclasses import replace

import discord
import pytest

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from tests.bot.posts.conftest import bout_post
from tests.support.server import answer, content_of, parts_of, text_of
from tests.support.week import DAY, HOUR, MINUTE, SECOND, names, spoken

KO, DEC = Method.KO, Method.DEC


async def press(member, post, label):
    return answer(await member.click(post, label=label))


async def test_the_thread_spoils_nothing_and_the_walkout_says_who_needs_what(night):
    said = text_of(bout_post(night))
    assert f"Picked {night.winner}: Ann (Dec)" in said
    assert f"**Ann** needs any {night.winner} win" in said
    assert f"**Bob** needs any {night.loser} win" in said
    await night.follow(night.main)
    [thread], [starter] = night.server.channel.threads, night.posts("in this thread")
    assert (thread.name, thread.id) == (night.event.name, starter.id)
    assert not [
        post for post in night.server.posts if "wins by" in text_of(post) or "Tonight" in text_of(post)
    ]
    assert not [post for post in night.server.thread_posts if "wins" in content_of(post)]


async def test_each_round_is_the_difference_between_two_breaks(night, history, snapshot):
    before = night.feed.requests["statistics"]
    await night.follow(night.main)
    said = text_of(bout_post(night))
    rounds = history.rounds[history.rounds["fight_id"] == night.main.fight_id]
    strikes = rounds.pivot(index="round", columns="side", values="sig_landed").astype(int).to_numpy().tolist()
    assert [[int(one), int(other)] for one, other in re.findall(r"Strikes (\d+)–(\d+)", said)] == strikes
    posted = [
        int(share) / 100 if name == surnames(names(night.main))[0] else 1 - int(share) / 100
        for name, share in re.findall(r"Round \d: (.+) >?(\d+)% xR", said)
    ]
    assert posted == pytest.approx(snapshot.xr.rounds_of(night.main.fight_id)["xr_first"].tolist(), abs=0.08)
    assert night.feed.requests["statistics"] - before <= 2 * (3 * 3 + 2)


async def test_a_missed_break_is_never_split(night):
    await night.at(night.main.horn(2) + 40 * SECOND)
    await night.follow(night.main)
    said = text_of(bout_post(night))
    assert "Rounds 1–2: a break was missed" in said
    assert said.count("% xR") == 1
    assert "xR had it" not in said
    assert "**xR**" not in text_of(night.server.thread_posts[-1])


async def test_without_statistics_the_night_still_works(night):
    night.feed.has_statistics = False
    await night.follow(night.main, until=1)
    assert "you: **10–9" in text_of(await press(night.ann, bout_post(night), f"R1 {night.winner} 10-9"))
    await night.follow(night.main)
    assert "Strikes" not in text_of(bout_post(night))
    assert "**Judges**" in text_of(night.server.thread_posts[-1])
    assert await night.points() == {"Ann": 3, "Bob": 0}


async def test_members_score_rounds_in_private_and_are_set_beside_the_judges(night):
    winner, loser = night.winner, night.loser
    for round_ in (1, 2, 3):
        await night.follow(night.main, until=round_)
        await press(night.ann, bout_post(night), f"R{round_} {winner} 10-9")
        assert (
            f"{winner}: Ann"
            not in text_of(await press(night.cy, bout_post(night), "My card")).split(f"Round {round_}")[1]
        )
        card = await press(night.cy, bout_post(night), f"R{round_} {loser} 10-9")
        assert card.ephemeral
        assert f"10–9 {winner}: Ann" in text_of(card).split(f"Round {round_}")[1]
        await press(night.bob, bout_post(night), f"R{round_} {loser} 10-9")
    changed = await press(night.cy, card, f"R1 {loser} 10-8")
    assert f"Your card: **30–26 {loser}**" in text_of(changed)

    await night.server.simulation.restart()
    await night.follow(night.main)
    assert "the cards are in" in text_of(await press(night.cy, changed, f"R2 {winner} 10-9"))
    said = text_of(night.server.thread_posts[-1])
    assert f"**Group** 30–27 {loser}" in said
    assert f"30–27 {winner}: Ann" in said
    assert re.search(rf"\*\*Judges\*\* \d\d–\d\d, (\d\d–\d\d, )?\d\d–\d\d {winner}", said)
    assert "✅ **+3** Ann" in said
    assert [post.content.startswith("Result") for post in night.server.thread_posts] == [False, True] * 2

    await night.finish()
    assert f"Most disputed: {winner} over {loser}. " in text_of(night.posts("🏁")[0])
    assert await night.points() == {"Ann": 3, "Bob": 0}
    assert "agreed with the judges in 1 of 1 decision" in await night.server.says("stats")
    assert "in 0 of 1 decision" in await night.server.says("stats", night.bob)
    await night.cy.click(await night.server.slash("deleteme", night.cy), label="Erase my data")
    assert "Cy" not in text_of(await press(night.ann, night.server.thread_posts[-1], "Everyone's cards"))


async def test_every_different_card_is_in_the_result_and_a_part_card_is_behind_the_button(night):
    await night.follow(night.main, until=3)
    scores = [f"{name} 10-{points}" for points in (9, 8) for name in surnames(names(night.main))]
    cards = [(0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 1, 1), (2, 0, 0), (3, 1, 1), (1,)]
    for number, card in enumerate(cards):
        fan = night.server.join(f"Fan {number}")
        own = await press(fan, bout_post(night), "My card")
        for round_, choice in enumerate(card, 1):
            await press(fan, own, f"R{round_} {scores[choice]}")
    await night.follow(night.main)
    result = night.server.thread_posts[-1]
    assert sorted(re.findall(r"↳ .*: Fan (\d)", text_of(result))) == list("012345")
    everyones = text_of(await press(night.ann, result, "Everyone's cards"))
    assert f"🔵🔵🟠 **29–28 {surnames(names(night.main))[0]}**\n↳ Fan 1" in everyones
    assert re.search("🟠▫️▫️ .*\n↳ Fan 6", everyones)


async def test_a_break_is_a_headline_one_picture_and_the_buttons_and_moves_the_night(night):
    def chances():
        return [
            int(each) for each in re.findall(r"(?:Ann|Bob) 0 points, [<>]?(\d+)%", text_of(bout_post(night)))
        ]

    at_the_walkout = chances()
    await night.follow(night.main, until=2)
    post = bout_post(night)
    assert content_of(post).startswith("🔔 **End of round 2**")
    assert (len(post.attachments), post.embeds) == (1, [])
    assert [len(part["components"]) for part in parts_of(post) if "components" in part] == [2, 2, 1]
    assert re.search(r"at the walkout, .+ after round 1, .+ after round 2\.", text_of(post))
    assert sum(at_the_walkout) == 100
    assert chances() != at_the_walkout


async def test_a_private_copy_of_a_covered_post_takes_a_score(night):
    await night.commish("league setup", fight_night="channel", spoilers="hide results")
    await bout_post(night).delete()
    await night.follow(night.main, until=1)
    await night.later(SECOND)
    copy = await press(night.ann, night.posts("round by round")[-1], "Show me")
    await press(night.ann, await press(night.ann, copy, f"R1 {night.winner} 10-9"), "Show results")
    assert "you: **10–9" in text_of(await press(night.ann, copy, "My card"))


async def test_other_models_and_later_bouts_change_no_earlier_post(week, snapshot):
    for bout in week.event.bouts:
        await week.say(week.ann, bout, Call(0, DEC))
        await week.say(week.bob, bout, Call(1, KO, 1))
    opener = week.event.bouts[-1]
    await week.at(opener.bell(1) - MINUTE)
    await week.follow(opener)
    await week.later(MINUTE, times=9)
    before = [(text_of(post), post.edited_at) for post in week.server.thread_posts[:2]]
    assert "Chance to win the night: " in before[1][0]

    week.event.bouts[0].first_chance = 0.03
    await week.finish()
    await week.later(DAY)
    await week.mirror_catches_up()
    refitted = replace(week.server.bot.history.snapshot, round_weights=snapshot.round_weights / 2)
    await week.server.simulation.adopt(refitted)
    await week.commish("commish adjust", player="Bob", points=1, reason="Has every post written again")
    await week.later(times=2)
    assert [(text_of(post), post.edited_at) for post in week.server.thread_posts[:2]] == before


async def test_a_change_of_leader_reorders_no_earlier_result(week):
    *later, opener = week.event.bouts
    for member in (week.ann, week.bob):
        await week.say(member, opener, Call(0))
    for bout in (bout for bout in later if isinstance(bout.outcome, Call)):
        await week.say(week.bob, bout, Call(bout.outcome.side))
    await week.at(opener.bell(1) - MINUTE)
    await week.follow(opener)
    assert "Ann and Bob" in text_of(week.server.thread_posts[1])
    await week.finish()
    assert "Ann and Bob" in text_of(week.server.thread_posts[1])


async def test_a_crowd_of_presses_edits_nothing(night):
    await night.follow(night.main, until=1)
    post, sent = bout_post(night), len(night.server.env.http_requests)
    for number in range(12):
        await press(night.server.join(f"Fan {number}"), post, f"R1 {night.winner} 10-9")
        await night.later(SECOND / 10)
    assert not [each for each in night.server.env.http_requests[sent:] if each.path.startswith("/channels")]


async def test_a_finish_has_its_detail_and_time_and_a_correction_edits_it(night):
    main = night.main
    main.outcome, main.seconds, main.detail, main.judges = Call(0, Method.SUB, 2), 434, "Kneebar", ()
    night.feed.misreport(main, Call(1, KO, 2), until=main.ends_at + MINUTE)
    await night.follow(main)
    await night.later(MINUTE, times=7)
    results = [post for post in night.server.thread_posts if post.content.startswith("Result")]
    assert len(results) == 2
    assert f"**{names(main)[0]}** wins by submission (kneebar), round 2 at 2:14" in text_of(results[-1])
    assert "finished it" in text_of(bout_post(night))


async def test_the_last_result_follows_a_late_pick_and_a_ruling_on_an_earlier_bout(night):
    opener = night.event.bouts[1]
    await night.follow(night.main)
    await night.rule("pick", opener, member=night.bob, pick=spoken(opener, Call(opener.outcome.side)))
    assert "Bob **1**" in text_of(night.server.thread_posts[-1])
    await night.rule("void", opener)
    assert "Bob **0**" in text_of(night.server.thread_posts[-1])


async def test_after_downtime_nothing_stale_is_posted(week):
    main, co_main, third = week.event.bouts[:3]
    await week.say(week.ann, main, Call(0))
    await week.at(week.event.starts_at - MINUTE)
    await week.at(main.bell(1))
    result, walkout = week.server.thread_posts
    assert names(co_main)[0] in result.embeds[0].title
    assert surnames(names(third))[0] in text_of(result).partition("**Earlier**")[2]
    assert "Round 1" in text_of(walkout)
    await week.later(5 * HOUR)
    await week.later(11 * MINUTE)
    assert len(week.server.thread_posts) == 2
    assert week.posts("🏁")


async def test_a_deleted_thread_is_started_again(night):
    night.server.env.backend.delete_channel(night.server.channel.threads[0].id)
    await night.follow(night.main)
    await night.later(MINUTE, times=2)
    assert "wins by" in text_of(night.server.thread_posts[-1])


async def test_the_channel_can_stand_in_for_the_thread(night):
    await night.commish("league setup", fight_night="channel")
    await night.follow(night.main)
    assert "wins by" in text_of(night.server.posts[-1])


async def test_without_the_permissions_it_is_one_message_and_the_status_says_why(week):
    server = week.server
    server.channel = server.guild.create_text_channel(
        "no-threads",
        overwrites={server.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)},
    )
    await week.commish("league setup", channel=server.channel)
    await week.say(week.ann, week.event.bouts[-1], Call(0))
    await week.at(week.event.bouts[-1].ends_at)
    assert week.posts("🔴 Live")
    assert not server.channel.threads
    assert "Create Public Threads. So fight night is one message." in await server.says("league status")


async def test_setup_in_a_thread_takes_the_threads_channel(new_week):
    server = new_week.server
    server.env.backend.create_thread(server.channel.id, "chat", server.commissioner.id)
    await server.env.settle()
    said = text_of(answer(await server.commissioner.slash(server.channel.threads[0], "league setup")))
    assert f"Posts go to <#{server.channel.id}>" in said
