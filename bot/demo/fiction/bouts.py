"""Plays out an invented bout, round by round."""

import math
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from analytics.history import ROUND_SECONDS
from bot.demo.fiction.fighters import FictionalFighter

JUDGES = ("Ada Penhallow", "Bram Ostrander", "Cleo Marchetti", "Dov Lindqvist", "Etta Okonkwo", "Felix Abara")
KNOCKOUTS = (
    "Punch to Head At Distance",
    "Punches to Head On Ground",
    "Kick to Head At Distance",
    "Knee to Body In Clinch",
)
SUBMISSIONS = (
    "Rear Naked Choke",
    "Guillotine Choke From Guard",
    "Armbar From Mount",
    "Arm Triangle On Ground",
)
FOUL_CHANCE = 0.006  # In each round.
DEDUCTION_CHANCE = 0.025
TEN_EIGHT_MARGIN = 6.5

Count = tuple[int, int]  # Landed, thrown.


@dataclass
class RoundCounts:
    """What one fighter did in one round."""

    knockdowns: int
    targets: list[Count]  # Head, body, leg.
    ranges: list[Count]  # Distance, clinch, ground.
    significant: Count
    total: Count
    takedowns: Count
    submissions: int
    reversals: int
    control: int

    def impression(self) -> float:
        """What the judges make of it."""
        damage = math.sqrt(self.significant[0]) + 0.5 * math.sqrt(self.targets[0][0]) + 2 * self.knockdowns
        return damage + 0.14 * math.sqrt(self.control) + 0.3 * self.takedowns[0] + 0.6 * self.submissions


@dataclass
class FictionalBout:
    id: str
    fighters: tuple[FictionalFighter, FictionalFighter]
    scheduled: int
    title: bool
    interim: bool = False
    edge: float = 0.0  # How much the better the first fighter really was, going in.
    rounds: list[tuple[RoundCounts, RoundCounts]] = field(default_factory=list)
    outcome: str = ""
    method: str = ""
    details: str = ""
    end_seconds: int = ROUND_SECONDS

    def won_by(self, side: int, method: str, details: str) -> None:
        self.outcome, self.method, self.details = ("W/L", "L/W")[side], method, details


def play_bout(bout: FictionalBout, day: date, dice: np.random.Generator) -> None:
    """Fill in its rounds and its result."""
    first, second = bout.fighters
    bout.edge = first.form(day) - second.form(day)
    edge = bout.edge + dice.normal(0, 0.7)
    while len(bout.rounds) < bout.scheduled and not bout.outcome:
        _play_round(bout, edge + dice.normal(0, 0.8), dice)
    if not bout.outcome:
        _judge(bout, dice)


def _play_round(bout: FictionalBout, edge: float, dice: np.random.Generator) -> None:
    """Each way to end has a random wait, in rounds. The shortest ends the bout, if it is under one."""
    first, second = bout.fighters
    corners = (first, second, edge), (second, first, -edge)
    fading = 0.75 ** len(bout.rounds)
    risks = [fading * danger for corner in corners for danger in dangers(*corner)] + [FOUL_CHANCE]
    waits = dice.exponential(1 / np.array(risks))
    ending = int(waits.argmin())
    share = min(1.0, max(0.03, waits[ending]))
    counts = _round_counts(*corners[0], share, dice), _round_counts(*corners[1], share, dice)
    bout.rounds.append(counts)
    if share == 1:
        return
    bout.end_seconds = round(share * ROUND_SECONDS)
    side, by_submission = divmod(ending, 2)
    if side == len(corners):
        _foul(bout, dice)
    elif by_submission:
        counts[side].submissions += 1
        bout.won_by(side, "Submission", str(dice.choice(SUBMISSIONS)))
    elif dice.random() < 0.04:
        bout.won_by(side, "TKO - Doctor's Stoppage", "Cut above eye")
    else:
        counts[side].knockdowns += int(dice.random() < 0.7)
        bout.won_by(side, "KO/TKO", str(dice.choice(KNOCKOUTS)))


