"""Rule 51: no edit of the tables changes `status` for a time before it."""

import random
import shlex

import pytest

from tests.aftermath.tables import write
from tests.tables import Table, time_of
from tests.venue.cast import BYSTANDER, MEDIC
from tests.venue.life.edits import Editor, first_tables, plain_effects, players, usable_drugs

SEEDS = 3


class Evening:
    def __init__(self, table, dice):
        self.table, self.dice, self.minute = table, dice, 0
        self.load(first_tables("", []))

    def load(self, game):
        self.game = game
        write(game, self.table.folder)

    def command(self, *words):
        self.minute += self.dice.randint(2, 5)
        return self.table.at(self.minute, shlex.join(map(str, words)))

    def play(self):
        """Refusals do no harm. Returns who was wounded."""
        choose, people = self.dice.choice, players(self.game)
        drug = f"{choose(usable_drugs(self.game))}#{self.dice.randint(1, 40)}"
        self.command("drug", drug, "--use", "--to", choose(people), "--by", MEDIC)
        self.command("effect", choose(people), "--give", choose(plain_effects(self.game)))
        self.command("health", choose(people), "--heal", 2)
        self.command("health", wounded := choose(people), "--wound", choose([1, 2, 9]))
        return wounded

    def status(self, minute, *who):
        return self.table.run("status", *who, "--json", "--at", time_of(minute)).lines


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_edit_changes_an_earlier_status(cli, tmp_path, seed):
    dice = random.Random(seed)
    evening, editor = Evening(Table(cli, tmp_path), dice), Editor(dice)
    kinds, edits_that_showed = list(editor.kinds), 0
    for kind in ["health", *kinds[seed::SEEDS], "bleed_out"]:
        wounded, before = evening.play(), evening.game
        edited = editor.edit(before, wounded, kind)[1]
        who = [wounded] if wounded in edited.characters else []
        latest = evening.minute
        past = [(dice.randrange(latest), *who), (dice.randrange(latest),), (latest - 1,)]
        last_minute, future = (latest + 1,), (latest + 60,)
        answers = {it: evening.status(*it) for it in [*past, last_minute, future]}
        assert all("state" in line for lines in answers.values() for line in lines)

        evening.load(edited)
        for question in past:  # the edit is not recorded yet
            assert evening.status(*question) == answers[question], (kind, question)
        assert "refused" not in evening.command("health", BYSTANDER, "--heal", 1)
        for question in [*past, last_minute]:
            assert evening.status(*question) == answers[question], (kind, question)
        edits_that_showed += evening.status(*future) != answers[future]
        if kind.endswith(" id"):  # with a needed row gone there would be no more play
            evening.load(before)
    assert edits_that_showed
