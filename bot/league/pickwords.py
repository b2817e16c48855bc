"""The vocabulary of a typed pick. Any word that isn't here is taken for part of a name."""

import re
from dataclasses import dataclass
from enum import StrEnum

from analytics.points import Method
from bot.feeds.names import fold


class Kind(StrEnum):
    NAME = "N"
    METHOD = "M"
    VERB = "T"  # A method that can take the loser as its object: "Pereira KOs Hill".
    ROUND = "R"
    DIGIT = "D"  # A number without the word "round".
    OVER = "O"
    VERSUS = "V"
    UNPICKABLE = "X"


@dataclass(frozen=True)
class Term:
    kind: Kind
    words: tuple[str, ...] = ()
    method: Method | None = None
    round: int | None = None


EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")  # `fold` would spell them out.
NUMBERS = {
    word: number
    for words in ("one two three four five", "first second third fourth fifth")
    for number, word in enumerate(words.split(), start=1)
}
ROUND = re.compile(
    rf"(?P<before>(?:round|rnd|rd|r) )?(?P<number>\d{{1,4}}|{'|'.join(NUMBERS)})"
    r"(?: (?:st|nd|rd|th))?(?P<after> (?:rounds?|rnd|rd|r(?= $)))?\b"
)
KNOCKOUTS = (
    r"t?ko ?t?ko|t ?k ?o|k ?o|(technical )?knock ?out|head ?kick|punches|elbows|gnp|ground (and|n) pound"
    r"|(doctors?|corner) stoppage"
)
SUBMISSIONS = (
    r"(technical )?submission|sub|tap ?out|rnc|rear naked|choke|guillotine|darce|anaconda"
    r"|(arm )?triangle|arm ?bar|knee ?bar|kimura|americana|heel ?hook|leg ?lock"
)
DECISIONS = r"(technical )?decision|[usm] ?dec|dec|[usm]d|unanimous|split|majority|(on|by) points"
PHRASES = [
    (re.compile(rf"(?:{pattern})\b"), term)
    for pattern, term in (
        (KNOCKOUTS, Term(Kind.METHOD, method=Method.KO)),
        (SUBMISSIONS, Term(Kind.METHOD, method=Method.SUB)),
        (DECISIONS, Term(Kind.METHOD, method=Method.DEC)),
        ("t?kos|knocks out", Term(Kind.VERB, method=Method.KO)),
        ("subs|submits", Term(Kind.VERB, method=Method.SUB)),
        ("over|def|defeats|beats|to beat", Term(Kind.OVER)),
        ("vs|versus", Term(Kind.VERSUS)),
        ("draw|dq|disqualification|nc|no contest", Term(Kind.UNPICKABLE)),
        ("(by|via|with) an?|by|via|in|the|with|and|for|wins?|to win|winner", None),
    )
]


def words_of(text: str) -> list[str]:
    """Folded words, with numbers set apart: "KO/TKO R2" is ko, tko, r, 2."""
    marked = re.sub(r"[:(]|\s[-–—]+\s", " by ", EMOJI.sub(" ", text).replace(">", " over "))
    return re.findall(r"[a-z]+|\d+", fold(marked))


def scan(text: str, whole_names: tuple[str, ...]) -> list[Term]:
    """The text's terms in order. `whole_names`, each ending in a space, win over any word of ours."""
    rest = "".join(f"{word} " for word in words_of(text))
    terms: list[Term] = []
    in_name = False
    while rest:
        term, length = _first_term(rest, whole_names)
        if term and term.kind is Kind.NAME and in_name:
            terms[-1] = Term(Kind.NAME, terms[-1].words + term.words)
        elif term:
            terms.append(term)
        in_name = term is not None and term.kind is Kind.NAME
        rest = rest[length + 1 :]
    return terms


def _first_term(text: str, whole_names: tuple[str, ...]) -> tuple[Term | None, int]:
    """The term that the text starts with (None for a filler word) and its length."""
    if text.startswith(whole_names):
        name = max(filter(text.startswith, whole_names), key=len)
        return Term(Kind.NAME, tuple(name.split())), len(name) - 1
    if match := ROUND.match(text):
        kind = Kind.ROUND if match["before"] or match["after"] else Kind.DIGIT
        return Term(kind, round=NUMBERS.get(match["number"]) or int(match["number"])), match.end()
    for pattern, term in PHRASES:
        if match := pattern.match(text):
            return term, match.end()
    word = text.partition(" ")[0]
    return Term(Kind.NAME, (word,)), len(word)
