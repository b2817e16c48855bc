"""The grammar of picks that are saved without asking. It accounts for every word of a line, or for none.

    line   = opening (title | pick (separator pick)*)?
    pick   = (title opening)? winner ending?
    title  = NAME VERSUS NAME NUMBER? | JOIN* NAME FIGHT
    winner = NAME ((BEATS | LOSES_TO) NAME)?
    ending = (JOIN* (METHOD | MOVE | ROUND))+

An opening is list marks, labels and words such as "I got". Commas and dashes may part a pick's words. A pick
never runs past its line. `bouts_apart` says which picks stand in a text that has other lines too.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bot.league.picks.mentions import Mention, Weight, details_in, winners_over
from bot.league.picks.names import BoutSide
from bot.league.picks.tokens import Token, first_of, has
from bot.league.picks.vocabulary import Kind

OPENING = (Kind.BULLET, Kind.LABEL, Kind.INTRO, Kind.WINS, Kind.TICK, Kind.DASH, Kind.COMMA, Kind.STOP)
WITHIN_PICK = (Kind.WINS, Kind.LABEL, Kind.TICK, Kind.DASH, Kind.COMMA)
# Any other word may be about every pick in the text: "both in round 1", "just kidding".
CHATTER = {*OPENING, Kind.UNKNOWN, Kind.JOIN, Kind.NAME, Kind.VERSUS, Kind.FIGHT, Kind.REASON} - {Kind.TICK}


class _Line:
    """A line's tokens, and how far they have been read."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.at = tokens, 0

    @property
    def finished(self) -> bool:
        return self.at == len(self.tokens)

    def skip(self, *kinds: Kind) -> list[Token]:
        start = self.at
        while not self.finished and self.tokens[self.at].kind in kinds:
            self.at += 1
        return self.tokens[start : self.at]

    def take(self, *wanted: Kind, after: tuple[Kind, ...] = ()) -> list[Token]:
        """The next tokens, past any of the kinds in `after`, if they are as wanted. Else nothing is read."""
        start = self.at
        self.skip(*after)
        found = self.tokens[self.at : self.at + len(wanted)]
        if tuple(token.kind for token in found) == wanted:
            self.at += len(found)
            return found
        self.at = start
        return []


def parse_line(tokens: list[Token]) -> list[Mention] | None:
    """The line's picks and titles, or None if the grammar doesn't account for all of it."""
    line, mentions = _Line(tokens), list[Mention]()
    line.skip(*OPENING)
    while not line.finished:
        mention = _mention(line)
        if mention is None:
            return None
        mentions.append(mention)
        # Not a bullet, since in "1. Pereira KO 2. Zhang dec" the 2 may be a round.
        between = line.skip(*WITHIN_PICK, Kind.STOP, Kind.INTRO)
        parted = has(between, Kind.COMMA, Kind.STOP) or (not between and _runs_on(mention, line))
        if not (line.finished or parted):
            return None
    # In "Lopes and Hill by KO", the method may be for both.
    shares = any(second.details and not first.has_method for first, second in pairwise(mentions))
    return None if shares else mentions


def bouts_apart(lines: Sequence[list[Token]]) -> set[int]:
    """The bouts that are picked once, with a method, and not near any line that the grammar can't read.

    Such a line is near any bout that it names. Unless it is a remark after a pick of its own, it may also be
    about the last paragraph of picks above it, or a heading over all that are below it.
    """
    clean: list[Mention] = []
    near: set[int] = set()
    paragraph_start, under_heading = 0, False
    for line_above, tokens in pairwise([[], *lines]):
        if (parsed := parse_line(tokens)) is not None:
            paragraph_start = len(clean) if parsed and not line_above else paragraph_start
            clean += parsed
        else:
            remark = _after_pick(tokens)
            if any(token.kind not in CHATTER for token in remark):
                return set()
            under_heading |= remark == tokens or tokens[-1].key == ":"
            near.update(*(token.bouts for token in tokens))
        if under_heading:
            near.update(*(mention.bouts for mention in clean[paragraph_start:]))
    times = Counter(bout for mention in clean if mention.weight for bout in mention.bouts)
    whole = [mention for mention in clean if mention.has_method and len(mention.winners) == 1]
    return {bout for mention in whole for bout in mention.bouts if times[bout] == 1} - near


