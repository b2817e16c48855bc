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

    ufcstats has swapped ids before. A tape whose name is not its id's current one moves to the id that now
    has that name, if the tape there is under a wrong name too.
    """
    current_names = current.reindex(tape.index).fillna(tape["former_name"])
    mismatched = tape.index[tape["former_name"] != current_names]
    id_by_name = {name: fighter_id for fighter_id, name in current[mismatched].items()}
    saved_names = tape["former_name"][mismatched]
    new_ids = {old_id: id_by_name[name] for old_id, name in saved_names.items() if name in id_by_name}
    overwritten = set(new_ids.values()) - set(new_ids)
    tape = tape.drop(list(overwritten)).rename(new_ids)
    return tape[~tape.index.duplicated()]


def _inches(text: str) -> float | None:
    """Of a length such as 5' 11" or 72". A length of 0 is an unknown one."""
    if not (found := re.fullmatch(r"""(?:(\d)['’] ?)?(\d{1,2}(?:\.\d+)?)["”]?""", text)):
        return None
    feet, inches = int(found[1] or 0), float(found[2])
    return (12 * feet + inches) or None


def _pounds(text: str) -> int | None:
    found = re.match(r"[1-9]\d\d\b", text)
    return int(found[0]) if found else None
