from dataclasses import replace
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from terminal.rules.effects import Effect
from terminal.rules.events import Event
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import judge
from terminal.rules.game import Settings
from terminal.rules.history.ledger import Ledger
from tests.ward import GAME, OPENING, faults


def perhaps(rows):
    return st.none() | st.sampled_from(list(rows.values()))


fighters = st.builds(
    Fighter, perhaps(GAME.characters), perhaps(GAME.skills), perhaps(GAME.weapons), answer=...
)
alone = st.tuples(fighters)
several = st.lists(fighters, min_size=1, max_size=3).map(tuple)
rules = st.builds(
    Settings,
    tie=st.sampled_from(["draw", "both_hit", "attacker", "defender"]),
    illegal_card=st.sampled_from(["fighter", "side"]),
)
MIRROR = {"side_1": "side_2", "side_2": "side_1"}


@given(rules, several, alone)
def test_swapping_sides_mirrors_the_result(settings, first, second):
    there, back = judge(settings, first, second), judge(settings, second, first, attacker=1)
    assert back.result == MIRROR.get(there.result, there.result)
    assert (back.sides, back.damage) == (there.sides[::-1], there.damage)


@given(rules, fighters, fighters, alone, perhaps(GAME.weapons))
def test_an_allys_weapon_never_changes_legality(settings, fighter, ally, opponent, weapon):
    before = judge(settings, (fighter, ally), opponent)
    after = judge(settings, (fighter, replace(ally, weapon=weapon)), opponent)
    assert faults(before) == faults(after)


@given(rules, several, alone, st.data())
def test_the_order_of_allies_never_changes_a_sides_power(settings, side, opponent, data):
    shuffled = tuple(data.draw(st.permutations(side)))
    one, other = judge(settings, side, opponent), judge(settings, shuffled, opponent)
    assert (one.result, one.sides[0].power) == (other.result, other.sides[0].power)


@st.composite
def stories(draw):
    events = []
    for serial in range(draw(st.integers(1, 12))):
        kind = draw(st.sampled_from(["health", "dose", *["undo"] * bool(events)]))
        if kind == "health":
            data = {"wounds": [{"character": "nikita", "damage": draw(st.integers(-3, 3))}]}
        elif kind == "dose":
            effect = Effect.of(draw(st.sampled_from(list(GAME.drugs.values()))))
            data = {
                "ref": "any#1",
                "doses": 1,
                "to": "nikita",
                "effect": effect.to_data(),
                "seems": None,
            }
        else:
            data = {"event": draw(st.sampled_from(events)).id}
        at = OPENING + timedelta(minutes=draw(st.integers(0, 30)))
        events.append(Event(at, serial, f"e{serial}", kind, "bar", data))
    return events


@given(stories(), st.data())
def test_state_depends_only_on_the_set_of_events_and_the_time(events, data):
    live, so_far = Ledger(), []
    for event in data.draw(st.permutations(events)):
        live.extend([event])
        so_far.append(event)
        now = OPENING + timedelta(minutes=data.draw(st.integers(0, 45)))
        body = live.body("nikita", 3, now)
        assert body == Ledger(so_far).body("nikita", 3, now)
        assert body.health == [(now, 3), *live.health_history("nikita", 3, now)][-1][1]
