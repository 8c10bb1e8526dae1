"""Rule 51: the past is fixed."""

import pytest

from tests.life.game import CAST, DRUGS, EFFECTS, TABLES
from tests.tables import time_of


def health(table, minute, who="bob"):
    return table.status(minute, who, "health", "full_health")


def test_rule_51_lower_health_kills_nobody_in_the_past(bar):
    bar.at(0, "health bob --wound 2")
    bar.at(30, "health cid --wound 1")
    bar.write(characters=CAST.format(bob=2))
    assert (health(bar, 20), health(bar, 40)) == ((1, 3), (1, 2))
    assert bar.kinds() == ["health", "health"]
    bar.at(50, "health cid --heal 1")
    assert (health(bar, 49), health(bar, 50)) == ((1, 3), (1, 2))
    assert bar.kinds() == ["health", "health", "edit", "health"]
    assert "bob, health 3 → 2" in bar.run("log").out


@pytest.mark.parametrize(("wound", "full", "left"), [(0, 5, 5), (1, 5, 2), (1, 1, 1), (3, 5, 0)])
def test_rule_51_only_the_unhurt_gain_from_new_full_health(bar, wound, full, left):
    bar.at(0, f"health bob --wound {wound}" if wound else "health cid --wound 1")
    bar.write(characters=CAST.format(bob=full))
    assert health(bar, 1) == (left, full)


def test_rule_51_a_new_bleed_out_counts_from_the_latest_event_at_the_earliest(bar):
    bar.settings("")
    bar.at(0, "health bob --wound 3")
    bar.at(60, "health cid --wound 1")
    bar.settings("bleed_out = 10")
    bar.at(30, "health cid --wound 1")
    assert [bar.status(it, "bob", "dies_at") for it in (59, 60)] == [None, time_of(70)]


def test_rule_51_a_when_row_counts_from_its_edit_and_ends_when_it_goes(bar):
    bar.at(0, "health bob --wound 1")
    bar.write(effects=EFFECTS + "pain,,,-1,,,,wounded")
    bar.at(10, "health cid --wound 1")
    bar.write(effects=EFFECTS)
    bar.at(20, "health cid --heal 1")
    assert [bar.status(it, "bob", "effects") for it in (9, 10, 19, 20)] == [
        [],
        ["pain"],
        ["pain"],
        [],
    ]


def test_rule_51_the_same_values_saved_another_way_are_no_edit(bar):
    bar.at(0, "health bob --wound 1")
    bar.write(characters="Name;Traits;Skills\ncid;;\nann;medic;aid, once\nbob;;")
    bar.at(1, "health bob --wound 1")
    assert bar.kinds() == ["health", "health"]


def test_rule_51_a_terminal_that_is_behind_agrees_and_does_not_take_the_edit_back(bar, gate):
    bar.at(0, "health cid --wound 1")
    bar.write(characters=CAST.format(bob=5))
    bar.at(10, "health bob --wound 1")
    gate.at(20, "health bob --wound 1")  # its first tables, before it has heard of any
    merged = gate.sync(bar)
    assert (merged["received"], len(merged["tables"])) == (3, 1)
    gate.at(30, "health bob --wound 1")
    bar.sync(gate)
    assert health(bar, 40) == health(gate, 40) == (2, 5)
    assert ["behind" in it.run("status", "--at", time_of(40)).err for it in (bar, gate)] == [
        False,
        True,
    ]


def test_rule_51_old_tables_come_back_from_a_terminal_that_held_the_new(bar, gate):
    bar.at(0, "health cid --wound 1")
    for table in (bar, gate):
        table.write(characters=CAST.format(bob=5))
        table.at(10, "health cid --heal 1")
        table.sync(bar if table is gate else gate)
    gate.write(characters=CAST.format(bob=""))
    gate.at(20, "health cid --wound 1")
    bar.sync(gate)
    assert (health(bar, 15), health(bar, 25)) == ((5, 5), (3, 3))


