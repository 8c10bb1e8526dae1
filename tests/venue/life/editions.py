"""Rule 51: which tables are in force, and whether others would be an edit of them."""

from dataclasses import dataclass, field

from tests.aftermath.body import chain, constitution, when_rows
from tests.aftermath.tables import Game


@dataclass(frozen=True)
class Edition:
    """All that tells one from another. The rest is settled as each event is recorded."""

    game: Game = field(compare=False, repr=False)
    people: dict
    rows: dict  # the `when` rows, and all that follow from them
    ids: set  # those that a run may come to need


def edition_of(game):
    people = {id: (*constitution(game, it), it.traits) for id, it in game.characters.items()}
    rows = {it: game.row(it) for id in when_rows(game) for it in chain(game, id)}
    ids = {
        *(("character", id) for id in game.characters),
        *(("skill", id) for id, it in game.skills.items() if it.uses or it.cooldown),
        *(("effect", id) for id in (*game.effects, *game.drugs)),
    }
    return Edition(game, people, rows, ids)


class Editions(list):
    """Those that have been in force, in order."""

    @property
    def game(self):
        return self[-1].game

    def in_force(self, edition):
        return edition == self[-1]

    def replaced(self, edition):
        return edition in self and not self.in_force(edition)

    def is_edit(self, edition, held):
        """`held` is those that the terminal has had before, in order."""
        if not self.replaced(edition):
            return not self.in_force(edition)
        replacements = [it for it in self[self.index(edition) :] if it != edition]
        return any(it in replacements for it in held) and held[-1] != edition

    def dropped(self, edition):
        return self[-1].ids - edition.ids - {("effect", id) for id in when_rows(self.game)}
