from datetime import timedelta

from terminal.station.corrections import assign, change_health, overrule, revoke, set_clock, undo
from tests.rules.refusing import refused
from tests.ward import OPENING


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
