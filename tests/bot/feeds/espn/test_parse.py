import copy
import gzip
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.points import Method
from analytics.xr.round_model import JUDGED_STATS
from bot.common.errors import FeedError
from bot.feeds.cards import FeedResult, Phase, Prices, Segment
from bot.feeds.espn import parse
from bot.feeds.espn.client import MAX_BYTES, decode
from bot.feeds.espn.odds import parse_odds
from bot.feeds.espn.statistics import parse_statistics

MAIN, PRELIMS = "2030-03-03T03:00:00.000+00:00", "2030-03-03T01:00:00.000+00:00"
SCHEDULED = {"period": 0, "type": {"name": "STATUS_SCHEDULED", "state": "pre"}, "result": {}}


@pytest.fixture
def captured(shared):
    return lambda name: decode((shared / "data/espn" / name).read_bytes())


def bout(number, start=MAIN, status=SCHEDULED, winners=()):
    competitors = [
        {
            "id": f"{number}{order}",
            "order": order,
            "winner": order in winners,
            "athlete": {"displayName": "A B"},
        }
        for order in (2, 1)
    ]
    return {"id": number, "date": start, "matchNumber": number, "status": status, "competitors": competitors}


def reply(main=None, prelims=None):
    main = [bout(1), bout(2)] if main is None else main
    prelims = [bout(3, PRELIMS), bout(4, PRELIMS)] if prelims is None else prelims
    cards = {"main": {"competitions": main}, "prelims1": {"competitions": prelims}}
    return {"event": {"id": "7", "name": "UFC 400", "date": PRELIMS}, "cards": cards}


def read_status(status, winners=()):
    return parse.parse_card(reply([bout(1, status=status, winners=winners)])).bouts[0]


def final(name, period=2):
    kind = {"name": "STATUS_FINAL", "state": "post", "completed": True}
    return {"period": period, "type": kind, "result": {"name": name} if name else {}}


@pytest.mark.parametrize(
    ("label", "for_belt"),
    [("UFC Lightweight Title", True), ("UFC Interim Lightweight Title", False), ("UFC BMF Title", False)],
)
def test_only_the_undisputed_title_is_the_divisions_belt(label, for_belt):
    main = {**bout(1), "type": {"text": "Lightweight"}, "types": [{"text": label}]}
    first, *_ = parse.parse_card(reply([main, bout(2)])).bouts
    assert (first.title, first.for_belt) == (True, for_belt)


def test_a_whole_card_is_complete():
    card = parse.parse_card(reply())
    assert card.complete
    assert [athlete.id for athlete in card.bouts[0].athletes] == ["11", "12"]


@pytest.mark.parametrize(
    ("broken", "left"),
    [
        (reply([], []), []),
        ({"event": reply()["event"]}, []),
        (reply(main=[]), ["3", "4"]),
        (reply(prelims=[]), ["1", "2"]),
        (reply(main=[bout(1)]), ["1", "3", "4"]),
        (reply(main=[bout(1), {**bout(2), "competitors": []}]), ["1", "3", "4"]),
        (reply(main=[bout(1), bout(2), None]), ["1", "2", "3", "4"]),
        (reply(main=[bout(1), bout(2), bout(2)]), ["1", "2", "3", "4"]),
    ],
)
def test_a_damaged_reply_keeps_its_good_bouts_and_is_not_complete(broken, left):
    card = parse.parse_card(broken)
    assert ([bout.id for bout in card.bouts], card.complete) == (left, False)


def test_the_scoreboard_settles_whether_a_bout_is_missing():
    assert not parse.parse_card(reply(), dict.fromkeys("12345", 3)).complete
    assert parse.parse_card(reply(main=[bout(1)]), dict.fromkeys("134", 3)).complete


