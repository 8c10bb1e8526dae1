"""Rule 51: which tables are in force, and whether others would be an edit of them."""

from itertools import takewhile

from tests.aftermath.triggers import when_rows


def ids(game):
    """Those that a run may come to need."""
    return {
        *(("character", id) for id in game.characters),
        *(("skill", id) for id, it in game.skills.items() if it.uses or it.cooldown),
        *(("effect", id) for id in (*game.effects, *game.drugs)),
    }


class Editions(list):
    """The tables that have been in force, in order. Any cell that differs makes other tables."""

    @property
    def game(self):
        return self[-1]

    def replaced(self, game):
        return game != self.game and game in self

    def is_edit(self, game, held):
        """`held` is the tables that the terminal has had before, in order."""
        if not self.replaced(game):
            return game != self.game
        replacements = list(takewhile(lambda it: it != game, reversed(self)))
        return any(it in replacements for it in held) and held[-1] != game

    def dropped(self, game):
        return ids(self.game) - ids(game) - {("effect", id) for id in when_rows(self.game)}
