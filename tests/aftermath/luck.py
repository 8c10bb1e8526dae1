"""Rule 58: the oracle cannot know how a chance falls, so it follows both outcomes.

Each status rules some of them out for good. So a draw that changes between replays leaves none.
"""

from collections import defaultdict


class Draws(dict):
    """One way in which a character's chances may have fallen, by giving."""

    def __init__(self, rivals, known=()):
        super().__init__(known)
        self.rivals = rivals
        rivals.append(self)

    def __missing__(self, giving):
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

    def each(self, characters):
        """Supposes each combination of these characters' draws in turn."""
        if not characters:
            yield
            return
        first, *others = characters
        try:
            for draws in self._possible[first]:  # which grows as new givings are met
                self._supposed[first] = draws
                yield from self.each(others)
        finally:
            del self._supposed[first]

    def keep(self, characters, ask, fits):
        """Rules out the draws under which `ask()` does not fit. Returns its best answer."""
        kept, answer = {it: {} for it in characters}, None
        for _ in self.each(characters):
            if fits(last := ask()):
                answer = last
                for character, draws in self._supposed.items():
                    kept[character][id(draws)] = draws
        if answer is None:
            return last
        for character, draws in kept.items():
            self._possible[character][:] = draws.values()
        return answer
