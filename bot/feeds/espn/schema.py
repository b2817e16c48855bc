"""The parts of ESPN's replies that we read, and how one is read. Every other field is ignored."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    AliasPath,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.alias_generators import to_camel

from bot.common.errors import FeedError

CONTROLS, SURROGATES = re.compile(r"[\x00-\x1f]+"), re.compile(r"[\ud800-\udfff]")


def _mended(value: Any) -> Any:
    """Text with its broken characters replaced, so that one of them costs nothing else."""
    return SURROGATES.sub("\ufffd", CONTROLS.sub(" ", value)) if isinstance(value, str) else value


def _american(price: float) -> float:
    if not 100 <= abs(price) <= 100_000:
        raise ValueError("not an American price")
    return price


Mended = BeforeValidator(_mended)
Id = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")]  # Ids go back into URLs.
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100), Mended]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100), Mended]
American = Annotated[
    float, BeforeValidator(lambda price: 100 if price == "EVEN" else price), AfterValidator(_american)
]
Time = Annotated[
    AwareDatetime,
    Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(2200, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda time: time.astimezone(UTC)),
]
# Lists of bouts and events stay raw, so that each entry is read, or refused, by itself.
Entries = list[Any]


def _or_none(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    try:
        return handler(value)
    except ValidationError:
        return None


# For what is only shown, and must never cost a bout its result.
OrNone = WrapValidator(_or_none)
OptionalText = Annotated[Text | None, OrNone]


class ReplyPart(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class BoutType(ReplyPart):
    text: Text | None = None


class Bet(ReplyPart):
    type: Text
    price: American = Field(validation_alias=AliasPath("values", 0, "odds"))


class Bets(ReplyPart):
    bookmaker_id: OptionalText = Field(None, validation_alias=AliasPath("provider", "id"))
    odds: Entries


class Competitor(ReplyPart):
    id: Id
    name: Name = Field(validation_alias=AliasPath("athlete", "displayName"))
    order: int = 0
    winner: bool | None = None
    display_record: OptionalText = None
    bets: Annotated[Bets | None, OrNone] = None


class StatusType(ReplyPart):
    name: Text
    state: Literal["pre", "in", "post"]
    completed: bool = False


class StatusResult(ReplyPart):
    name: Text | None = None
    display_name: Text | None = None
    description: OptionalText = None


class Status(ReplyPart):
    type: StatusType
    period: int | None = None
    clock: Annotated[Annotated[float, Field(ge=0, le=300)] | None, OrNone] = None
    result: StatusResult | None = None


class Competition(ReplyPart):
    id: Id
    date: Time
    match_number: Annotated[int, Field(ge=0, le=99)] | None = None
    type: BoutType | None = None
    types: list[BoutType] | None = None
    note: Annotated[str, Mended] | None = None
    status: Status
    judges_scores: OptionalText = None
    competitors: tuple[Competitor, Competitor]


class CardPart(ReplyPart):
    competitions: Entries


class EventHeader(ReplyPart):
    id: Id
    name: Name
    date: Time


class Fightcenter(ReplyPart):
    event: EventHeader
    cards: dict[str, Any] | None = None


class ScheduledBout(ReplyPart):
    id: Id
    periods: int | None = Field(None, validation_alias=AliasPath("format", "regulation", "periods"))


class ScheduledEvent(ReplyPart):
    id: Id
    competitions: list[ScheduledBout]


class Scoreboard(ReplyPart):
    events: Entries


class CalendarEntry(ReplyPart):
    label: Name
    start_date: Time
    link: str = Field(validation_alias=AliasPath("event", "$ref"))


class CalendarPage(ReplyPart):
    entries: Entries = Field(validation_alias=AliasPath("leagues", 0, "calendar"))


class VictoryMethod(ReplyPart):
    ko: American = Field(validation_alias=AliasPath("koTkoDq", "american"))
    sub: American = Field(validation_alias=AliasPath("submission", "american"))
    dec: American = Field(validation_alias=AliasPath("points", "american"))


class Price(ReplyPart):
    link: str = Field(validation_alias=AliasPath("athlete", "$ref"))
    money_line: American
    methods: Annotated[VictoryMethod | None, OrNone] = Field(
        None, validation_alias=AliasPath("current", "victoryMethod")
    )


class Bookmaker(ReplyPart):
    id: Id = Field(validation_alias=AliasPath("provider", "id"))
    home_athlete_odds: Price
    away_athlete_odds: Price


class Odds(ReplyPart):
    items: Entries


class Total(ReplyPart):
    name: Text
    display_value: Text


class Biography(ReplyPart):
    id: Id
    nickname: OptionalText = None
    gym: OptionalText = Field(None, validation_alias=AliasPath("association", "name"))
    citizenship: OptionalText = None
    born: OptionalText = Field(None, validation_alias="displayDOB")
    display_height: OptionalText = None
    display_reach: OptionalText = None
    stance: OptionalText = Field(None, validation_alias=AliasPath("stance", "text"))
    statistics: Annotated[Entries | None, OrNone] = Field(
        None, validation_alias=AliasPath("statsSummary", "statistics")
    )


class PastFight(ReplyPart):
    game_date: Time
    game_result: OptionalText = None
    opponent: Name = Field(validation_alias=AliasPath("opponent", "displayName"))
    name: OptionalText = None
    short_name: OptionalText = None
    how: OptionalText = Field(None, validation_alias=AliasPath("status", "result", "name"))
    period: Annotated[Annotated[int, Field(ge=1, le=9)] | None, OrNone] = Field(
        None, validation_alias=AliasPath("status", "period")
    )


class CareerPage(ReplyPart):
    athlete: Biography
    events_map: Annotated[dict[str, Any] | None, OrNone] = None


class StatisticEntry(ReplyPart):
    name: Text
    value: Annotated[float, Field(ge=0, le=10_000)]


class Category(ReplyPart):
    stats: Entries


class StatisticsReply(ReplyPart):
    categories: list[Category] = Field([], validation_alias=AliasPath("splits", "categories"))


S = TypeVar("S", bound=ReplyPart)


def linked_id(link: str) -> str | None:
    """The id in a link. ESPN's links name a private host, so only the id at their end is of use."""
    found = re.search(r"/([0-9]{1,18})(\?|$)", link)
    return found[1] if found else None


def read_or_none(shape: type[S], value: object) -> S | None:
    try:
        return shape.model_validate(value)
    except ValidationError:
        return None


def each_readable(shape: type[S], values: list[object]) -> list[S]:
    return [read for value in values if (read := read_or_none(shape, value))]


def require(shape: type[S], reply: object, what: str) -> S:
    read = read_or_none(shape, reply)
    if read is None:
        raise FeedError(f"ESPN's {what} reply is empty, or not in the form that Cageside knows.")
    return read
