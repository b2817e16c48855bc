from collections import Counter, defaultdict
from datetime import timedelta
from itertools import groupby

import pytest

from analytics.records.facts import RARE, FactKind, rare_facts, records_broken
from analytics.records.query import Query
from tests.support.week import cut_to


class PlainCounts:
    """What each fighter did in each bout, oldest first, by a loop over the history."""

    def __init__(self, history):
        sums = history.rounds.groupby(["fight_id", "fighter_id"]).sum(numeric_only=True).to_dict("index")
        self._bouts = []
        for bout in history.bouts.itertuples():
            pair, finish = (bout.first_id, bout.second_id), bout.method in ("ko", "sub")
            for side, (own, other) in enumerate((pair, pair[::-1])):
                won, lost = (bout.outcome == ("first", "second")[each] for each in (side, 1 - side))
                ours, theirs = (Counter(sums.get((bout.Index, each))) for each in (own, other))
                counts = {
                    "fights": 1,
                    "wins": won,
                    "win_streak": won,
                    "title_wins": won and bout.title,
                    **dict.fromkeys(("finishes", "finish_streak"), won and finish),
                    "finish_losses": lost and finish,
                    "knockouts": won and bout.method == "ko",
                    "submissions": won and bout.method == "sub",
                    "knockdowns": ours["knockdowns"],
                    "knocked_down": theirs["knockdowns"],
                    "takedowns": ours["td_landed"],
                    "taken_down": theirs["td_landed"],
                    "strikes": ours["sig_landed"],
                    "leg_strikes": ours["leg_landed"],
                    "control": ours["control_seconds"],
                }
                for stat, kind in (("fastest_knockout", "knockouts"), ("fastest_submission", "submissions")):
                    counts[stat] = -bout.seconds if counts[kind] else -9999
                self._bouts.append((own, bout.date.date(), bout.division, counts))

    def careers(self, query, through):
        careers = defaultdict(list)
        for own, day, division, counts in self._bouts:
            if day <= through and query.division in (None, division):
                careers[own].append(counts[query.stat])
        return careers

    def figures(self, query, through):
        def longest(career):
            return max(sum(run) for _, run in groupby(career))

        best = max if query.per == "fight" else longest if query.stat.endswith("streak") else sum
        return {own: best(career) for own, career in self.careers(query, through).items()}


@pytest.fixture(scope="module")
def plain(snapshot):
    return PlainCounts(snapshot.history)


def going_in(book, bout):
    pair = bout.first_id, bout.second_id
    return rare_facts(book, pair, bout.date.date() - timedelta(1), bout.division, bout.title)


def test_each_kind_of_fact_about_a_bout_is_true_by_a_plain_count(snapshot, plain):
    seen, bouts = Counter(), snapshot.history.bouts
    for bout in bouts[bouts["position"] <= 2].tail(40).itertuples():
        facts = going_in(snapshot.record_book, bout)
        seen[len(facts)] += 1
        assert [fact.rarity for fact in facts] == sorted(fact.rarity for fact in facts)
        for fact in facts:
            seen[fact.kind] += 1
            others, figures = (
                plain.careers(fact.query, fact.query.on),
                plain.figures(fact.query, fact.query.on),
            )
            own, own_figure = others.pop(fact.fighter_id), figures.pop(fact.fighter_id)
            as_good = sum(figure >= fact.value for figure in figures.values())
            if fact.kind is FactKind.WITHIN_REACH:
                assert (fact.value, fact.record) == (own_figure, max(figures.values()))
                assert 0 <= fact.record - fact.value <= max(1, own_figure / len(own))
            elif fact.kind is FactKind.STREAK:
                assert fact.value == [*own[::-1], False].index(False)
            else:
                assert (fact.value, own_figure) == (len(own), 0)
                as_good = sum(len(career) >= len(own) and not any(career) for career in others.values())
            assert fact.others == as_good
            assert (as_good + 1) / (len(others) + 1) <= RARE
    assert set(seen) == {0, 1, 2, FactKind.WITHIN_REACH, FactKind.STREAK, FactKind.NEVER}


def test_a_broken_record_is_true_by_a_plain_count(snapshot, plain):
    seen, queries = set(), (Query("strikes", "fight"), Query("fastest_knockout"))
    best_nights = [snapshot.record_book.top(query).rows["date"][0].date() for query in queries]
    for day in (*best_nights, snapshot.record_book.last_day):
        for fact in records_broken(snapshot.record_book, day):
            before, after = plain.figures(fact.query, day - timedelta(1)), plain.figures(fact.query, day)
            assert (fact.record, fact.value) == (abs(max(before.values())), abs(after[fact.fighter_id]))
            assert after[fact.fighter_id] == max(after.values()) > max(before.values())
            seen.add(fact.query.per)
    assert seen == {"career", "fight"}


def test_a_record_is_broken_once_and_not_by_a_tie_or_by_adding_to_it(careers, monkeypatch):
    monkeypatch.setattr("analytics.records.facts.RARE", 1)
    days = []
    for name in ("Ann Able", "Bea Bold", "Bea Bold", "Bea Bold"):
        careers.fight(name)
        days.append(careers.day)
    book = careers.book()
    broken = [[fact.value for fact in records_broken(book, day) if fact.query.stat == "wins"] for day in days]
    assert broken == [[], [], [2], []]


def test_later_cards_change_no_fact(snapshot):
    bouts = snapshot.history.bouts
    bout = next(each for each in bouts.tail(150).itertuples() if going_in(snapshot.record_book, each))
    earlier = cut_to(snapshot, snapshot.history.before(bout.date))
    assert going_in(earlier.record_book, bout) == going_in(snapshot.record_book, bout)
