import random
from collections import defaultdict
from datetime import date, timedelta
from itertools import groupby

import pytest

from analytics.errors import InvalidArgument
from analytics.records.book import RecordBook
from analytics.records.frames import finishing_move
from analytics.records.query import Query
from analytics.records.search import find, query_id, suggest
from analytics.records.statistics import STATISTICS
from analytics.sources.frames import NEEDED, make_history
from analytics.xr.expected_rounds import expected_rounds
from tests.support.mirror import WORK

DECISION = {"method": "Decision - Unanimous", "round": 3, "time": "5:00"}
EVERY_QUERY = [
    Query(stat, per, fewest)
    for stat, statistic in STATISTICS.items()
    for per in statistic.pers
    for fewest in {False, statistic.reversible}
]


def figures(book, stat, **options):
    rows = book.top(Query(stat, **options), 100).rows
    return {row.name: row.value for row in rows.itertuples() if not row.name.startswith("Some")}


@pytest.mark.parametrize("outcome", ["NC/NC", "D/D"])
def test_a_draw_or_a_no_contest_ends_a_win_streak_but_not_an_unbeaten_one(careers, outcome):
    for each in ("W/L", "W/L", "W/L", outcome, "W/L", "W/L"):
        careers.fight("Ann Able", outcome=each)
    book = careers.book()
    assert figures(book, "win_streak") == {"Ann Able": 3}
    assert figures(book, "current_streak") == {"Ann Able": 2}
    assert figures(book, "unbeaten_streak") == figures(book, "fights") == {"Ann Able": 6}


def test_what_counts_as_a_title_win_and_a_knockout(careers):
    careers.fight("Ann Able", "UFC Lightweight Title", method="TKO - Doctor's Stoppage")
    careers.fight("Ann Able", "UFC Interim Lightweight Title", method="DQ")
    careers.fight("Ann Able", "Ultimate Fighter 9 Lightweight Tournament Title", method="Submission")
    careers.fight("Ann Able", "UFC Lightweight Title", outcome="NC/NC", method="Overturned")
    book = careers.book()
    expected = {"title_wins": 2, "title_fights": 3, "wins": 3, "knockouts": 1, "finishes": 2}
    assert {stat: figures(book, stat)["Ann Able"] for stat in expected} == expected


def test_a_division_is_the_bouts_and_a_date_includes_its_night(careers):
    careers.fight("Ann Able")
    careers.fight("Ann Able", "Welterweight", outcome="L/W")
    careers.fight("Ann Able", "Catch Weight")
    careers.fight("Ann Able")
    book = careers.book()
    assert figures(book, "win_streak", division="Lightweight") == {"Ann Able": 2}
    assert figures(book, "wins", on=careers.day) == {"Ann Able": 3}
    assert figures(book, "wins", on=careers.day - timedelta(1)) == {"Ann Able": 2}


def test_what_was_not_recorded_is_never_a_zero(careers):
    untimed = [cell if cell != "1:05" else "--" for cell in WORK]
    for _ in range(5):
        careers.fight("Ann Able", **DECISION)
        careers.fight("Bea Bygone", work=untimed, **DECISION)
    careers.fight("Ann Able", work=untimed, **DECISION)
    book = careers.book()
    assert figures(book, "control", fewest=True) == {"Ann Able": 5 * 3 * 65}
    assert figures(book, "control_share") == {"Ann Able": pytest.approx(65 / 300)}
    bea = book.history.fighters["name"].eq("Bea Bygone").idxmax()
    assert book.top(Query("control"), fighter_id=bea).own is None


def test_a_rate_and_the_fewest_need_enough_to_go_on(careers):
    for _ in range(5):
        careers.fight("Ann Able", **DECISION)
    careers.fight("Bea Brief", time="0:10")
    book = careers.book()
    for options in ({"stat": "strike_rate"}, {"stat": "strikes", "per": "fight", "fewest": True}):
        assert list(figures(book, **options)) == ["Ann Able"]
    bea = book.history.fighters["name"].eq("Bea Brief").idxmax()
    own = book.top(Query("strike_rate"), fighter_id=bea).own
    assert (own["value"].item(), own["place"].isna().item()) == (pytest.approx(72), True)


def plain_count(history, query):
    """Each career's figure, by a loop over the bouts."""
    takedowns = history.rounds.groupby(["fight_id", "fighter_id"])["td_landed"].sum().to_dict()
    day = min(query.on or date.max, history.bouts["date"].max().date())
    counts, active = defaultdict(list), set()
    for bout in history.bouts.itertuples():
        night, pair = bout.date.date(), (bout.first_id, bout.second_id)
        if 0 <= (day - night).days <= 548:
            active |= set(pair)
        if night > day or not (query.since or 0) <= night.year <= (query.until or 9999):
            continue
        if query.division not in (None, bout.division) or (query.title_fights and not bout.title):
            continue
        for side, own, other in (("first", *pair), ("second", *pair[::-1])):
            count = {
                "knockouts": bout.outcome == side and bout.method == "ko",
                "win_streak": bout.outcome == side,
                "fight_time": bout.seconds,
                "takedowns": takedowns.get((bout.Index, own), 0),
                "taken_down": takedowns.get((bout.Index, other), 0),
            }
            counts[own].append(count[query.stat])
    totals = {
        own: max(sum(run) for _, run in groupby(each)) if query.stat == "win_streak" else sum(each)
        for own, each in counts.items()
    }
    return {own: total for own, total in totals.items() if total and (own in active or not query.active)}