@pytest.mark.parametrize(
    ("status", "winners", "result", "unknown"),
    [
        (final("tko---doctors-stoppage"), [2], FeedResult("win", "12", Method.KO, 2, "Doctors stoppage"), ""),
        (final(""), [1], None, ""),
        (final("forfeit"), [1], None, "forfeit"),
        (final("kotko"), [], None, ""),
        (final("kotko"), [1, 2], None, ""),
        (final("kotko", period=0), [1], None, ""),
        (final("draw"), [1], None, ""),
    ],
)
def test_only_a_whole_result_is_given(status, winners, result, unknown):
    read = read_status(status, winners)
    assert (read.phase, read.result, read.unknown_method) == (Phase.FINAL, result, unknown)


def test_in_play_and_one_sided_prices_are_skipped():
    def bookmaker(provider, home, away):
        sides = {"homeAthleteOdds": (1, home), "awayAthleteOdds": (2, away)}
        prices = {
            side: {"moneyLine": line, "athlete": {"$ref": f"http://espn.test/athletes/{id_}?lang=en"}}
            for side, (id_, line) in sides.items()
        }
        return {"provider": {"id": provider}, **prices}

    items = [bookmaker("59", -900, 600), bookmaker("7", 0, 120), bookmaker("100", -200, 150)]
    assert parse_odds({"items": items}) == {"1": Prices(1.5), "2": Prices(2.5)}
    assert parse_odds({"items": items[:2]}) == {}


def priced(*sides, provider="100"):
    """The prices that are read from a card's reply with these for a bout's two athletes."""
    listed = bout(1)
    for competitor, prices in zip(listed["competitors"], sides, strict=True):
        kinds = zip(("moneyline", "knockout", "submission", "points"), prices, strict=False)
        odds = [{"type": kind, "values": [{"odds": price}]} for kind, price in kinds]
        competitor["bets"] = {"provider": {"id": provider}, "odds": odds}
    return list(parse.parse_card(reply([listed])).bouts[0].prices.values())


def test_a_cards_own_reply_has_prices():
    first, second = ("-200", "+400", "+900", "EVEN"), ("+150", "+700", "+1900", "+300")
    assert priced(first, second) == [Prices(1.5, (5, 10, 2)), Prices(2.5, (8, 20, 4))]
    assert priced(first, second[:3]) == [Prices(1.5), Prices(2.5)]
    assert priced(first, ("OFF",)) == priced(first, second, provider="59") == []


@pytest.mark.parametrize("lines", [(-1000, -650), (300, 250)])
def test_prices_that_cannot_be_one_bouts_are_refused_from_either_page(lines):
    sides = zip(("homeAthleteOdds", "awayAthleteOdds"), "12", lines, strict=True)
    item = {side: {"moneyLine": line, "athlete": {"$ref": f"/athletes/{id_}"}} for side, id_, line in sides}
    assert parse_odds({"items": [{"provider": {"id": "100"}, **item}]}) == {}
    assert priced(lines[:1], lines[1:]) == []


def by_method(*prices):
    ways = zip(("koTkoDq", "submission", "points"), prices, strict=False)
    return {"victoryMethod": {way: {"american": price} for way, price in ways}}


@pytest.mark.parametrize(
    ("home", "read"),
    [
        (by_method("+400", "+900", "EVEN"), (5, 10, 2)),
        (by_method(400, 900, "-125"), (5, 10, 1.8)),
        (by_method("+400", "+900"), ()),
        *((by_method("+400", broken, "EVEN"), ()) for broken in ("OFF", "0", "+50", "NaN", "1e9", None, {})),
        (by_method("-900", "-900", "-900"), ()),
        (by_method("+9000", "+9000", "+9000"), ()),
        (None, ()),
    ],
)
def test_method_prices_are_all_six_or_none_and_never_cost_the_line(home, read):
    sides = {"homeAthleteOdds": (1, -200, home), "awayAthleteOdds": (2, 150, by_method(700, 1900, 300))}
    item = {
        side: {"moneyLine": line, "current": current, "athlete": {"$ref": f"/athletes/{id_}"}}
        for side, (id_, line, current) in sides.items()
    }
    odds = parse_odds({"items": [{"provider": {"id": "100"}, **item}]})
    assert odds == {"1": Prices(1.5, read), "2": Prices(2.5, read and (8, 20, 4))}


