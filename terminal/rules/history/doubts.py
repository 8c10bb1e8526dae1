"""What no terminal would have allowed, had it known all the events. The events stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from terminal.rules.body.body import Body
from terminal.rules.events import BodyEvent, Choice, Dose, Overrule, Place, Round, Shot, SkillUse
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.scores import SECRET_REASONS, score
from terminal.rules.game import Game
from terminal.rules.game_time import GameTime, game_time
from terminal.rules.history.history import History
from terminal.rules.impacts import impacts_of
from terminal.rules.limits import Uses, allowance, tallies_in, tally_of
from terminal.rules.names import fold
from terminal.rules.permissions import (
    Activity,
    Actor,
    BeingTreated,
    Fighting,
    Getting,
    Giving,
    Permission,
    Shooting,
    Taking,
    UsingSkill,
    embodied,
    may,
    together,
)
from terminal.rules.time.timeline import Timeline


class Doubt(NamedTuple):
    event: BodyEvent
    reason: str  # a refusal's code, or an illegal card's


class _Turn(NamedTuple):
    place: Place
    is_overrule: bool  # it shares its round's place, and comes after it
    id: str
    event: BodyEvent


class Review:
    """Replays everyone's events in one order, and asks each one's permission again.

    It goes by today's tables, and passes over whatever is no longer in them.
    """

    def __init__(self, game: Game, history: History) -> None:
        self._game, self._history = game, history
        self._characters = {fold(who.id): who for who in game.characters.values()}
        self._start()

    def _start(self) -> None:
        self._timeline: Timeline = self._history.timeline()
        self._read: int = 0
        self._last: _Turn | None = None
        self._doubts: list[Doubt] = []
        self._bodies: dict[str, Body] = {}
        self._uses: defaultdict[str, Uses] = defaultdict(Uses)
        self._doses: defaultdict[str, int] = defaultdict(int)

    def doubts(self) -> list[Doubt]:
        index, timeline = self._history.index, self._history.timeline()
        if timeline is not self._timeline:
            self._start()
        events = list(index)
        new = [it for it in events[self._read :] if isinstance(it, BodyEvent)]
        standing = filter(index.is_in_force, new)
        steps = sorted(
            _Turn(timeline.place(it), type(it) is Overrule, it.id, it) for it in standing
        )
        if steps and self._last and steps[0] < self._last:
            self._start()
            return self.doubts()
        for step in steps:
            self._review(step)
        self._read = len(events)
        return list(self._doubts)

    def _review(self, step: _Turn) -> None:
        event, now = step.event, game_time(step.place.time)
        self._last = step
        if reason := next(self._reasons(event, now), None):
            self._doubts.append(Doubt(event, reason))
        if isinstance(event, Round | SkillUse):
            for tally in tallies_in(event):
                self._uses[tally] = self._uses[tally].and_one(now)
        if isinstance(event, Dose):
            self._doses[fold(event.ref)] += 1
        if self._history.index.counts(event):
            for who, impact in impacts_of(event):
                if fold(who) in self._characters:
                    self._body(fold(who)).undergo(impact, now, event.id)

    def _reasons(self, event: BodyEvent, now: GameTime) -> Iterator[str]:
        if any(self._was_revoked(ref, now) for ref in _cards_in(event)):
            yield "revoked"
        if isinstance(event, Dose) and self._doses[fold(event.ref)] >= event.doses:
            yield "spent"
        if refusal := together(*self._permissions(event, now)).refusal:
            yield refusal.code
        if isinstance(event, Round):
            yield from self._illegal_cards(event, now)

    def _permissions(self, event: BodyEvent, now: GameTime) -> Iterator[Permission]:
        game = self._game

        def asks(who: str | None, activity: Activity, fighter: Fighter) -> Iterator[Permission]:
            if not who or fold(who) in self._characters:
                yield may(self._actor(who, fighter, now), activity)

        match event:
            case Round():
                for fighter in (it for side in event.sides for it in side.fighters):
                    yield from asks(fighter.character, Fighting(), Fighter())
            case Choice() if event.effect and (row := game.effects.get(event.effect.id)):
                yield from asks(event.target, Getting(row), Fighter())
            case Shot() if weapon := game.weapons.get(event.weapon or ""):
                yield from asks(event.shooter, Shooting(), Fighter(weapon=weapon))
            # With no giver, a master has vouched for it.
            case Dose() if event.by and (drug := game.drugs.get((event.seems or event.effect).id)):
                yield from asks(event.to, Taking(drug), Fighter())
                yield from asks(event.by, Giving(drug), Fighter())
            case SkillUse() if skill := game.skills.get(event.skill):
                user = self._holder(event.by, event.skill, event.card, now)
                yield from asks(event.by, UsingSkill(skill), user)
                effect = game.effects.get(skill.effect or "")
                yield from asks(event.to, BeingTreated(effect), Fighter())

    def _illegal_cards(self, round_: Round, now: GameTime) -> Iterator[str]:
        """Only faults that another terminal's events can bring, in cards that were found legal."""
        recorded = [side.fighters for side in round_.sides]
        skills = (self._game.skills.get(it.skill or "") for side in recorded for it in side)
        if not any(it and (it.is_limited or it.trait or it.opponent_trait) for it in skills):
            return
        if any(
            it.character and fold(it.character) not in self._characters
            for side in recorded
            for it in side
        ):
            return
        sides = [
            tuple(
                self._actor(
                    it.character, self._holder(it.character, it.skill, it.card, now), now
                ).fighter
                for it in side
            )
            for side in recorded
        ]
        for place, side in enumerate(sides):
            for fighter, was in zip(side, recorded[place], strict=True):
                faults = score(self._game.settings, fighter, side, sides[1 - place], None).faults
                for fault in () if was.illegal else faults:
                    if fault.reason in (*SECRET_REASONS, "used_up", "resting"):
                        yield fault.reason

    def _holder(
        self, who: str | None, skill_id: str | None, card: str | None, now: GameTime
    ) -> Fighter:
        if not (skill := self._game.skills.get(skill_id or "")):
            return Fighter()
        uses = self._uses[tally_of(who, skill.id, card or "")]
        return Fighter(skill=skill, allowance=allowance(skill, uses, now))

    def _actor(self, who: str | None, fighter: Fighter, now: GameTime) -> Actor:
        if not who:
            return Actor(fighter)
        body = self._body(fold(who)).wait(now)
        fighter = embodied(replace(fighter, character=self._characters[fold(who)]), body)
        return Actor(fighter, body, now=now)

    def _body(self, who: str) -> Body:
        if who not in self._bodies:
            self._bodies[who] = Body(self._game.sheet(self._characters[who]), self._game.reactions)
        return self._bodies[who]

    def _was_revoked(self, ref: str, now: GameTime) -> bool:
        """An event does not say whether a card or its replacement was shown."""
        index = self._history.index
        revocations = index.revocations(ref)
        if not revocations or index.is_replaced(ref):
            return False
        return any(game_time(self._timeline.place(it).time) < now for it in revocations)


def _cards_in(event: BodyEvent) -> list[str]:
    match event:
        case Round():
            return [it.card for side in event.sides for it in side.fighters if it.card]
        case Dose():
            return [event.ref]
        case SkillUse():
            return [event.card]
        case _:
            return []
