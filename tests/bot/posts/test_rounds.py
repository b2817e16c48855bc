"""A bout's post when ESPN miscounts, recounts or keeps its status at a break."""

import re

import pytest

from analytics.names.surnames import surnames
from analytics.points import Call, Method
from bot.demo.espn.faults import LiveFaults
from tests.bot.posts.conftest import bout_post
from tests.support.server import parts_of, text_of
from tests.support.week import MINUTE, SECOND, names


def strikes(night):
    """As the bout's post has them: each round's, and then any final count."""
    said = text_of(bout_post(night))
    found = re.findall(r"Strikes (\d+)–(\d+)", said) + re.findall(
        r"Final count of strikes: (\d+)–(\d+)", said
    )
    return [[int(first), int(second)] for first, second in found]


def true_strikes(history, bout):
    rounds = history.rounds[history.rounds["fight_id"] == bout.fight_id]
    return rounds.pivot(index="round", columns="side", values="sig_landed").astype(int).to_numpy()


def can_score(night, round_):
    return any(part.get("label", "").startswith(f"R{round_} ") for part in parts_of(bout_post(night)))


async def test_a_recount_alters_no_round_and_one_that_changes_who_won_claims_no_robbery(night, history):
    main = night.main
    main.faults = LiveFaults(miscounts=(0.2, 4)[:: -1 if main.outcome.side else 1], recount_after=3 * MINUTE)
    await night.follow(main)
    counted_live = strikes(night)
    assert len(counted_live) == 3
    assert "strongly disagrees" in text_of(night.server.thread_posts[-1])

    await night.later(MINUTE, times=4)
    assert strikes(night) == [*counted_live, true_strikes(history, main).sum(axis=0).tolist()]
    look_up = await night.server.says("xr fight", a=names(main)[0])
    for said in (text_of(bout_post(night)), text_of(night.server.thread_posts[-1]), look_up):
        assert "enough to change who won" in said
        assert not re.search(
            "strongly disagrees|to deserve it|deserving the decision|Likely score|xR had it", said
        )
    await night.later(10 * MINUTE)
    assert "xR gives" not in text_of(night.posts("🏁")[0])


async def test_a_count_that_is_too_high_is_corrected_by_the_next(night, history):
    main = night.main
    main.faults = LiveFaults(miscounts=(3, 3))
    await night.at(main.horn(1) + 30 * SECOND)
    main.faults = LiveFaults()
    await night.later(25 * SECOND)
    assert strikes(night) == true_strikes(history, main)[:1].tolist()


async def test_a_status_that_stays_at_the_break_is_a_round_in_progress(night, history):
    main = night.main
    main.faults = LiveFaults(stuck_round=2)
    await night.follow(main, until=1)
    for seconds in (25, 50, 75, 200, 280):
        await night.at(main.bell(2) + seconds * SECOND)
        assert "🔴 **Round 2**" in text_of(bout_post(night))
        assert len(strikes(night)) == 1
        assert can_score(night, 1)
    await night.follow(main, until=2)
    assert strikes(night) == true_strikes(history, main)[:2].tolist()
    assert can_score(night, 2)


@pytest.mark.parametrize("stuck", [False, True])
async def test_a_stoppage_gets_no_xr_and_its_finish_is_named_whatever_the_status(night, stuck):
    main = night.main
    main.outcome, main.seconds, main.judges = Call(0, Method.KO, 2), 434, ()
    main.faults = LiveFaults(stuck_round=2 if stuck else None)
    await night.follow(main, until=2)
    said = text_of(bout_post(night))
    assert ("🔴 **Round 2**" if stuck else "Waiting for the result") in said
    assert said.count("% xR") == 1
    await night.follow(main)
    assert f"Round 2: {surnames(names(main))[0]} finished it" in text_of(bout_post(night))
    assert len(strikes(night)) == 2  # With a stuck status, the second is the final count.
