"""Who fought: the mirror's results name fighters but carry no ids. docs/data.md states the rules."""

import hashlib
import math
from collections import defaultdict
from statistics import median

import pandas as pd

from analytics.history import CATCHWEIGHT, POUNDS
from analytics.maths import DAYS_A_YEAR
from analytics.sources.mirror.aliases import Alias
from analytics.sources.mirror.register import BoutCorner, KnownFighter, Register, name_key
from analytics.sources.tables import parse_id
from analytics.text import fold

# In the units of `KnownFighter.misfit`.
MAX_NEAR_MISFIT = 9.0  # The most at which a name that is only near is believed.
CLEAR_LEAD = 1.0  # Two namesakes who fit more alike than this get a note.


def identify(
    bouts: pd.DataFrame, profiles: pd.DataFrame, aliases: list[Alias], notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The bouts with `first_id` and `second_id`, and the fighters, those without a profile included."""
    profiles = _without_strangers_tapes(profiles, bouts)
    register = _register(profiles)
    corners = _corners(bouts, register)
    matcher = _Matcher(register, notes)
    matcher.match(corners, aliases)
    ids = [matcher.fought[corner].id for corner in corners]
    bouts = bouts.assign(first_id=ids[::2], second_id=ids[1::2])

    against_themselves = bouts["first_id"] == bouts["second_id"]
    for bout in bouts["bout"][against_themselves]:
        notes.append(f"{bout} is left out, as both names lead to one fighter.")
    people = register.people.values()
    fighters = profiles.drop(columns="former_name").reindex(pd.Index(register.people, name="fighter_id"))
    fighters["name"] = [person.name for person in people]
    fighters["other_names"] = pd.Series(
        [tuple(person.spellings[1:]) for person in people], fighters.index, object
    )
    return bouts[~against_themselves], fighters.fillna({"nickname": "", "stance": ""}).sort_index()


def _register(profiles: pd.DataFrame) -> Register:
    register = Register()
    columns = profiles["name"], profiles["nickname"], profiles["weight_lb"], _years(profiles["born"])
    for fighter_id, former, name, *facts in zip(
        profiles.index, profiles["former_name"], *columns, strict=True
    ):
        register.add(KnownFighter(fighter_id, name, *facts), name, former)
    return register


def _without_strangers_tapes(profiles: pd.DataFrame, bouts: pd.DataFrame) -> pd.DataFrame:
    """ufcstats reuses ids, so a tape saved under a wholly different name counts only if bouts bear it out."""
    renamed = profiles[~profiles["former_name"].eq(profiles["name"]) & (profiles["former_name"] != "")]
    strangers = []
    for person in _register(renamed).people.values():
        name, former = (fold(spelling).split() for spelling in person.spellings)
        shares_a_word = not set(name).isdisjoint(former)
        same_letters = sorted("".join(name)) == sorted("".join(former))
        if shares_a_word or same_letters:
            continue
        theirs = bouts[bouts[["first_name", "second_name"]].isin(person.spellings).any(axis="columns")]
        career = [corner for corner in _corners(theirs, Register()) if corner.name in person.spellings]
        if not career or any(map(person.ruled_out, career)):
            strangers.append(person.id)
    tape = profiles.drop(index=strangers, columns=["name", "nickname"])
    return profiles[["name", "nickname"]].join(tape).fillna({"former_name": ""})


def _years(days: pd.Series) -> pd.Series:
    """Such as 2024.5, for the middle of 2024."""
    return (days - pd.Timestamp("2000")).dt.days / DAYS_A_YEAR + 2000


def _corners(bouts: pd.DataFrame, register: Register) -> list[BoutCorner]:
    """Two for each bout, the first name's first."""

    def pounds(division: str, opponent: str) -> float:
        """The weight fought at. At a catchweight, the opponent's weight stands in for the division's."""
        if division in POUNDS:
            return POUNDS[division]
        named = register.named(opponent) if division == CATCHWEIGHT else []
        return named[0].pounds if len(named) == 1 else math.nan

    columns = bouts["first_name"], bouts["second_name"], bouts["fight_id"], bouts["division"]
    return [
        BoutCorner(name, fight_id, year, pounds(division, opponent))
        for first, second, fight_id, division, year in zip(*columns, _years(bouts["date"]), strict=True)
        for name, opponent in ((first, second), (second, first))
    ]


class _Matcher:
    def __init__(self, register: Register, notes: list[str]) -> None:
        self.fought: dict[BoutCorner, KnownFighter] = {}
        self._register = register
        self._notes = notes
        self._nights: dict[KnownFighter, set[float]] = defaultdict(set)

    def match(self, corners: list[BoutCorner], aliases: list[Alias]) -> None:
        """Aliases, then exact names, then near names, each for what the step before it left."""
        careers: dict[str, list[BoutCorner]] = defaultdict(list)
        for corner in corners:
            careers[corner.name].append(corner)
        self._by_alias(aliases, careers)
        for name, career in careers.items():
            named = self._register.named(name)
            for corner in self._unmatched(career):
                self._by_exact_name(corner, named)
        for name, career in careers.items():
            if rest := self._unmatched(career):
                self._settle(self._by_near_name(name, rest) or self._newcomer(name), rest)

    def _unmatched(self, career: list[BoutCorner]) -> list[BoutCorner]:
        return [corner for corner in career if corner not in self.fought]

    def _settle(self, person: KnownFighter, corners: list[BoutCorner]) -> None:
        for corner in corners:
            self.fought[corner] = self._register.add(person, corner.name)
            self._nights[person].add(corner.year)

    def _by_alias(self, aliases: list[Alias], careers: dict[str, list[BoutCorner]]) -> None:
        """An alias for one bout beats one for every bout, and a later line beats an earlier one."""
        by_folded_name: dict[str, list[BoutCorner]] = defaultdict(list)
        for name, career in careers.items():
            by_folded_name[fold(name)] += career
        for alias in sorted(aliases, key=lambda alias: bool(alias.fight_id)):
            corners = [c for c in by_folded_name[fold(alias.name)] if alias.fight_id in ("", c.fight_id)]
            meant = self._meant_by(alias, corners, by_folded_name[fold(alias.fighter)])
            if len(meant) == 1:
                self._settle(meant[0], corners)
                if not alias.fight_id:
                    self._register.add(meant[0], alias.name)
            elif not alias.shipped:
                problem = (
                    "several fighters have that name, so give an id" if meant else "no such fighter is known"
                )
                self._notes.append(f"{alias.origin} ({alias.fighter}) is not used: {problem}.")

    def _meant_by(
        self, alias: Alias, corners: list[BoutCorner], fighters_corners: list[BoutCorner]
    ) -> list[KnownFighter]:
        """The fighter whom an alias names.

        An alias may mean someone whom the fighter files lack, by their true id or by their name.
        """
        if known := self._register.people.get(alias.fighter):
            return [known]
        if parse_id(alias.fighter):
            unlisted = KnownFighter(alias.fighter, alias.name)
            return [self._register.add(unlisted, alias.name)] if corners else []
        return self._register.named(alias.fighter) or [self._newcomer(c.name) for c in fighters_corners[:1]]

    def _by_exact_name(self, corner: BoutCorner, named: list[KnownFighter]) -> None:
        possible = [person for person in named if not person.ruled_out(corner)]
        if len(possible) > 1:
            possible.sort(key=lambda person: person.misfit(corner))
            if possible[1].misfit(corner) - possible[0].misfit(corner) < CLEAR_LEAD:
                self._notes.append(
                    f"{corner.name} in bout {corner.fight_id} is taken to be {possible[0].id}, "
                    f"but could be {possible[1].id}; an alias can settle it."
                )
        if possible:
            self._settle(possible[0], [corner])

    def _by_near_name(self, name: str, career: list[BoutCorner]) -> KnownFighter | None:
        """Find a fighter by a name that is nearly theirs.

        Only when one person fits: a split career is a smaller harm than two careers mixed.
        """
        fitting = [
            person
            for person in self._register.nearly_named(name)
            if median(map(person.misfit, career)) <= MAX_NEAR_MISFIT
            and not any(person.ruled_out(corner) or corner.year in self._nights[person] for corner in career)
        ]
        if len(fitting) != 1:
            return None
        self._notes.append(f"{name} is taken to be {fitting[0].name} ({fitting[0].id}).")
        return fitting[0]

    def _newcomer(self, name: str) -> KnownFighter:
        """Register someone whom the fighter files lack.

        The id comes from the name alone, so it is the same at every sync.
        """
        made_up = hashlib.sha256(name_key(name).encode()).hexdigest()[:16]
        if made_up not in self._register.people:
            self._register.add(KnownFighter(made_up, name), name)
            self._notes.append(f"{name} is not in the fighter files, and has the id {made_up} until then.")
        return self._register.people[made_up]
