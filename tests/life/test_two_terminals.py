"""Rule 55, and what masters at two terminals can do without knowing of each other."""

import pytest

from tests.life.game import CAST
from tests.tables import time_of


def test_rule_55_first_aid_on_a_true_word_acts_once_the_wound_is_known(bar, gate):
    gate.at(0, "health bob --wound 3")
    assert bar.refusal(5, "skill ann/aid --to bob") == "target"
    assert bar.at(5, "skill ann/aid --to bob --elsewhere")["used"]
    assert bar.sync(gate)["doubts"] == []
    assert [it.status(20, "bob", "health") for it in (bar, gate)] == [1, 1]


def test_rule_55_a_false_word_spends_the_dose_does_nothing_and_is_a_doubt(bar, gate):
    bar.write(drugs="name,power,target\nsalve,+2,wounded")
    dose = bar.at(5, "drug salve#1 --use --to bob --elsewhere")
    gate.at(6, "health bob --wound 1")
    assert bar.sync(gate)["doubts"] == [{"event": dose["event"], "reason": "target"}]
    assert (bar.status(7, "bob", "effects"), bar.at(7, "drug salve#1")["status"]) == ([], "spent")


@pytest.mark.parametrize("row", ["-1,,,wounded", ",all,,wounded", ",,dead,down", "+1,,,medic"])
def test_rule_55_no_word_is_taken_for_harm_or_for_what_play_cannot_change(bar, row):
    bar.write(drugs=f"name,health,blocks,state,target\nshot,{row}")
    assert bar.refusal(0, "drug shot#1 --use --to bob --elsewhere") == "target"


@pytest.fixture
def round_(bar, gate):
    event = bar.at(0, "fight ann hit vs bob --record")["event"]
    bar.sync(gate)
    return event


@pytest.mark.parametrize("ruling", ["overrule {} draw", "undo {}"])
def test_rulings_that_disagree_are_reported_until_one_is_withdrawn(
    bar, gate, round_, ruling, tmp_path
):
    ids = [bar.at(1, f"overrule {round_} side_2")["id"], gate.at(2, ruling.format(round_))["id"]]
    assert bar.sync(gate)["disputes"] == [ids]
    bar.run("report", "--out", tmp_path / "debrief.html")
    assert "Masters disagree" in (tmp_path / "debrief.html").read_text()
    assert "Masters disagree" in bar.run("doctor", "--camera", "none").out
    bar.at(3, f"undo {ids[0]}")
    assert bar.sync(gate)["disputes"] == []


def test_rulings_that_agree_or_knew_of_each_other_are_no_dispute(bar, gate, round_):
    for table in (bar, gate):
        table.at(1, f"overrule {round_} draw")
    assert gate.sync(bar)["disputes"] == []
    gate.at(2, f"overrule {round_} side_2")
    assert bar.sync(gate)["disputes"] == []


def test_one_blank_assigned_twice_is_a_dispute(bar, gate):
    ids = [bar.at(1, "assign blank#1 milk")["id"], gate.at(2, "assign blank#1 poison")["id"]]
    assert bar.sync(gate)["disputes"] == [ids]


def test_what_two_terminals_undid_is_restored_by_one(bar, gate, round_):
    undo = [it.at(1, f"undo {round_}")["id"] for it in (bar, gate)][0]  # noqa: RUF015
    assert bar.sync(gate)["disputes"] == []
    restore = bar.at(2, f"undo {undo}")["id"]
    bar.at(3, f"undo {restore}")
    assert [bar.status(it, "bob", "health") for it in (1, 2, 3)] == [3, 2, 3]


def test_two_terminals_with_no_name_of_their_own_are_told_apart(bar, gate):
    name = bar.at(0, "health bob --wound 1")["terminal"]
    for table in (bar, gate):
        table.write(drugs=f"name,terminal\nplasma,{name}")
    assert [it.at(1, "drug plasma#1")["status"] for it in (bar, gate)] == ["valid", "elsewhere"]


def test_a_new_journal_says_so(bar):
    assert "is new" in bar.run("status").err
    bar.at(0, "health bob --wound 1")
    assert bar.run("status").err == ""


@pytest.mark.parametrize("accident", ["deleted", "emptied"])
def test_lost_events_are_missed_until_a_copy_is_found(bar, gate, accident, tmp_path):
    def missed(table):
        table.run("report", "--out", tmp_path / "debrief.html")
        told = (
            (tmp_path / "debrief.html").read_text(),
            table.run("doctor", "--camera", "none").out,
        )
        return ["1 event is missing" in it for it in told]

    bar.at(0, "health bob --wound 1")
    earlier = set(bar.data.glob("journal/events-*"))
    bar.at(1, "health bob --wound 1")
    [file] = set(bar.data.glob("journal/events-*")) - earlier
    copy = file.read_bytes()
    file.unlink() if accident == "deleted" else file.write_bytes(b"")
    bar.sync(gate)
    assert missed(bar) == missed(gate) == [True, True]
    file.write_bytes(copy)
    bar.sync(gate)
    assert missed(bar) == missed(gate) == [False, False]


def test_an_edit_of_an_old_copy_is_a_dispute_until_both_changes_are_in_force(bar, gate):
    bar.at(0, "health cid --wound 1")
    bar.write(characters=CAST.format(bob=6))
    bar.at(1, "health cid --wound 1")
    bar.sync(gate)
    gate.settings("bleed_out = 30")
    assert "took back" in gate.run("health", "ann", "--wound", 1, "--at", time_of(2)).err
    assert len(bar.sync(gate)["disputes"]) == 1
    told = bar.run("status", "--at", time_of(2)).err
    assert ("took back" in told, "behind" in told) == (True, False)
    assert "bleed_out 10 → 30; bob, health 6 → 3" in bar.run("doctor", "--camera", "none").out
    bar.settings("bleed_out = 30")
    bar.at(3, "health ann --wound 1")
    assert (bar.sync(gate)["disputes"], gate.status(4, "bob", "health")) == ([], 6)


def test_an_edit_that_takes_nothing_back_is_no_dispute(bar, gate):
    bar.at(0, "health cid --wound 1")
    for minute, table in enumerate((bar, gate), 1):
        table.write(characters=CAST.format(bob=6))
        table.settings(f"bleed_out = {minute}")
        table.at(minute, "health cid --wound 1")
        assert bar.sync(gate)["disputes"] == []


def test_a_sync_says_that_it_brought_a_new_run(bar, gate):
    bar.run("health", "cid", "--wound", 1, "--at", "2020-01-01 10:00")
    gate.run("start", "--at", "2020-01-02 10:00")
    stick = gate.data.with_name("stick")
    stick.mkdir()
    assert ["This is run 2" in it.run("sync", stick).out for it in (gate, bar, bar)] == [
        False,
        True,
        False,
    ]


def test_a_terminal_with_the_new_default_name_leaves_no_ghost(bar, gate):
    stick = gate.data.with_name("stick")
    stick.mkdir()
    gate.run("sync", stick, "--name", "pi")
    for table in (gate, bar):
        table.settings("bleed_out = 30")
    gate.run("sync", stick, "--name", "pi-1a2b")
    assert bar.run("sync", stick, "--json").json["tables"] == []
