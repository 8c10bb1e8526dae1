from datetime import timedelta
from random import Random

import pytest

from terminal.journal import sync
from terminal.referee.corrections import assign, change_health, overrule, revoke, set_clock, undo
from tests.rules.refusing import refused
from tests.ward import OPENING, Ward


def test_undoing_a_round_takes_its_choice_with_it_and_undoing_that_restores_it(ward):
    verdict = ward.fight("artem/sambo vs nikita")
    round_ = ward.referee.record_round(verdict, settled=False)
    ward.referee.record_choice(round_, "damage", verdict.losers[0])
    assert ward.health("nikita") == 2
    undone = undo(ward.referee, round_.id)
    assert ward.health("nikita") == 3
    with refused("already_undone"):
        undo(ward.referee, round_.id)
    undo(ward.referee, undone.id)
    assert ward.health("nikita") == 2


def test_undoing_a_dose_refills_the_label_and_ends_the_effect(ward):
    undo(ward.referee, ward.use("stimulant#1", "nikita").id)
    assert (ward.status("stimulant#1"), ward.effects("nikita")) == ("valid", [])


def test_an_overrule_replaces_the_rounds_wounds(ward):
    round_ = ward.referee.record_round(ward.fight("artem/sambo vs nikita"))
    ruling = overrule(ward.referee, round_, "side_2", [(ward.who("artem"), 2)])
    assert (ward.health("artem"), ward.health("nikita")) == (1, 3)
    undo(ward.referee, ruling.id)
    assert (ward.health("artem"), ward.health("nikita")) == (3, 2)


def test_a_replacement_shares_its_originals_doses_and_a_new_copy_has_its_own(ward):
    ward.use("antidote#1")
    assign(ward.referee, ward.card("blank#1"), ward.card("antidote#1"), withdraw=True)
    assign(ward.referee, ward.card("blank#2"), ward.card("antidote"))
    left = [ward.referee.check(ward.card(f"blank#{n}")).doses_left for n in (1, 2)]
    assert (ward.status("antidote#1"), left) == ("revoked", [1, 2])
    with refused("already_assigned"):
        assign(ward.referee, ward.card("blank#1"), ward.card("knife"))


def test_a_lost_blank_can_be_replaced_in_its_turn(ward):
    assign(ward.referee, ward.card("blank#1"), ward.card("antidote"))
    ward.use("blank#1")
    assign(ward.referee, ward.card("blank#2"), ward.card("blank#1"), withdraw=True)
    assert ward.status("blank#1") == "revoked"
    assert ward.referee.check(ward.card("blank#2")).doses_left == 1


def test_the_master_cannot_lock_everyone_out(ward):
    master = ward.deck.find("master")
    with refused("last_master_card"):
        revoke(ward.referee, master)
    assign(ward.referee, ward.card("blank#1"), master)
    revoke(ward.referee, master)
    assert ward.referee.accept(ward.card("blank#1")) == master


def test_a_cure_follows_its_wound_even_when_the_clock_is_set_back_between_them(ward):
    change_health(ward.referee, ward.who("nikita"), -2)
    set_clock(ward.referee, OPENING - timedelta(hours=1))
    assert ward.health("nikita") == 1
    change_health(ward.referee, ward.who("nikita"), +1)
    ward.wait(minutes=120)
    assert ward.health("nikita") == 2


def test_a_wound_from_a_fast_clock_does_not_let_a_cured_poison_strike(ward):
    ward.use("poison#1", "nikita")
    change_health(ward.reopened(OPENING + timedelta(minutes=20)), ward.who("nikita"), -1)
    ward.use("antidote#1", "nikita")
    ward.wait(minutes=60)
    assert ward.health("nikita") == 2


def test_an_event_dated_next_year_does_not_disturb_the_order_of_others(ward):
    change_health(ward.reopened(OPENING + timedelta(days=365)), ward.who("yuri"), -1)
    ward.referee.journal.refresh()
    ward.wait(seconds=2)
    change_health(ward.referee, ward.who("nikita"), +1)
    change_health(ward.reopened(OPENING), ward.who("nikita"), -1)
    ward.referee.journal.refresh()
    assert (ward.health("nikita"), ward.health("yuri")) == (3, 2)


