"""Some players at the kiosk: their eyes, their hands and their bad habits."""

import re
from dataclasses import dataclass
from functools import partial

from tests.crowd.checks import Broken
from tests.crowd.game import LABELS, PASSERS_BY, printed_name, skill_cards
from tests.crowd.screen import arrows, people_in

MOST_LOOKS = 150
ANSWERS = re.compile(
    "Spent$|is down, at zero|cannot fight"
)  # refusals that a visit may well end in
NEW, SAME = "New: clear what was here", "The same: go on"


class Lost(Exception):
    """The screen is not what they came for, so they clear it and start again."""


class WalksOff(Exception):
    pass


@dataclass(frozen=True)
class Habits:
    """The numbers are chances, at each scan, press or look. The defaults are a careful group's."""

    touches: bool = False
    any_order: bool = False
    scans_without_looking: bool = False
    confirms_without_looking: bool = False
    repeats: float = 0
    mashes: float = 0
    dawdles: float = 0
    asks_for_help: float = 0
    walks_off: float = 0
    passers_by: float = 0

    @classmethod
    def drawn(cls, dice):
        def some(share, chance=True):
            return dice.random() < share and chance

        return cls(
            touches=some(0.4),
            any_order=some(0.7),
            scans_without_looking=some(0.6),
            confirms_without_looking=some(0.4),
            repeats=some(0.4, 0.3),
            mashes=some(0.4, 0.6),
            dawdles=some(0.2, 0.2),
            asks_for_help=some(0.15, 0.2),
            walks_off=some(0.3, 0.12),
            passers_by=some(0.5, 0.15),
        )


