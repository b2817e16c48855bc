"""Finds the fighters in typed text, and gives every other word its meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from analytics.points import Method
from bot.league.picks.names import BoutSide, CardNames, Fit, misspelt
from bot.league.picks.vocabulary import EVERYDAY_NAMES, MEANINGS, Kind, Meaning
from bot.league.picks.words import Word, figure_meaning, split

LONGEST_PHRASE = max(phrase.count(" ") for phrase in MEANINGS) + 1
LONG_METHODS = [word for word, meaning in MEANINGS.items() if meaning.kind is Kind.METHOD and len(word) > 7]
PUNCTUATION = (Kind.BULLET, Kind.DASH, Kind.COMMA, Kind.STOP, Kind.NEWLINE, Kind.TICK, Kind.CROSS)
LINKS = (Kind.BEATS, Kind.LOSES_TO, Kind.VERSUS)  # Each stands between two opponents.
BEFORE_NAME = (*PUNCTUATION, *LINKS, Kind.INTRO, Kind.LABEL)
BY = ("by", "via", "por")
ENDING = (Kind.METHOD, Kind.MOVE, Kind.ROUND, Kind.HINT, Kind.RANGE, Kind.UNPICKABLE)


@dataclass(eq=False, slots=True)
class Token:
    """A name, a phrase of the vocabulary, a figure or a sign."""

    kind: Kind
    words: Sequence[Word] = ()
    method: Method | None = None
    round: int | None = None
    fighters: frozenset[BoutSide] = frozenset()  # Everyone whom a name could mean.
    fit: Fit = Fit.NONE
    doubt: str = ""  # Why it may not mean this.

    @property
    def key(self) -> str:
        return " ".join(word.key for word in self.words)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def bouts(self) -> set[int]:
        return {fighter.bout for fighter in self.fighters}

    @property
    def is_detail(self) -> bool:
        """Whether it says how or when a bout ends."""
        return self.kind in ENDING or self.method is not None

    @property
    def stressed(self) -> bool:
        return self.words[0].bold or (self.text.isupper() and len(self.text) > 3)

    def faces(self, other: "Token") -> bool:
        return any(fighter.opponent in other.fighters for fighter in self.fighters)


EDGE = Token(Kind.NEWLINE)  # Stands for what lies beyond either end of some tokens.


def has(tokens: Iterable[Token], *kinds: Kind) -> bool:
    return any(token.kind in kinds for token in tokens)


def first_of(tokens: Iterable[Token], skipping: Sequence[Kind] = ()) -> Token:
    return next((token for token in tokens if token.kind not in skipping), EDGE)


def scan(text: str, names: CardNames) -> list[list[Token]]:
    """The tokens of a tidy text, line by line. A blank line has none."""
    words, tokens, at = list(split(text)), list[Token](), 0
    while at < len(words):
        token = _next_token(words[at : at + max(names.longest, LONGEST_PHRASE)], first_of(tokens[-1:]), names)
        at += len(token.words)
        _append(tokens, token)
    _mark_list_numbers(tokens)
    _sift_names(tokens)
    _mark_rounds(tokens)
    lines: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind is Kind.NEWLINE:
            lines.append([])
        else:
            lines[-1].append(token)
    _mark_row_numbers(lines)
    return lines


def _next_token(words: list[Word], previous: Token, names: CardNames) -> Token:
    """The longest name or phrase that the words start with."""
    phrase, name = _phrase(words), _name(words, names)
    if name is None:
        return _misspelling(phrase, names) if phrase.kind is Kind.UNKNOWN else phrase
    if phrase.kind is Kind.UNKNOWN:
        return name
    if len(name.words) > len(phrase.words) or (len(name.words) > 1 and name.fit is Fit.WHOLE):
        # In "Yusuff d. Lopes", the letter is no initial.
        return phrase if previous.kind is Kind.NAME and phrase.key in ("d", "v", "x") else name
    if len(phrase.words) > 1 or not name.text.istitle():
        return phrase
    # A fighter can be called Ko or Flash, and only its place says which a capitalised word is.
    following = _phrase(words[1:]) if words[1:] else EDGE
    opens_pick = previous.kind in PUNCTUATION and following.kind in (Kind.METHOD, Kind.JOIN, *LINKS)
    if opens_pick or previous.kind in LINKS:
        return replace(name, fit=Fit.NICKNAME)
    return replace(phrase, doubt=f"“{phrase.text}” is also a fighter's name")


def _phrase(words: list[Word]) -> Token:
    for size in range(min(len(words), LONGEST_PHRASE), 0, -1):
        if meaning := MEANINGS.get(" ".join(word.key for word in words[:size])):
            return Token(meaning.kind, words[:size], meaning.method, meaning.round)
    meaning = figure_meaning(words[0].key) or Meaning(Kind.UNKNOWN)
    return Token(meaning.kind, words[:1], meaning.method, meaning.round)


def _name(words: list[Word], names: CardNames) -> Token | None:
    for end in range(len(words), 0, -1):
        if fits := names.fits([word.key for word in words[:end]]):
            best = max(fits.values())
            fighters = frozenset(fighter for fighter, fit in fits.items() if fit is best)
            name = Token(Kind.NAME, words[:end], fighters=fighters, fit=best)
            if best is Fit.SURNAME and Fit.PART in fits.values():
                name.doubt = f"“{name.text}” fits another fighter too"
            return name
    return None


def _misspelling(word: Token, names: CardNames) -> Token:
    """The method or name that an unknown word nearly is, or else the word."""
    if len(word.key) > 5 and (methods := misspelt(word.key, LONG_METHODS)):
        doubt = f"I took “{word.text}” for “{methods[0]}”"
        return Token(Kind.METHOD, word.words, MEANINGS[methods[0]].method, doubt=doubt)
    if word.key.isalpha() and (fighters := frozenset(names.resembling(word.key))):
        return Token(Kind.NAME, word.words, fighters=fighters, doubt=f"I took “{word.text}” for a name")
    return word


def _append(tokens: list[Token], token: Token) -> None:
    """Add a token, unless it is noise, ends brackets that held only noise, or goes on with a name."""
    last = first_of(tokens[-1:])
    if token.kind is Kind.NOISE or (token.key == "," and last.key == "("):
        return
    if token.key == ">" and last.kind in (Kind.NEWLINE, Kind.BULLET, Kind.LABEL, Kind.INTRO):
        return  # With no winner before it, it is a quote mark or an arrow.
    if token.key == ")" and last.key == "(":
        tokens.pop()
    elif last.fighters & token.fighters and (last.fit < Fit.SURNAME or token.fit is Fit.NICKNAME):
        tokens[-1] = _one_name(last, token)
    else:
        if last.kind is Kind.NAME and last.fit < Fit.SURNAME <= token.fit and not last.faces(token):
            tokens[-1] = Token(Kind.UNKNOWN, last.words)  # "Mike Trizano", on a card that has another Mike.
        if last.key == "/" and first_of(tokens[-2:-1]).faces(token):
            last.kind = Kind.VERSUS
        tokens.append(token)


def _one_name(first: Token, second: Token) -> Token:
    """The parts of `Justin "The Highlight" Gaethje`, or of `Alex Periera`: one vouches for the other."""
    parts, fighters = (first, second), first.fighters & second.fighters
    vouched = any(part.fighters == fighters and not part.doubt for part in parts)
    doubts = [part.doubt for part in parts if part.doubt and not (vouched and part.text.istitle())]
    words, fit = [*first.words, *second.words], max(first.fit, second.fit)
    return Token(Kind.NAME, words, fighters=fighters, fit=fit, doubt=next(iter(doubts), ""))


def _mark_list_numbers(tokens: list[Token]) -> None:
    """Make bullets of the "1." or "2)" that start a line, and of those that count on from them within it."""
    expected = None
    for at, token in enumerate(tokens[:-2]):
        previous, sign, following = tokens[at - 1] if at else EDGE, tokens[at + 1], tokens[at + 2]
        if token.key.isdecimal() and sign.key in (".", ")", "-", ":") and following.kind is not Kind.NEWLINE:
            starts_list = previous.kind is Kind.NEWLINE or (previous.key == ":" and token.key == "1")
            if starts_list or int(token.key) == expected:
                token.kind = sign.kind = Kind.BULLET
                expected = int(token.key) + 1
        elif token.kind is Kind.NEWLINE:
            expected = None


def _mark_row_numbers(lines: list[list[Token]]) -> None:
    """A bare number before the name on several lines counts or ranks the picks, and is no round."""
    numbers = [
        line[0]
        for line in lines
        if first_of(line).kind is Kind.NUMBER and first_of(line[1:], (Kind.COMMA,)).kind is Kind.NAME
    ]
    if len(numbers) > 1:
        for number in numbers:
            number.kind = Kind.UNKNOWN


def _sift_names(tokens: list[Token]) -> None:
    """A nickname, a misspelling or an everyday word is a name only where it stands as one."""
    names = {at: token for at, token in enumerate(tokens) if token.kind is Kind.NAME}
    weak = [
        at for at in names if _is_weak(names[at], first_of(tokens[:at][::-1]), first_of(tokens[at + 1 :]))
    ]
    stray = [at for at in weak if not _opens_pick(names[at], tokens[:at][::-1], tokens[at + 1 :])]
    bouts = {bout for at in names.keys() - stray for bout in names[at].bouts}
    is_list_of_names = not any(token.is_detail or token.kind is Kind.UNKNOWN for token in tokens)
    for at in stray:
        name = names[at]
        on_named_bout = name.bouts & bouts and not name.text.islower()
        if bouts and not (on_named_bout or is_list_of_names):
            tokens[at] = Token(Kind.UNKNOWN, name.words)
        bouts = bouts or name.bouts  # If nobody else is named, the first of them is taken for a name.
    for at, name in names.items():
        is_in_list = any(name.bouts.isdisjoint(other.bouts) for other in names.values())
        if name.fit is Fit.NICKNAME and is_in_list and not _starts_new_pick(tokens, at):
            name.doubt = f"I took “{name.text}” for a name"


def _starts_new_pick(tokens: list[Token], at: int) -> bool:
    """Whether a nickname opens a line and has a method that can't be that of the pick before it."""
    before, method = tokens[:at][::-1], first_of(tokens[at + 1 :], (Kind.DASH, Kind.COMMA, Kind.JOIN))
    opens_line = first_of(before, (Kind.BULLET, Kind.DASH)).kind is Kind.NEWLINE
    if not opens_line or method.kind is not Kind.METHOD or tokens[at].key in MEANINGS:
        return False
    last_said = next((token for token in before if token.method or token.fighters), None)
    return last_said is None or last_said.method not in (None, method.method)


