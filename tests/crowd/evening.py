"""One seeded evening: group after group comes to one kiosk."""

import random
from typing import NamedTuple

from terminal.rules.events import kind_of
from tests.crowd.booth import Booth
from tests.crowd.checks import Broken
from tests.crowd.errands import ERRANDS
from tests.crowd.game import LABELS, PLAYERS, game
from tests.crowd.group import Group, Habits, Lost, WalksOff
from tests.crowd.witness import SILENCE
from tests.ward import Ward

TURNS = 250  # the game has labels enough for so many
GAPS = ((1, 5), (1, 5), (5, SILENCE), (SILENCE, 20), (SILENCE, 20), (20, 70))


class Fault(NamedTuple):
    promise: str
    what: str
    where: str
    steps: str

    def __str__(self):
        return f"{self.promise}, {self.where}: {self.what}\n  after: {self.steps}"


class Cast:
    """Hands out people and labels. Those who were just here are elsewhere for a while."""

    def __init__(self, booth, dice):
        self._booth, self._dice = booth, dice
        self._queue = dice.sample(PLAYERS, len(PLAYERS))
        self._new_labels, self._old_labels = dice.sample(LABELS, len(LABELS)), []
        self.people = set()  # this turn's

    def anyone(self):
        who = self._queue.pop(self._dice.randrange(12))
        self._queue.append(who)
        self.people.add(who)
        return who

    def able(self):
        who = self.anyone()
        self._booth.put_on_their_feet(who)
        return who

    def new_label(self):
        self._old_labels.append(self._new_labels.pop())
        return self._old_labels[-1]

    def any_label(self):
        """With whether it is spent."""
        label = self._dice.choice([self._new_labels[0], *self._old_labels[-4:-1]])
        return label, any(getattr(it, "ref", "") == label for it in self._booth.ward.journal.events)


def evening(folder, seed, proof, tally, turns=TURNS, errands=ERRANDS):
    """Yields each fault as it is found, and counts in `tally` what has happened."""
    dice = random.Random(seed)
    booth = Booth(Ward(folder, game(proof)))
    cast, gap = Cast(booth, dice), 0
    errands = {it: n for it, n in errands.items() if booth.asks_for_proof or not it.needs_proof}
    for turn in range(turns):
        [kind] = dice.choices(list(errands), list(errands.values()))
        habits = Habits.drawn(dice) if kind.has_habits else Habits()
        has_it_alone = booth.screen.is_home or gap >= SILENCE
        group = booth.group = Group(booth, dice, habits, tally, has_it_alone=has_it_alone)
        cast.people = group.people
        gap = dice.uniform(*dice.choice(GAPS))
        booth.transcript.append(f"[{kind.__name__}]")
        try:
            _visit(group, kind(cast, dice))
            booth.wait(gap)
            if turn == turns - 1:
                booth.wait_until_home()
        except Broken as broken:
            where, steps = f"{proof} seed {seed} turn {turn}", " ".join(booth.transcript)
            yield from (Fault(*each, where, steps) for each in broken.promises.items())
            booth.start_over()
    tally.update(f"journalled: {kind_of(it)}" for it in booth.ward.journal.events)
    tally.update({"turns": turns, "scans and keys": booth.inputs, "frames": booth.frames})


def _visit(group, errand):
    booth, dice, tally = group.booth, group.dice, group.tally
    try:
        _see_through(group, errand)
        tally[f"done: {type(errand).__name__}"] += 1
        if dice.random() < 0.5:
            group.clear_the_screen()
    except WalksOff:
        group.wanted, group.meant = group.meant, errand.left_unfinished(group)
        booth.on_tray = dice.choice(group.shown) if dice.random() < 0.5 else None
    group.left_at = booth.ward.seconds
    booth.checks.left(group)


def _see_through(group, errand):
    """A group that loses its way starts again, carefully. That has to work."""
    try:
        errand.attempt(group)
    except Lost:
        group.start_again()
        try:
            errand.attempt(group)
        except Lost:
            raise Broken(served=f"a careful group is lost at: {group.booth.screen}") from None
    if group.meant:
        raise Broken(meant=f"shown as done, but not journalled: {group.meant}")
