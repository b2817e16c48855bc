"""Finds the fighters in typed text, and gives every other word its meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.league.picks.names import BoutSide, CardNames, Fit, misspelt
from bot.league.picks.vocabulary import EVERYDAY_NAMES, MEANINGS, Break, Kind, Meaning
from bot.league.picks.words import Word, figure_meaning, split

LONGEST_PHRASE = max(phrase.count(" ") for phrase in MEANINGS) + 1
LONG_METHODS = [word for word, meaning in MEANINGS.items() if meaning.method and len(word) > 7]
LINKS = (Kind.BEATS, Kind.BEATEN, Kind.LOSES, Kind.VERSUS)
NAME, FILLER, UNKNOWN = Meaning(Kind.NAME), Meaning(Kind.FILLER), Meaning(Kind.UNKNOWN)


@dataclass(eq=False, slots=True)
class Token:
    """A name, a phrase of the vocabulary, a figure or a sign."""

    meaning: Meaning
    words: list[Word]
    doubt: str = ""  # Why it may not mean this.
    ticked: bool | None = None  # False for a cross or an empty box.
    follows: str = ""  # The word before it.
    # Of a name. One with no corners is someone who isn't on the card.
    corners: frozenset[BoutSide] = frozenset()
    fit: Fit = Fit.NONE
    everyday: bool = False  # It may be meant as an ordinary word.

    @property
    def kind(self) -> Kind:
        return self.meaning.kind

    @property
    def strength(self) -> Break:
        return self.meaning.strength

    @property
    def key(self) -> str:
        return " ".join(word.key for word in self.words)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def is_method(self) -> bool:
        return self.meaning.method is not None or self.meaning.loose

    @property
    def is_detail(self) -> bool:
        """Whether it says how or when a bout ends."""
        return self.is_method or self.meaning.round is not None or self.kind in (Kind.RANGE, Kind.UNPICKABLE)

    def styled(self, style: str) -> bool:
        return all(style in word.styles for word in self.words)


def unsure_of(tokens: Iterable[Token]) -> str:
    return f"I wasn't sure about “{' '.join(token.text for token in tokens)[:30]}”"


def scan(text: str, names: CardNames) -> list[Token]:
    """The tokens of a tidy text, in order."""
    words, tokens = list(split(text)), list[Token]()
    at = 0
    while at < len(words):
        token = _next_token(words[at : at + max(names.longest, LONGEST_PHRASE)], tokens, names)
        token.follows = words[at - 1].key if at else ""
        at += len(token.words)
        tokens.append(token)
    tokens = _join_names(_find_typos(tokens, names), names)
    _flag_everyday_names(tokens)
    return tokens


def _next_token(words: list[Word], before: list[Token], names: CardNames) -> Token:
    """The longest name or phrase that the words start with."""
    phrase, name = _phrase(words), _name(words, names)
    if name is None or len(name.words) < len(phrase.words):
        return phrase
    if phrase.kind is Kind.UNKNOWN:
        return name
    previous = before[-1].kind if before else Kind.BREAK
    if len(name.words) == len(phrase.words) > 1 and name.fit not in (Fit.WHOLE, Fit.NICKNAME):
        return phrase  # "K.O." doesn't spell a name.
    if len(name.words) > 1:
        # In "Yusuff d. Lopes", the letter is no initial.
        return phrase if previous is Kind.NAME and len(phrase.key) == 1 and phrase.kind in LINKS else name
    return _name_or_word(name, phrase, previous, words[1:])


def _name_or_word(name: Token, word: Token, previous: Kind, rest: list[Word]) -> Token:
    """A fighter can be called Ko, Will or Super. Only its place says which the word is."""
    following = _phrase(rest) if rest else None
    leads = following and (following.is_method or following.kind in LINKS or following.key in ("by", "via"))
    surname = name.fit >= Fit.SURNAME
    if word.text.isupper() or not (surname or word.text.istitle()):
        return word
    if previous in LINKS or (previous is Kind.BREAK and leads):
        return name if surname else replace(name, doubt=unsure_of([name]))
    return word if word.is_method and word.text.islower() else replace(word, doubt=unsure_of([word]))


def _phrase(words: list[Word]) -> Token:
    for size in range(min(len(words), LONGEST_PHRASE), 0, -1):
        if meaning := MEANINGS.get(" ".join(word.key for word in words[:size])):
            return Token(meaning, words[:size])
    key = words[0].key
    emoji = Meaning(Kind.COMMENT) if len(key) == 1 and key > "\u25ff" and not key.isalnum() else None
    return Token(figure_meaning(key) or emoji or UNKNOWN, words[:1])


def _name(words: list[Word], names: CardNames) -> Token | None:
    for end in range(len(words), 0, -1):
        keys = [word.key for word in words[:end]]
        owned = [*keys[:-1], keys[-1][:-1]] if words[end - 1].text.lower().endswith("'s") else None
        if fits := names.fits(keys) or (owned and names.fits(owned)):
            best = max(fits.values())
            corners = frozenset(corner for corner, fit in fits.items() if fit is best)
            token = Token(NAME, words[:end], corners=corners, fit=best)
            if best is Fit.SURNAME and Fit.PART in fits.values():
                token.doubt = f"“{token.text}” fits another fighter too"
            return token
    return None


def _find_typos(tokens: list[Token], names: CardNames) -> list[Token]:
    """Unknown words that are nearly a method, or nearly a name where a name could stand."""
    for at, token in enumerate(tokens):
        if token.kind is not Kind.UNKNOWN or not token.key.isalpha():
            continue
        previous = tokens[at - 1].kind if at else Kind.BREAK
        if len(token.key) > 5 and (methods := misspelt(token.key, LONG_METHODS)):
            token.meaning, token.doubt = MEANINGS[methods[0]], f"I took “{token.text}” for “{methods[0]}”"
        elif corners := names.resembling(token.key):
            beside = any(corners & other.corners for other in tokens[max(at - 1, 0) : at + 2])
            if beside or not token.text.islower() or previous in (Kind.BREAK, Kind.WINS, *LINKS):
                token.meaning, token.corners = NAME, frozenset(corners)
                token.doubt = f"I took “{token.text}” for a name"
    return tokens


def _join_names(tokens: list[Token], names: CardNames) -> list[Token]:
    """One token for all of `Justin "The Highlight" Gaethje`, `Geoffrey Neal` or `Hill (Sweet Dreams)`."""
    joined: list[Token] = []
    for token in tokens:
        if token.kind is not Kind.NAME:
            joined.append(token)
            continue
        start = len(joined) - 1
        while start > 0 and joined[start].styled("quoted") and not token.styled("quoted"):
            start -= 1
        if start > 0 and joined[start].key == "(" and token.fit is Fit.NICKNAME:
            start -= 1
        if joined and (whole := _one_name(joined[start], token, names)):
            joined[start:] = [whole]
            continue
        if joined and _is_mistaken_first_name(joined[-1], token):
            joined[-1].meaning = UNKNOWN
        joined.append(token)
    return joined


def _is_mistaken_first_name(first: Token, second: Token) -> bool:
    """As in "Mike Trizano", on a card that has another Mike."""
    bouts = {corner.bout for corner in first.corners} & {corner.bout for corner in second.corners}
    given = first.kind is Kind.NAME and first.fit in (Fit.NONE, Fit.PART)
    return given and second.fit is Fit.SURNAME and not bouts


def _one_name(first: Token, second: Token, names: CardNames) -> Token | None:
    corners = first.corners & second.corners
    if first.kind is Kind.UNKNOWN and first.text.istitle() and second.fit is Fit.SURNAME:
        corners = frozenset(corner for corner in second.corners if names.lengthens(first.key, corner))
    if not corners or {word.key for word in first.words} & {word.key for word in second.words}:
        return None
    if first.fit >= Fit.SURNAME and second.fit is Fit.PART:  # As in "Gaethje vs Holloway Max by KO".
        return None
    sure = any(part.fit and not part.doubt and part.corners == corners for part in (first, second))
    return replace(
        first,
        meaning=NAME,
        words=first.words + second.words,
        corners=corners,
        fit=max(first.fit, second.fit, Fit.PART),
        doubt="" if sure else first.doubt or second.doubt,
    )


def _flag_everyday_names(tokens: Sequence[Token]) -> None:
    """Names that may be ordinary words, and those that surely are: "too green", "over the hill"."""
    found = [token for token in tokens if token.kind is Kind.NAME]
    capitals = any(not name.text.islower() for name in found)
    for previous, name in pairwise([None, *tokens]):
        if name is None or name.kind is not Kind.NAME:
            continue
        common = name.key in EVERYDAY_NAMES and name.text.islower()
        in_a_sentence = capitals and previous is not None and previous.kind is Kind.UNKNOWN
        if common and (in_a_sentence or name.follows in ("the", "a", "too", "so", "that")):
            name.meaning = UNKNOWN
        elif name is not found[0]:
            name.everyday = name.fit is Fit.NICKNAME or (common and capitals)
