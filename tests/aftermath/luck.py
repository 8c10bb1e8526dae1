"""Rule 58: the oracle cannot know how a chance falls, so it follows both outcomes.

Each status rules some of them out for good. So a draw that changes between replays leaves none.
"""

from collections import defaultdict
from functools import partial

MOST_OUTCOMES = 1000


class Draws(dict):
    """One way in which a character's chances may have fallen, by giving."""

    def __init__(self, rivals, known=()):
        super().__init__(known)
        self.rivals, self.bodies = rivals, {}  # the bodies already worked out with these
        rivals.append(self)

    def __missing__(self, giving):
        if len(self.rivals) >= MOST_OUTCOMES:
            raise OverflowError("too many draws that no status has shown")
        Draws(self.rivals, self | {giving: False})
        self[giving] = True
        return True


class Luck:
    def __init__(self):
        self._possible = defaultdict(lambda: Draws([]).rivals)
        self._supposed = {}

    def draws(self, character):
        """Those that the oracle goes by just now."""
        return self._supposed.get(character, self._possible[character][0])

    def answers(self, characters, ask):
        """What `ask()` gives under each combination of these characters' draws."""
        if not characters:
            yield ask()
            return
        first, *others = characters
        for draws in self._possible[first]:  # which grows as new givings are met
            yield from self.answers(others, partial(self._supposing, first, draws, ask))

    def keep(self, characters, ask, fits):
        """Rules out the draws under which `ask()` cannot fit. Returns its best answer."""
        answer = None
        for character in characters:
            others, kept = [it for it in characters if it != character], []
            if len(self._possible[character]) == 1 and answer is not None:
                continue
            for draws in self._possible[character]:
                answers = self.answers(others, partial(self._supposing, character, draws, ask))
                if (fitting := next(filter(fits, answers), None)) is not None:
                    answer = fitting
                    kept.append(draws)
            if not kept:
                break
            self._possible[character][:] = kept
        return ask() if answer is None else answer

    def _supposing(self, character, draws, ask):
        self._supposed[character] = draws
        try:
            return ask()
        finally:
            del self._supposed[character]
