"""Every constant of the forecast that was chosen by its results.

Each was chosen on bouts before 2022. `python -m analytics.forecast.tuning` shows how.

A half-life is in years: how long until a bout counts half as much. A prior is an amount of imagined, average
evidence that every record starts with, so that a short one says little. A penalty is a ridge penalty on
standardised inputs.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProfileConstants:
    """How a fighter's earlier bouts are summed up."""

    # Rates. Rare things need a larger prior, and a knack for finishing fades more slowly than output does.
    output_prior: float = 9.0  # In minutes, for strikes, takedowns and control.
    accuracy_prior: float = 54.0  # In strikes thrown.
    knockdown_prior: float = 24.0  # This and the next three are in minutes.
    submission_try_prior: float = 27.0
    knockout_prior: float = 30.0
    submission_prior: float = 36.0
    output_half_life: float = 2.0
    finishing_half_life: float = 4.0
    league_half_life: float = 4.0  # Of the league's own rates, which fighters' are ratios to.

    # A bout's margin is a weighted sum of three leads, so a loser who had the better of it is given credit.
    margin_of_result: float = 1 / 3
    margin_of_rounds: float = 2 / 3
    margin_of_strikes: float = 0.5

    # Ratings, with priors in bouts. An opponent's is small, so that strength carries from fighter to fighter.
    form_half_life: float = 2.0
    form_prior: float = 8.0
    form_opponent_prior: float = 0.25
    # One closing line says far more than one performance does.
    market_half_life: float = 1.25
    market_prior: float = 0.5
    market_opponent_prior: float = 0.05

    activity_half_life: float = 0.75
    close_call_half_life: float = 4.0
    late_round_half_life: float = 3.0
    late_round_prior: float = 3.0  # In rounds.
    method_price_half_life: float = 4.0
    method_price_prior: float = 0.22  # In bouts.
    record_prior: float = 2.0  # In bouts, for the share of them won and for their length.
    xr_prior: float = 4.0  # In rounds.
    decline_age: float = 32.0  # After which age has a second, steeper slope.


@dataclass(frozen=True)
class WinnerConstants:
    """The regression for who wins."""

    main_penalty: float = 10.0  # For age, form and past lines, which surely matter.
    style_penalty: float = 2000.0  # Style is many small guesses.
    other_penalty: float = 170.0
    # Past lines keep the spread that they have in a full record, or a handful would get a wild weight.
    market_spread: float = 0.3
    half_life: float = 25.0

    # The fit aims at merit, which is less noisy than the result. It is a weighted mean of three shares.
    merit_of_result: float = 0.16
    merit_of_rounds: float = 0.64
    merit_of_strikes: float = 0.2
    strike_lead_slope: float = 3.0  # From a lead in strikes to the log odds of that share.
    # A closing line is less noisy still, so it is part of the aim, and its bout counts for more.
    line_share: float = 0.3
    line_bout_weight: float = 2.0
    # Both lie nearer to a half than results do, so the fitted weights are multiplied up.
    sharpen: float = 1.15
    line_sharpen: float = 0.1  # Added to `sharpen`, in proportion to the bouts that have a line.


@dataclass(frozen=True)
class EndingConstants:
    """The regression for method and round."""

    penalty: float = 350.0
    half_life: float = 8.0
    method_price_spread: float = 0.08  # As `market_spread` is, for past method prices.


@dataclass(frozen=True)
class BlendConstants:
    """Weights on log odds. They sum past 1, as the line and the model each know things the other doesn't."""

    line_weight: float = 0.6
    model_weight: float = 0.6
    # The market has seen a debutant's other fights, and the model has seen none.
    debut_line_weight: float = 1.2
    debut_model_weight: float = 0.2
    # For how a fighter would win. The prices flatter long shots, which a sum past 1 undoes.
    method_price_weight: float = 0.8
    method_model_weight: float = 0.4


@dataclass(frozen=True)
class BetweenRoundsConstants:
    """The forecast at a break."""

    earlier_round_weight: float = 0.25  # In how a bout has gone lately: a round's, against the next one's.
    # The log odds of winning a round to come, from those of the decision beforehand and of the latest rounds.
    forecast_weight: float = 0.5
    momentum_weight: float = 0.15
    majority_sharpen: float = 1.4  # xR is for one judge. Three together are surer of a round.
    finish_penalty: float = 340.0
    decision_penalty: float = 1.0
    statistic_penalty: float = 400.0  # For the differences in statistics, beside the count of the card.


@dataclass(frozen=True)
class Constants:
    profile: ProfileConstants = ProfileConstants()
    winner: WinnerConstants = WinnerConstants()
    ending: EndingConstants = EndingConstants()
    blend: BlendConstants = BlendConstants()
    between_rounds: BetweenRoundsConstants = BetweenRoundsConstants()


CHOSEN = Constants()