@pytest.mark.parametrize(
    ("broken", "shown"),
    [
        *((each, "\ufffd") for each in (b"\xe9", b"\xc3", b"\\ud83d", b"\\udc00")),
        *((each, " ") for each in (b"\\u0000", b"\x01", b"\n")),
        (b"\\ud83e\\udd4a", "🥊"),
    ],
)
def test_a_broken_character_costs_only_itself(broken, shown):
    card = reply([{**bout(1), "note": "Title A B"}, bout(2)])
    card["event"]["name"] = "A B"
    read = parse.parse_card(decode(json.dumps(card).encode().replace(b"A B", b"A" + broken + b"B")))
    assert (read.complete, read.name, read.bouts[0].title) == (True, f"A{shown}B", True)
    assert [athlete.name for each in read.bouts for athlete in each.athletes] == [f"A{shown}B"] * 8


def test_gzip_without_a_header_is_read_unless_it_unpacks_too_large():
    assert decode(gzip.compress(b'{"a": 1}')) == {"a": 1}
    with pytest.raises(FeedError, match="more than 4 MB"):
        decode(gzip.compress(b" " * (MAX_BYTES + 9)))


@pytest.mark.parametrize("body", [b"", b"<html>", b'{"a":', b"\x1f\x8bjunk", b"[" * 9999])
def test_what_is_not_json_is_a_feed_error(body):
    with pytest.raises(FeedError, match="not JSON"):
        decode(body)


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.just("0001-01-01T00:00+09:00"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
PRICE = {"moneyLine": 150, "athlete": {"$ref": "/athletes/1"}, "current": by_method("+300", "EVEN", 900)}
EVERY_SHAPE = {
    **reply([bout(1, status=final("kotko"), winners=[1])], [bout(2, PRELIMS)]),
    "leagues": [{"calendar": [{"label": "UFC 400", "startDate": MAIN, "event": {"$ref": "/events/7"}}]}],
    "events": [{"id": "7", "competitions": [{"id": "1", "format": {"regulation": {"periods": 3}}}]}],
    "items": [{"provider": {"id": "1"}, "homeAthleteOdds": PRICE, "awayAthleteOdds": PRICE}],
    "dateOfBirth": MAIN,
}


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


@settings(max_examples=600)
@given(st.sampled_from(list(paths({"reply": EVERY_SHAPE}))[1:]), JUNK)
def test_any_damage_gives_a_result_or_a_feed_error(path, junk):
    node = whole = {"reply": copy.deepcopy(EVERY_SHAPE)}
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = junk
    parsers = {
        parse.parse_calendar: list,
        parse_odds: dict,
        lambda value: parse.parse_schedule(value, "7"): dict,
        lambda value: parse.parse_card(value).bouts: tuple,
    }
    for parser, kind in parsers.items():
        try:
            result = parser(decode(json.dumps(whole["reply"]).encode()))
        except FeedError:
            continue
        assert isinstance(result, kind)


class TestCaptures:
    def test_scheduled_card(self, captured):
        card = parse.parse_card(captured("fightcenter_scheduled_600059185.json"))
        assert card.complete
        assert [athlete.name for athlete in card.bouts[0].athletes] == [
            "Islam Makhachev",
            "Ian Machado Garry",
        ]
        assert [bout.title for bout in card.bouts] == [True] * 2 + [False] * 7
        assert [bout.for_belt for bout in card.bouts] == [True] * 2 + [False] * 7
        assert card.bouts[1].division == "Women's Strawweight"
        prelims = {bout.starts_at for bout in card.bouts if bout.segment is Segment.PRELIMS}
        assert prelims == {datetime(2026, 8, 15, 23, tzinfo=UTC)}

    def test_an_excerpt_is_read_but_not_complete(self, captured):
        card = parse.parse_card(captured("fightcenter_final_600061268_excerpt.json"))
        assert (card.bouts[0].result, card.complete) == (
            FeedResult("win", "3146944", Method.KO, 3, "Punch"),
            False,
        )

    def test_tba_bouts_are_left_out(self, captured):
        assert parse.parse_card(captured("fightcenter_tba_600060773.json")).bouts == ()

    @pytest.mark.parametrize(
        ("name", "count"),
        [("final_20260926", 42), ("scheduled_20260801", 32), ("range_calendar_20260728", 8)],
    )
    def test_calendars(self, captured, name, count):
        listings = parse.parse_calendar(captured(f"scoreboard_{name}.json"))
        assert len(listings) == count
        assert "600059185" in {listing.id for listing in listings}

    @pytest.mark.parametrize(
        ("name", "event", "rounds"),
        [
            ("final_20260926", "600061266", {3, 5}),
            ("inprogress_20221217", "600023847", {3, 5}),
            ("scheduled_20260801", "600059339", {3, 5}),
            ("scheduled_20260801_before_replacement", "600059339", {None}),
        ],
    )
    def test_scheduled_rounds(self, captured, name, event, rounds):
        assert set(parse.parse_schedule(captured(f"scoreboard_{name}.json"), event).values()) == rounds

    @pytest.mark.parametrize(
        ("name", "phase", "ending"),
        [
            ("canceled", Phase.CANCELLED, None),
            ("scheduled", Phase.SCHEDULED, None),
            ("dec", Phase.FINAL, Method.DEC),
            ("dq", Phase.FINAL, Method.DQ),
            ("ko", Phase.FINAL, Method.KO),
            ("submission", Phase.FINAL, Method.SUB),
            ("draw", Phase.FINAL, "draw"),
            ("no_contest", Phase.FINAL, "nc"),
        ],
    )
    def test_statuses(self, captured, shared, name, phase, ending):
        files = sorted(shared.glob(f"data/espn/core/status_{name}_*.json"))
        bouts = [read_status(captured(file), [1] if isinstance(ending, Method) else []) for file in files]
        endings = {
            (bout.phase, bout.result and (bout.result.method or bout.result.outcome)) for bout in bouts
        }
        assert endings == {(phase, ending)}

    def test_a_bout_is_live_from_the_walkouts_until_it_is_final(self, captured):
        snapshots = captured("scoreboard_live_timeline_20261010_excerpt.json")["snapshots"]
        changes = [change for snapshot in snapshots for change in snapshot["changed"]]
        phases = [read_status(change["status"]).phase for change in changes if change["id"] == "401924511"]
        assert phases == [Phase.SCHEDULED, *[Phase.LIVE] * 8, Phase.FINAL]

    def test_odds(self, captured):
        odds = parse_odds(captured("core/odds_upcoming_401912275.json"))
        assert odds["4001851"] == Prices(pytest.approx(2.14), (13, 11, 2.8))
        assert odds["4412813"] == Prices(pytest.approx(1.74, abs=0.005), (3.75, 21, 2.75))


def test_real_statistics_give_every_input_of_the_round_model(shared):
    reply = json.loads((shared / "data/espn/core/statistics_401911630_3075570_excerpt.json").read_bytes())
    totals = parse_statistics(reply)
    assert totals.keys() == JUDGED_STATS.keys()
    assert [totals[stat] for stat in ("head_landed", "distance_landed", "control_seconds")] == [90, 117, 381]


def test_a_real_result_has_its_detail_its_time_and_the_judges_cards(shared):
    reply = json.loads((shared / "data/espn/fightcenter_final_600061268_excerpt.json").read_bytes())
    knockout, decision = parse.parse_card(reply).bouts
    assert (knockout.result.detail, knockout.clock) == ("Punch", 147)
    assert (decision.result.detail, decision.result.judges) == ("Unanimous", ((30, 27), (29, 28), (30, 27)))
