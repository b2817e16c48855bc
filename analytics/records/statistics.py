"""Every statistic of the record book. One more line in STATISTICS makes a new one work everywhere.

A measure takes one of the tables in `frames.py`, `b` for bouts or `r` for rounds, and gives a number for each
of its rows. NaN is a figure that wasn't recorded.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, Literal

import numpy as np

from analytics.maths import Array
from analytics.records.frames import their

Measure = Callable[[Any], Any]
Unit = Literal["count", "decimal", "share", "seconds", "years"]

PERS = ("career", "fight", "round")
CAREER, FIGHT = PERS[:1], PERS[1:2]


class RecordKind(Enum):
    """How a measure becomes a record."""

    TOTAL = "total"  # Its sum.
    RATE = "rate"  # Its sum, over the sum of a base.
    LONGEST_STREAK = "longest streak"  # The most bouts in a row in which it held.
    CURRENT_STREAK = "current streak"  # The bouts in a row in which it has held, up to the latest.
    FEAT = "feat"  # Its value in one bout.


@dataclass(frozen=True)
class RateBase:
    """What a rate is out of. To be ranked takes `minimum` of it for each fight required."""

    noun: str
    measure: Measure
    minimum: int


@dataclass(frozen=True)
class Statistic:
    """`words` are what people call it, beside its label."""

    label: str
    measure: Measure
    words: str = ""
    kind: RecordKind = RecordKind.TOTAL
    source: Literal["bouts", "rounds", "breaks"] = "bouts"
    pers: tuple[str, ...] = CAREER  # The first is the usual one.
    unit: Unit = "count"
    base: RateBase | None = None
    scale: float = 1
    lowest_first: bool = False  # Of a feat, such as the fastest knockout.
    note: str = ""  # What a reader might take for a mistake.
    shared: bool = False  # Both fighters in a bout have the same value, so it is listed once.

    @property
    def reversible(self) -> bool:
        """Whether the fewest is a record too."""
        return self.kind in (RecordKind.TOTAL, RecordKind.RATE)

    def read(self, source: Any) -> tuple[Array, Array]:
        """The count and the base in each row of its source. The count is NaN if either wasn't recorded."""
        count = np.asarray(self.measure(source), float)
        base = np.asarray(self.base.measure(source), float) if self.base else np.zeros(len(count))
        return np.where(np.isnan(base), np.nan, count), base

    def rate(self, count: Any, base: Any) -> Any:
        """NaN with nothing to go on."""
        return self.scale * count / np.where(base > 0, base, np.nan)


def _finish(b: Any) -> Any:
    return b.ko | b["sub"]


def _by(move: str) -> Measure:
    """Wins whose finishing move has this pattern in it."""
    return lambda b: b.won & b.move.str.contains(move)


def _time_of(finish: Measure) -> Measure:
    return lambda b: b.seconds.where(b.won & finish(b))


def _own(column: str) -> Measure:
    return lambda r: r[column]


def _their(column: str) -> Measure:
    return lambda r: their(r[column])


def _net_strikes(r: Any) -> Any:
    return r["sig_landed"] - their(r["sig_landed"])


def _missed(kind: str) -> Measure:
    """The opponent's attempts that failed."""
    return lambda r: their(r[f"{kind}_attempted"] - r[f"{kind}_landed"])


FIGHTS = RateBase("fights", lambda b: b.seconds >= 0, 1)
RESULTS = RateBase("results", lambda b: b.result != "nc", 1)
WINS = RateBase("wins", lambda b: b.won, 1)
ROUNDS = RateBase("rounds", lambda r: ~np.isnan(r["xr"]), 3)
MINUTES = RateBase("minutes", lambda r: r["seconds"] / 60, 3)
LANDED = RateBase("strikes landed", _own("sig_landed"), 30)
THROWN = RateBase("strikes thrown", _own("sig_attempted"), 70)
FACED = RateBase("strikes faced", _their("sig_attempted"), 70)
SHOTS = RateBase("takedowns tried", _own("td_attempted"), 4)
SHOTS_FACED = RateBase("takedowns faced", _their("td_attempted"), 4)

TITLES = "Interim titles count, and tournaments don't. Defences aren't counted apart."
STOPPAGES = "Doctor and corner stoppages count."
LINES = "The winner's chance by the closing line, in the fights that have one."
BREAKS = "The winner's lowest chance between rounds, by the forecast as it stood then."

_result = Statistic
_result_share = partial(Statistic, kind=RecordKind.RATE, unit="share")
_streak = partial(Statistic, kind=RecordKind.LONGEST_STREAK)
_feat = partial(Statistic, kind=RecordKind.FEAT, pers=FIGHT, unit="seconds")
_lowest = partial(_feat, lowest_first=True)
_count = partial(Statistic, source="rounds", pers=PERS)
_share = partial(_count, kind=RecordKind.RATE, unit="share")
_a_minute = partial(_count, kind=RecordKind.RATE, unit="decimal", base=MINUTES)
_per_15 = partial(_a_minute, scale=15, pers=CAREER)
_of_time = partial(_share, base=MINUTES, scale=1 / 60)

