"""Health and doses from the rules alone, given the moment at which each event was recorded."""

import math
from dataclasses import dataclass

from tests.venue.cast import DRUGS, PLAYERS
from tests.venue.hardware import MINUTE


@dataclass(eq=False)
class Event:
    id: str
    kind: str
    number: int  # in the true order of recording
    time: int  # the true time of recording
    boot: object
    uptime: float
    seen: frozenset
    date: int | None = None  # given with --at
    changes: tuple = ()  # (character, change of health)
    dose: tuple | None = None  # (character, drug)
    sides: tuple = ()  # of a round
    target: "Event | None" = None  # of an undo or an overrule
    error: float = 0  # of a clock setting

    def __repr__(self):
        return f"{self.kind} {self.number} (at {self.time} in {self.boot.boot_id()})"

    @property
    def plain(self):
        """Bound by points 1 and 2."""
        return self.date is None and self.kind != "overrule"

    def touches(self, character):
        if self.target:
            return self.target.touches(character)
        return character in (*self.sides, *dict(self.changes), *(self.dose or ())[:1])


@dataclass(frozen=True)
class Step:
    event: Event
    place: float  # where it is replayed
    time: float  # from when its timers run
    changes: tuple


def undone(events):
    gone = set()
    # An undo is recorded after its target, so going backwards settles the undo first.
    for event in sorted(events, key=lambda it: -it.number):
        if event.kind == "undo" and event not in gone:
            gone.add(event.target)
    return gone | {it for it in events if it.kind == "overrule" and it.target in gone}


def steps_for_present(recorded, character):
    """`recorded` maps each known event to the moment of its recording."""
    outcomes = {
        event: changes
        for event, changes in _outcomes(recorded).items()
        if character in (*dict(changes), *(event.dose or ())[:1])
    }
    runs = []
    for it in sorted(outcomes, key=lambda it: (recorded[it], it.number)):
        if it.date is not None and it.date > recorded[it]:
            if not runs or all(earlier.date <= recorded[it] for earlier in runs[-1]):
                runs.append([])
            runs[-1].append(it)
    steps = []
    for event, changes in outcomes.items():
        place = time = _own_date(event, recorded)
        for run in (run for run in runs if event in run):
            place = min(recorded[it] for it in run if it.date >= event.date)
            time -= max(it.date - recorded[it] for it in run)
        steps.append(Step(event, place, time, changes))
    return sorted(steps, key=lambda it: (it.place, it.time, it.event.number))


def steps_for_question(recorded, at):
    outcomes = _outcomes([it for it in recorded if _own_date(it, recorded) <= at])
    dates = {it: _own_date(it, recorded) for it in outcomes}
    steps = (Step(it, dates[it], dates[it], changes) for it, changes in outcomes.items())
    return sorted(steps, key=lambda it: (it.place, it.event.number))


def _own_date(event, recorded):
    return recorded[event] if event.date is None else event.date


def _outcomes(events):
    """The changes of health of each round, dose and master's change that is in force."""
    gone = undone(events)
    live = sorted((it for it in events if it not in gone), key=lambda it: it.number)
    outcomes = {it: it.changes for it in live if it.kind in ("round", "dose", "health")}
    for event in live:
        if event.kind == "overrule" and event.target in outcomes:
            outcomes[event.target] = event.changes
    return outcomes


@dataclass(eq=False)
class _Dose:
    drug: str
    onset: float
    end: float
    acted: bool = False


def _timers(drug, taken):
    onset = taken + drug.delay * MINUTE
    if drug.duration:
        return onset, onset + drug.duration * MINUTE
    return onset, math.inf if drug.power else onset


class _Body:
    def __init__(self, full):
        self.full = self.health = full
        self.doses = []

    def change(self, change):
        self.health = max(0, min(self.full, self.health + change))

    def wait_until(self, time):
        while due := [it for it in self.doses if not it.acted and it.onset <= time]:
            dose = min(due, key=lambda it: it.onset)
            drug = DRUGS[dose.drug]
            dose.acted = True
            self.change(drug.health)
            self.doses = [it for it in self.doses if it.drug not in drug.cures]
        self.doses = [it for it in self.doses if it.end > time]

    def take(self, name, time):
        drug = DRUGS[name]
        self.doses.append(_Dose(name, *_timers(drug, time)))
        count = sum(it.drug == name for it in self.doses)
        self.wait_until(time)
        if drug.overdose and count >= drug.overdose:
            self.change(-drug.overdose_damage)


def state(steps, character, now):
    """Health, and each dose as (drug, has acted, seconds until it acts or ends, or None)."""
    body = _Body(PLAYERS[character][0])
    for step in steps:
        if not step.event.touches(character):
            continue
        body.wait_until(step.time)
        for who, change in step.changes:
            if who == character:
                body.change(change)
        if step.event.dose:
            body.take(step.event.dose[1], step.time)
    body.wait_until(now)
    lefts = ((it, (it.end if it.acted else it.onset) - now) for it in body.doses)
    doses = ((it.drug, it.acted, None if left == math.inf else left) for it, left in lefts)
    return body.health, tuple(doses)


def instants(steps, character, now):
    """Every moment whose order among the others can matter to the character, by name."""
    found = {"now": now}
    for step in steps:
        if step.event.touches(character):
            found[step.event, "place"], found[step.event, "time"] = step.place, step.time
            if step.event.dose:
                timers = _timers(DRUGS[step.event.dose[1]], step.time)
                found[step.event, "onset"], found[step.event, "end"] = timers
    return found


def alike(seen, expected, tolerance):
    """Whether a terminal's State is the oracle's, give or take `tolerance` on each timer."""
    health, doses = expected
    if seen.health != health or len(seen.doses) != len(doses):
        return False
    return all(
        ours[:2] == theirs[:2] and (ours[2] == theirs[2] or abs(ours[2] - theirs[2]) <= tolerance)
        for ours, theirs in zip(_sorted(doses), _sorted(seen.doses), strict=True)
    )


def _sorted(doses):
    return sorted((drug, acted, math.inf if left is None else left) for drug, acted, left in doses)
