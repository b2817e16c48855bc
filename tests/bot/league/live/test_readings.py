from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from bot.league.live.readings import totals_by_round

rounds = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=2, max_size=5)


def reading(first, second):
    return [{"sig_landed": first}, {"sig_landed": second}]


def chosen(*breaks):
    readings = {round_: [reading(*pair) for pair in pairs] for round_, pairs in enumerate(breaks, 1)}
    return {
        round_: tuple(side["sig_landed"] for side in totals)
        for round_, totals in totals_by_round(readings).items()
    }


@given(rounds, st.data())
def test_a_wrong_reading_does_not_outlive_the_next_of_its_break(rounds, data):
    true = list(accumulate(rounds, lambda before, gained: (before[0] + gained[0], before[1] + gained[1])))
    breaks = [[totals, totals] for totals in true]
    wrong = data.draw(st.tuples(st.integers(0, 400), st.integers(0, 400)))
    data.draw(st.sampled_from(breaks)).insert(data.draw(st.integers(0, 1)), wrong)
    assert chosen(*breaks) == dict(enumerate(true, 1))


def test_a_breaks_last_reading_gives_way_when_the_next_break_contradicts_it():
    for wrong in ((8, 44), (144, 8)):
        assert chosen([(44, 8), wrong]) == {1: wrong}
        assert chosen([(44, 8), wrong], [(55, 30)]) == {1: (44, 8), 2: (55, 30)}
        assert chosen([wrong], [(55, 30)]) == {2: (55, 30)}


def test_a_wrong_reading_that_was_replaced_costs_the_break_before_nothing():
    for times_read in (1, 2):
        assert chosen([(41, 6)], [*[(37, 52)] * times_read, (52, 37)]) == {1: (41, 6), 2: (52, 37)}


def test_one_reading_does_not_overrule_two_of_the_break_before():
    assert chosen([(43, 8), (44, 8)], [(30, 55)]) == {1: (44, 8)}
