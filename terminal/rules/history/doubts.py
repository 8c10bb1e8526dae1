"""What no terminal would have allowed, had it known all the events. The events stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from terminal.rules.body.body import Body
from terminal.rules.body.conditions import Facts, meets
from terminal.rules.body.replay import Step, Telling, after
from terminal.rules.events import (
    BodyEvent,
    Choice,
    Dose,
    Objection,
    Overrule,
    Place,
    Play,
    Round,
    Shot,
    SkillUse,
    Vouch,
)
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.scores import SECRET_REASONS, score
from terminal.rules.game import Character
from terminal.rules.game_time import GameTime
from terminal.rules.history.snapshot import Snapshot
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


class Doubt(NamedTuple):
    event: BodyEvent | Vouch
    reason: str  # a refusal's code, or an illegal card's


class _Turn(NamedTuple):
    place: Place
    id: str
    event: BodyEvent | Vouch


def doubts(snapshot: Snapshot) -> list[Doubt]:
    """In the snapshot's run. A review is kept, and goes on from where it stopped if it can."""
    tables = snapshot.game.tables.digest, len(snapshot.versions)
    key = ("doubts", snapshot.run, snapshot.began(), tables)
    reviews = snapshot.history.kept(key, list[_Review])
    if not (reviews and reviews[0].catch_up()):
        reviews[:] = [_Review(snapshot)]
        reviews[0].catch_up()
    index, place = snapshot.history.index, snapshot.history.timeline.place
    standing = filter(index.is_in_force, index.of_kind(Objection))
    objected = (index.event(it) for it in dict.fromkeys(it.event for it in standing))
    return reviews[0].doubts + [
        Doubt(it, "objected")
        for it in objected
        if isinstance(it, Play) and index.is_in_force(it) and snapshot.run.holds(place(it))
    ]


class _Review:
    """Replays everyone's events in one order, and asks each one's permission again.

    It goes by today's cards, and passes over whatever is no longer in the tables.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._game, self._history = snapshot, snapshot.game, snapshot.history
        self._timeline, self._schedule = self._history.timeline, self._history.schedule
        self._characters = {fold(who.id): who for who in self._game.characters.values()}
        self._read = 0
        self._last: _Turn | None = None
        self.doubts: list[Doubt] = []
        self._bodies: dict[
            str, tuple[list[Body], list[tuple[Place, Step]]]
        ] = {}  # and edits to come
        self._tellings: list[Telling] = (
            ["true", "believed"] if self._game.asks_about_fakes else ["true"]
        )
        self._uses: defaultdict[str, Uses] = defaultdict(Uses)
        self._doses: defaultdict[str, int] = defaultdict(int)

    def catch_up(self) -> bool:
        """False if a new event comes before one that is already reviewed."""
        index, events = self._history.index, list(self._history.index)
        new = (it for it in events[self._read :] if isinstance(it, BodyEvent | Vouch))
        turns = sorted(
            _Turn(place, it.id, it)
            for it in filter(index.is_in_force, new)
            if not isinstance(it, Overrule)
            and self._snapshot.run.holds(place := self._timeline.place(it))
        )
        if turns and self._last and turns[0] < self._last:
            return False
        for self._last in turns:
            self._review(self._last.event, self._schedule.game_time(self._last.place.time))
        self._read = len(events)
        return True

    def _review(self, event: BodyEvent | Vouch, now: GameTime) -> None:
        if reason := next(self._reasons(event, now), None):
            self.doubts.append(Doubt(event, reason))
        if isinstance(event, Round | Shot | SkillUse):
            for tally in tallies_in(event):
                self._uses[tally] = self._uses[tally].and_one(now)
        if isinstance(event, Dose):
            self._doses[fold(event.ref)] += 1
        # An overrule's blow takes the place of its round's, so it lands first.
        index = self._history.index
        for done in filter(None, (index.overrule_of(event.id), event)):
            for who, impact in () if isinstance(done, Vouch) else impacts_of(done):
                if index.has_effect(done, impact):
                    self._body(who, now)
                    self._undergo(who, Step(impact, now, done.id))

    def _undergo(self, who: str, step: Step) -> None:
        for body, telling in zip(self._bodies[fold(who)][0], self._tellings, strict=True):
            after(step, [body], telling, {})

    def _reasons(self, event: BodyEvent | Vouch, now: GameTime) -> Iterator[str]:
        if isinstance(event, Vouch):
            body = self._body(event.character, now)
            yield from ["dead" if body.dead else "incapacitated"] if not body.capable else ()
            yield from ("blocked" for it in body.effects if it.id in event.blocked_by)
            return
        if any(map(self._was_revoked, _cards_in(event))):
            yield "revoked"
        if isinstance(event, Dose) and self._doses[fold(event.ref)] >= event.doses:
            yield "spent"
        if refusal := together(*self._permissions(event, now)).refusal:
            yield refusal.code
        if isinstance(event, Dose | SkillUse) and event.provided and event.to:
            facts = self._body(event.to, now).facts
            facts = facts._replace(is_self=event.by == event.to, terminal=event.terminal)
            yield from () if meets(facts, event.provided) else ["target"]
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
                yield from asks(
                    event.shooter,
                    Shooting(),
                    Fighter(
                        weapon=weapon, shots=allowance(weapon, self._uses[event.card or ""], now)
                    ),
                )
            # With no giver, a master has vouched for it.
            case Dose() if event.by and (drug := game.drugs.get((event.seems or event.effect).id)):
                yield from asks(event.to, Taking(drug, event.by == event.to), Fighter())
                yield from asks(event.by, Giving(drug, event.by == event.to), Fighter())
            case SkillUse() if skill := game.skills.get(event.skill):
                user = self._holder(event.by, event.skill, event.card, now)
                yield from asks(event.by, UsingSkill(replace(skill, weapon=())), user)
                effect = game.effects.get(skill.effect or "")
                yield from asks(event.to, BeingTreated(effect, event.by == event.to), Fighter())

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
        terminal = self._last.event.terminal if self._last else ""
        if not who:
            return Actor(replace(fighter, facts=Facts(terminal=terminal)))
        body = self._body(who, now)
        fighter = embodied(
            replace(fighter, character=self._characters[fold(who)]),
            body,
            terminal,
            *self._bodies[fold(who)][0][1:],
        )
        return Actor(fighter, body, now=now)

    def _body(self, who: str, now: GameTime) -> Body:
        if fold(who) not in self._bodies:
            character = self._characters.get(fold(who)) or Character(who, who)
            start, edits = self._snapshot.edits_of(character)
            self._bodies[fold(who)] = [Body(who, start) for _ in self._tellings], edits
        bodies, edits = self._bodies[fold(who)]
        while edits and self._last and edits[0][0] < self._last.place:
            self._undergo(who, edits.pop(0)[1])
        for body in bodies:
            body.wait(now)
        return bodies[0]

    def _was_revoked(self, ref: str) -> bool:
        """An event does not say whether a card or its replacement was shown."""
        index = self._history.index
        revocations = index.revocations(ref)
        if not revocations or not self._last or index.is_replaced(ref):
            return False
        return any(self._timeline.place(it).time < self._last.place.time for it in revocations)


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
