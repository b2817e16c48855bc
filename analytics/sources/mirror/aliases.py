"""The alias file, which settles what the general rules of identity can't."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from analytics.errors import DataError
from analytics.sources.tables import parse_id, read_table
from analytics.text import fold

SHIPPED = Path(str(files("assets") / "aliases.csv"))


@dataclass(frozen=True)
class Alias:
    """`name` means `fighter` (an id or a name): in the bout `fight_id`, or everywhere if that is empty."""

    name: str
    fighter: str
    fight_id: str
    origin: str
    shipped: bool


def read_aliases(path: Path) -> list[Alias]:
    aliases = []
    rows = read_table(path, ("name", "fighter"), optional=("fight_id",))
    for line, name, fighter, fight in rows.itertuples(name=None):
        origin = f"{path.name} line {line}"
        if name.startswith("#"):
            continue
        if not fold(name) or not fold(fighter):
            raise DataError(f"{origin} needs both a name and the fighter it means.")
        if fight and not parse_id(fight):
            raise DataError(f"{origin} has the fight_id {fight[:40]}, which is not 16 hex digits.")
        aliases.append(
            Alias(name, parse_id(fighter) or fighter, parse_id(fight) or "", origin, path == SHIPPED)
        )
    return aliases
