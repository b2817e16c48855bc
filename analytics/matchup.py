"""The forecast for two named fighters, and the questions that it refuses."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, TypeAlias

from analytics.arguments import Day, require_one_of, to_day
from analytics.errors import CagesideError, InvalidArgument
from analytics.forecast.forecaster import Builds
from analytics.forecast.outlook import Forecast
from analytics.forecast.profiles import Build
from analytics.history import CATCHWEIGHT, DIVISIONS, LONGEST_BOUT, OPEN_WEIGHT
from analytics.names.roster import Fighter

if TYPE_CHECKING:
    from analytics.snapshot import Snapshot

USUAL_ROUNDS = 3
FEWEST_INCHES, MOST_INCHES = 48, 96


@dataclass(frozen=True, slots=True)
class Debutant(Build):
    """Stands for someone whom history lacks, with whatever is known of their build."""

    def __post_init__(self) -> None:
        if not isinstance(self.born, date | None):
            raise InvalidArgument(f"born is {self.born!r}, but must be a datetime.date.")
        for inches in (self.height_in, self.reach_in):
            if inches is not None and (inches < FEWEST_INCHES or inches > MOST_INCHES):
                raise InvalidArgument(f"{inches} is no height or reach in inches.")


Contestant: TypeAlias = str | Fighter | Debutant


def forecast_bout(
    snapshot: "Snapshot",
    first: Contestant,
    second: Contestant,
    *,
    rounds: int,
    on: Day | None,
    division: str | None,
    primes: bool | None,
    builds: Builds,
) -> Forecast:
    """As `Snapshot.forecast` describes."""
    require_one_of("rounds", rounds, range(1, LONGEST_BOUT + 1))
    if division is not None:
        require_one_of("division", division, (*DIVISIONS, CATCHWEIGHT, OPEN_WEIGHT))
    first_id, second_id = (_id_in_history(snapshot, each) for each in (first, second))
    if first_id is not None and first_id == second_id:
        raise InvalidArgument(f"That is {snapshot.roster[first_id].name} twice. Name two different fighters.")
    if primes is None:
        primes = on is None and snapshot.forecaster.primes_by_default(first_id, second_id)
    builds = (
        first if isinstance(first, Debutant) else builds[0],
        second if isinstance(second, Debutant) else builds[1],
    )
    day = snapshot.history.last_day if on is None else _future_day(on, snapshot.history.last_day)
    return snapshot.forecaster.forecast(
        first_id, second_id, day, int(rounds), division, builds, primes=primes
    )


def _id_in_history(snapshot: "Snapshot", contestant: Contestant) -> str | None:
    """None for someone whom history lacks: a Debutant, or a Fighter who is only on a card so far."""
    if isinstance(contestant, Debutant):
        return None
    if isinstance(contestant, Fighter):
        return snapshot.forecaster.id_or_debutant(contestant.id)
    try:
        return snapshot.fighter(contestant).id
    except CagesideError as error:
        error.add_note("For someone whom history lacks, pass analytics.Debutant().")
        raise


def _future_day(on: Day, last_day: date) -> date:
    day = to_day(on)
    if day <= last_day:
        raise InvalidArgument(
            f"The models have seen the bouts up to {last_day}, so they can't forecast {day} fairly. "
            f'Use analytics.fit(history.before("{day}")), or the backtest.'
        )
    return day