@pytest.mark.parametrize("stat", ["knockouts", "win_streak", "fight_time", "takedowns", "taken_down"])
def test_any_filters_give_what_a_plain_count_gives(snapshot, stat):
    draw, days = random.Random(stat), snapshot.history.bouts["date"].dt.date
    for _ in range(5):
        early, middle, late = sorted(draw.sample(list(days), 3))
        filters = {"division": "Lightweight", "since": early.year, "until": late.year, "on": middle}
        filters |= {"title_fights": True, "active": True}
        query = Query(stat, **dict(draw.sample(list(filters.items()), draw.randrange(4))))
        expected, rows = plain_count(snapshot.history, query), snapshot.record_book.top(query, 9999).rows
        assert dict(zip(rows["fighter_id"], rows["value"], strict=True)) == expected, query
        assert list(rows["place"]) == [1 + sum(v > own for v in expected.values()) for own in rows["value"]]


def test_the_best_round_and_the_biggest_upset_are_historys(snapshot):
    history, book = snapshot.history, snapshot.record_book
    busiest = history.rounds.loc[history.rounds["sig_landed"].idxmax()]
    best = book.top(Query("strikes", "round")).rows.iloc[0]
    assert (best["value"], best["fight_id"], best["round"]) == (
        *busiest[["sig_landed", "fight_id", "round"]],
    )
    chances = [
        line if outcome == "first" else 1 - line
        for outcome, line in zip(
            history.bouts["outcome"][history.lines.index], history.lines["first"], strict=True
        )
        if outcome in ("first", "second")
    ]
    assert list(book.top(Query("upsets")).rows["value"]) == pytest.approx(sorted(chances)[:10])


def test_the_library_gives_a_frame_even_of_a_bare_history(snapshot):
    table = snapshot.tables.records("most kos", top=3, division="Lightweight", on="2024-06-01")
    expected = plain_count(snapshot.history, Query("knockouts", division="Lightweight", on=date(2024, 6, 1)))
    assert list(table["value"]) == sorted(expected.values(), reverse=True)[:3]

    bare = make_history(snapshot.history.bouts[list(NEEDED["bouts"][1:])].head(2))
    book = RecordBook(
        bare, expected_rounds(bare, snapshot.xr.rounds.iloc[:0]), snapshot.styles, snapshot.past_forecasts
    )
    listed = {query.stat for query in EVERY_QUERY if len(book.top(query).rows)}
    assert "fights" in listed
    assert not listed & {"strikes", "upsets", "xr"}


def test_every_record_is_in_order_and_is_found_by_its_title_and_its_id(snapshot):
    for query in EVERY_QUERY:
        rows = snapshot.record_book.top(query).rows
        values = list(rows["value"].round(9))
        assert values == sorted(values, reverse=not query.lowest_first), query
        assert find(query.title) == find(query_id(query)) == query


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("tds", "Most takedowns"),
        ("most KOs", "Most knockouts"),
        ("fastest sub", "Fastest submission"),
        ("takdowns in one round", "Most takedowns in a round"),
        ("best td defense", "Highest takedown defence"),
        ("knocked out", "Most knockout losses"),
        ("least dropped", "Fewest times knocked down"),
        ("wins in a row", "Longest win streak"),
        ("sub att", "Most submission attempts"),
    ],
)
def test_a_record_is_found_by_what_people_type(typed, title):
    assert find(typed).title == suggest(typed)[0].title == title


@pytest.mark.parametrize("typed", ["most takedowns at lightweight", "upsets 2024", "bonuses", "", "the"])
def test_no_typed_word_is_passed_over(typed):
    with pytest.raises(InvalidArgument, match="Name only the statistic"):
        find(typed)


@pytest.mark.parametrize(
    ("details", "move"),
    [
        ("Kick to Head At DistanceWheel Kick", "Kick to Head At Distance, Wheel Kick"),
        ("toCorner Stoppage", "Corner Stoppage"),
        ("Slam to On Ground", "Slam On Ground"),
        ("Eye Poke by McGeeAl Judge 28 - 29.Bo Judge 28 - 29.", "Eye Poke by McGee"),
        ("Al Judge 28 - 29.Bo Judge 28 - 29.", ""),
    ],
)
def test_the_finishing_move_is_read_from_the_details(details, move):
    assert finishing_move(details) == move


def test_a_comeback_is_the_winners_lowest_chance_at_a_break(snapshot):
    top = snapshot.record_book.top(find("greatest comebacks"), 5).rows
    assert len(top) == 5
    assert top["value"].is_monotonic_increasing
    for row in top.itertuples():
        bout = snapshot.history.bouts.loc[row.fight_id]
        assert bout[f"{bout['outcome']}_id"] == row.fighter_id
        at_breaks = snapshot.forecasts_at_the_time(row.fight_id)[1:]
        side = int(bout["outcome"] == "second")
        assert row.value == pytest.approx(min(each.chance(side) for each in at_breaks))


def test_all_men_or_all_women_count_together_with_their_catchweights(careers):
    for division in ("Women's Flyweight", "Women's Strawweight", "Catch Weight"):
        careers.fight("Ann Able", division)
    careers.fight("Bob Baker")
    careers.fight("Bob Baker", "Catch Weight")
    book = careers.book()
    assert figures(book, "wins", division="Women") == {"Ann Able": 3}
    assert figures(book, "wins", division="Men") == {"Bob Baker": 2}


@pytest.mark.parametrize(
    ("text", "stat"),
    [
        ("most wins in UFC history", "wins"),
        ("who has the most KOs of all time", "knockouts"),
        ("slowest ko", "latest_knockout"),
        ("most first round subs", "round_1_subs"),
        ("most title losses", "title_losses"),
        ("most subs in a row", "submission_streak"),
    ],
)
def test_a_record_is_found_as_a_fan_asks_for_it(text, stat):
    assert find(text) == Query(stat)
