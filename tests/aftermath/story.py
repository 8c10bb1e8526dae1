"""An evening's events, and the bodies that they come to. Every question replays the whole run."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from tests.aftermath.bearer import Cause
from tests.aftermath.body import Body
from tests.aftermath.conditions import Occasion
from tests.aftermath.luck import Luck

PLAY = ("round", "shot", "dose", "skill")


@dataclass(eq=False)
class Event:
    kind: str
    at: datetime
    deeds: tuple = ()  # (character, method of Body, its argument)
    uses: tuple = ()  # the references of the cards and labels that it used
    sides: tuple = ()  # of a round: the characters on each
    target: "Event | None" = None  # of an undo or an overrule
    by: str = ""  # of a dose or a skill
    terminal: str = ""
    id: str = ""
    number: int = 0  # its place among the events


class Story:
    def __init__(self, game):
        self.game, self.luck = game, Luck()
        self.events = []  # in the order of recording, which is that of their times
        self.terms_met = set()

    def in_force(self, at):
        known = [it for it in self.events if it.at <= at]
        gone = set()
        for event in reversed(known):
            if event.kind == "undo" and event not in gone:
                gone.add(event.target)
        gone |= {it for it in known if it.kind == "overrule" and it.target in gone}
        return [it for it in known if it not in gone]

    def run(self, at):
        """53: the events of the present run, its `start` first if it has one."""
        events = self.in_force(at)
        return events[max((n for n, it in enumerate(events) if it.kind == "start"), default=0) :]

    def times_used(self, ref, at):
        return [it.at for it in self.run(at) if ref in it.uses]

    def body(self, character, at, disguised=True):
        """To be read, and not changed."""
        known, key = self.luck.draws(character).bodies, (at, disguised, len(self.events))
        if key not in known:
            known[key] = self.replay(character, at, disguised)
        return known[key]

    def replay(self, character, at, disguised=True):
        def taken(id):
            return id if disguised else getattr(self.game.row(id), "looks_like", "") or id

        body, events = Body(self.game, character, self.luck.draws(character)), self.run(at)
        body.terms_met = self.terms_met
        body.undisguised = partial(self.body, character, at, disguised=False)
        overrules = {it.target: it for it in events if it.kind == "overrule"}
        self._begin(
            body, next((it for it in events if it.kind in ("start", *PLAY)), None), at, taken
        )
        for event in (it for it in events if it.kind != "overrule"):
            for who, deed, argument in overrules.get(event, event).deeds:
                if who == character:
                    body.wait_until(event.at)
                    body.cause = Cause((event.number,), Occasion(event.by == who, event.terminal))
                    getattr(body, deed)(taken(argument) if deed in ("give", "offer") else argument)
        body.wait_until(at)
        return body

    def _begin(self, body, first, at, taken):
        """61. A master's earlier rulings find these effects given, and their timers waiting."""
        body.wait_until(first.at if first else at)
        start = first.number if first and first.kind == "start" else None
        for id in body.character.effects:
            body.cause = Cause(("start", start, id), direct=False)
            body.tally["starting effects" + " after a start" * (start is not None)] += 1
            body.offer(taken(id))

    def status(self, character, at):
        body = self.body(character, at)
        return {
            "character": character,
            "health": body.health,
            "full_health": body.full,
            "capable": body.health > 0,
            "state": body.state,
            "dies_at": body.dies_at and body.dies_at.isoformat(),
            "extra_health": body.extra_health(),
            "effects": sorted(row.id for row in body.active()),
            "feels": body.feels(),
        }
