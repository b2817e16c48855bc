"""Fighters' profiles, from the mirror's two fighter files."""

import re

import pandas as pd

from analytics.sources.mirror.files import NAMES, TAPES
from analytics.sources.tables import parse_cells, parse_days, require_most
from analytics.text import fold


def read_profiles(names: pd.DataFrame, tapes: pd.DataFrame) -> pd.DataFrame:
    """Each fighter's names and measurements.

    By `fighter_id`. The names file is kept current; a tape keeps the name it was first saved with.
    """
    names, tapes = (rows.drop_duplicates("id", keep="last").set_index("id") for rows in (names, tapes))
    require_most(NAMES, pd.Series(~tapes.index.isin(names.index)), f"fighters of {TAPES} are not in it")
    require_most(TAPES, pd.Series(~names.index.isin(tapes.index)), f"fighters of {NAMES} are not in it")
    born = parse_days(tapes["DOB"])
    require_most(
        TAPES,
        born.isna() & tapes["DOB"].str.contains(r"\d"),
        "dates are not written like Jul 13, 1978 or 1978-07-13",
    )

    current = (names["FIRST"] + " " + names["LAST"]).str.strip()
    tape = pd.DataFrame(
        {
            "former_name": tapes["FIGHTER"],
            "stance": tapes["STANCE"].map(fold).str.title(),
            "height_in": parse_cells(tapes["HEIGHT"], _inches),
            "reach_in": parse_cells(tapes["REACH"], _inches),
            "weight_lb": parse_cells(tapes["WEIGHT"], _pounds),
            "born": born,
        }
    )
    tape = _follow_moved_profiles(tape, current)
    profiles = pd.DataFrame({"name": current, "nickname": names["NICKNAME"]}).join(tape, how="outer")
    profiles = profiles.fillna(dict.fromkeys(("name", "nickname", "former_name", "stance"), ""))
    profiles["name"] = profiles["name"].where(profiles["name"] != "", profiles["former_name"])
    return profiles[profiles["name"] != ""].rename_axis("fighter_id")


def _follow_moved_profiles(tape: pd.DataFrame, current: pd.Series) -> pd.DataFrame:
    """Give each tape to the right id.

    ufcstats has swapped ids before. A tape follows its name to an id whose own tape is amiss too.
    """
    amiss = tape.index[tape["former_name"] != current.reindex(tape.index).fillna(tape["former_name"])]
    holders = {name: fighter_id for fighter_id, name in current[amiss].items()}
    moves = {old: holders[name] for old, name in tape["former_name"][amiss].items() if name in holders}
    tape = tape.drop(list(set(moves.values()) - set(moves))).rename(moves)
    return tape[~tape.index.duplicated()]


def _inches(text: str) -> float | None:
    found = re.fullmatch(r"""(?:(\d)['’] ?)?(\d{1,2}(?:\.\d+)?)["”]?""", text)
    return 12 * int(found[1] or 0) + float(found[2]) or None if found else None


def _pounds(text: str) -> int | None:
    found = re.match(r"[1-9]\d\d\b", text)
    return int(found[0]) if found else None