def _is_weak(name: Token, previous: Token, following: Token) -> bool:
    """Whether a name may well be an ordinary word."""
    if name.key not in EVERYDAY_NAMES or not name.text.islower():
        return name.fit <= Fit.NICKNAME
    in_prose = following.kind is Kind.UNKNOWN or not (previous.kind in BEFORE_NAME or previous.is_detail)
    afterthought = previous.kind in (Kind.COMMA, Kind.STOP) and following.kind in (Kind.STOP, Kind.NEWLINE)
    return in_prose or afterthought or name.fit < Fit.SURNAME


def _opens_pick(name: Token, before: list[Token], after: list[Token]) -> bool:
    """Whether a word stands where a pick's name would: as in "Chito dec", and not "sub, bulldog choke"."""
    previous, following = first_of(before), first_of(after, (Kind.DASH, Kind.COMMA))
    if previous.kind in LINKS or following.kind in LINKS:
        return True
    if name.text.islower() and first_of(before, (Kind.DASH, Kind.COMMA)).kind is Kind.NAME:
        return False  # "Poirier, rocket KO"
    placed = previous.kind in BEFORE_NAME or (previous.is_detail and name.text.istitle())
    return placed and (following.kind in (Kind.METHOD, Kind.ROUND, Kind.WINS) or following.key in BY)


def _mark_rounds(tokens: list[Token]) -> None:
    """A number is a round after a method, "in" or "round", unless it counts the next word: "1 punch"."""
    last_word = EDGE
    for previous, token, following in zip([EDGE, *tokens], tokens, [*tokens[1:], EDGE], strict=False):
        is_pronoun = token.key == "one" and previous.kind is Kind.JOIN and previous.key != "in"  # "Close one"
        if is_pronoun or (token.kind is Kind.NUMBER and following.kind in (Kind.MOVE, Kind.HINT)):
            token.kind = Kind.UNKNOWN
        elif token.kind is Kind.NUMBER and (last_word.method or last_word.key in ("in", "round", "rd", "r")):
            alone = following.kind in (*PUNCTUATION, Kind.NAME, Kind.HEDGE) or following.key in BY
            if alone or (previous.method and token.key.isdigit()):
                token.kind = Kind.ROUND
        elif token.key.startswith("#") and last_word.method:  # A round, or the next pick's number.
            token.kind = Kind.UNKNOWN
        if token.kind not in (Kind.DASH, Kind.COMMA):
            last_word = token
