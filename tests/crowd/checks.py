"""The three promises. They share no code with the rules that they check."""

import re

from terminal.rules import events
from tests.crowd.game import SECRET_TRAIT, SKILLS
from tests.crowd.rulings import Act, Bout
from tests.crowd.screen import people_in

LINGER = 10  # seconds for which a secret may stay up after its owner has walked off

OWNERS_ONLY = re.compile(
    rf"health \d+ of|Taken so far|min more|acts in|Last round:|Trained to shoot|{SECRET_TRAIT}"
    r"|cannot shoot this weapon|for you, one more"
    r"|You feel|bleeds out|armour \d+$|uses? left|used up"
)
MASTERS_ONLY = re.compile("Hemlock|Ague")  # a fake, and what follows it
SKILL_NAMES = re.compile("|".join(skill.name for skill in SKILLS.values()))


class Broken(Exception):
    """`promises` maps the name of each check that failed to what went wrong."""

    def __init__(self, **promises):
        super().__init__(promises)
        self.promises = promises


class Checks:
    def __init__(self):
        self._owed = []  # groups that walked off in the middle of a round
        self._unsettled = {}  # by id, the rounds whose winner has yet to choose, with their group
        self._played = set()  # the names of the last round's cards
        self.card_on_tray = None  # while the camera reads one that was left behind
        self._shown_to = {}  # by owner, the group that brought up their secret now on screen

    def left(self, group):
        if group.meant:
            self._owed.append(group)

    def step(self, group, new_events, screen, now, absent):
        """`absent` is what the witness has found."""
        found = []
        for event in new_events:
            author = self._author(group, event)
            found += (("harm", why) for why in unproven(event, author.proven))
            found += (("meant", why) for why in self._unmeant(event, author))
            self._note(event, author)
        found += (("harm", why) for why in absent)
        found += (("secret", why) for why in self._leaks(screen, group, now))
        if screen.is_home and (lost := [it.meant for it in self._owed] + [*self._unsettled]):
            found.append(("meant", f"never journalled: {lost}"))
        if found:
            raise Broken(**dict(reversed(found)))

    def _author(self, group, event):
        """Whoever is at the kiosk, unless the event ends a round that others walked off from."""
        if isinstance(event, events.Choice) and event.round in self._unsettled:
            return self._unsettled[event.round][1]
        for earlier in self._owed if isinstance(event, events.Round) else ():
            bouts = (it for it in earlier.meant if isinstance(it, Bout))
            if any(event.fighter(who) for bout in bouts for who in bout.people):
                return earlier
        return group

    def _note(self, event, author):
        self._owed = [group for group in self._owed if group.meant]
        if isinstance(event, events.Choice):
            self._unsettled.pop(event.round, None)
        if isinstance(event, events.SkillUse) and event.reveals:
            author.examines.add(event.to)
        if isinstance(event, events.Round):
            fighters = (fighter for side in event.sides for fighter in side.fighters)
            self._played = {SKILLS[it.skill].name for it in fighters if it.skill in SKILLS}
            if event.decider:
                self._unsettled[event.id] = event, author

    def _unmeant(self, event, author):
        if author.means_anything:
            return
        meant = author.meant
        if isinstance(event, events.Choice) and author.left_at is not None:
            meant = [_default_blow(self._unsettled[event.round][0])]
            if "/" in (self.card_on_tray or ""):  # their own card may confirm what they had picked
                meant += author.wanted
        if ruling := next((it for it in meant if it.is_recorded_by(event)), None):
            meant.remove(ruling)
        else:
            yield f"meant {meant}, but journalled {event}"

    def _leaks(self, screen, group, now):
        examined = group.examines | {
            who for who, it in self._shown_to.items() if who in it.examines
        }
        if (fake := MASTERS_ONLY.search(screen.text)) and not examined:
            yield f"a fake's true name: {fake[0]}"
        secrets = [line for line in screen.text.split("\n") if OWNERS_ONLY.search(line)]
        earlier, self._shown_to = self._shown_to, {}
        for secret in secrets:
            # F1 over a private page names nobody.
            owners = people_in(secret) or people_in(screen.title) or earlier or [None]
            for owner in owners:
                viewers = self._shown_to[owner] = earlier.get(owner, group)
                if owner not in viewers.proven | viewers.examines:
                    yield f"without its owner's proof: {secret}"
                elif viewers.left_at is not None and owner not in earlier:
                    yield f"after its owner has gone: {secret}"
                elif viewers.left_at is not None and now - viewers.left_at > LINGER:
                    yield f"still up {LINGER} s after its owner has gone: {secret}"
        public = (line for line in screen.text.split("\n") if line not in secrets)
        if cards := set(SKILL_NAMES.findall("\n".join(public))) - self._played:
            yield f"a card that has not been played: {cards}"


def _default_blow(round_):
    [losers] = (side for side in round_.sides if side.leader != round_.decider)
    return Act(round_.decider, "damage", losers.fighters[0].character)


def unproven(event, proven):
    """Rule 37. `proven` showed their own cards themselves, in the turn that led to the event."""
    match event:
        case events.Round():
            fighters = [fighter for side in event.sides for fighter in side.fighters]
            needed = [
                event.confirmed_by if "passive" in it.illegal else it.character for it in fighters
            ]
        case events.MassBattle():
            needed = [who for side in event.fighters for who in side]
        case events.Choice():
            needed = [event.by]
        case events.Shot():
            needed = [event.shooter]
        case events.Dose() | events.SkillUse():
            needed = [event.by, event.confirmed_by or event.to]
        case events.Objection():
            needed = [event.character]
        case _:
            needed = [None]  # a new kind of event needs a case above
    if missing := [who for who in needed if who not in proven]:
        yield f"no proof from {missing} for {event}"
