"""Tells whether two records, from different sources or different days, are the same two fighters."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from typing import Protocol

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from analytics.names.surnames import SUFFIXES
from analytics.text import fold

ONE_FIGHT = timedelta(days=3)  # No rematch comes this soon.
ALIKE = 88
# One sound, as different sources write it: Spivak and Spivac, Alex and Aleksandar, Sergey and Serghei.
SOUNDS = (("ph", "f"), ("(?<=.)h", ""), ("c?k|c", "k"), ("x", "ks"), ("y", "i"), (r"(.)\1", r"\1"))


def _sound(word: str) -> str:
    for letters, sound in SOUNDS:
        word = re.sub(letters, sound, word) if word.isalpha() else word
    return word


# Those that aren't simply the start of the longer name.
SHORT_FORMS = {
    frozenset(map(_sound, pair.split("/")))
    for pair in (  # noqa: SIM905
        "andy/andrew bill/william billy/william bob/robert bobby/robert charlie/charles chuck/charles "
        "danny/daniel dave/david eddie/edward jake/jacob jim/james jimmy/james joe/joseph joey/joseph "
        "johnny/john mike/michael nate/nathan nick/nicholas ricky/richard steve/stephen tom/thomas "
        "tommy/thomas "
        "tony/anthony zack/zachary"
    ).split()
}


class Pairing(Protocol):
    @property
    def names(self) -> tuple[str, str]: ...

    @property
    def fighter_ids(self) -> tuple[str | None, str | None]: ...


def swapped(ours: Pairing, theirs: Pairing) -> bool | None:
    """Whether `theirs` lists our two fighters the other way round; None if it isn't clearly our two."""

    def same(our_side: int, their_side: int) -> bool:
        our_id, their_id = ours.fighter_ids[our_side], theirs.fighter_ids[their_side]
        if our_id and their_id:
            return our_id == their_id
        one, other = ours.names[our_side], theirs.names[their_side]
        return same_name(one, other) or fuzz.token_set_ratio(fold(one), fold(other)) >= ALIKE

    return orientation(same)


def nearly_swapped(ours: Pairing, theirs: Pairing, *, any_opponent: bool) -> bool | None:
    """`swapped`, where one fighter is the same and the other shares a word of their name, or is anyone."""

    def fits(swap: bool) -> bool:
        pairs = list(zip(ours.names, theirs.names[:: -1 if swap else 1], strict=True))
        return any(same_name(*pair) for pair in pairs) and (
            any_opponent or all(set(_words(one)) & set(_words(other)) for one, other in pairs)
        )

    return next(filter(fits, (False, True)), None)


def orientation(same: Callable[[int, int], bool]) -> bool | None:
    """`swapped`, for a test of whether our fighter on one side is theirs on another."""
    fits = [swap for swap in (False, True) if same(0, swap) and same(1, not swap)]
    return fits[0] if len(fits) == 1 else None


def same_name(one: str, other: str) -> bool:
    """Whether two whole names are one person's: in another order, with a word more, or a short first name.

    A shared surname isn't enough, since a brother can be the replacement.
    """
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    if len(shorter) < 2 or "".join(shorter) == "".join(longer):
        return "".join(shorter) == "".join(longer) != ""
    first, *rest = shorter
    if not all(any(_same_word(word, near, slip_from=7) for near in longer) for word in rest):
        return False
    short, long = sorted((first, longer[0]), key=len)
    return (
        first in longer
        or (len(short) >= 3 and long.startswith(short))
        or _same_word(short, long, slip_from=4)
        or frozenset((short, long)) in SHORT_FORMS
    )


@lru_cache(maxsize=2048)
def _words(name: str) -> tuple[str, ...]:
    return tuple(
        _sound(word) for place, word in enumerate(fold(name).split()) if not place or word not in SUFFIXES
    )


def _same_word(one: str, other: str, *, slip_from: int) -> bool:
    """Equal, or one slip of the keyboard apart if they have at least `slip_from` letters."""
    return OSA.distance(one, other) <= (one.isalpha() and max(len(one), len(other)) >= slip_from)
