import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.xr.live import all_scored, live_rounds, recount_changes_winner
from analytics.xr.round_model import JUDGED_STATS

rounds = st.lists(st.lists(st.integers(1, 60), min_size=2, max_size=2), min_size=1, max_size=5)


def totals_of(rounds):
    running = np.cumsum(rounds, axis=0).tolist()
    return {
        number: [dict.fromkeys(JUDGED_STATS, count) for count in pair]
        for number, pair in enumerate(running, 1)
    }


@given(rounds, st.sets(st.integers(1, 5)))
def test_rounds_add_up_and_only_one_between_two_breaks_is_scored(snapshot, rounds, missed):
    totals = {number: each for number, each in totals_of(rounds).items() if number not in missed}
    found = live_rounds(totals, snapshot.round_weights)
    assert [each.last for each in found] == list(totals)
    for each in found:
        assert list(each.stats["sig_landed"]) == np.sum(rounds[each.first - 1 : each.last], axis=0).tolist()
        assert (each.chances is not None) == (each.last - 1 not in missed)


@given(rounds)
def test_the_corners_are_treated_alike(snapshot, rounds):
    one, other = (
        live_rounds(totals_of(each), snapshot.round_weights) for each in (rounds, np.fliplr(rounds))
    )
    assert [each.xr_first for each in one] == pytest.approx([1 - each.xr_first for each in other])


def test_totals_that_stand_still_are_no_round(snapshot):
    [both] = live_rounds(totals_of([[0, 0], [20, 10]]), snapshot.round_weights)
    assert (both.first, both.last, both.chances) == (1, 2, None)


def test_a_scored_round_before_unscored_ones_is_not_a_whole_card(snapshot):
    totals = totals_of([[9, 5], [9, 5], [9, 5]])
    del totals[2]
    assert not any(all_scored(live_rounds(totals, snapshot.round_weights), count) for count in range(4))


@given(rounds, st.lists(st.integers(0, 200), min_size=2, max_size=2))
def test_a_final_count_alters_no_round(snapshot, rounds, final):
    live, recounted = (
        live_rounds(totals_of(rounds), snapshot.round_weights, final=each)
        for each in (None, totals_of([final])[1])
    )
    assert [(each.stats, each.chances) for each in live] == [(each.stats, each.chances) for each in recounted]


@pytest.mark.parametrize(("final", "changes"), [([30, 60], False), ([33, 55], False), ([60, 30], True)])
def test_a_recount_can_change_who_won(snapshot, final, changes):
    found = live_rounds(totals_of([[10, 20]] * 3), snapshot.round_weights, final=totals_of([final])[1])
    assert recount_changes_winner(found) == changes


def test_what_a_later_break_takes_back_leaves_the_earlier_round(snapshot):
    totals = totals_of([[20, 10], [20, 10]])
    totals[1][0]["knockdowns"], totals[2][0]["knockdowns"] = 1, 0
    assert [each.stats["knockdowns"][0] for each in live_rounds(totals, snapshot.round_weights)] == [0, 0]
