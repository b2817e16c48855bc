"""Says which fighter a passage backs or rules out, and how sure that is."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.league.picks.names import BoutSide
from bot.league.picks.passages import NEGATIVE, WHOSE, Passage, details, has, has_method
from bot.league.picks.tokens import Token, unsure_of
from bot.league.picks.vocabulary import Break, Kind

WHICH = "I wasn't sure which of the two you meant to win"
CHANGES = (Kind.CHANGE, Kind.WITHDRAW)
LOSING = (Kind.LOSES, Kind.LOSER)
VERBS = (*LOSING, Kind.BEATS, Kind.BEATEN)
NEVER_PLAIN = (Kind.UNKNOWN, Kind.OR, Kind.HEDGE, Kind.ALL, Kind.NOT, *CHANGES)


class Stance(Enum):
    WINS = auto()
    LOSES = auto()  # Of the name. The claim's corner is the opponent, who wins by implication.
    DENIED = auto()  # "Not Hill", which could be a warning as well as a pick.
    CROSSED = auto()
    HEADING = auto()  # "Pereira vs Hill"


@dataclass
class Claim:
    passage: Passage
    corner: BoutSide
    stance: Stance
    details: list[Token] = field(default_factory=list)
    doubt: str = ""

    @property
    def changed(self) -> bool:
        return has(self.passage.tokens, *CHANGES)

    @property
    def withdrawn(self) -> bool:
        said = [token for token in self.passage.after if token.is_detail or token.kind is Kind.WITHDRAW]
        return bool(said) and said[-1].kind is Kind.WITHDRAW

    @property
    def worded(self) -> bool:
        """Whether it rests on more than a mark or bold type beside one of two names."""
        return not self.passage.other or any(
            token.kind not in (Kind.VERSUS, Kind.BREAK) for token in self.passage.between
        )

    @property
    def remark(self) -> bool:
        """Whether it may only be talk about the fighter: "Hill is too slow"."""
        return self.passage.bare and has(self.passage.tokens, Kind.UNKNOWN, Kind.COMMENT)


def claim_of(passage: Passage, corner: BoutSide) -> Claim:
    """`corner` is whom the passage's first name means."""
    core, asides = _core_and_asides(passage)
    stance, turned, doubt = _of_two(passage, core) if passage.other else _of_one(passage, core)
    if has(core, Kind.NOT) and not has(core, *CHANGES) and stance is not Stance.CROSSED:
        # "Hill can't beat Pereira" leaves one winner, but "Hill won't KO Pereira" leaves two.
        reverses = passage.other and stance is Stance.WINS and not details(passage.tokens)
        stance, turned = (Stance.LOSES, not turned) if reverses else (Stance.DENIED, turned)
    found = _ending([token for token in passage.tokens if token not in asides], passage)
    doubt = _doubt_in_words(passage, core, stance) or doubt or passage.doubt
    if passage.borrowed or (stance is Stance.HEADING and found):
        doubt = doubt or WHOSE
    return Claim(passage, corner.opponent if turned else corner, stance, found, doubt)


def _ending(said: list[Token], passage: Passage) -> list[Token]:
    """The details that stand. After a change, a method replaces the whole ending, and a round the round."""
    changes = [at for at, token in enumerate(said) if token.kind in CHANGES and details(said[at:])]
    found = details(said[max(changes, default=0) :])
    for fallback in (details(said), passage.borrowed):
        if not found:
            found = fallback
        elif not has_method(found):
            found = [token for token in fallback if token.is_method] + found
    if has_method(found) and all(token.is_method for token in found):
        found = found + [token for token in passage.borrowed if not token.is_method]
    if passage.other and not has(passage.between, *VERBS):
        # Beside two names, "2" is a rematch and "5 rounds" is the bout's length.
        rematch = [token for token in passage.after[:1] if token.kind is Kind.NUMBER]
        return [token for token in found if token not in rematch and token.kind is not Kind.LENGTH]
    return found


def _core_and_asides(passage: Passage) -> tuple[list[Token], list[Token]]:
    """The pick itself, which ends with the phrase that gives its method, and the later phrases that deny."""
    phrases: list[list[Token]] = [[]]
    for token in passage.after:
        if token.strength >= Break.COMMA:
            phrases.append([])
        phrases[-1].append(token)
    core = passage.tokens[: len(passage.tokens) - len(passage.after)] + phrases.pop(0)
    while phrases and not has_method(core):
        core += phrases.pop(0)
    denials = [phrase for phrase in phrases if has(phrase, Kind.NOT) and not has(phrase, *CHANGES)]
    return core, [token for phrase in denials for token in phrase]


