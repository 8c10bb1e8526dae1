from terminal.rules.secrets.seen import Viewer
from tests.rules.refusing import refused


def test_undoing_a_round_takes_its_choice_with_it_and_undoing_that_restores_it(ward):
    played = ward.referee.fights.play(ward.begin("artem/sambo vs nikita"), Viewer.PUBLIC)
    round_ = played.event
    ward.referee.fights.choose(round_, played.acts[0])
    assert ward.health("nikita") == 2
    undone = ward.referee.log.undo(round_.id)
    assert ward.health("nikita") == 3
    with refused("already_undone"):
        ward.referee.log.undo(round_.id)
    ward.referee.log.undo(undone.id)
    assert ward.health("nikita") == 2


def test_undoing_a_dose_refills_the_label_and_ends_the_effect(ward):
    ward.referee.log.undo(ward.use("stimulant#1", "nikita").id)
    assert (ward.status("stimulant#1"), ward.effects("nikita")) == ("valid", [])


def test_an_overrule_replaces_the_rounds_wounds(ward):
    round_ = ward.record("artem/sambo vs nikita")
    ruling = ward.referee.log.overrule(round_.id, "side_2", damage=2)
    assert (ward.health("artem"), ward.health("nikita")) == (1, 3)
    ward.referee.log.undo(ruling.id)
    assert (ward.health("artem"), ward.health("nikita")) == (3, 2)


def test_a_replacement_shares_its_originals_doses_and_a_new_copy_has_its_own(ward):
    ward.use("antidote#1")
    ward.referee.cards.assign(ward.card("blank#1"), ward.card("antidote#1"), withdraw=True)
    ward.referee.cards.assign(ward.card("blank#2"), ward.card("antidote"))
    left = [ward.referee.drugs.check(ward.card(f"blank#{n}")).doses_left for n in (1, 2)]
    assert (ward.status("antidote#1"), left) == ("revoked", [1, 2])
    with refused("already_assigned"):
        ward.referee.cards.assign(ward.card("blank#1"), ward.card("knife"))


def test_a_lost_blank_can_be_replaced_in_its_turn(ward):
    ward.referee.cards.assign(ward.card("blank#1"), ward.card("antidote"))
    ward.use("blank#1")
    ward.referee.cards.assign(ward.card("blank#2"), ward.card("blank#1"), withdraw=True)
    assert ward.status("blank#1") == "revoked"
    assert ward.referee.drugs.check(ward.card("blank#2")).doses_left == 1


def test_the_master_cannot_lock_everyone_out(ward):
    master = ward.deck.find("master")
    with refused("last_master_card"):
        ward.referee.cards.revoke(master)
    ward.referee.cards.assign(ward.card("blank#1"), master)
    ward.referee.cards.revoke(master)
    assert ward.referee.cards.accept(ward.card("blank#1")) == master


def test_the_latest_overrule_holds_until_it_is_undone(ward):
    round_, log = ward.record("artem/sambo vs nikita"), ward.referee.log
    log.overrule(round_.id, "side_2")
    draw = log.overrule(round_.id, "draw")
    assert (ward.health("artem"), ward.health("nikita")) == (3, 3)
    ward.undo(draw)
    assert (ward.health("artem"), ward.health("nikita")) == (2, 3)


def test_a_winner_cannot_choose_once_the_round_is_undone_or_overruled(ward):
    fights, log = ward.referee.fights, ward.referee.log
    for correct in (log.undo, lambda round_id: log.overrule(round_id, "draw")):
        played = fights.play(ward.begin("artem/sambo vs nikita"), Viewer.PUBLIC)
        correct(played.event.id)
        with refused("round_is_over"):
            fights.choose(played.event, played.acts[0])
        fights.settle_abandoned_round()
    assert (ward.on_disk("choice"), ward.health("nikita")) == ([], 3)
