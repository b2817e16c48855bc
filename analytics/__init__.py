"""UFC analytics: expected rounds, ratings, styles and forecasts. docs/python.md is the guide.

    import analytics

    snapshot = analytics.fit(analytics.read_history("ufcstats", odds="ufc-master.csv"))
    snapshot.forecast("Islam Makhachev", "Arman Tsarukyan").chance(0)
    snapshot.tables.rounds("Islam Makhachev")

Nothing here uses Discord, SQL, the network, the clock or drawing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analytics.errors import CagesideError, DataError, InvalidArgument
    from analytics.fitting import fit
    from analytics.forecast.outlook import Forecast
    from analytics.history import History
    from analytics.matchup import Debutant
    from analytics.names.reading import UnclearName
    from analytics.snapshot import Snapshot
    from analytics.sources.frames import make_history
    from analytics.sources.read import read_history

__all__ = [
    "CagesideError",
    "DataError",
    "Debutant",
    "Forecast",
    "History",
    "InvalidArgument",
    "Snapshot",
    "UnclearName",
    "fit",
    "make_history",
    "read_history",
]

# Each is imported when it is first used. Every module of the package passes through this one, and most of
# their users shouldn't wait for pandas, or hold scikit-learn in memory.
_MODULES = {
    "CagesideError": "errors",
    "DataError": "errors",
    "Debutant": "matchup",
    "Forecast": "forecast.outlook",
    "History": "history",
    "InvalidArgument": "errors",
    "Snapshot": "snapshot",
    "UnclearName": "names.reading",
    "fit": "fitting",
    "make_history": "sources.frames",
    "read_history": "sources.read",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
