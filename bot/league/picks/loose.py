"""Guesses at the picks in a text that the grammar doesn't account for. Its picks are only ever offered.

It goes clause by clause. A clause that names a fighter is a mention, and one that is only a method or a round
goes with the mention before it, or heads those after it. Other prose is left alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.league.picks.grammar import parse_line
from bot.league.picks.mentions import Mention, Weight, details_in, winners_over
from bot.league.picks.names import BoutSide
from bot.league.picks.tokens import BY, EDGE, LINKS, PUNCTUATION, Token, first_of, has
from bot.league.picks.vocabulary import Kind

CLAUSE_BREAKS = (*PUNCTUATION, Kind.REASON, Kind.CHANGE, Kind.WITHDRAW, Kind.ALL)
PROSE = (Kind.UNKNOWN, Kind.NOT, Kind.LOSES, Kind.FIGHT)  # No clean pick has one.
BACKING = (Kind.INTRO, Kind.WINS)
AFTER_WINNER = (Kind.WINS, Kind.METHOD, Kind.ROUND, *LINKS)
LONGEST_STRANGER = 3  # Words, in the name of someone who isn't on the card.


@dataclass
class Clause:
    """The words between two breaks, with at most one name or one pair of names."""

    breaks: list[Token] = field(default_factory=list)  # Those that lead up to it.
    tokens: list[Token] = field(default_factory=list)
    ticked: bool = False

    @property
    def names(self) -> list[Token]:
        return [token for token in self.tokens if token.kind is Kind.NAME]

    @property
    def opens_sentence(self) -> bool:
        return has(self.breaks, Kind.NEWLINE, Kind.STOP)

    @property
    def before_remark(self) -> list[Token]:
        """Its words, without any remark after a method: "by KO after a rough first round"."""
        has_method = False
        for at, token in enumerate(self.tokens):
            if has_method and token.kind is Kind.UNKNOWN:
                return self.tokens[:at]
            has_method |= token.method is not None
        return self.tokens

    @property
    def details(self) -> list[Token]:
        """Its method and round."""
        # A bare number is a round in "KO, 2", but not in a remark such as "2 easy".
        remark = has(self.tokens, *PROSE, Kind.VERSUS) or (self.opens_sentence and has(self.tokens, *BACKING))
        words = self.before_remark
        return [each for each in words if each.is_detail or (each.kind is Kind.NUMBER and not remark)]


class LooseReader:
    """Reads one text into its mentions."""

    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self._open: Mention | None = None  # The mention that a method or round would go with.
        self._heading: list[Token] = []  # "By KO", or "Losers", for the bare names below it.
        self._correcting = False

    def read(self, lines: Sequence[list[Token]]) -> list[Mention]:
        any_ticked = any(has(line, Kind.TICK) for line in lines)
        for line in lines:
            if (clean := parse_line(line)) is None:
                for clause in _clauses(_without_crossed(line)):
                    self._read_clause(clause)
            for mention in clean or []:
                if any_ticked and not has(line, Kind.TICK):  # It may be the option that wasn't chosen.
                    mention.weight = min(mention.weight, Weight.PROSE)
                self._add(mention)
        for mention in self.mentions:
            if mention.weight is Weight.NAMED and len(self.mentions) > 1:
                mention.weight = Weight.NONE
        return self.mentions

    def _read_clause(self, clause: Clause) -> None:
        self._correcting |= has(clause.breaks, Kind.CHANGE, Kind.WITHDRAW)
        if has(clause.breaks, Kind.WITHDRAW) and self._open:
            self._open.weight = Weight.NONE
        if clause.names:
            mention = _of_pair(clause) if len(clause.names) == 2 else _of_one(clause)
            follows_and = first_of(clause.breaks).key in ("and", "&")
            if follows_and and self._open and not self._open.details:  # "Lopes and Hill by KO"
                self._open.details = list(mention.details)
            self._add(mention)
        elif _is_stranger(clause):
            self._add(Mention(clause.tokens, frozenset(), clause.details, Weight.PROSE))
        elif has(clause.tokens, *PROSE):
            self._read_prose(clause)
        elif clause.details:
            self._read_ending(clause)

    def _add(self, mention: Mention) -> None:
        if has(self._heading, Kind.LOSES) and not mention.details:
            mention.weight = Weight.NONE
        elif not mention.has_method:
            mention.details += details_in(self._heading)
        is_pick = mention.weight >= (Weight.PROSE if mention.has_method else Weight.CLEAN_CLAUSE)
        if self._correcting and is_pick:
            mention.weight = Weight.CORRECTED
        # After "Jean Silva vs Jourdain", "Silva" is that one. After a pick of him, it may be the next pick.
        leads_in = self.mentions and self.mentions[-1].weight < Weight.CLEAN_CLAUSE
        if leads_in and (named := self.mentions[-1].bouts & mention.bouts):
            mention.winners = frozenset(each for each in mention.winners if each.bout in named)
        self.mentions.append(mention)
        self._open, self._correcting = mention, False

    def _read_ending(self, clause: Clause) -> None:
        """A clause that is only a method or a round."""
        details, mention = clause.details, self._open
        gives_method = any(token.method and token.kind is not Kind.MOVE for token in details)
        stands_apart = has(clause.breaks, Kind.NEWLINE) or bool(self._heading)
        could_be_heading = stands_apart and not has(clause.tokens, Kind.HEDGE)
        if has(clause.breaks, Kind.ALL):
            for each in self.mentions[-2:] if clause.breaks[-1].key == "both" else self.mentions:
                if not (gives_method and each.has_method):
                    each.details += details
        elif mention and self._correcting:
            # A new method replaces the whole ending, and a new round only the round.
            mention.details = details + [each for each in mention.details if each.method and not gives_method]
            mention.weight, self._correcting = Weight.CORRECTED, False
        elif gives_method and (mention is None or (mention.has_method and could_be_heading)):
            self._heading, self._open = details, None
        elif mention:
            mention.details += details
            mention.tokens = mention.tokens + clause.tokens
            mention.weight = Weight.PROSE if mention.weight is Weight.NAMED else mention.weight
        elif self._heading:
            self._heading += details

    def _read_prose(self, clause: Clause) -> None:
        """A clause with no name. It counts only if its sentence has a name that still lacks a method."""
        mention = self._open
        says_losers = clause.tokens[-1].kind is Kind.LOSES and not has(clause.tokens, Kind.NOT)
        if says_losers and clause.opens_sentence and (len(clause.tokens) == 1 or mention is None):
            self._heading = clause.tokens[-1:]
        if mention is None or mention.has_method or clause.opens_sentence:
            self._open = None
        elif has(clause.tokens, Kind.NOT, Kind.LOSES):
            if mention.tokens[-1].kind is Kind.NAME and len(clause.tokens) <= 2:  # "Hill, no chance"
                mention.weight = Weight.NONE
        else:
            mention.details += clause.details


def _without_crossed(line: list[Token]) -> list[Token]:
    """The line without its crossed or unticked options. Marks lead their options if one leads the line."""
    marks_lead = first_of(line, (Kind.BULLET, Kind.DASH)).kind in (Kind.TICK, Kind.CROSS)
    kept, crossed = [], False
    for token in line if marks_lead else reversed(line):
        if token.kind in (Kind.TICK, Kind.CROSS):
            crossed = token.kind is Kind.CROSS
        if not crossed and token.key != "~":
            kept.append(token)
    return kept if marks_lead else kept[::-1]


def _clauses(line: list[Token]) -> Iterator[Clause]:
    clause = Clause([EDGE])
    for token in line:
        if token.kind in CLAUSE_BREAKS:
            if clause.tokens:
                yield replace(clause, ticked=token.kind is Kind.TICK)
                clause = Clause()
            clause.breaks.append(token)
            continue
        if token.kind is Kind.NAME and clause.names and not _completes_pair(clause, token):
            # "I got" goes with the name after it, and any other words with the name before.
            intro = [clause.tokens.pop()] if clause.tokens[-1].kind is Kind.INTRO else []
            yield clause
            clause = Clause(tokens=intro)
        clause.tokens.append(token)
    yield clause


def _completes_pair(clause: Clause, name: Token) -> bool:
    first, *others = clause.names
    if others or has(clause.tokens[clause.tokens.index(first) :], Kind.FIGHT, Kind.INTRO):
        return False
    return first.faces(name) or clause.tokens[-1].kind in LINKS


def _is_stranger(clause: Clause) -> bool:
    """Whether it is a pick of someone who isn't on the card: "Zzyzx by KO"."""
    name = [token for token in clause.tokens if token.kind is Kind.UNKNOWN]
    rest = clause.tokens[len(name) :]
    named = 0 < len(name) <= LONGEST_STRANGER and all(token.text.istitle() for token in name)
    return named and has(rest, Kind.METHOD) and not has(rest, *PROSE)


