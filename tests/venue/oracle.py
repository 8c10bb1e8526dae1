"""States from the rules alone, given the moment at which each event was recorded.

This puts the events in order. What they do to a character is in `tests.aftermath`.
"""

import math
from dataclasses import dataclass

from tests.aftermath.bearer import NEVER
from tests.aftermath.body import Body
from tests.aftermath.oracle import hindrances, limits, objections, row_id
from tests.venue.cast import GAME
from tests.venue.hardware import MINUTE, date, seconds
from tests.venue.terminal import State

PLAY = ("round", "dose", "skill", "health")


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
    deeds: tuple = ()  # (character, method of Body, its argument)
    uses: tuple = ()  # the references of the limited cards that it used
    sides: tuple = ()  # of a round
    target: "Event | None" = None  # of an undo, a choice or an overrule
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
        return character in (*self.sides, *_who(self.deeds))


@dataclass(frozen=True)
class Step:
    event: Event
    place: float  # where it is replayed
    time: float  # from when its timers run
    deeds: tuple


def _who(deeds):
    return [character for character, _, _ in deeds]


def undone(events, twins=lambda event: {event}):
    """`twins` gives all the events that count as one with an event."""
    gone = set()
    # An undo is recorded after its target, so going backwards settles the undo first.
    for event in sorted(events, key=lambda it: -it.number):
        if event.kind == "undo" and event not in gone:
            gone |= twins(event.target)
            if event.target.kind == "undo":  # what two terminals undid is restored at once
                restored = twins(event.target.target)
                gone |= {it for it in event.seen if it.kind == "undo" and it.target in restored}
    return gone | {it for it in events if it.kind in ("choice", "overrule") and it.target in gone}


def steps_for_present(recorded, character):
    """`recorded` maps each known event to the moment of its recording."""
    outcomes = {
        event: deeds for event, deeds in _outcomes(recorded).items() if character in _who(deeds)
    }
    runs = []
    for it in sorted(outcomes, key=lambda it: (recorded[it], it.number)):
        if it.date is not None and it.date > recorded[it]:
            if not runs or all(earlier.date <= recorded[it] for earlier in runs[-1]):
                runs.append([])
            runs[-1].append(it)
    steps = []
    for event, deeds in outcomes.items():
        place = time = _own_date(event, recorded)
        for run in (run for run in runs if event in run):
            place = min(recorded[it] for it in run if it.date >= event.date)
            time -= max(it.date - recorded[it] for it in run)
        steps.append(Step(event, place, time, deeds))
    return sorted(steps, key=lambda it: (it.place, it.time, it.event.number))


def steps_for_question(recorded, at):
    outcomes = _outcomes([it for it in recorded if _own_date(it, recorded) <= at])
    dates = {it: _own_date(it, recorded) for it in outcomes}
    steps = (Step(it, dates[it], dates[it], deeds) for it, deeds in outcomes.items())
    return sorted(steps, key=lambda it: (it.place, it.event.number))


def _own_date(event, recorded):
    return recorded[event] if event.date is None else event.date


def _outcomes(events):
    """The deeds of each act of play that is in force."""
    gone = undone(events)
    live = sorted((it for it in events if it not in gone), key=lambda it: it.number)
    outcomes = {it: it.deeds for it in live if it.kind in PLAY}
    for event in live:
        if event.kind == "overrule" and event.target in outcomes:
            outcomes[event.target] = event.deeds
    return outcomes


def body_of(steps, character, now):
    body = Body(GAME, character)
    for step in steps:
        for who, deed, argument in step.deeds:
            if who == character:
                body.wait_until(date(step.time))
                getattr(body, deed)(argument)
    body.wait_until(date(now))
    return body


def state(steps, character, now):
    return state_of(body_of(steps, character, now), now)


def state_of(body, now, paused=False):
    def left(until):
        return None if until in (None, NEVER) else seconds(until) - now

    doses = ((it.row.id, it.acted, left(it.end if it.acted else it.onset)) for it in body.doses)
    facts = body.state, body.health, body.extra_health(), tuple(body.feels())
    return State(*facts, left(body.dies_at), tuple(doses), full=body.full, paused=paused)


def spent(recorded, now, card):
    """Whether a limited card is `used_up` or `resting`, as a list. No use of one is dated."""
    gone = undone(recorded)
    times = [date(time) for it, time in recorded.items() if card in it.uses and it not in gone]
    return limits(GAME.skills[row_id(card)], times, date(now))


def refusals(recorded, now, cards, to=None):
    """Every reason to refuse a round between these cards, or the use of one card on someone."""

    def body(character):
        return body_of(steps_for_present(recorded, character), character, now)

    users = [body(card.partition("/")[0]) for card in cards]
    if to is None:
        return {reason for user in users for reason in hindrances(user, "fight")}
    [card], [user] = cards, users
    row = GAME.effects[GAME.skills[row_id(card)].effect]
    found = hindrances(user, "skills") + spent(recorded, now, card)
    return {*found, *objections(body(to), row, row.target)}


def timers(steps, character, now):
    """(event, seconds) for each timer. All lie a whole number of minutes after some event."""
    moments = [seconds(it) for it in body_of(steps, character, now).moments]
    gaps = ((it.event, round(moment - it.time, 3)) for it in steps for moment in moments)
    return {(event, gap) for event, gap in gaps if gap >= 0 and gap % MINUTE == 0}


def instants(steps, timers, now):
    """Every moment whose order among the others can matter to a character, by name."""
    times = {it.event: it.time for it in steps}
    found = {"now": now} | {(event, gap): times[event] + gap for event, gap in timers}
    for step in steps:
        found[step.event, "place"], found[step.event, "time"] = step.place, step.time
    return found


def alike(seen, expected, tolerance):
    """Whether two States are the same, give or take `tolerance` on each timer."""
    (facts, lefts), (due_facts, due_lefts) = _parts(seen), _parts(expected)
    return facts == due_facts and all(
        ours == theirs or abs(ours - theirs) <= tolerance
        for ours, theirs in zip(lefts, due_lefts, strict=True)
    )


def _parts(state):
    def timer(left):
        return math.inf if left is None else left

    doses = sorted((id, acted, timer(left)) for id, acted, left in state.doses)
    facts = state.state, state.health, state.full, state.armour, state.feels, state.paused
    return (*facts, [it[:2] for it in doses]), [timer(state.dies_in), *(it[2] for it in doses)]
