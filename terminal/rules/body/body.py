"""Rules 16, 34, 35, 38-44 and 57-59: one character's health and effects, as time passes.

At one instant, effects first end, all together. Then effects act, one by one in the order taken.
Then someone who has bled long enough dies, and only then do events happen. `until` and `when` are
judged after each of those steps.
"""

from __future__ import annotations

from collections.abc import Hashable
from copy import copy
from hashlib import sha256
from typing import Literal, NamedTuple

from terminal.rules.body import conditions
from terminal.rules.body.active import ActiveEffect, Source, through_armour, with_one_more
from terminal.rules.body.conditions import (
    Condition,
    Facts,
    Moment,
    Status,
    is_secret,
    meets,
)
from terminal.rules.body.effects import Effect, altered
from terminal.rules.body.impacts import End, Fought, Give, Harm, Impact, SetSheet
from terminal.rules.body.reactions import Reactions
from terminal.rules.game_time import LONG_AGO, NEVER, GameTime, later
from terminal.rules.names import fold, folded

FELT_FOR = 30  # minutes, for an effect that runs out at once

How = Literal["wound", "effect", "overdose", "killed", "bled_out", "revived", "edit", "full"]


class HealthShift(NamedTuple):
    """A change of health, or between life and death."""

    at: GameTime
    before: int
    after: int
    how: How
    full: int
    event: str  # the id of the one that set it off
    effect: Effect | None


