"""Rules 38 to 50 by command: what the recipes and the oracle's evenings leave out."""

import pytest

from tests.tables import Table, time_of

EFFECTS = """
    id,name,delay,duration,health,power,gives,blocks,extra_health,then,feels,state,target,when
    stun,Stunned,,1,,,,all,,daze,Dark.,,,
    daze,Dazed,,10,,-1,,,,,,,,
    numb,Numb,,5,,,,"shoot, give",,,,,,
    vest,Vest,,,,,,,2,,,,,
    drill,Drilled,,,,,handgun,,,,,,,
    finish,Finished,,,,,,,,,,dead,helpless,
    raise,Raised,,,+2,,,,,,,alive,dead,
    bleed,Bleeding,10,,-1,,,,,,,,,"wounded, cut"
    cut,Cut,,,,,cut,,,,,,,
"""
SKILLS = """
    id,name,type,power,actions,uses,cooldown,effect,trait,bonus,bonus_when,question
    hit,Hit,,5,"stun, finish",,,,,,,
    once,Once,,5,,1,,,,,,
    rest,Rest,,5,,,10,,,,,
    finish,Finish,noncombat,,,,,finish,,,,
    exam,Exam,noncombat,,,,,diagnose,medic,,,
    chat,Chat,noncombat,,,,,,,,,
    rush,Rush,,1,,,,,,+1,attacking,
    guard,Guard,,1,,,,,,+1,defending,
    lurk,Lurk,,1,,,,,,+1,question,Hidden?
    fury,Fury,,1,,,,,,+1,wounded,
    bully,Bully,,1,,,,,,+1,"not medic, wounded",
"""


@pytest.fixture
def table(cli, tmp_path):
    return Table(
        cli,
        tmp_path,
        'bleed_out = 10\nally_bonus = "power"',
        effects=EFFECTS,
        skills=SKILLS,
        characters='name,traits,skills,bleed_out\nann,medic,"once, exam",\nbob,,,\ncid,,,5\ndan,,,',
        weapons="name,firearm,tags\npistol,yes,handgun",
        drugs="name,health,copies\nmorphine,+1,3",
    )


def test_editing_the_tables_changes_nothing_already_played(table):
    table.at(0, "fight ann hit vs bob --record --act stun")
    table.at(0, "effect dan --give cut")
    table.write(effects="name,duration,gives\nstun,500,\ndaze,,\nfinish,,\ncut,,handgun")
    assert table.refusal(0, "shoot dan pistol cid") == "untrained"
    assert table.status(0, "bob", "effects", "feels") == (["stun"], ["Dark."])
    assert table.at(5, "fight bob vs cid")["sides"][0]["power"] == "-1"


def test_of_armour_that_ends_together_what_was_last_refilled_is_spent_last(table):
    table.write(drugs="name,extra_health\nhelmet,1")
    for minute, armour in enumerate(("helmet", "vest", "helmet")):
        table.at(minute, f"effect bob --give {armour}")
    table.at(3, "fight ann hit vs bob --record")
    table.at(4, "effect bob --end vest")
    assert table.status(4, "bob", "extra_health") == 1


def test_first_aid_that_ends_at_once_still_restarts_the_count(table):
    table.write(drugs="name,state,duration\nsalts,stable,0")
    table.at(0, "health bob --wound 3")
    table.at(4, "effect bob --give salts")
    assert table.status(5, "bob", "dies_at") == time_of(14)


def test_an_overrule_cancels_the_effect_but_not_the_use_and_an_undo_gives_that_back(table):
    stun = table.at(0, "fight ann hit vs bob --record --act stun")["event"]
    once = table.at(0, "fight ann/once vs cid --record")["event"]
    for event in (stun, once):
        table.at(0.5, f"overrule {event} draw")
    assert table.status(0.5, "bob", "effects") == []
    assert table.at(1, "fight ann/once vs cid")["result"] == "side_2"
    table.at(2, f"undo {once}")
    assert table.at(2, "fight ann/once vs cid")["result"] == "side_1"


def test_a_copy_with_no_owner_has_one_count_and_is_ready_as_its_rest_ends(table):
    table.at(0, "fight ann rest#1 vs cid --record")
    results = [table.at(minute, "fight bob rest#1 vs dan")["result"] for minute in (9.9, 10)]
    assert results == ["side_2", "side_1"]


def test_an_action_whose_target_fails_records_nothing(table):
    assert table.refusal(0, "fight ann hit vs bob --record --act finish") == "target"
    assert table.run("log", "--json").lines == []


def test_a_block_stops_only_what_it_lists_and_says_until_when(table):
    for effect in ("numb", "drill"):
        table.at(0, f"effect bob --give {effect}")
    refusal = table.at(1, "shoot bob pistol cid")
    assert refusal["message"] == "bob cannot shoot for 4 min, until 19:05:00: Numb."
    assert table.refusal(1, "drug morphine#1 --use --to bob") == "blocked"
    assert table.at(1, "drug morphine#1 --use --to bob --by ann")["used"]
    assert table.at(1, "fight bob vs cid")["result"] == "draw"
    assert table.at(1, "fight ann hit bob pistol vs cid")["may_shoot"] == []
    assert table.at(5, "fight ann hit bob pistol vs cid")["may_shoot"] == ["bob"]
    assert table.at(5, "shoot bob pistol cid")["result"] == "hit"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("skill hit#1 --by ann", "combat_skill"),
        ("skill ann/exam --to morphine#1", "not_a_target"),
        ("skill ann/exam --by bob", "not_the_owner"),
        ("skill finish#1 --by dan --to cid", "dead"),
        ("skill finish#1 --by dan --to bob", "incapacitated"),
        ("skill exam --by bob", "trait"),
        ("fight dan vs cid", "dead"),
        ("drug morphine#1 --use --to cid --by ann", "dead"),
        ("effect cid --give vest", "dead"),
        ("effect bob --give nothing", "no_such_effect"),
        ("effect bob --end vest", "not_under_effect"),
    ],
)
def test_the_first_refusal_that_applies_is_given(table, line, code):
    for who in ("cid", "dan"):
        table.at(0, f"health {who} --wound 3")
    assert table.refusal(6, line) == code


