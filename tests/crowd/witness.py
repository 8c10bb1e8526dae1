"""Knows who was really at the kiosk, and whose hand showed each card.

Every harm must rest on the victim's own card, shown for that round, or on a proven actor's recorded
word. This shares no code with the kiosk's own idea of presence, and was written without reading it.

A harm is each loser of a round (everyone, if nobody won), whoever a shot hits, and whoever gets a
dose or a skill. A card serves for one round, and for more only while no card or weapon changes.
"""

from copy import deepcopy
from dataclasses import dataclass, field

from terminal.rules import events

SILENCE = 10  # the manual's: a card from before so many seconds with no input proves nothing
CARDS_ARE_PLAYED = "The cards are played"

HERE = "harm: the victim is here"
ON_A_WORD = "harm: absent, on a recorded word"
JUST_LEFT = "harm: absent, no silence since their card"
BY_A_LEFT_CARD = "harm: by a left card, within its turn"
UNACCOUNTED = "harm: unaccounted"


@dataclass
class Proofs:
    """Of those whose cards were shown since the last silence."""

    standing: set = field(default_factory=set)
    unspent: set = field(default_factory=set)  # no round has been fought on that showing yet
    borrowed: set = field(default_factory=set)  # another hand showed the card that they had left


class Witness:
    def __init__(self, asks_for_proof):
        self._asks_for_proof, self._last_input = asks_for_proof, 0
        self._end_the_turn()

    def hears_input(self, now):
        if now - self._last_input >= SILENCE:
            self._proofs = Proofs()
        self._last_input = now

    def sees_card(self, ref, by_its_owner):
        if "#" in ref or (self._asks_for_proof and "/" not in ref):
            return
        owner, proofs = _owner(ref), self._proofs
        if by_its_owner:
            self._turns_cards.add(ref)
            proofs.borrowed.discard(owner)
        elif ref in self._turns_cards:  # no kiosk could tell this from its owner's hand
            proofs.borrowed.add(owner)
        else:
            return
        proofs.standing.add(owner)
        proofs.unspent.add(owner)

    def step(self, new_events, screen, here, tally):
        """Returns what is wrong with the events, and counts each harm by what it rests on."""
        wrong = []
        for event in new_events:
            is_played = isinstance(event, events.Round) and self._as_played
            proofs = self._as_played if is_played else self._proofs
            missing = self._missing(event, proofs)
            if missing:
                wrong.append(f"nothing shows that {missing} took part in {event}")
            for victim in _victims(event):
                tally[UNACCOUNTED if missing else self._ground(event, victim, here, proofs)] += 1
            self._note(event)
        if screen.is_home:
            self._end_the_turn()
        elif CARDS_ARE_PLAYED in screen.text:
            self._as_played = self._as_played or deepcopy(self._proofs)
        elif screen.sides or screen.option("Same cards again"):
            self._as_played = None
        if screen.sides:  # one turn may follow another with no home screen between
            self._turns_cards = {it for it in self._turns_cards if _owner(it) in screen.people}
        return wrong

    def _end_the_turn(self):
        self._proofs, self._turns_cards = Proofs(), set()
        self._as_played = None  # questions and a battle's split may take long: the cards are down
        self._hands = {}  # by fighter, the card and weapon of their last round

    def _missing(self, event, proofs):
        """Those whom the event needs, and for whom there is no proof."""
        match event:
            case events.Round():
                fighters = _fighters(event)
                needed = [
                    event.confirmed_by if _is_passive(it) else it.character for it in fighters
                ]
                is_same = all(self._hands.get(it.character) == _hand(it) for it in fighters)
                proven = proofs.standing if is_same else proofs.unspent
            case events.Choice() if event.act != "damage" and self._asks_for_proof:
                needed, proven = [event.by], proofs.unspent
            case events.Shot() if not event.round:
                needed, proven = [event.shooter], proofs.standing
            case events.Dose() | events.SkillUse():
                needed, proven = [event.by, event.confirmed_by or event.to], proofs.unspent
            case events.Objection():
                needed, proven = [event.character], proofs.standing
            case _:  # a blow or an ally's shot rests on its round, which has been judged
                return []
        return [who for who in needed if who not in proven]

    def _ground(self, event, victim, here, proofs):
        if proofs.borrowed & {victim, *_actors(event)}:
            return BY_A_LEFT_CARD
        if victim in here:
            return HERE
        return ON_A_WORD if _is_on_a_word(event, victim) else JUST_LEFT

    def _note(self, event):
        match event:
            case events.MassBattle():
                self._as_played = deepcopy(self._proofs)
            case events.Round():
                self._hands |= {it.character: _hand(it) for it in _fighters(event)}
                self._proofs.unspent -= {*event.characters}
            case events.Choice():
                if event.act != "damage":  # which is dealt with no card, even as a new turn begins
                    self._proofs.unspent.discard(event.by)
                if event.action == "disarm" and event.target in self._hands:
                    self._hands[event.target] = self._hands[event.target][0], None
            case events.Dose() | events.SkillUse():
                self._proofs.unspent -= {event.by, event.to}


def _victims(event):
    """Whoever is put at risk. Any dose may be a poison, and a round's blow counts with it."""
    match event:
        case events.Round():
            winners = (side for side in event.sides if side.leader == event.decider is not None)
            safe = {it.character for side in winners for it in side.fighters}
            return [who for who in event.characters if who not in safe]
        case events.Shot():
            return [event.hit] if event.hit else []
        case events.Dose() | events.SkillUse():
            return [event.to]
    return []


def _actors(event):
    if isinstance(event, events.Round):
        return event.characters
    return [event.shooter if isinstance(event, events.Shot) else event.by]


def _is_on_a_word(event, victim):
    if isinstance(event, events.Round):
        return _is_passive(event.fighter(victim))
    return not event.round if isinstance(event, events.Shot) else bool(event.confirmed_by)


def _owner(ref):
    return ref.removeprefix("private/").partition("/")[0]


def _fighters(round_):
    return [fighter for side in round_.sides for fighter in side.fighters]


def _hand(fighter):
    return fighter.card, fighter.weapon


def _is_passive(fighter):
    return "passive" in fighter.illegal
