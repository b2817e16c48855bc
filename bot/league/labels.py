"""Finds a card or a bout among labels, from what someone typed or chose from autocomplete."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from rapidfuzz import fuzz

from analytics.text import fold
from bot.common.errors import CagesideError
from bot.common.text import format_day

Labels = dict[int, str]  # By id, likeliest first.
Id = TypeVar("Id")

NEARLY = 85
MOST_NAMED = 3  # In a question about which was meant.


class PastEvent(NamedTuple):
    """An event in history, which no league need have played."""

    id: str
    name: str
    day: date
    main_event: str


_folded = lru_cache(maxsize=4096)(fold)


def _words(text: str) -> list[str]:
    return _folded(text).split()


def matching(labels: Mapping[Id, str], typed: str, limit: int) -> dict[Id, str]:
    """Those in which every typed word starts a word, or nearly is one."""

    def has(words: Iterable[str], part: str) -> bool:
        return any(
            word.startswith(part) or (part.isalpha() and fuzz.ratio(word, part) >= NEARLY) for word in words
        )

    parts = _words(typed[:100])
    return dict(
        islice(
            (
                (id_, label)
                for id_, label in labels.items()
                if all(has(_words(label), part) for part in parts)
            ),
            limit,
        )
    )


def choice_value(id_: object) -> str:
    """What autocomplete hands back. The mark keeps it apart from a typed number such as 300."""
    return f"#{id_}"


def choose(labels: Labels, typed: str, noun: str) -> int:
    return _only(_chosen(labels, typed) or _typed(labels, typed, MOST_NAMED), typed, noun)


def _chosen(labels: Mapping[Id, str], typed: str) -> dict[Id, str]:
    """The one that was taken from the list. Discord sends its label when a command is pasted."""
    chosen = ((id_, label) for id_, label in labels.items() if typed in (choice_value(id_), label))
    return dict(islice(chosen, 1))


def _typed(labels: Mapping[Id, str], typed: str, limit: int) -> dict[Id, str]:
    return {} if typed.startswith("#") else matching(labels, typed, limit)


def _only(found: Mapping[Id, str], typed: str, noun: str) -> Id:
    if not found:
        raise CagesideError(f"No {noun} here matches “{typed[:100]}”. Choose one from the list.")
    if len(found) > 1:
        raise CagesideError(
            f"“{typed[:100]}” could be {' or '.join(found.values())}. Choose one from the list."
        )
    return next(iter(found))


def event_label(name: str, day: date) -> str:
    return f"{name[:80]} ({format_day(day)})"


def cards_that_fit(
    own: Labels, past: Sequence[PastEvent], typed: str, limit: int
) -> list[dict[int | str, str]]:
    """Labels in groups, the closest fits first, and in each the league's cards before history's.

    History's ids are text. A card that both have is the league's, which has the picks.
    """
    known = {fold(label) for label in own.values()}
    labels: dict[int | str, str] = dict(own.items())
    searched = {}
    for event in past:
        label = event_label(event.name, event.day)
        if " ".join(_words(label)) not in known:
            labels[event.id], searched[event.id] = label, f"{label} {event.main_event}"
    # A number names one card, though "UFC 31" also begins "UFC 310".
    number = re.fullmatch(r"(?:ufc ?)?(\d{1,3})", fold(typed))
    numbered = [id_ for id_, label in labels.items() if number and _words(label)[:2] == ["ufc", number[1]]]
    groups = [
        _chosen(labels, typed),
        [] if typed.startswith("#") else numbered[:1],
        _typed(own, typed, limit),
        [event.id for event in past if event.id in searched and _words(event.name) == _words(typed[:100])],
        _typed(searched, typed, limit),
    ]
    return [{id_: labels[id_] for id_ in group} for group in groups if group]


def choose_card(own: Labels, past: Sequence[PastEvent], typed: str) -> int | str:
    """The id of one of a league's cards, or else of an event in history."""
    return _only(next(iter(cards_that_fit(own, past, typed, MOST_NAMED)), {}), typed, "card")