# The likeliest to be asked for come first in each group, which is the order of suggestions.
STATISTICS: dict[str, Statistic] = {
    # Results
    "wins": _result("wins", lambda b: b.won),
    "fights": _result("fights", FIGHTS.measure, "appearances"),
    "finishes": _result("finishes", lambda b: b.won & _finish(b), "wins"),
    "knockouts": _result("knockouts", lambda b: b.won & b.ko, "wins", note=STOPPAGES),
    "submissions": _result("submissions", lambda b: b.won & b["sub"], "wins"),
    "title_wins": _result("title fight wins", lambda b: b.won & b.title, "defences", note=TITLES),
    "title_fights": _result("title fights", lambda b: b.title, note=TITLES),
    "main_events": _result("main events", lambda b: b.main_event, "headliners"),
    "decisions": _result("decision wins", lambda b: b.won & b.decision),
    "split_wins": _result("split decision wins", lambda b: b.won & b.split),
    "dq_wins": _result("wins by disqualification", lambda b: b.won & (b.method == "dq")),
    "round_1_finishes": _result("first-round finishes", lambda b: b.won & _finish(b) & (b.end_round == 1)),
    "round_1_knockouts": _result("first-round knockouts", lambda b: b.won & b.ko & (b.end_round == 1)),
    "round_1_subs": _result("first-round submissions", lambda b: b.won & b["sub"] & (b.end_round == 1)),
    "head_kicks": _result("head-kick knockouts", _by("Kicks? (?:to )?Head"), "wins"),
    "rear_naked_chokes": _result("rear-naked chokes", _by("Rear Naked"), "rnc submissions wins"),
    "guillotines": _result("guillotines", _by("Guillotine"), "chokes submissions wins"),
    "armbars": _result("armbars", _by("Armbar"), "submissions wins"),
    "triangles": _result("triangle chokes", _by("(?<!Arm )Triangle Choke"), "submissions wins"),
    "kimuras": _result("kimuras", _by("Kimura"), "submissions wins"),
    "upset_wins": _result("wins as the underdog", lambda b: (b.won & (b.chance < 0.5)).where(b.chance > 0)),
    "losses": _result("losses", lambda b: b.lost),
    "finish_losses": _result("times finished", lambda b: b.lost & _finish(b), "losses"),
    "knockout_losses": _result("knockout losses", lambda b: b.lost & b.ko, "times knocked out"),
    "submission_losses": _result("submission losses", lambda b: b.lost & b["sub"], "times submitted tapped"),
    "title_losses": _result("title fight losses", lambda b: b.lost & b.title),
    "decision_losses": _result("decision losses", lambda b: b.lost & b.decision),
    "split_losses": _result("split decision losses", lambda b: b.lost & b.split),
    "dq_losses": _result("losses by disqualification", lambda b: b.lost & (b.method == "dq"), "disqualified"),
    "draws": _result("draws", lambda b: b.result == "draw"),
    "no_contests": _result("no contests", lambda b: b.result == "nc", "nc"),
    "win_rate": _result_share("win rate", lambda b: b.won, base=RESULTS),
    "finish_rate": _result_share("finish rate", lambda b: b.won & _finish(b), base=WINS),
    "knockout_rate": _result_share("knockout rate", lambda b: b.won & b.ko, base=WINS),
    "submission_rate": _result_share("submission rate", lambda b: b.won & b["sub"], base=WINS),
    # Streaks
    "win_streak": _streak("win streak", lambda b: b.won, note="A draw or a no contest ends one."),
    "current_streak": _streak(
        "current win streak", lambda b: b.won, "active", kind=RecordKind.CURRENT_STREAK
    ),
    "unbeaten_streak": _streak(
        "unbeaten streak", lambda b: ~b.lost, "undefeated", note="Only a loss ends one."
    ),
    "finish_streak": _streak("streak of finishes", lambda b: b.won & _finish(b)),
    "knockout_streak": _streak("streak of knockouts", lambda b: b.won & b.ko),
    "submission_streak": _streak("streak of submissions", lambda b: b.won & b["sub"]),
    "losing_streak": _streak("losing streak", lambda b: b.lost, "skid"),
    "winless_streak": _streak("winless streak", lambda b: ~b.won),
    # One bout
    "fastest_knockout": _lowest("fastest knockout", _time_of(lambda b: b.ko)),
    "fastest_submission": _lowest("fastest submission", _time_of(lambda b: b["sub"])),
    "fastest_finish": _lowest("fastest finish", _time_of(_finish), "win"),
    "latest_knockout": _feat("latest knockout", _time_of(lambda b: b.ko)),
    "latest_submission": _feat("latest submission", _time_of(lambda b: b["sub"])),
    "latest_finish": _feat("latest finish", _time_of(_finish), "win"),
    "upsets": _lowest(
        "biggest upset", lambda b: b.chance.where(b.won), "underdog odds", unit="share", note=LINES
    ),
    "comebacks": _lowest(
        "greatest comeback",
        lambda b: np.where(b["won"], b["lowest_chance"], np.nan),
        "biggest",
        source="breaks",
        unit="share",
        note=BREAKS,
    ),
    "oldest_winner": _feat("oldest winner", lambda b: b.age.where(b.won), "age", unit="years"),
    "youngest_winner": _lowest("youngest winner", lambda b: b.age.where(b.won), "age", unit="years"),
    # Time
    "fight_time": _result("fight time", lambda b: b.seconds, "cage octagon total", unit="seconds"),
    "average_time": _result_share("average fight time", lambda b: b.seconds, unit="seconds", base=FIGHTS),
    "longest_fight": _feat("longest fight", lambda b: b.seconds, shared=True),
    "shortest_fight": _lowest("shortest fight", lambda b: b.seconds, "fastest", shared=True),
    # Striking. Strikes are significant strikes, unless they are "total".
    "strikes": _count("significant strikes", _own("sig_landed"), "landed"),
    "strikes_thrown": _count("significant strikes thrown", _own("sig_attempted"), "attempts"),
    "strikes_absorbed": _count("significant strikes absorbed", _their("sig_landed"), "taken"),
    "total_strikes": _count("total strikes", _own("total_landed"), "landed"),
    "total_thrown": _count("total strikes thrown", _own("total_attempted"), "attempts"),
    "combined_strikes": _count(
        "combined significant strikes",
        lambda r: r["sig_landed"] + their(r["sig_landed"]),
        "landed both together",
        pers=PERS[1:],
        shared=True,
    ),
    "head_strikes": _count("head strikes", _own("head_landed"), "landed"),
    "body_strikes": _count("body strikes", _own("body_landed"), "landed shots"),
    "leg_strikes": _count("leg strikes", _own("leg_landed"), "landed kicks"),
    "head_absorbed": _count("head strikes absorbed", _their("head_landed"), "taken"),
    "distance_strikes": _count("distance strikes", _own("distance_landed"), "landed"),
    "clinch_strikes": _count("clinch strikes", _own("clinch_landed"), "landed"),
    "ground_strikes": _count("ground strikes", _own("ground_landed"), "landed pound gnp"),
    "knockdowns": _count("knockdowns", _own("knockdowns"), "landed scored"),
    "knocked_down": _count("times knocked down", _their("knockdowns"), "knockdowns taken absorbed dropped"),
    "strike_rate": _a_minute("strikes landed a minute", _own("sig_landed"), "significant slpm pace output"),
    "absorbed_rate": _a_minute("strikes absorbed a minute", _their("sig_landed"), "significant sapm"),
    "differential": _a_minute("net strikes a minute", _net_strikes, "significant differential"),
    "strike_accuracy": _share("strike accuracy", _own("sig_landed"), "significant", base=THROWN),
    "strike_defence": _share("strike defence", _missed("sig"), "significant", base=FACED),
    "knockdown_rate": _per_15("knockdowns per 15 minutes", _own("knockdowns"), "power"),
    "knocked_down_rate": _per_15("times knocked down per 15 minutes", _their("knockdowns"), "dropped"),
    **{
        f"{kind}_share": _share(f"share of strikes {where}", _own(f"{kind}_landed"), base=LANDED)
        for kind, where in (
            *(("head", "to the head"), ("body", "to the body"), ("leg", "to the legs")),
            *(("distance", "at distance"), ("clinch", "in the clinch"), ("ground", "on the ground")),
        )
    },
    # Grappling
    "takedowns": _count("takedowns", _own("td_landed"), "landed"),
    "takedown_attempts": _count("takedown attempts", _own("td_attempted"), "shots"),
    "taken_down": _count("times taken down", _their("td_landed"), "takedowns conceded allowed"),
    "takedowns_stopped": _count("takedowns stopped", _missed("td"), "defended stuffed"),
    "control": _count("control time", _own("control_seconds"), "top", unit="seconds"),
    "controlled": _count("time being controlled", _their("control_seconds"), "bottom", unit="seconds"),
    "sub_attempts": _count("submission attempts", _own("sub_attempts")),
    "reversals": _count("reversals", _own("reversals"), "sweeps"),
    "takedown_rate": _per_15("takedowns per 15 minutes", _own("td_landed")),
    "takedown_accuracy": _share("takedown accuracy", _own("td_landed"), base=SHOTS),
    "takedown_defence": _share("takedown defence", _missed("td"), "tdd", base=SHOTS_FACED),
    "control_share": _of_time("share of time in control", _own("control_seconds")),
    "controlled_share": _of_time("share of time being controlled", _their("control_seconds")),
    "sub_attempt_rate": _per_15("submission attempts per 15 minutes", _own("sub_attempts")),
    # Expected rounds
    "xr": _count("expected rounds", _own("xr"), "xr", pers=PERS[:2], unit="decimal"),
    "xr_share": _share("xR%", _own("xr"), "share expected rounds", pers=PERS[:2], base=ROUNDS),
    "rounds_won": _count("rounds won on xR", lambda r: np.round(r["xr"]), pers=CAREER),
    "rounds_lost": _count("rounds lost on xR", lambda r: 1 - np.round(r["xr"]), pers=CAREER),
}