def _of_one(clause: Clause) -> Mention:
    [name], tokens = clause.names, clause.tokens
    before, after = tokens[: tokens.index(name)], tokens[tokens.index(name) + 1 :]
    beaten = first_of(before[-1:]).kind is Kind.BEATS
    if beaten and has(before, Kind.NOT):  # "I can't see her getting past Harrison"
        return Mention(tokens, name.fighters, [], Weight.PROSE)
    if has(before + clause.before_remark, Kind.NOT) or first_of(after).kind is Kind.FIGHT:
        return Mention(tokens, name.fighters, [], Weight.NONE)
    loses = has(clause.before_remark[len(before) :], Kind.LOSES, Kind.LOSES_TO)
    if beaten or loses or first_of(before[-1:]).kind is Kind.LOSES:
        opponents = frozenset(fighter.opponent for fighter in name.fighters)
        return Mention(tokens, opponents, clause.details, Weight.NAMED if before[1:] else Weight.LOSER_NAMED)
    return _backing(clause, name.fighters)


def _of_pair(clause: Clause) -> Mention:
    (first, second), tokens = clause.names, clause.tokens
    between = tokens[tokens.index(first) + 1 : tokens.index(second)]
    set_against = has(between, Kind.VERSUS, Kind.HEDGE) and not has(between, *BACKING, Kind.METHOD)
    if set_against or not between:
        return _of_title(clause)
    passive = between[-1].key in ("by", "to") and not has(between, Kind.WINS)
    second_wins = passive or between[-1].kind is Kind.LOSES_TO
    if has(tokens, Kind.NOT):
        # "Hill can't beat Pereira" leaves one winner, but "Hill won't KO Pereira" leaves two.
        reverses = not clause.details and has(between, Kind.BEATS)
        weight = Weight.LOSER_NAMED if reverses else Weight.NONE
        return Mention(tokens, winners_over(second, first), [], weight)
    return _backing(clause, winners_over(second, first) if second_wins else winners_over(first, second))


