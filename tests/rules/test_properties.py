from dataclasses import replace
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from terminal.rules.event_index import EventIndex
from terminal.rules.events import ClockSetting, Dose, HealthChange, Undo, Wound
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import judge
from terminal.rules.game import Settings
from terminal.rules.history.history import History
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.time.boots import Boots
from terminal.rules.time.calendar import Calendar
from terminal.rules.time.marks import Mark, Reading
from terminal.rules.time.schedule import Run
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
def journals(draw):
    """Three boots' marks and events, whose uptimes and clocks need not be possible."""
    events, marks, boots, minutes = [], [], st.sampled_from("abc"), st.integers(0, 30)
    for serial in range(1, draw(st.integers(2, 16))):
        at = OPENING + timedelta(minutes=draw(minutes))
        stamp = {"id": f"e{serial}", "serial": serial, "at": at}
        stamp |= {"boot": draw(boots), "uptime": 60 * draw(minutes)}
        kind = draw(st.sampled_from(["health", "dose", "mark", "clock", "undo"]))
        dated = draw(st.booleans())
        if kind == "mark":
            heard = {boot: 60 * draw(minutes) for boot in "abc" if boot != stamp["boot"]}
            marks.append(Mark("home", heard, Reading(at, "kept") if dated else None, **stamp))
        elif kind == "clock":
            events.append(ClockSetting(None, **stamp))
        elif kind == "undo" and events:
            events.append(Undo(draw(st.sampled_from(events)).id, dated=dated, **stamp))
        elif kind == "dose":
            effect = GAME.effect(draw(st.sampled_from(list(GAME.drugs.values()))))
            events.append(Dose("any#1", 1, "nikita", None, effect, None, dated=dated, **stamp))
        else:
            wounds = (Wound("nikita", draw(st.integers(-2, 3))),)
            events.append(HealthChange("master", None, wounds, dated=dated, **stamp))
    return events + marks


def history_of(records):
    ledger, boots = EventIndex(it for it in records if not isinstance(it, Mark)), Boots()
    boots.add(records)
    return History(Calendar(boots, ledger), ledger, present=True)


@given(journals(), st.data())
def test_state_depends_only_on_the_set_of_records_and_the_time(records, data):
    live, so_far = history_of([]), []
    for record in data.draw(st.permutations(records)):
        live.calendar.boots.add([record])
        live.index.extend([] if isinstance(record, Mark) else [record])
        so_far.append(record)
        now = OPENING + timedelta(minutes=data.draw(st.integers(0, 45)))
        afresh = history_of(sorted(so_far, key=lambda it: it.id))
        seen, seen_afresh = (Snapshot(GAME, it, now, Run()) for it in (live, afresh))
        nikita = GAME.characters["nikita"]
        assert seen.body(nikita).state_key() == seen_afresh.body(nikita).state_key()
        assert seen.body(nikita).health == [3, *(it.after for it in seen.shifts(nikita)[1])][-1]
