"""Journals to write debriefs of, made by the real referee."""

import random
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from terminal.codes import Deck
from terminal.printing.debrief import GameSummary
from terminal.referee import corrections
from terminal.referee.referee import Referee
from terminal.rules.events import Event
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.fight.shots import Scene
from terminal.rules.refusal import Refusal

DUSK = datetime(2027, 3, 6, 20, 0)


class Table:
    """A referee with this object for its clock and its journal."""

    def __init__(self, game):
        self.game, self.time, self.events, self.terminal = game, DUSK, [], "bar"
        self.deck = Deck(game, b"key")
        self.referee = Referee(self.deck, self, self)

    def now(self):
        return self.time

    def save(self):
        pass

    def locked(self):
        return nullcontext()

    def append(self, kind, data, at):
        serial = len(self.events)
        self.events.append(Event(at, serial, f"e{serial}", kind, self.terminal, data))
        return self.events[-1]

    def wait(self, **how_long):
        self.time += timedelta(**how_long)

    def sides(self, lineup):
        sides = [list(map(self.deck.find, side.split())) for side in lineup.split(" vs ")]
        return written_lineup(self.game, sides).sides

    def fight(self, lineup):
        return self.referee.record_round(self.referee.rule_on(self.sides(lineup)))

    def dose(self, ref, who):
        """Unchecked, as on a terminal that has not heard of the label's other uses."""
        return self.referee.record_dose(self.deck.find(ref), self.game.characters[who], None)

    def night(self, game=None):
        return GameSummary(game or self.game, self.referee.ledger, self.time)


def long_night(demo, seed=1):
    """Six hours of forty characters, who are the demo's several times over."""
    dice, models = random.Random(seed), list(demo.characters.values())
    cast = [models[n % len(models)] for n in range(40)]
    cast = [replace(it, id=f"c{n}", name=f"{it.name} {n + 1}") for n, it in enumerate(cast)]
    drugs = {key: replace(drug, copies=30) for key, drug in demo.drugs.items()}
    table = Table(replace(demo, characters={it.id: it for it in cast}, drugs=drugs))
    labels = [card.ref for card in table.deck.cards if card.kind == "drug"]
    while table.time < DUSK + timedelta(hours=6):
        table.wait(seconds=dice.randint(20, 200))
        table.terminal = dice.choice(["bar", "gate", "infirmary"])
        a, b = dice.sample(cast, 2)
        luck = dice.random()
        with suppress(Refusal):
            if luck < 0.45:
                cards = (f"{it.id}/{dice.choice(it.skills)}" for it in (a, b))
                round_ = table.fight(" vs ".join(cards) + dice.choice(["", " knife#1"]))
                if luck < 0.02:
                    corrections.overrule(table.referee, round_, "draw", [])
                elif luck < 0.04:
                    corrections.undo(table.referee, round_.id)
            elif luck < 0.7:
                table.referee.shoot(table.sides(f"{a.id} pistol#1")[0][0], b, b, Scene())
            elif luck < 0.97:
                table.dose(dice.choice(labels), a.id)
            else:
                corrections.change_health(table.referee, a, 1)
    return table