def _of_title(clause: Clause) -> Mention:
    """Two names side by side are a pick only if one is ticked, in bold or in capitals."""
    first, second = clause.names
    first_marked = first.stressed or has(clause.breaks, Kind.TICK)
    second_marked = second.stressed or clause.ticked
    winners = winners_over(second, first) if second_marked else winners_over(first, second)
    weight = Weight.NONE if first_marked == second_marked else Weight.PROSE
    return Mention(clause.tokens, winners, clause.details, weight)


def _backing(clause: Clause, winners: frozenset[BoutSide]) -> Mention:
    """A mention that speaks for a fighter, weighed by how much it looks like a pick."""
    tokens, details = clause.tokens, clause.details
    name_at = tokens.index(clause.names[0])
    previous, following = first_of(tokens[:name_at][::-1]), first_of(tokens[name_at + 1 :])
    beside_name = previous.kind is Kind.INTRO or following.key in BY or following.kind in AFTER_WINNER
    brief = clause.opens_sentence and len(tokens) <= 2  # "Holloway obviously"
    if not has(tokens, *PROSE):
        weight = Weight.CLEAN_CLAUSE
    elif beside_name or brief or (name_at <= 1 and (details or has(tokens, *BACKING))):
        weight = Weight.PROSE
    else:
        weight = Weight.NAMED
    return Mention(tokens, winners, details, weight)