def dangers(fighter: FictionalFighter, opponent: FictionalFighter, edge: float) -> tuple[float, float]:
    """Knockouts and submissions to expect in a round."""
    size = (fighter.division.pounds / 160) ** 1.3
    knockout = 0.055 * size * fighter.style.power / opponent.style.chin
    submission = 0.24 * fighter.style.submissions / math.sqrt(opponent.style.control)
    return knockout * math.exp(0.5 * edge), submission * math.exp(0.5 * edge)


def _round_counts(
    fighter: FictionalFighter,
    opponent: FictionalFighter,
    edge: float,
    share: float,
    dice: np.random.Generator,
) -> RoundCounts:
    style, lift = fighter.style, math.exp(0.13 * edge)
    shots = dice.poisson(style.takedowns * share)
    takedowns = dice.binomial(shots, min(0.9, 0.38 * lift**2 / math.sqrt(opponent.style.control)))
    # At most half of the round each, so that the two can't overlap.
    control = min(
        dice.gamma(0.4 + 1.6 * takedowns + 0.3 * shots, 22 * style.control), share * ROUND_SECONDS / 2
    )
    thrown = dice.poisson(style.strikes * share * lift)
    landed = dice.binomial(thrown, min(0.85, 0.45 * lift / opponent.style.evasion))
    short = dice.poisson(3 * share + control / 7)
    grounded = control / ROUND_SECONDS

    def split(*shares: float) -> list[Count]:
        hits, misses = dice.multinomial([landed, thrown - landed], np.divide(shares, sum(shares))).tolist()
        return [(hit, hit + miss) for hit, miss in zip(hits, misses, strict=True)]

    return RoundCounts(
        knockdowns=dice.poisson(0.4 * share * dangers(fighter, opponent, edge)[0]),
        targets=split(0.66, 0.19, 0.15 * style.kicks),
        ranges=split(0.8, 0.08 + grounded / 3, 0.01 + grounded),
        significant=(landed, thrown),
        total=(landed + short, thrown + short),
        takedowns=(takedowns, shots),
        submissions=dice.poisson(0.6 * style.submissions * share * lift),
        reversals=dice.poisson(0.04 * opponent.style.takedowns * share),
        control=int(control),
    )


def _foul(bout: FictionalBout, dice: np.random.Generator) -> None:
    side = int(dice.integers(2))
    if dice.random() < 0.35:
        bout.won_by(1 - side, "DQ", f"Illegal Knee by {bout.fighters[side].last}")
    else:
        bout.outcome, bout.method = "NC/NC", "Could Not Continue"
        bout.details = f"Eye Poke by {bout.fighters[side].last}"


def _judge(bout: FictionalBout, dice: np.random.Generator) -> None:
    margins = np.array([first.impression() - second.impression() for first, second in bout.rounds])
    seen = margins + dice.normal(0, 0.5, len(margins)) + dice.normal(0, 0.8, (3, len(margins)))
    points_lost = 1 + (abs(seen) > TEN_EIGHT_MARGIN)
    totals = np.array([(10 - points_lost * lost).sum(axis=1) for lost in (seen < 0, seen >= 0)])
    note = ""
    if dice.random() < DEDUCTION_CHANCE:
        side = int(dice.integers(2))
        totals[side] -= 1
        note = f"Point Deducted: Low Blow by {bout.fighters[side].last}"

    votes = [int((totals[side] > totals[1 - side]).sum()) for side in (0, 1)]
    winner = int(votes[1] > votes[0])
    kind = "Split" if all(votes) else "Unanimous" if votes[winner] in (0, 3) else "Majority"
    cards = zip(dice.choice(JUDGES, 3, replace=False), totals[1 - winner], totals[winner], strict=True)
    scores = "".join(f"{judge} {low} - {high}." for judge, low, high in cards)
    bout.won_by(winner, f"Decision - {kind}", note + scores)
    if votes[winner] < 2:
        bout.outcome = "D/D"
