"""History and every fitted model, ready for look-ups. Using one needs neither scikit-learn nor SciPy."""

from dataclasses import dataclass

from analytics.history import History
from analytics.six_stat import SixStat
from analytics.xr import ExpectedRounds


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    history: History
    xr: ExpectedRounds
    six_stat: SixStat
    fictional: bool = False