def _after_pick(tokens: list[Token]) -> list[Token]:
    """What follows the pick that opens a line, or all of the line if no pick with a method does."""
    line = _Line(tokens)
    line.skip(*OPENING)
    pick = _mention(line)
    return tokens[line.at :] if pick and pick.has_method else tokens


def parse_method_first(tokens: list[Token]) -> Mention | None:
    """The one pick in "KO 1: Pereira", which as a line among others might be a heading."""
    line = _Line(tokens)
    details = _ending(line)
    name = line.take(Kind.NAME, after=(Kind.DASH, Kind.COMMA))
    if name and has(details, Kind.METHOD, Kind.ROUND):
        details += _ending(line)
        return Mention(tokens, name[0].fighters, details) if line.finished else None
    return None


def _mention(line: _Line) -> Mention | None:
    start = line.at
    title = _title(line)
    if title:
        end = line.at
        line.skip(*OPENING)
        if line.finished:
            # A tick, bold type or capitals may choose one of the two names.
            marked = has(line.tokens, Kind.TICK) or title[0].stressed != title[-1].stressed
            return None if marked else Mention(line.tokens[start:end], _in_title(title), [], Weight.NONE)
    if names := line.take(Kind.NAME, Kind.BEATS, Kind.NAME):
        winners = winners_over(names[0], names[2])
    elif names := line.take(Kind.NAME, Kind.LOSES_TO, Kind.NAME):
        winners = winners_over(names[2], names[0])
    elif names := line.take(Kind.NAME):
        winners = names[0].fighters
        if first_of(line.tokens[line.at :], (Kind.DASH, Kind.COMMA)).fighters == winners:
            line.take(Kind.NAME, after=(Kind.DASH, Kind.COMMA))  # "Pereira, Alex"
    else:
        return None
    if title and not (winners := winners & _in_title(title)):
        return None
    details = details_in(names) + _ending(line)
    return Mention(line.tokens[start : line.at], winners, details)


def _title(line: _Line) -> list[Token]:
    """The one or two names by which a bout is announced."""
    if found := line.take(Kind.NAME, Kind.VERSUS, Kind.NAME):
        line.take(Kind.NUMBER)  # A rematch.
        return [found[0], found[2]]
    return line.take(Kind.NAME, Kind.FIGHT, after=(Kind.JOIN,))[:1]


def _in_title(names: list[Token]) -> frozenset[BoutSide]:
    """Both fighters of the bout that a title announces."""
    named = winners_over(*names) if len(names) == 2 else names[0].fighters
    return named | {fighter.opponent for fighter in named}


def _ending(line: _Line) -> list[Token]:
    """Read as far as the last method or round that nothing but joining words leads to."""
    start = line.at
    details = details_in(line.skip(*WITHIN_PICK, Kind.JOIN, Kind.METHOD, Kind.MOVE, Kind.ROUND, Kind.HINT))
    # A hint may only repeat what is stated: "TKO (cut)", "decision 30-27", "finish in round 2".
    stated = {token.method for token in details if token.kind is not Kind.HINT}
    if any(token.kind is Kind.HINT and (token.method not in stated or token.round) for token in details):
        details = []
    line.at = line.tokens.index(details[-1], start) + 1 if details else start
    return details


def _runs_on(mention: Mention, line: _Line) -> bool:
    """Whether the next pick needs no separator, as in "Jones KO 3 Oliveira sub 2"."""
    following = first_of(line.tokens[line.at + 1 :], (Kind.JOIN,))
    if following.kind is Kind.BEATS:
        return mention.has_method or has(mention.tokens, Kind.BEATS)
    return mention.has_method and following.kind is Kind.METHOD
