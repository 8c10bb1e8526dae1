"""Rules 16, 34, 35, 38-44, 50 and 51: one character's health and effects, as time passes."""

from __future__ import annotations

from collections.abc import Hashable
from copy import copy
from datetime import timedelta
from typing import Literal, NamedTuple

from terminal.rules.body.conditions import (
    DEAD,
    DOWN,
    HELPLESS,
    WOUNDED,
    Status,
    Trait,
    Traits,
    meets,
)
from terminal.rules.body.effects import Effect
from terminal.rules.body.impacts import End, Give, Harm, Impact, Origin, SetSheet
from terminal.rules.body.sheets import Reaction, Sheet
from terminal.rules.game_time import LONG_AGO, NEVER, GameTime, later
from terminal.rules.names import fold, folded

FELT_FOR = 30  # minutes, for an effect that runs out at once
MOST_RUNNING = 100  # times that an effect gives itself in a row
_MINUTE = timedelta(minutes=1)


How = Literal["wound", "effect", "overdose", "killed", "bled_out", "revived", "edit"]


class Source(NamedTuple):
    origin: Origin
    event: str  # the id of the one that set it off


class ActiveEffect(NamedTuple):
    key: str  # the effect's folded id
    effect: Effect
    source: Source
    onset: GameTime
    end: GameTime
    acted: bool = False
    armour: int = 0  # what is left of its extra health
    overdose: bool = False  # to be dealt as it acts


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
    def __init__(
        self, sheet: Sheet, reactions: tuple[Reaction, ...], shifts: list[HealthShift] | None = None
    ) -> None:
        self.sheet, self.reactions, self.shifts = sheet, reactions, shifts
        self.health, self.dead = sheet.full, False
        self.dies_at: GameTime | None = None
        self.doses: tuple[ActiveEffect, ...] = ()  # pending and active, in the order taken
        self._felt: dict[str, GameTime] = {}  # until when
        self._last_given: dict[str, GameTime] = {}
        self._running: dict[str, int] = {}
        self._unmet_by_state: dict[Hashable, frozenset[str]] = {}  # a cache, shared by copies
        self._now, self._wakes_at = LONG_AGO, NEVER
        self._cause = self._felled_by = ""

    def copy(self) -> Body:
        twin = copy(self)
        twin._felt, twin._last_given = dict(self._felt), dict(self._last_given)
        twin._running = dict(self._running)
        return twin

    def state_key(self) -> Hashable:
        """Equal for two bodies that will go on alike, feelings aside."""
        waits = [it for it in self._last_given.items() if self._now - it[1] < _MINUTE]
        counts = frozenset((*waits, *self._running.items()))
        return self.health, self.dead, self.dies_at, self.doses, counts

    @property
    def capable(self) -> bool:
        return self.health > 0

    @property
    def is_whole(self) -> bool:
        """Unhurt, and under no effect."""
        return self.health == self.sheet.full and not self.doses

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
    def statuses(self) -> frozenset[Status]:
        holding = {
            WOUNDED: self.health < self.sheet.full,
            DOWN: not self.health,
            DEAD: self.dead,
            HELPLESS: not self.health or any("all" in it.blocks for it in self.effects),
        }
        return frozenset(status for status, holds in holding.items() if holds)

    @property
    def traits(self) -> Traits:
        given: list[Trait] = [fold(trait) for it in self.effects for trait in it.gives]
        return frozenset((*folded(self.sheet.traits), *given, *self.statuses))

    def overdoses_on(self, effect: Effect) -> bool:
        """Whether one more dose would be too many."""
        if effect.overdose is None:
            return False
        return 1 + sum(dose.key == fold(effect.id) for dose in self.doses) >= effect.overdose

    def wait(self, until: GameTime) -> Body:
        while self._wakes_at <= until and self._wakes_at < NEVER:
            self._now = self._wakes_at
            self._happen()
        self._now = until
        return self

    def undergo(self, impact: Impact, now: GameTime, event: str) -> None:
        self.wait(now)
        self._cause = event
        if self._running:
            self._end_streaks()
        match impact:
            case Harm(damage) if damage < 0 and self.dead:
                self._revive(-damage, None)
            case Harm(damage, blow):
                self._hurt(self._through_armour(damage) if blow else damage, "wound", None)
            case Give(provided=provided) if not provided or meets(self.traits, provided):
                self._take(impact.effect, Source(impact.origin, event), at_once=True)
            case End(effect):
                self.doses = tuple(dose for dose in self.doses if dose.key != fold(effect))
            case SetSheet():
                self._edit(*impact)
        self._settle(ends_streaks=True)
        self.wait(now)

    def _edit(self, sheet: Sheet, reactions: tuple[Reaction, ...]) -> None:
        before = self.health
        self.health = sheet.full if before == self.sheet.full else min(before, sheet.full)
        if sheet.bleed_out != self.sheet.bleed_out:
            self.dies_at = None
        gone = folded(it.effect.id for it in self.reactions) - folded(
            it.effect.id for it in reactions
        )
        self.doses = tuple(dose for dose in self.doses if dose.key not in gone)
        self._running = {key: n for key, n in self._running.items() if key not in gone}
        was, self.sheet, self.reactions, self._unmet_by_state = self.sheet, sheet, reactions, {}
        if sheet.full != was.full and not self.dead:
            self._note(before, "edit", None)

    def _happen(self) -> None:
        """The first thing that is due at this instant."""
        now = self._now
        due = [dose for dose in self.doses if dose.acted and dose.end <= now]
        if due:
            self._run_out(due)
        elif due := [dose for dose in self.doses if not dose.acted and dose.onset <= now][:1]:
            self._act(due[0])
        elif self.dies_at and self.dies_at <= now:
            self._cause = self._felled_by
            self._die("bled_out", None)
        # Effects that give themselves cannot end a streak, or two could take turns for ever.
        self._settle(ends_streaks=any(dose.source.origin != "automatic" for dose in due))

    def _take(self, effect: Effect, source: Source, *, at_once: bool = False) -> None:
        """Unless `at_once`, one with no delay acts after those that were taken earlier."""
        if self.dead and effect.state != "alive":
            return
        too_many = self.overdoses_on(effect)
        onset = later(self._now, effect.delay) if effect.delay else self._now
        dose = ActiveEffect(fold(effect.id), effect, source, onset, effect.end(onset))
        if too_many and effect.delay:
            self._hurt(effect.overdose_damage, "overdose", effect)
        elif too_many:
            # After the drug has acted, or an overdose of a healing drug would cost nothing.
            dose = dose._replace(overdose=True)
        self.doses += (dose,)
        if at_once and not effect.delay:
            self._act(dose)

    def _act(self, dose: ActiveEffect) -> None:
        effect, self._cause = dose.effect, dose.source.event
        cured = folded(effect.cures)
        acted = dose._replace(acted=True, armour=effect.extra_health, overdose=False)

        def after(other: ActiveEffect) -> ActiveEffect:
            if other is dose:
                return acted
            return other._replace(armour=0) if other.armour and other.key == dose.key else other

        self.doses = tuple(after(it) for it in self.doses if it is dose or it.key not in cured)
        if effect.feels and dose.end == dose.onset:
            self._felt[effect.feels] = later(self._now, FELT_FOR)
        if effect.state == "stable":  # even if it ends in this same instant
            self.dies_at = None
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
        going_on = {dose.key for dose in self.doses}
        for dose in {dose.key: dose for dose in ended}.values():
            origin, self._cause = dose.source
            for follower in () if dose.key in going_on else dose.effect.then:
                self._take(
                    follower, Source(origin if origin == "automatic" else "chain", self._cause)
                )

    def _through_armour(self, damage: int) -> int:
        if not self.doses or not self.armour or damage < 0:
            return damage
        doses = list(self.doses)
        for index, dose in sorted(enumerate(doses), key=lambda it: it[1].end):
            stopped = min(damage, dose.armour)
            doses[index], damage = dose._replace(armour=dose.armour - stopped), damage - stopped
        self.doses = tuple(doses)
        return damage

    def _hurt(self, damage: int, how: How, effect: Effect | None) -> None:
        before = self.health
        self.health = 0 if self.dead else max(0, min(self.sheet.full, before - damage))
        if before and not self.health:
            self._felled_by = self._cause
        if self.health:
            self.dies_at = None
        if self.health != before:
            self._note(before, how, effect)

    def _die(self, how: How, effect: Effect | None) -> None:
        before = self.health
        self.health, self.dead, self.doses, self._felt = 0, True, (), {}
        self._note(before, how, effect)

    def _revive(self, health: int, effect: Effect | None) -> None:
        self.health, self.dead = max(0, min(self.sheet.full, health)), False
        self._felled_by = self._cause
        self._note(0, "revived", effect)

    def _note(self, before: int, how: How, effect: Effect | None) -> None:
        if self.shifts is not None:
            shift = (self._now, before, self.health, how, self.sheet.full, self._cause, effect)
            self.shifts.append(HealthShift(*shift))

    def _settle(self, *, ends_streaks: bool) -> None:
        """Rules 44 and 50, after anything has changed. Also finds when the next thing is due."""
        if self.health and self._is_stable:
            self.doses = tuple(
                dose for dose in self.doses if not (dose.acted and dose.effect.state == "stable")
            )
        wakes = self._react() if self.reactions else []
        if ends_streaks and self._running:
            self._end_streaks()
        bleed_out = self.sheet.bleed_out
        if self.health or self.dead or bleed_out is None or self._is_stable:
            self.dies_at = None
        else:
            self.dies_at = self.dies_at or later(self._now, bleed_out)
            wakes.append(self.dies_at)
        wakes += (dose.end if dose.acted else dose.onset for dose in self.doses)
        self._wakes_at = min(wakes, default=NEVER)

    @property
    def _is_stable(self) -> bool:
        return any(dose.acted and dose.effect.state == "stable" for dose in self.doses)

    def _react(self) -> list[GameTime]:
        """Returns when those that must wait out their minute are due."""
        while (unmet := self._unmet()) & (present := {dose.key for dose in self.doses}):
            self.doses = tuple(dose for dose in self.doses if dose.key not in unmet)
        waiting = []
        for effect in (it.effect for it in self.reactions):
            key = fold(effect.id)
            if key in unmet or key in present or self._running.get(key, 0) >= MOST_RUNNING:
                continue
            if key in self._last_given and (due := later(self._last_given[key], 1)) > self._now:
                waiting.append(due)
                continue
            self._last_given[key], self._running[key] = self._now, self._running.get(key, 0) + 1
            self._take(effect, Source("automatic", self._cause))
        return waiting

    def _unmet(self) -> frozenset[str]:
        """The keys of the `when` rows whose condition does not hold."""
        active = [it.effect for it in self.doses if it.acted]
        state = (
            self.health,
            self.dead,
            *[(it.gives, it.blocks) for it in active if it.gives or it.blocks],
        )
        if state not in self._unmet_by_state:
            traits = self.traits
            unmet = (
                it.effect.id for it in self.reactions if self.dead or not meets(traits, it.when)
            )
            self._unmet_by_state[state] = folded(unmet)
        return self._unmet_by_state[state]

    def _end_streaks(self) -> None:
        for key in self._unmet():
            self._running.pop(key, None)