class Body:
    def __init__(self, who: str, start: SetSheet) -> None:
        self._who = fold(who)
        self._way: int | None = None
        self.has_guessed = False
        self.sheet, self._reactions = start.sheet, Reactions(start.reactions)
        self.health = self.full = start.sheet.full
        self.dead = False
        self.dies_at: GameTime | None = None
        self.doses: tuple[ActiveEffect, ...] = ()  # pending and active, in the order taken
        self.shifts: list[HealthShift] | None = None  # a list, to have them noted
        self.last_fall: tuple[GameTime, str] | None = None  # or death; with the event, for a wound
        self.overdosed_at = LONG_AGO
        self._felt: dict[str, GameTime] = {}  # until when
        self._draws: dict[str, tuple[str, int]] = {}  # by row: the last event, and its count
        self._known: tuple[object, object, object, Facts] = (None, None, None, Facts())
        self._moments: tuple[Moment, ...] = ()
        self._count_began: GameTime | None = None
        self._now, self._wakes_at = LONG_AGO, NEVER
        self._cause = self._felled_by = ""

    def copy(self) -> Body:
        twin = copy(self)
        twin._felt, twin._draws = dict(self._felt), dict(self._draws)
        twin._reactions = self._reactions.copy()
        return twin

    def guessing(self, way: int) -> Body:
        """A copy in which a branch fails so many times, and then holds."""
        twin = self.copy()
        twin._way, twin.has_guessed = way, False
        return twin

    def state_key(self) -> Hashable:
        """Equal for two bodies that will go on alike, feelings aside."""
        reactions = self._reactions.state_key(self._now)
        return self.health, self.dead, self._count_began, self.doses, reactions

    @property
    def capable(self) -> bool:
        return self.health > 0

    @property
    def is_whole(self) -> bool:
        """Unhurt, and under no effect."""
        return self.health == self.full and not self.doses

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The active ones, each once: doses of the same do not add up."""
        return tuple({dose.key: dose.effect for dose in self.doses if dose.acted}.values())

    @property
    def armour(self) -> int:
        return sum(dose.armour for dose in self.doses)

    @property
    def feels(self) -> list[str]:
        felt = (text for text, until in self._felt.items() if self._now < until)
        return list(dict.fromkeys((*(it.feels for it in self.effects if it.feels), *felt)))

    @property
    def feels_an_overdose(self) -> bool:
        return not self.dead and self._now < later(self.overdosed_at, FELT_FOR)

    @property
    def stable_until(self) -> GameTime | None:
        stable = (it.end for it in self.doses if it.acted and it.effect.state == "stable")
        return max(stable, default=None)

    @property
    def facts(self) -> Facts:
        """Asked for several times in each step, so the last is kept."""
        doses, sheet, health, facts = self._known
        if not (
            doses is self.doses
            and sheet is self.sheet
            and health == (self.health, self.full, self.dead)
        ):
            facts = self._facts()
            self._known = self.doses, self.sheet, (self.health, self.full, self.dead), facts
        return facts

    def _facts(self) -> Facts:
        traits: set[str | Status] = {*map(fold, self.sheet.traits)}
        for effect in self.effects if self.doses else ():
            traits.update(map(fold, effect.gives), [conditions.HELPLESS] * ("all" in effect.blocks))
        if self.health < self.full:
            traits.add(conditions.WOUNDED)
        if not self.health:
            traits.update((conditions.DOWN, conditions.HELPLESS), [conditions.DEAD] * self.dead)
        return Facts(
            frozenset(traits), tuple(it.dosed for it in self.doses), self.health, self.armour
        )

    def overdoses_on(self, effect: Effect) -> bool:
        """Whether one more dose would be too many."""
        if effect.overdose is None:
            return False
        return 1 + sum(dose.key == fold(effect.id) for dose in self.doses) >= effect.overdose

    def damage_from(self, hit: Harm) -> int:
        """Before armour."""
        return max(
            0, hit.damage + int(altered(self.effects, "wounds", hit.weapon) if self.doses else 0)
        )

    def wait(self, until: GameTime) -> Body:
        while self._wakes_at <= until and self._wakes_at < NEVER:
            self._now = self._wakes_at
            self._happen()
        self._now = until
        return self

    def undergo(self, impact: Impact, now: GameTime, event: str) -> None:
        self.wait(now)
        self._cause = event
        self._reactions.interrupt()
        self._end_streaks()
        match impact:
            case Harm():
                self._suffer(impact)
                if impact.ends_a_round:
                    return
            case Fought():
                self._moments += (Moment("fought"),)
            case Give():
                unnamed = impact.origin == "start"
                source = Source(impact.origin, event, impact.is_self, impact.terminal, unnamed)
                if not impact.provided or self._passes(impact.provided, source, impact.effect, 0):
                    self._take(impact.effect, source, at_once=True)
            case End(effect):
                self._end(frozenset([fold(effect)]))
            case SetSheet():
                self._edit(impact)
        self._settle(by_itself=False)
        self._end_streaks()
        self.wait(now)

    def _happen(self) -> None:
        """The first thing that is due at this instant."""
        now = self._now
        due = [dose for dose in self.doses if dose.acted and dose.end <= now]
        if due:
            self._run_out(due)
        elif due := [dose for dose in self.doses if not dose.acted and dose.onset <= now][:1]:
            self._act(due[0])
        elif self.dies_at is not None and self.dies_at <= now:
            self._cause = self._felled_by
            self._die("bled_out", None)
        # Effects that give themselves cannot end a streak, or two could take turns for ever.
        if interrupts := any(dose.source.origin != "automatic" for dose in due):
            self._reactions.interrupt()
        self._settle(by_itself=True)
        if interrupts:
            self._end_streaks()

    def _suffer(self, harm: Harm) -> None:
        damage = harm.damage
        if harm.blow:
            damage = self.damage_from(harm)
            self._moments += (Moment("hit", harm.weapon),)
            if self.doses and not harm.pierces:
                self.doses, damage = through_armour(self.doses, damage)
        if damage < 0 and self.dead:
            self._revive(-damage, None)
        else:
            self._hurt(damage, "wound", None)

    def _edit(self, edit: SetSheet) -> None:
        """Rule 51."""
        before, full = self.health, self.full
        if edit.sheet.bleed_out != self.sheet.bleed_out:
            self._count_began = None
        self.sheet = edit.sheet
        self._end(self._reactions.replace(edit.reactions))
        self.full = self._full()
        self.health = self.full if before == full else min(before, self.full)
        if self.full != full and not self.dead:
            self._note(before, "edit", None)

    def _take(self, effect: Effect | None, source: Source, *, at_once: bool = False) -> None:
        """Unless `at_once`, one with no delay acts after those that were taken earlier."""
        failures = 0
        while effect and effect.target:
            source = source._replace(branched=True)
            if self._passes(effect.target, source, effect, failures):
                break
            effect, failures = effect.otherwise, failures + 1
        if not effect or (self.dead and effect.state != "alive"):
            return
        too_many = self.overdoses_on(effect)
        onset = later(self._now, effect.delay) if effect.delay else self._now
        dose = ActiveEffect(fold(effect.id), effect, source, onset, effect.end(onset))
        if too_many and effect.delay:
            self._hurt(effect.overdose_damage, "overdose", effect)
        elif too_many:
            # After the drug has acted, or an overdose of a healing drug would cost nothing.
            dose = dose._replace(overdose=True)
        self.doses = with_one_more(self.doses, dose)
        if effect.until and dose.is_ended_by(self.facts):
            self.doses = self.doses[:-1]
        elif at_once and not effect.delay:
            self._act(dose)

    def _passes(self, target: Condition, source: Source, effect: Effect, failures: int) -> bool:
        """Rule 58. The event's id is random, so nobody can foresee a draw, and it never changes."""
        if self._way is not None:
            self.has_guessed = True
            return failures >= self._way
        key = fold(effect.id)
        event, count = self._draws.get(key, ("", 0))
        self._draws[key] = source.event, (count + 1 if event == source.event else 0)
        seed = sha256(ascii((self._who, key, self._draws[key])).encode()).digest()
        draw = int.from_bytes(seed[:6]) / 256**6 * 100
        facts = self.facts._replace(is_self=source.is_self, terminal=source.terminal, draw=draw)
        return meets(facts, target)

    def _act(self, dose: ActiveEffect) -> None:
        effect, self._cause = dose.effect, dose.source.event
        cured, begins = (
            folded(effect.cures),
            not any(it.acted and it.key == dose.key for it in self.doses),
        )
        acted = dose._replace(acted=True, armour=effect.extra_health, overdose=False)

        def after(other: ActiveEffect) -> ActiveEffect:
            if other is dose:
                return acted
            for it in effect.changes if other.acted else ():
                if it.what == "time" and other.key in folded(it.of):
                    other = other.prolonged(it.amount, self._now)
            return other._replace(armour=0) if other.armour and other.key == dose.key else other

        self.doses = tuple(after(it) for it in self.doses if it is dose or it.key not in cured)
        self._resize(effect if begins else None)
        if effect.feels and dose.end == dose.onset:
            self._felt[effect.feels] = later(self._now, FELT_FOR)
        if effect.state == "stable":  # even if it ends in this same instant
            self._count_began = None
        if self.dead:
            self._revive(effect.health, effect)
        elif effect.state == "dead":
            self._die("killed", effect)
        else:
            self._hurt(-effect.health, "effect", effect)
        if dose.overdose:
            self._hurt(effect.overdose_damage, "overdose", effect)
        if dose.end == dose.onset and not self.dead:
            self._run_out([acted])

    def _run_out(self, ended: list[ActiveEffect]) -> None:
        self.doses = tuple(dose for dose in self.doses if not (dose.acted and dose in ended))
        self._resize()
        going_on = {dose.key for dose in self.doses}
        for dose in {dose.key: dose for dose in ended}.values():
            self._cause = dose.source.event
            for follower in () if dose.key in going_on else dose.effect.then:
                self._take(follower, dose.source.leading_on())

    def _end(self, keys: frozenset[str]) -> None:
        self.doses = tuple(dose for dose in self.doses if dose.key not in keys)

    def _full(self) -> int:
        return max(1, self.sheet.full + int(altered(self.effects, "full") if self.doses else 0))

    def _resize(self, begun: Effect | None = None) -> None:
        """Rule 59: full health follows the effects, and one that raises it brings the health."""
        before, full = self.health, self._full()
        gain = max(0, int(altered([begun], "full"))) if begun and begun.changes and before else 0
        if full != self.full or gain:
            self.full, self.health = full, min(full, before + gain)
            if not self.dead:
                self._note(before, "full", begun)

    def _hurt(self, damage: int, how: How, effect: Effect | None) -> None:
        before = self.health
        self.health = 0 if self.dead else max(0, min(self.full, before - damage))
        if before and not self.health:
            self._felled_by = self._cause
            self._moments += (Moment("fell"),)
            self.last_fall = self._now, self._cause if how == "wound" else ""
        if how == "overdose":
            self.overdosed_at = self._now
        if self.health:
            self._count_began = None
        if self.health != before:
            self._note(before, how, effect)

    def _die(self, how: How, effect: Effect | None) -> None:
        before = self.health
        self.health, self.dead, self.doses, self._felt = 0, True, (), {}
        self.full, self.last_fall = self._full(), (self._now, "")
        self._note(before, how, effect)

    def _revive(self, health: int, effect: Effect | None) -> None:
        self.health, self.dead = max(0, min(self.full, health)), False
        self._felled_by = self._cause
        self._note(0, "revived", effect)

    def _note(self, before: int, how: How, effect: Effect | None) -> None:
        if self.shifts is not None:
            shift = (self._now, before, self.health, how, self.full, self._cause, effect)
            self.shifts.append(HealthShift(*shift))

    def _settle(self, *, by_itself: bool) -> None:
        """After anything has changed: what ends, what gives itself, and when the next is due."""
        while True:
            moments, self._moments = self._moments, ()
            self._end_what_is_over(moments)
            due = (
                self._reactions.due(self.facts, moments, self._now, by_itself=by_itself)
                if self._reactions
                else []
            )
            if not due:
                break
            for effect, when in ((it.effect, it.when) for it in due):
                self._take(effect, Source("automatic", self._cause, branched=is_secret(when)))
            by_itself = True  # and round again: a pending dose can count, or be an overdose
        wakes = [dose.end if dose.acted else dose.onset for dose in self.doses]
        self.dies_at = self._count_ends()
        wakes += [] if self.dies_at is None else [self.dies_at]
        self._wakes_at = min((*wakes, *self._reactions.waiting), default=NEVER)

    def _over(self, moments: tuple[Moment, ...] = ()) -> list[ActiveEffect]:
        """Rules 44 and 57 first. Only then is a `when` that no longer holds looked at."""
        doses = self.doses
        over = [it for it in doses if it.acted and it.effect.state == "stable" and self.health]
        if not over and (watched := [it for it in doses if it.effect.until]):
            facts = self.facts._replace(moments=moments)
            over = [it for it in watched if it.is_ended_by(facts)]
        if not over and doses and self._reactions:
            unmet = self._reactions.unmet(self.facts)
            over = [it for it in doses if it.key in unmet]
        return over

    def _end_what_is_over(self, moments: tuple[Moment, ...]) -> None:
        self._resize()
        while over := self._over(moments):
            self.doses = tuple(it for it in self.doses if it not in over)
            self._resize()

    def _count_ends(self) -> GameTime | None:
        """Rule 44."""
        is_stable = any(dose.acted and dose.effect.state == "stable" for dose in self.doses)
        if self.health or self.dead or self.sheet.bleed_out is None or is_stable:
            self._count_began = None
            return None
        self._count_began = self._now if self._count_began is None else self._count_began
        length = self.sheet.bleed_out + altered(self.effects, "bleed_out")
        return max(self._now, later(self._count_began, max(0, length)))

    def _end_streaks(self) -> None:
        if self._reactions.has_streaks:
            self._reactions.end_streaks(self.facts)
