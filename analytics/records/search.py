"""Finds a record by the words that people use for it, such as "most kos" or "tds in a round"."""

import re
from functools import cache

from rapidfuzz import fuzz

from analytics.errors import InvalidArgument
from analytics.records.query import Query
from analytics.records.statistics import STATISTICS, RecordKind
from analytics.text import fold

LONGEST_TEXT = 100
NEARLY = 85  # Of 100: how alike a mistyped word must be.
FILLER = frozenset(
    "a an the in of by per on to as at one single ever ufc fighter history who".split()  # noqa: SIM905
)
FILLER_PHRASES = re.compile(r"\b(all time|who has)\b")
# Each word on the left is what those on the right are taken for.
SYNONYMS = {
    "most": "highest longest best",
    "fewest": "least lowest shortest worst",
    "fastest": "quickest",
    "latest": "slowest",
    "knockout": "ko tko",
    "submission": "sub",
    "takedown": "td",
    "knockdown": "kd",
    "decision": "dec",
    "disqualification": "dq",
    "finish": "finishes stoppage",
    "loss": "losses losing lost defeat",
    "win": "winning won winner victory victories",
    "fight": "bout",
    "title": "championship belt",
    "streak": "run consecutive row straight",
    "strike": "striking striker",
    "significant": "sig",
    "attempt": "attempted",
    "defence": "defense",
    "accuracy": "accurate",
    "rate": "percentage percent pct ratio",
    "minute": "min",
    "first": "1st",
    "average": "avg",
}
_MEANINGS = {synonym: word for word, synonyms in SYNONYMS.items() for synonym in synonyms.split()}


def query_id(query: Query) -> str:
    """What a suggestion hands back, such as "takedowns round fewest". It has no filters."""
    return f"{query.stat} {query.per}" + (" fewest" if query.fewest else "")


def suggest(text: str) -> list[Query]:
    """The records that half-typed text could mean, likeliest first."""
    return _nearest(text)[0] if _words(text) else [Query(stat) for stat in STATISTICS]


def find(text: str) -> Query:
    """The record that text names: by its key or title, or in words of which none is left over."""
    for query in _index():
        if text.strip() in (query.stat, query_id(query), query.title):
            return query
    likely, left_over = _nearest(text)
    if likely and not left_over:
        return likely[0]
    nearest = "".join(f"\n• {query.title}" for query in likely[:3])
    raise InvalidArgument(
        f"No record is called “{text[:LONGEST_TEXT]}”. Name only the statistic, such as “most takedowns”: "
        "a division, years and a fighter have options of their own." + (nearest and f" The nearest:{nearest}")
    )


def _nearest(text: str) -> tuple[list[Query], int]:
    """The records that account for the most typed words, and how many words they leave over."""
    typed, as_typed = _words(text), set(fold(text[:LONGEST_TEXT]).split())
    vocabulary = set().union(*(known for _, known in _index().values()))
    readings = [
        {known for known in vocabulary if known.startswith(word) or fuzz.ratio(known, word) >= NEARLY}
        for word in typed
    ]
    left_over = {query: sum(map(known.isdisjoint, readings)) for query, (_, known) in _index().items()}
    fewest_left = min(left_over.values())
    if fewest_left == len(typed):
        return [], fewest_left

    def distance(query: Query) -> tuple[int, ...]:
        """Whole words come before beginnings, and then the record that adds least to what was typed."""
        label, known = _index()[query]
        # In "most fights" the word is the label's, so it can't also ask for the record in one fight.
        per_asked = query.per in typed and query.per not in label
        return (
            len(set(typed) - known),
            query.lowest_first != ("fewest" in typed),
            query.per != query.statistic.pers[0] and not per_asked,
            len(label.difference(*readings)),
            -len(as_typed.intersection(query.title.lower().split())),
        )

    found = [query for query, count in left_over.items() if count == fewest_left]
    return sorted(found, key=distance), fewest_left


def _words(text: str) -> list[str]:
    """In the singular, and each in place of its synonyms."""
    words = []
    for word in FILLER_PHRASES.sub("", fold(text[:LONGEST_TEXT].replace("%", " rate"))).split():
        singular = word if word in _MEANINGS or word.endswith("ss") else word.removesuffix("s") or word
        words.append(_MEANINGS.get(singular, singular))
    return [word for word in words if word not in FILLER]


@cache
def _index() -> dict[Query, tuple[set[str], set[str]]]:
    """Every record without filters, with the words of its label, and all the words that it answers to."""
    index = {}
    for stat, statistic in STATISTICS.items():
        label = set(_words(statistic.label)) - {"significant"}
        others = _words(statistic.words) + (["rate"] if statistic.kind is RecordKind.RATE else [])
        for per in statistic.pers:
            for fewest in (False, True) if statistic.reversible else (False,):
                query = Query(stat, per, fewest)
                index[query] = label, {*_words(query.title), *others, per}
    return index