def _of_one(passage: Passage, core: list[Token]) -> tuple[Stance, bool, str]:
    """The stance, whether it is the opponent's, and any doubt."""
    name = passage.name
    if name.ticked is False:
        return Stance.CROSSED, False, ""
    if has(passage.before, Kind.BEATS, Kind.VERSUS) and not passage.before[-1].strength:
        return Stance.DENIED, False, ""
    if has(core, *LOSING) or (has(core, Kind.BEATEN) and not has(core, Kind.HIM)):
        if name.follows in ("to", "by"):  # Somebody loses to them.
            return Stance.WINS, False, unsure_of([token for token in core if token.kind is not Kind.BREAK])
        return Stance.LOSES, True, ""
    dangling = [
        token
        for token in core
        if token.kind is Kind.VERSUS
        or (token.kind is Kind.BEATS and not has(core, Kind.HIM) and not token.is_method)
        or (token.kind is Kind.BEATS and token in passage.before)
    ]
    if details(passage.before) and name.follows in ("of", "on", "to"):  # "A KO of Hill"
        dangling = [*details(passage.before), name]
    return Stance.WINS, False, unsure_of(dangling) if dangling else ""


def _of_two(passage: Passage, core: list[Token]) -> tuple[Stance, bool, str]:
    """The stance, whether the second name wins, and any doubt."""
    first, second = passage.names
    between = passage.between
    by_second = second.follows in ("by", "to")
    if has(between, *LOSING) or (has(between, Kind.BEATEN) and by_second):
        second_wins, doubt = True, ""
    elif has(between, Kind.BEATS, Kind.BEATEN) or (has(between, Kind.VERSUS) and _backed(between)):
        second_wins, doubt = False, unsure_of([*between, second]) if by_second else ""
    elif between and not has(between, Kind.VERSUS, Kind.OR, Kind.BREAK):
        second_wins, doubt = by_second or second.follows == "for", WHICH
    else:
        return _of_heading(passage)
    winner, loser = (second, first) if second_wins else (first, second)
    verbs = [token for token in core if token.kind in VERBS]
    if winner.ticked is False:
        return Stance.CROSSED, second_wins, ""
    if len(verbs) > 1 or loser.ticked or any(verb not in between for verb in verbs):
        doubt = WHICH
    return Stance.WINS, second_wins, doubt


def _backed(tokens: list[Token]) -> bool:
    return has_method(tokens) or has(tokens, Kind.WINS)


def _of_heading(passage: Passage) -> tuple[Stance, bool, str]:
    """Two names side by side are a pick only if one is marked out."""
    first, second = passage.names
    if first.ticked != second.ticked:
        second_wins = first.ticked is False or second.ticked is True
        # One mark on a line with both names may be a bullet. An option's method may not be the pick's.
        lone = None in (first.ticked, second.ticked) and not any(each.key == "\n" for each in passage.between)
        option = not second_wins and any(token.ticked is None for token in details(passage.after))
        sure = (first.ticked or second.ticked) and not lone and not option
        return Stance.WINS, second_wins, "" if sure else "I wasn't sure what the marks mean"
    if has(passage.before, *CHANGES) and second.follows == "to":  # "Switching from Hill to Pereira"
        return Stance.WINS, True, ""
    if first.ticked is None and first.styled("bold") != second.styled("bold"):
        return Stance.WINS, second.styled("bold"), ""
    shouted = [name.text.isupper() and len(name.text) > 3 for name in passage.names]
    if first.ticked is None and shouted[0] != shouted[1]:
        return Stance.WINS, shouted[1], "I took the capitals for your pick"
    return Stance.HEADING, False, ""


def _doubt_in_words(passage: Passage, core: list[Token], stance: Stance) -> str:
    tokens = passage.tokens
    if has(tokens, *CHANGES):
        return "you changed your mind"
    if stance is Stance.HEADING:  # It may well be a question: "Pereira or Hill?"
        odd = [token for token in passage.before + passage.after if token.kind in (*NEVER_PLAIN, *NEGATIVE)]
    else:
        odd = [token for token in tokens if _is_odd(token, tokens, core)]
    return next((token.doubt for token in tokens if token.doubt), unsure_of(odd[:1]) if odd else "")


def _is_odd(token: Token, tokens: list[Token], core: list[Token]) -> bool:
    if token.kind is Kind.COMMENT:
        return not (has_method(tokens) or (token.key.isalpha() and has(tokens, Kind.ROUND)))
    if token.kind in (*VERBS, Kind.VERSUS):
        return token not in core
    return token.kind in NEVER_PLAIN or token.key == "?"
