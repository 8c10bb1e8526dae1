"""Every kind of event, as a type. An event records what was decided, and never changes.

Field names are the journal's keys and the keys of `log --json`. Characters go by id, and are
None for someone with no badge.
"""

from datetime import datetime
from typing import Literal, NamedTuple

from terminal.rules.body.conditions import Condition
from terminal.rules.body.effects import Effect
from terminal.rules.body.sheets import Tables
from terminal.rules.game import Insight
from terminal.rules.stored import Stamped, Stored

Result = Literal["side_1", "side_2", "draw", "both_hit", "both_forfeit"]
WINS: tuple[Result, Result] = ("side_1", "side_2")
Act = Literal["damage", "action", "mercy"]
Cause = Literal["master", "fight", "shot"]
DeskAct = Literal["opened", "wrong_pin", "exit", "power_off", "load_game"]


class Place(NamedTuple):
    """Where an event is replayed. Places sort in that order."""

    second: datetime
    serial: int
    is_at_own_date: bool  # an event that was moved here comes just before one that belongs here
    own_order: tuple[datetime, int]  # among those that were moved to one moment
    time: datetime  # from which its timers run


class BaseEvent(Stamped, frozen=True, kw_only=True):
    dated: bool = False  # it goes by `at`, as given with --at, and not by its boot
    date: datetime | None = None  # in place of a dated event's `at`, if that is known to be wrong
    place: Place | None = None  # if a dated event is known to come before its date


class Gift(Stored, frozen=True):
    effect: Effect
    provided: Condition = ()


class Strike(Stored, frozen=True):
    """Rule 60: what a weapon and a card add to a hit."""

    weapon: tuple[str, ...] = ()  # its id and tags
    pierces: bool = False
    gifts: tuple[Gift, ...] = ()


class Wound(Stored, frozen=True):
    character: str
    damage: int  # negative damage heals
    strike: Strike | None = None


class RecordedFighter(Stored, frozen=True):
    character: str | None
    power: str
    illegal: tuple[str, ...]
    card: str | None
    skill: str | None
    weapon: str | None


class RecordedSide(Stored, frozen=True):
    power: str | None
    leader: str | None
    fighters: tuple[RecordedFighter, ...]


class DueBlow(Stored, frozen=True):
    """What happens if the winner walks away without choosing."""

    target: str
    wounds: tuple[Wound, ...]


class Round(BaseEvent, frozen=True, tag="round"):
    result: Result
    decider: str | None
    damage: int | None
    may_shoot: tuple[str, ...]
    sides: tuple[RecordedSide, RecordedSide]
    wounds: tuple[Wound, ...]
    due: DueBlow | None = None  # given when a Choice is to follow
    confirmed_by: str | None = None  # rule 37: who said that a passive defender was there

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(it.character for side in self.sides for it in side.fighters if it.character)

    def fighter(self, character: str) -> RecordedFighter | None:
        fighters = (fighter for side in self.sides for fighter in side.fighters)
        return next((fighter for fighter in fighters if fighter.character == character), None)


class Choice(BaseEvent, frozen=True, tag="choice"):
    round: str
    by: str | None
    act: Act
    action: str | None
    target: str | None
    wounds: tuple[Wound, ...]
    effect: Effect | None = None  # what the action gave to the target
    fought: tuple[str, ...] = ()  # the round's characters, for whom it ends with this


class Shot(BaseEvent, frozen=True, tag="shot"):
    shooter: str
    weapon: str | None
    target: str | None
    result: Literal["hit", "miss"]
    hit: str | None
    wounds: tuple[Wound, ...]
    round: str | None  # for an ally's shot
    card: str | None = None  # the copy whose shots are counted


class Dose(BaseEvent, frozen=True, tag="dose"):
    ref: str
    doses: int  # how many the label holds
    to: str | None
    by: str | None
    effect: Effect
    seems: Effect | None
    confirmed_by: str | None = None  # rule 37: who said that the taker was there
    provided: Condition = ()  # rule 55: the `target` that was met only on the giver's word


