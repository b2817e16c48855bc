"""One fight's result, rounds and scorecards: from history or, until it has them, from ESPN."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from analytics.forecast.outlook import Forecast
from analytics.history import STATS
from analytics.names.roster import short_names
from analytics.points import Method
from analytics.records.frames import finishing_move
from analytics.snapshot import Snapshot
from analytics.xr.live import LiveRound, all_scored, deserved, recount_changes_winner
from analytics.xr.round_model import JUDGED_STATS, SCORES
from bot.common.errors import CagesideError
from bot.common.text import clock
from bot.league.outcomes import Outcome
from bot.reports.parts.career_source import fight_id_of, past_outings
from bot.reports.parts.outing import new_outing
from bot.reports.parts.updates import NewBout, Updates
from bot.reports.parts.win_line import WinLine
from bot.reports.xr.fight_chart import Fight, Round, Scorecard

SCORE_NAMES = ("10-8", "10-9", "9-10", "8-10")
NO_STATS = dict.fromkeys(STATS, (math.nan, math.nan))


def load_fight(snapshot: Snapshot, fight_id: str, blue_id: str | None, updates: Updates) -> Fight:
    """`fight_id` is history's or a new bout's. Either leads to history's figures, once there are any."""
    for bout in updates.bouts:
        in_history = fight_id_of(snapshot, bout)
        if fight_id not in (bout.id, in_history):
            continue
        new = _new_fight(snapshot, bout.seen_by(blue_id))
        if in_history is None:
            return new
        fight = _past_fight(snapshot, in_history, blue_id)
        if fight.rounds or not new.rounds:
            return fight
        return replace(
            fight,
            rounds=new.rounds,
            win_line=new.win_line,
            deserved=new.deserved,
            recounted=new.recounted,
            provisional=True,
        )
    return _past_fight(snapshot, fight_id, blue_id)


def _past_fight(snapshot: Snapshot, fight_id: str, blue_id: str | None) -> Fight:
    history = snapshot.history
    if fight_id not in history.bouts.index:
        raise CagesideError("That fight is no longer in the data. Ask again by name.")
    bout: dict[Any, Any] = history.bouts.loc[fight_id].to_dict()
    swapped = blue_id == bout["second_id"]
    blue, orange = ("second", "first") if swapped else ("first", "second")
    fighters = snapshot.roster[bout[f"{blue}_id"]], snapshot.roster[bout[f"{orange}_id"]]
    outing = next(each for each in past_outings(snapshot, fighters[0].id) if each.fight_id == fight_id)
    time = "" if outing.method == "dec" else f" at {clock(bout['end_seconds'])}"
    totals = snapshot.xr.fights.reindex([fight_id]).iloc[0]
    chances = float(totals[f"deserved_{blue}"]), float(totals[f"deserved_{orange}"])
    line = float(history.lines["first"].get(fight_id, math.nan))
    cards = history.scorecards[history.scorecards["fight_id"].isin([fight_id])].to_dict("records")
    rounds, winner = _past_rounds(snapshot, fight_id, swapped), {blue: 0, orange: 1}.get(bout["outcome"])
    known = [each.mirrored() if swapped else each for each in snapshot.forecasts_at_the_time(fight_id)]
    last_bell = bout["method"] == "dec" and bout["end_round"] == bout["scheduled_rounds"]
    stoppage = None if last_bell else (int(bout["end_round"]), bout["end_seconds"])
    completed = int(bout["end_round"]) - (not last_bell)
    forecasts = _forecasts(snapshot, bout["date"], known, rounds, completed)
    return Fight(
        fight_id=fight_id,
        fighters=fighters,
        event=bout["event"],
        date=bout["date"].date(),
        result=outing.verdict(short_names(*fighters)) + time,
        winner=winner,
        rounds=rounds,
        win_line=WinLine.of(known[0].rounds, forecasts, winner, stoppage),
        deserved=None if math.isnan(chances[0]) else chances,
        scorecards=tuple(
            Scorecard(card["judge"] or "Judge", (int(card[blue]), int(card[orange])), card["oriented"])
            for card in cards
        ),
        event_id=bout["event_id"],
        move="" if outing.method == "dec" else finishing_move(bout["details"]),
        referee=bout["referee"],
        line=1 - line if swapped else line,
        deduction=any(card["deduction"] for card in cards),
    )