def test_diagnose_gives_what_status_gives_and_a_plain_skill_leaves_no_record(table):
    table.at(0, "health cid --wound 3")
    assert table.at(9, "skill ann/exam --to cid")["reveals"] == table.at(9, "status cid")
    assert table.at(9, "skill chat#1 --by bob") == {"used": True, "event": None, "reveals": None}
    assert [it["kind"] for it in table.run("log", "--json").lines] == ["health", "skill"]


@pytest.mark.parametrize(
    ("line", "health"), [("effect cid --give raise", 2), ("health cid --heal 1", 1)]
)
def test_the_dead_come_back_with_no_effects(table, line, health):
    table.at(0, "effect cid --give vest")
    table.at(0, "health cid --wound 3")
    table.at(6, line)
    assert table.status(6, "cid", "state", "health", "effects") == ("up", health, [])


def test_the_board_lists_the_dying_first_and_the_dead_last(table):
    table.at(0, "health ann --wound 3")
    table.at(11, "health dan --wound 3")
    table.at(12, "health cid --wound 3")
    lines = table.run("status", "--json", "--at", time_of(13)).lines
    assert [(it["character"], it["dies_at"]) for it in lines] == [
        ("cid", time_of(17)),
        ("dan", time_of(21)),
        ("bob", None),
        ("ann", None),
    ]


@pytest.mark.parametrize(
    ("line", "powers"),
    [
        ("ann rush vs bob rush", ["2", "1"]),
        ("ann guard vs bob guard", ["1", "2"]),
        ("ann lurk vs bob", ["2", "0"]),
        ("ann lurk vs bob --no lurk", ["1", "0"]),
        ("ann fury vs cid fury", ["2", "1"]),
        ("cid bully vs bob", ["2", "0"]),
        ("cid bully vs ann", ["1", "0"]),
        ("ann hit bob fury cid vs dan", ["7", "0"]),
    ],
)
def test_bonuses_and_allies(table, line, powers):
    for who in ("ann", "bob"):
        table.at(0, f"health {who} --wound 1")
    assert [side["power"] for side in table.at(1, f"fight {line}")["sides"]] == powers


def meet(table, tmp_path):
    """The gate's events reach the bar."""
    gate, table.data = table.data, tmp_path / "bar"
    return table.run("sync", gate, "--json").json["doubts"]


def test_a_cure_that_was_in_time_elsewhere_saves_and_a_late_one_does_not(table, tmp_path):
    for who in ("bob", "dan"):
        table.at(0, f"health {who} --wound 3")
    assert table.status(30, "bob", "state") == "dead"
    table.data = tmp_path / "gate"
    table.at(9, "drug morphine#1 --use --to bob --by ann")
    late = table.at(10, "drug morphine#2 --use --to dan --by ann")["event"]
    assert meet(table, tmp_path) == [{"event": late, "reason": "dead"}]
    assert [table.status(30, who, "state") for who in ("bob", "dan")] == ["up", "dead"]


def test_sync_flags_what_no_single_terminal_would_have_allowed(table, tmp_path):
    table.at(0, "fight ann hit vs bob --record --act stun")
    table.at(0, "fight ann/once vs cid --record")
    table.at(0, "drug morphine#1 --use --to cid")
    table.at(0, "revoke rest#1")
    table.data = tmp_path / "gate"
    lines = {
        "blocked": (0.5, "fight bob vs dan --record"),
        "used_up": (2, "fight ann/once vs dan --record"),
        "spent": (3, "drug morphine#1 --use --to dan"),
        "revoked": (4, "fight bob rest#1 vs dan --record"),
    }
    expected = [{"event": table.at(*it)["event"], "reason": why} for why, it in lines.items()]
    table.at(5, "fight bob vs dan --record")
    assert meet(table, tmp_path) == expected
    table.at(6, f"undo {expected[0]['event']}")
    assert table.run("sync", tmp_path / "gate", "--json").json["doubts"] == expected[1:]


def test_the_debrief_gives_the_cause_of_every_change_and_death(table, tmp_path):
    table.at(-10_000_000, "effect bob --give cut")
    table.at(-10_000_000, "fight ann hit vs bob --record")
    table.run("report", "--out", tmp_path / "night.html")
    page = (tmp_path / "night.html").read_text()
    for words in ("Health 2 → 1: Bleeding", "Health 1 → 0: Bleeding", "Death: bled out"):
        assert f"<b>{words}</b><small>Cause, at" in page
    assert page.count("ann wins (damage dealt: bob 1)</small>") == 4


def test_effects_that_take_turns_stop_however_much_time_passes(cli, tmp_path):
    effects = 'name,when,gives,duration,health\nitch,"wounded, not calm",calm,5,'
    table = Table(cli, tmp_path, effects=effects, characters="name\nann", drugs="name\ntea")
    table.at(0, "health ann --wound 1")
    assert table.status(50_000_000, "ann", "health", "effects") == (2, [])
