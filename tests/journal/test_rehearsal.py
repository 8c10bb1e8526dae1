"""40 characters, three terminals, six hours, with kills and a stick carried round now and then."""

import random
from datetime import timedelta

from terminal.journal import sync
from tests.journal.playing import big_game, play, referee_at
from tests.journal.terminals import EVENING, ids, killed_during

CLOCK_ERRORS = {"bar": timedelta(0), "gate": timedelta(minutes=4), "cellar": timedelta(minutes=-7)}


def test_after_a_night_of_kills_and_syncs_three_terminals_agree(tmp_path, stick):
    chance, folder, now = random.Random(1), big_game(tmp_path / "game"), EVENING
    acknowledged, last_words, kills = {}, set(), 0

    def start(name):
        return referee_at(tmp_path / name, folder, lambda: now + CLOCK_ERRORS[name])

    def play_until_killed(say):
        referee = start(name)
        while True:
            play(referee, chance)
            for event in referee.journal.events[-2:]:
                say(event.id)

    terminals = {name: start(name) for name in CLOCK_ERRORS}
    while now < EVENING + timedelta(hours=6):
        now += timedelta(seconds=chance.randint(5, 45))
        name, roll = chance.choice(list(terminals)), chance.random()
        referee = terminals[name]
        if roll < 0.03:
            last_words.update(killed_during(play_until_killed, chance.uniform(0, 0.01)))
            kills += 1
            terminals[name] = start(name)
            terminals[name].settle_abandoned_round()
        elif roll < 0.06:
            referee.journal.announce(folder.fingerprint, referee.now())
            assert sync(referee.journal, stick).rejected == []
        else:
            play(referee, chance)
            acknowledged |= {event.id: event for event in referee.journal.events[-2:]}

    for referee in [*terminals.values()] * 2:
        sync(referee.journal, stick)

    def state(referee):
        people = folder.game.characters.values()
        bodies = [referee.ledger.body(it.id, 3, now + timedelta(minutes=5)) for it in people]
        return referee.ledger.events, bodies, referee.conflicts()

    events, bodies, conflicts = agreed = state(start("bar"))
    for referee in terminals.values():
        assert state(referee) == agreed
        assert last_words <= ids(referee.journal)
        assert all(referee.ledger.event(id) == event for id, event in acknowledged.items())
        assert (len(referee.journal.peers()), referee.journal.warnings) == (3, [])
    assert kills > 15
    assert len(events) > 600
    assert len({body.health for body in bodies}) > 1
    assert conflicts
    assert all(len({use.terminal for use in it.uses}) == len(it.uses) for it in conflicts)
