"""Journals to write debriefs of, made by the real referee."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from terminal.printing.debrief import GameSummary
from terminal.rules.fight.shots import Scene
from terminal.rules.refusal import Refusal
from tests.ward import Ward

DUSK = datetime(2027, 3, 6, 20, 0, tzinfo=UTC)


class Table(Ward):
    def __init__(self, folder, game, name="bar"):
        super().__init__(folder, game, name=name, time=DUSK)

    def dose(self, ref, who):
        return self.referee.drugs.use_away(self.card(ref), self.who(who))

    def summary(self, game=None):
        log = self.referee.log
        ending = log.ending_of(self.referee.runs.numbered(1))
        return GameSummary(replace(ending, game=game or ending.game))


def long_night(folder, demo, seed=1):
    """Six hours of forty characters, who are the demo's several times over."""
    dice, models = random.Random(seed), list(demo.characters.values())
    cast = [models[n % len(models)] for n in range(40)]
    cast = [replace(it, id=f"c{n}", name=f"{it.name} {n + 1}") for n, it in enumerate(cast)]
    drugs = {key: replace(drug, copies=30) for key, drug in demo.drugs.items()}
    table = Table(folder, replace(demo, characters={it.id: it for it in cast}, drugs=drugs))
    labels = [card.ref for card in table.deck.cards if card.kind == "drug"]
    while table.board.time < DUSK + timedelta(hours=6):
        table.wait(seconds=dice.randint(20, 200))
        a, b = dice.sample(cast, 2)
        luck = dice.random()
        with suppress(Refusal):
            if luck < 0.45:
                cards = (f"{it.id}/{dice.choice(it.skills)}" for it in (a, b))
                round_ = table.record(" vs ".join(cards) + dice.choice(["", " knife#1"]))
                if luck < 0.02:
                    table.referee.log.overrule(round_.id, "draw")
                elif luck < 0.04:
                    table.undo(round_)
            elif luck < 0.7:
                table.referee.shots.fire(table.sides(f"{a.id} pistol#1")[0][0], b, b, Scene())
            elif luck < 0.97:
                table.dose(dice.choice(labels), a.id)
            else:
                table.change_health(a.id, 1)
    return table