def _forecasts(
    snapshot: Snapshot, day: date, known: Sequence[Forecast], rounds: Sequence[Round], completed: int
) -> list[Forecast]:
    """Before the bell and after each completed round, the last one too, by the model of that day.

    `known` has the first of them, or more.
    """
    totals = {}
    for place, each in enumerate(rounds, start=1):
        totals[each.number] = [
            {stat: sum(earlier.stats[stat][side] for earlier in rounds[:place]) for stat in JUDGED_STATS}
            for side in (0, 1)
        ]
    model, before = snapshot.past_forecasts.model_of(day.year), known[0]
    breaks = range(len(known), min(completed, before.rounds) + 1)
    return [*known, *(model.update(before, number, totals) for number in breaks)]


def _past_rounds(snapshot: Snapshot, fight_id: str, swapped: bool) -> tuple[Round, ...]:
    table = snapshot.history.rounds
    rows = table.loc[table["fight_id"].isin([fight_id]), ["round", *STATS]].to_dict("records")
    sides = (rows[1::2], rows[::2]) if swapped else (rows[::2], rows[1::2])
    stats = {
        blue["round"]: {stat: (blue[stat], orange[stat]) for stat in STATS}
        for blue, orange in zip(*sides, strict=True)
    }
    scores = dict(zip(SCORE_NAMES, SCORES[::-1] if swapped else SCORES, strict=True))
    return tuple(
        Round(
            number=row["round"],
            xr_first=1 - row["xr_first"] if swapped else row["xr_first"],
            finish=row["finish"],
            scores={name: row[score] for name, score in scores.items()},
            stats=stats.get(row["round"], NO_STATS),
        )
        for row in snapshot.xr.rounds_of(fight_id).to_dict("records")
    )


def _new_fight(snapshot: Snapshot, bout: NewBout) -> Fight:
    first, second = (snapshot.roster[id_] for id_ in bout.fighter_ids)
    rounds, call = bout.rounds(snapshot), bout.result and bout.result.call
    on_the_cards = call.method is Method.DEC if call else bout.result and bout.result.outcome is Outcome.DRAW
    has_card = bool(on_the_cards) and all_scored(rounds, bout.period)
    recounted = has_card and recount_changes_winner(rounds)
    if outing := new_outing(snapshot, bout):
        time = f" at {clock(bout.end_seconds)}" if bout.end_seconds and not on_the_cards else ""
        result = outing.verdict(short_names(first, second)) + time
    else:
        result = f"Under way: round {bout.period}" if bout.under_way else "Over, and waiting for the result"
    new_rounds = tuple(map(_new_round, rounds))
    return Fight(
        fight_id=bout.id,
        fighters=(first, second),
        event=bout.event,
        date=bout.day,
        result=result,
        winner=call.side if call else None,
        rounds=new_rounds,
        win_line=_new_win_line(snapshot, bout, new_rounds),
        deserved=deserved(rounds) if has_card and not recounted else None,
        recounted=recounted,
        move="" if on_the_cards or not call else bout.detail,
        scorecards=tuple(Scorecard("Judge", card, oriented=True) for card in bout.judges if on_the_cards),
        provisional=True,
        rounds_missing=0 if bout.under_way else max(bout.period - (rounds[-1].last if rounds else 0), 0),
    )


def _new_win_line(snapshot: Snapshot, bout: NewBout, rounds: Sequence[Round]) -> WinLine:
    if bout.forecast is None:
        return WinLine(bout.period, ())
    call = bout.result.call if bout.result else None
    stoppage = (call.round, bout.end_seconds) if call and call.round else None
    if stoppage:
        completed = stoppage[0] - 1
    elif bout.end_seconds:
        completed = bout.period - 1
    else:
        completed = max((each.number for each in rounds), default=0) if bout.under_way else bout.period
    forecasts = _forecasts(snapshot, bout.day, [bout.forecast], rounds, completed)
    return WinLine.of(bout.forecast.rounds, forecasts, call.side if call else None, stoppage)


def _new_round(each: LiveRound) -> Round:
    scores = dict(zip(SCORE_NAMES, each.chances or [math.nan] * len(SCORE_NAMES), strict=True))
    return Round(each.last, each.xr_first, each.finish, scores, each.stats, each.last - each.first + 1)