@pytest.mark.parametrize(
    ("play", "table", "row"),
    [
        ("health bob --wound 1", "characters", "bob"),
        ("drug poison#1 --use --to bob", "drugs", "poison"),
        ("effect bob --give stun", "effects", "stun"),
        ("fight ann/once vs bob --record", "skills", "once"),
    ],
)
def test_rule_51_a_row_that_the_run_needs_cannot_be_renamed(bar, play, table, row):
    bar.at(0, play)
    before = bar.at(1, "status bob")
    bar.write(**{name: text.replace(row, "renamed") for name, text in TABLES.items()})
    for line in (
        "fight ann hit vs cid --record",
        "shoot ann pistol cid",
        "drug milk#1 --use",
        "skill ann/aid",
    ):
        refusal = bar.at(1, line)
        assert (refusal["refused"], row in refusal["message"]) == ("row_gone", True)
    assert bar.at(1, "status bob") == before
    assert bar.at(2, "health cid --wound 1")["kind"] == "health"
    bar.at(3, "start")
    assert bar.at(4, "drug milk#1 --use")["used"]
    assert bar.kinds()[-3:] == ["start", "edit", "dose"]


def test_rule_51_a_new_name_with_the_old_id_is_an_ordinary_edit(bar):
    bar.at(0, "drug poison#1 --use --to bob")
    bar.write(drugs="id,name,delay,health,cures\npoison,Venom,1,-3,\n,antidote,,,Venom")
    assert bar.at(5, "drug antidote#1 --use --to bob")["used"]
    assert health(bar, 20) == (3, 3)


def test_rule_51_a_master_can_end_by_name_an_effect_whose_row_has_gone(bar):
    bar.write(drugs="id,name,duration\nfog,Thick fog,60")
    bar.at(0, "drug fog#1 --use --to bob")
    bar.write(drugs=DRUGS)
    assert bar.at(1, "effect bob --end 'thick fog'")["ends"] == "fog"
    assert bar.at(2, "drug milk#1 --use")["used"]


def test_rule_51_a_sync_can_show_that_a_dropped_row_was_needed(bar, gate):
    bar.at(0, "health cid --wound 1")
    gate.at(1, "health bob --wound 2")
    bar.write(characters=TABLES["characters"].replace("bob", "robert"))
    assert bar.at(2, "drug milk#1 --use")["used"]
    bar.sync(gate)
    assert (bar.refusal(3, "drug milk#2 --use"), health(bar, 3)) == ("row_gone", (1, 3))


def test_rule_51_a_new_run_lets_go_of_a_starting_effect_and_its_bearer(bar):
    bar.write(
        characters="name,effects\nann,ill\nbob,",
        skills="name,power\nhit,1",
        effects="name,power\nill,-1",
    )
    bar.at(0, "start")
    bar.write(characters="name,effects\nanna,flu\nbob,", effects="name,power\nflu,-1")
    assert bar.refusal(5, "fight anna vs bob --record") == "row_gone"
    bar.at(6, "start")
    assert bar.refusal(7, "fight anna vs bob --record") is None
    assert bar.status(7, "anna", "effects") == ["flu"]


def test_rule_51_a_starting_effect_can_be_renamed_before_the_game_begins(bar):
    bar.write(
        characters="name,effects\nann,ill\nbob,",
        skills="name,power\nhit,1",
        effects="name,power\nill,-1",
    )
    bar.at(0, "health bob --wound 1")
    bar.write(characters="name,effects\nann,flu\nbob,", effects="name,power\nflu,-1")
    assert bar.refusal(5, "fight ann vs bob --record") is None
    assert bar.status(6, "ann", "effects") == ["flu"]


@pytest.mark.parametrize("cells", ["wounds from {} -9,", ",hit by {}"])
def test_rule_51_a_weapon_that_an_active_effect_names_cannot_be_renamed(bar, cells):
    def name_it(weapon):
        effects = f"name,duration,changes,until\naid,,,\nfinish,,,\nward,9,{cells.format(weapon)}"
        bar.write(weapons=f"name,firearm\n{weapon},yes", effects=effects)

    name_it("pistol")
    bar.at(0, "effect ann --give ward")
    name_it("revolver")
    assert [bar.refusal(it, "fight ann vs bob --record") for it in (1, 9)] == ["row_gone", None]


def test_rule_51_renaming_an_implant_dooms_nobody(bar):
    rows = "name,when,delay,health\naid,,,\nfinish,,,\n{},fell,5,+1"
    bar.write(effects=rows.format("reboot"))
    bar.at(0, "health ann --wound 3")
    bar.write(effects=rows.format("restart"))
    assert bar.refusal(1, "fight cid vs bob --record") == "row_gone"
    assert bar.status(20, "ann", "health") == 1