class SkillUse(BaseEvent, frozen=True, tag="skill"):
    """A non-combat skill."""

    card: str
    skill: str
    by: str | None
    to: str | None
    effect: Effect | None = None
    reveals: Insight | None = None
    label: str | None = None  # the one that was identified
    confirmed_by: str | None = None  # rule 37: who said that the other was there
    provided: Condition = ()  # rule 55: the `target` that was met only on the user's word


class EffectChange(BaseEvent, frozen=True, tag="effect"):
    """A master gives an `effect` with no label, or `ends` one."""

    to: str | None  # None: `everyone`
    effect: Effect | None = None
    seems: Effect | None = None
    ends: str | None = None
    everyone: tuple[str, ...] = ()  # rule 61: those who met the master's condition


class HealthChange(BaseEvent, frozen=True, tag="health"):
    cause: Cause
    by: str | None
    wounds: tuple[Wound, ...]


class Overrule(BaseEvent, frozen=True, tag="overrule"):
    round: str
    result: Result
    wounds: tuple[Wound, ...]


class MassBattle(BaseEvent, frozen=True, tag="battle"):
    """Who chooses the split was shown. That tells something of the cards, even if nobody fights."""

    fighters: tuple[tuple[str, ...], ...]  # by side; the anonymous go by their cards
    chooser: int | None  # a side, from 0, or None for the master


class Undo(BaseEvent, frozen=True, tag="undo"):
    event: str
    also: tuple[str, ...] = ()  # other terminals' undos of the same, which go with it


class Revocation(BaseEvent, frozen=True, tag="revoke"):
    ref: str


class Assignment(BaseEvent, frozen=True, tag="assign"):
    blank: str
    ref: str
    copy_of: str | None
    revokes: str | None


class ClockSetting(BaseEvent, frozen=True, tag="clock"):
    """A master says that the time is `at`."""

    was: datetime | None  # None: the time was only confirmed


class DeskNote(BaseEvent, frozen=True, tag="desk"):
    act: DeskAct


class Reset(BaseEvent, frozen=True, tag="reset"):
    """The demo starts afresh: earlier events no longer count."""


class Edit(BaseEvent, frozen=True, tag="edit"):
    """A terminal takes up other tables. `history/edits.py` says whether they come into force."""

    tables: Tables
    home: str  # which terminal, as its marks say
    first: bool = False  # it knew of no tables
    silent: bool = False  # as far as it knew, they changed nothing


class Pause(BaseEvent, frozen=True, tag="pause"):
    pass


class Resume(BaseEvent, frozen=True, tag="resume"):
    pass


class Start(BaseEvent, frozen=True, tag="start"):
    """A new run."""


class PlayedOn(BaseEvent, frozen=True, tag="game_time"):
    """Rule 54: a master says that the silence before this was game time."""


class Vouch(BaseEvent, frozen=True, tag="vouch"):
    """Rule 55: a master says that someone who cannot act here was helped at another terminal."""

    character: str
    blocked_by: tuple[str, ...]  # the effects that were said to be over
    news: int  # how many of other terminals' events about them were known


class Objection(BaseEvent, frozen=True, tag="objection"):
    """Rule 62: a character says that they were not there for what was done on someone's word."""

    event: str
    character: str


class Told(BaseEvent, frozen=True, tag="told"):
    """A player has been shown how their character is, so no terminal need call them again."""

    character: str
    feelings: tuple[str, ...] | None = None  # None: they saw only that they are down or dead


Play = Round | Shot | Dose | SkillUse
BodyEvent = Play | Choice | EffectChange | HealthChange | Overrule
TimeEvent = Pause | Resume | Start | PlayedOn
CardEvent = Revocation | Assignment
Event = (
    BodyEvent
    | TimeEvent
    | CardEvent
    | MassBattle
    | Undo
    | Edit
    | Vouch
    | Objection
    | Told
    | ClockSetting
    | DeskNote
    | Reset
)


def is_silent(record: object) -> bool:
    """Whether it only notes what a terminal holds or has shown, and so is not counted."""
    return isinstance(record, Told) or (isinstance(record, Edit) and record.silent)


def kind_of(event: Event) -> str:
    return str(event.__struct_config__.tag)