class Group:
    def __init__(self, booth, dice, habits, tally, *, has_it_alone):
        self.booth, self.dice, self.habits, self.tally = booth, dice, habits, tally
        self.people = set()
        self.gone = set()  # those of them who have walked away, or never came
        self.journalled = []
        self.meant = []  # the rulings that they want now, and have not had
        self.wanted = []  # what they meant as they walked off
        self.examines = set()  # those whose state a journalled skill has let them see
        self.means_anything = False
        self.proven = set()
        self.shown, self.seen = [], []  # cards, and screens
        self.left_at = None
        self._before_pause = []  # the cards that they had shown when they last dawdled
        self._has_it_alone, self._looks = has_it_alone, 0

    @property
    def here(self):
        return self.people - self.gone if self.left_at is None else set()

    def name_card(self, who):
        return f"private/{who}" if self.booth.asks_for_proof else who

    def proof(self, who):
        """Any card that shows that they are here."""
        cards = skill_cards(who) if self.habits.any_order and self.booth.asks_for_proof else []
        return self.dice.choice([self.name_card(who), *cards])

    def has_seen(self, words, since=0):
        return any(words in screen.text for screen in self.seen[since:])

    def look(self):
        """Reads the screen, and answers "the same, or new?" if that is what it asks."""
        booth = self.booth
        while True:
            self._looks += 1
            if self._looks > MOST_LOOKS:
                raise Broken(served=f"they go round in circles at: {booth.screen}")
            self._may_walk_off()
            self._passer_by()
            if booth.screen.has_help and self._happens("asks_for_help"):
                booth.press("f1")
                booth.wait(3)
                self._may_walk_off()
                booth.press("escape")
            booth.wait(self.dice.uniform(0.8, 1.6))
            if SAME not in booth.screen.options:
                return booth.screen
            self._same_or_new(booth.screen.lines[0])

    def show(self, ref):
        booth = self.booth
        self._may_walk_off()
        if self.shown and self._happens("dawdles"):
            self._dawdle()
        booth.wait(self.dice.uniform(0.5, 1.5))
        self.shown.append(ref)
        owner = ref.removeprefix("private/").partition("/")[0]
        if "/" in ref or not (booth.asks_for_proof or "#" in ref):
            self.proven.add(owner)
        worn = booth.asks_for_proof and ("/" in ref or "#" in ref) and self._happens("passers_by")
        booth.show(ref, *([self.dice.choice([*PASSERS_BY, *sorted(self.people)])] if worn else []))

    def show_all(self, refs, until=lambda: False):
        """The cards that open a turn. Other people's may get in between them."""
        for index, ref in enumerate(refs):
            self._read_what_lies_on_the_tray(first=not index)
            self._passer_by()
            if until():
                return
            self.show(ref)
            screen = self.booth.screen
            if screen.refuses and not ANSWERS.search(screen.notice):
                raise Lost
            if self._happens("repeats"):
                self.show(self.dice.choice((ref, *refs[: index + 1])))
            if not self.habits.scans_without_looking:
                self.look()

    def confirm_without_looking(self):
        """Only where no stranger's card can have joined theirs unasked."""
        if self._has_it_alone and self.habits.confirms_without_looking:
            self.tally["confirms_without_looking"] += 1
            self.booth.wait(self.dice.uniform(0.2, 0.6))
            self._confirm(partial(self.booth.press, "enter"))

    def pick(self, label):
        """It may not take, if a badge goes by at that instant: look again afterwards."""
        booth = self.booth
        if label not in booth.screen.options:
            raise Lost
        index = booth.screen.options.index(label)
        press = partial(booth.touch, index)
        if not self.habits.touches:
            press = partial(booth.press, "enter")
            for key in arrows(booth.screen.marked, index, len(booth.screen.options)):
                booth.press(key)
                booth.wait(0.2)
        self._may_walk_off()
        if booth.asks_for_proof and self._passer_by():
            booth.wait(self.dice.uniform(0.1, 0.5))  # too late to stop the finger
        self._confirm(press)

    def start_again(self):
        """Carefully, this time."""
        self.tally["starts again"] += 1
        self.meant, self.habits = [], Habits(touches=self.habits.touches)
        self.booth.transcript.append("[again]")
        self.clear_the_screen()

    def clear_the_screen(self):
        """With Back. Someone else's round cannot be cleared, so they wait for it."""
        booth = self.booth
        if "in a fight" in booth.screen.notice:
            booth.wait(20)
        for _ in range(6):
            if not booth.screen.is_home:
                booth.wait(0.8)
                booth.press("escape")
        booth.wait_until_home()
        booth.on_tray = None

    def _same_or_new(self, already_here):
        self.tally["asked: the same or new"] += 1
        drugs = (printed_name(ref) for ref in self._before_pause if ref in LABELS)
        if people_in(already_here) & self.people or already_here.endswith(tuple(drugs)):
            self.pick(SAME)
        else:
            self.pick(NEW)
            if self._before_pause:  # their own first cards were cleared with the rest
                raise Lost

    def _dawdle(self):
        self._before_pause = [*self.shown]
        self.booth.wait(self.dice.uniform(10, 13))
        if self.booth.screen.is_home:
            raise Lost

    def _confirm(self, press):
        press()
        for _ in range(self.dice.randint(1, 4) if self._happens("mashes") else 0):
            self.booth.wait(self.dice.uniform(0.1, 0.3))
            press()

    def _passer_by(self):
        if passes := self._happens("passers_by"):
            self._has_it_alone &= self.booth.asks_for_proof
            self.booth.show(self.dice.choice(PASSERS_BY))
        return passes

    def _read_what_lies_on_the_tray(self, first):
        card = self.booth.on_tray
        if card and (first or card not in LABELS) and self.dice.random() < 0.4:
            self.tally["a card on the tray is read"] += 1
            self.booth.on_tray, self._has_it_alone = None, False
            self.booth.checks.card_on_tray = card
            self.booth.show(card, by_its_owner=False)
            self.booth.checks.card_on_tray = None

    def _may_walk_off(self):
        if self.shown and self._happens("walks_off"):
            raise WalksOff

    def _happens(self, habit):
        happens = self.dice.random() < getattr(self.habits, habit)
        self.tally[habit] += happens
        return happens