def move_clock(ward, minutes):
    set_clock(ward.referee, ward.referee.now() + timedelta(minutes=minutes))


@pytest.mark.parametrize(
    ("keeps_time", "steps"),
    [
        (True, [-60]),
        (True, [-3]),
        (True, [-1, -60]),
        (True, [1440, -1440]),
        (True, [-1440, 1440]),
        (False, [-60]),
        (False, [7200]),
        (False, [7200, -60]),
    ],
)
def test_drug_timers_run_on_through_a_correction_of_the_clock(tmp_path, keeps_time, steps):
    ward = Ward(tmp_path, keeps_time=keeps_time)
    ward.use("stimulant#1", "artur")
    ward.wait(minutes=16)
    ward.use("poison#1", "nikita")
    ward.wait(minutes=4)
    assert ward.effects("artur") == []
    for step in steps:
        move_clock(ward, step)
    ward.wait(minutes=5, seconds=59)
    assert (ward.health("nikita"), ward.effects("artur")) == (3, [])
    ward.wait(seconds=1)
    assert ward.health("nikita") == ward.reopened().body(ward.who("nikita")).health == 1


def test_a_confirmed_clock_set_forward_lets_the_time_pass(ward):
    ward.use("poison#1", "nikita")
    move_clock(ward, 10)
    assert ward.health("nikita") == 1


def test_a_dose_from_before_a_power_cut_ages_by_the_time_without_power(tmp_path):
    ward = Ward(tmp_path, keeps_time=False)
    before_the_boot = ward.reopened(OPENING - timedelta(minutes=1))
    before_the_boot.use(ward.card("poison#1"), ward.who("nikita"))
    ward.referee.journal.refresh()
    assert ward.health("nikita") == 3
    move_clock(ward, 9)
    assert ward.health("nikita") == 1


def test_a_fast_terminals_correction_moves_its_own_doses_and_no_others(tmp_path):
    bar, gate = Ward(tmp_path / "bar"), Ward(tmp_path / "gate", name="gate")
    move_clock(gate, 60)
    gate.use("poison#1", "nikita")
    bar.use("stimulant#1", "artur")
    sync(bar.referee.journal, gate.folder)
    gate.referee.journal.refresh()
    move_clock(gate, -60)
    sync(bar.referee.journal, gate.folder)
    for ward in (bar, gate):
        ward.wait(minutes=10)
        assert (ward.health("nikita"), ward.effects("artur")) == (1, ["stimulant"])


def test_a_late_arrival_is_replayed_before_an_event_that_was_moved_past_it(tmp_path):
    ward = Ward(tmp_path, keeps_time=False)
    change_health(ward.referee, ward.who("nikita"), +1)
    move_clock(ward, 60)
    assert ward.health("nikita") == 3
    other = Ward(tmp_path, name="gate").reopened(OPENING + timedelta(minutes=30))
    change_health(other, ward.who("nikita"), -1)
    ward.referee.journal.refresh()
    assert ward.health("nikita") == ward.reopened().body(ward.who("nikita")).health == 3


def test_no_series_of_settings_changes_the_order_of_wounds_and_cures(tmp_path):
    for seed in range(24):
        random, health = Random(seed), 3
        ward = Ward(tmp_path / str(seed), keeps_time=bool(seed % 2))
        for _ in range(20):
            if random.random() < 0.4:
                move_clock(ward, random.choice((-1440, -60, -1, 1, 60, 1440)))
            else:
                change = random.choice((-3, -1, 1, 3))
                change_health(ward.referee, ward.who("nikita"), change)
                health = max(0, min(3, health + change))
            ward.wait(seconds=random.choice((0, 1, 600)))
            assert ward.health("nikita") == health


def test_a_mistyped_first_setting_does_not_put_a_cure_before_its_wound(tmp_path):
    ward = Ward(tmp_path, keeps_time=False)
    change_health(ward.referee, ward.who("nikita"), -1)
    move_clock(ward, 1440)
    move_clock(ward, -1440)
    change_health(ward.referee, ward.who("nikita"), +1)
    move_clock(ward, 60)
    assert ward.health("nikita") == 3
