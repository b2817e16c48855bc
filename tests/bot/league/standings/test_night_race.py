"""The chance to win the night, against playing out every run of results."""

import random
from collections import Counter
from datetime import UTC, datetime
from itertools import product
from math import prod

import pytest

from analytics.points import Call, Method, Rules, full_calls
from bot.league.cards import Card, CardBout
from bot.league.live.forecasts import before_the_bell, forecasts_so_far
from bot.league.outcomes import Outcome, Result, result_columns
from bot.league.standings import win_chances as engine
from bot.league.standings.night import Night
from bot.league.standings.night_race import contenders_at, needs, night_chances
from bot.league.standings.table import winner_ids
from bot.league.wording import describe_endings
from db.cards import Bout, Event
from db.league import LeagueBout, Player

NOW = datetime(2025, 9, 27, tzinfo=UTC)
KO, SUB, DEC, DQ = Method
NAMES = ("Ciryl Gane", "Alexander Volkov")


def night_of(picks, results, rules=Rules(), secret=0, rounds=3):  # noqa: B008
    """`picks` has a list a player. The last `secret` bouts aren't shown, and side 1 is the underdog."""
    entries = [
        CardBout(
            Bout(id=number, rounds=rounds, period=0),
            LeagueBout(
                shown_at=NOW if number < len(results) - secret else None,
                bot_chance=0.7,
                underdog=1,
                **result_columns(call and Result(Outcome.WIN, call)),
            ),
        )
        for number, call in enumerate(results)
    ]
    players = {Player(id=id_, name=f"P{id_}"): dict(enumerate(own)) for id_, own in enumerate(picks, 1)}
    return Night(Card(1, Event(), entries, rules, True), players)


def random_night(seed, decided, left, rounds=3):
    chance, calls = random.Random(seed), full_calls(rounds)
    picks = [chance.choices([*calls, Call(0), Call(1, KO)], k=decided + left) for _ in range(4)]
    rules = Rules(*(chance.randrange(4) for _ in range(6)))
    return night_of(picks, [*chance.choices(calls, k=decided), *[None] * left], rules, rounds=rounds)


def played_out(night):
    """By the league's own table, after every run of results."""
    shares, to_come = Counter(), night.to_come
    bouts = [engine.BoutToCome.of(before_the_bell(entry), night.card.rules, None) for entry in to_come]
    for run in product(*(zip(bout.endings, bout.chances, strict=True) for bout in bouts)):
        for entry, (ending, _) in zip(to_come, run, strict=True):
            for column, value in result_columns(
                Result(Outcome.WIN if ending else Outcome.DRAW, ending)
            ).items():
                setattr(entry.league_bout, column, value)
        winners = winner_ids(Night(night.card, night.picks).table)
        shares.update(dict.fromkeys(winners, prod(chance for _, chance in run) / len(winners)))
    return shares


@pytest.mark.parametrize("seed", range(12))
def test_the_chances_are_exact_under_any_points_and_their_tie_breaks(seed):
    night = random_night(seed, decided=3, left=2, rounds=2)
    chances, shares = night_chances(night), played_out(night)
    assert chances == pytest.approx({id_: shares[id_] for id_ in chances})
    assert {id_ for id_, chance in chances.items() if chance} == set(shares)


@pytest.mark.parametrize("seed", range(12))
def test_a_sample_is_close_and_repeats_and_rules_out_nobody_who_can_win(seed, monkeypatch):
    night = random_night(seed, decided=6, left=4)
    sample = engine.win_chances.__wrapped__
    monkeypatch.setattr("bot.league.standings.night_race.win_chances", sample)
    monkeypatch.setattr(engine, "_without_repeats", lambda paid, chances: (paid, chances))
    sampled = night_chances(night)
    assert night_chances(night) == sampled
    assert sum(each.percent for each in contenders_at(night, None, {})) == 100
    monkeypatch.undo()
    monkeypatch.setattr("bot.league.standings.night_race.win_chances", sample)
    monkeypatch.setattr(engine, "RUNS", 21**4)
    exact = night_chances(night)
    assert sampled == pytest.approx(exact, abs=0.025)
    assert all(sampled[id_] > 0 for id_, chance in exact.items() if chance)


def texts(night, live=None):
    return [each.chance_text for each in contenders_at(night, None, live or {})]


def test_certainty_is_claimed_only_when_no_secret_pick_or_newcomer_could_change_it():
    right, wrong = Call(0, KO, 1), Call(1)
    picks = [[right] * 3, [wrong] * 3]
    assert texts(night_of(picks, [right] * 3 + [None] * 2, secret=2)) == ["100%", "0%"]
    assert texts(night_of(picks, [right] * 3 + [None] * 3, secret=3)) == [">99%", "<1%"]
    assert texts(night_of(picks[:1], [right] * 3 + [None] * 3, secret=3)) == [">99%"]
    assert texts(night_of(picks, [right] * 3 + [None] * 2, Rules(upset=3), secret=2))[1] != "0%"


def test_a_secret_pick_changes_nothing():
    def chances(secret_pick):
        return night_chances(
            night_of([[Call(0), secret_pick], [Call(1), Call(1)]], [Call(0, DEC), None], secret=1)
        )

    assert chances(Call(0, KO, 1)) == chances(Call(1, DEC))


def test_nobody_needs_a_round_that_is_over_but_a_stoppage_in_the_break_is_not_ruled_out():
    night = night_of([[Call(0, DEC), Call(0)], [Call(1), Call(1, KO, 1)]], [Call(0, DEC), None])
    [last] = night.to_come
    assert needs(night, last, before_the_bell(last))[2].to_win == [Call(1, KO, 1)]
    for completed, shown in ((1, [">99%", "<1%"]), (2, ["100%", "0%"])):
        last.bout.period = completed
        latest = forecasts_so_far(None, last, NOW.date(), {})[-1]
        assert list(needs(night, last, latest)) == [1]
        assert texts(night, {last.bout.id: latest}) == shown


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (lambda _: True, "any winner"),
        (lambda call: call != Call(0, KO, 2), "anything but Gane by KO in R2"),
        (lambda call: call.side or call.method is DEC, "Gane by decision, or any Volkov win"),
        (lambda call: call.method is not DEC, "Gane by KO or sub, or Volkov by KO or sub"),
    ],
)
def test_endings_are_put_in_words_that_read_one_way(wanted, words):
    after_round_1 = [call for call in full_calls(3) if call.round != 1]
    assert describe_endings([*filter(wanted, after_round_1)], after_round_1, NAMES) == words
