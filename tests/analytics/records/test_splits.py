from collections import Counter, defaultdict

import pytest

from analytics.records.splits import WonLost, how_and_when, splits
from analytics.styles.model import STYLES
from analytics.xr.judges import judge_records


def own_bouts(history, fighter_id):
    """Each bout, with the fighter's side, their result and the opponent's id."""
    for bout in history.bouts.itertuples():
        pair = bout.first_id, bout.second_id
        if fighter_id in pair:
            side = pair.index(fighter_id)
            results = {("first", "second")[side]: "win", ("second", "first")[side]: "loss"}
            yield bout, side, results.get(bout.outcome, bout.outcome), pair[1 - side]


def test_how_and_when_is_a_plain_count(snapshot, cast):
    bouts = list(own_bouts(snapshot.history, cast.veteran.id))
    found = how_and_when(snapshot.record_book, cast.veteran.id)
    for result, place in (("win", 0), ("loss", 1)):
        expected = Counter(
            (bout.method, None if bout.method == "dec" else bout.end_round)
            for bout, _, own, _ in bouts
            if own == result
        )
        assert {ending: each[place] for ending, each in found.endings.items() if each[place]} == expected
    assert found.average_seconds == pytest.approx(sum(bout.seconds for bout, *_ in bouts) / len(bouts))

    def pace(rounds):
        return pytest.approx(60 * rounds["sig_landed"].sum() / rounds["seconds"].sum())

    rounds = snapshot.history.rounds.query("fighter_id == @cast.veteran.id")
    long_fights = rounds[rounds["fight_id"].isin(rounds.query("round == 3")["fight_id"])]
    assert found.output[2]["strike_rate"].value == pace(rounds.query("round == 2"))
    assert (found.early, found.late) == (
        pace(long_fights.query("round < 3")),
        pace(rounds.query("round >= 3")),
    )


def test_splits_are_plain_counts(snapshot, cast):
    history, expected = snapshot.history, defaultdict(list)
    for bout, side, result, opponent in own_bouts(history, cast.veteran.id):
        expected[history.fighters["stance"][opponent]].append(result)
        expected[snapshot.styles.going_in.get((bout.Index, 1 - side))].append(result)
        if bout.scheduled_rounds == 5:
            expected["Five-round fights"].append(result)
        if (line := history.lines["first"].get(bout.Index, 0.5)) != 0.5:
            expected["As favourite" if (line > 0.5) == (side == 0) else "As underdog"].append(result)
    found = splits(snapshot.record_book, cast.veteran.id)
    for kind, record in (found["bouts"] | found["stances"] | found["styles"]).items():
        assert record == WonLost(*map(expected[kind].count, ("win", "loss", "draw"))), kind
    assert any(found["bouts"]["As favourite"])
    assert set(found["styles"]) == set(expected) & set(STYLES) != set()


def test_a_judges_record_is_a_plain_count(snapshot):
    history, expected = snapshot.history, defaultdict(Counter)
    outcomes, chances = history.bouts["outcome"].to_dict(), snapshot.xr.fights.to_dict("index")
    for card in history.scorecards.itertuples():
        if outcomes[card.fight_id] not in ("first", "second"):
            continue
        verdict = "first" if card.first > card.second else "second" if card.second > card.first else "even"
        expected[card.judge].update(cards=1, dissents=int(verdict != outcomes[card.fight_id]))
        if (xr := chances.get(card.fight_id)) and xr["deserved_first"] >= 0 and not card.deduction:
            likelier = "first" if xr["deserved_first"] > xr["deserved_second"] else "second"
            expected[card.judge].update(xr_cards=1, with_xr=int(verdict == likelier))
    found = judge_records(history, snapshot.xr)[["cards", "dissents", "xr_cards", "with_xr"]]
    assert found.to_dict("index") == expected
    assert found["dissents"].any()
