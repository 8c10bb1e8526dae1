"""40 characters, three terminals, six hours, with kills and a stick carried round now and then."""

import random
from datetime import timedelta

from terminal.journal import sync
from tests.computer import Board
from tests.journal.playing import big_game, play, terminal_at
from tests.journal.terminals import EVENING, ids, killed_during

CLOCK_ERRORS = {"bar": timedelta(0), "gate": timedelta(minutes=4), "cellar": timedelta(minutes=-7)}


def test_after_a_night_of_kills_and_syncs_three_terminals_agree(tmp_path, stick):
    chance, folder = random.Random(1), big_game(tmp_path / "game")
    boards = {name: Board(EVENING + error) for name, error in CLOCK_ERRORS.items()}
    acknowledged, last_words, kills = set(), set(), 0

    def start(name):
        return terminal_at(tmp_path / name, folder, boards[name])

    def play_until_killed(say):
        journal, referee = start(name)
        while True:
            play(referee, chance)
            for event in journal.events[-2:]:
                say(event.id)

    terminals = {name: start(name) for name in boards}
    while boards["bar"].time < EVENING + timedelta(hours=6):
        seconds = chance.randint(5, 45)
        for board in boards.values():
            board.wait(seconds=seconds)
        name, roll = chance.choice(list(terminals)), chance.random()
        journal, referee = terminals[name]
        if roll < 0.03:
            last_words.update(killed_during(play_until_killed, chance.uniform(0, 0.01)))
            kills += 1
            terminals[name] = start(name)
            terminals[name][1].fights.settle_abandoned_round()
        elif roll < 0.06:
            journal.announce(folder.fingerprint)
            assert sync(journal, stick).rejected == []
        else:
            play(referee, chance)
            acknowledged.update(it.id for it in journal.events[-2:])

    for journal, _ in [*terminals.values()] * 4:
        assert sync(journal, stick).rejected == []

    def state(referee):
        bodies = [
            referee.people.state(it).body.state_key() for it in folder.game.characters.values()
        ]
        return referee.log.entries(), bodies, referee.log.conflicts()

    entries, bodies, conflicts = agreed = state(start("bar")[1])
    for journal, referee in terminals.values():
        assert state(referee) == agreed
        assert last_words <= ids(journal)
        assert acknowledged <= ids(journal)
        assert (len(journal.peers()), journal.warnings) == (3, [])
    assert kills > 15
    assert len(entries) > 600
    assert len(set(bodies)) > 1
    assert conflicts
    assert all(len({use.terminal for _, use in it.uses}) == len(it.uses) for it in conflicts)
