"""The public verdict, the doubts and a master's vouch all go by the one past."""

import pytest

from terminal.rules.body.body import Body
from terminal.rules.body.conditions import MOST_COUNTED
from terminal.rules.body.impacts import Fought, SetSheet
from terminal.rules.game_time import LONG_AGO, later
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import Viewer
from terminal.wording import say, verdicts
from tests.tables import Table
from tests.ward import Ward


@pytest.fixture
def ward(cli, tmp_path_factory):
    def open_with(ann=",,", rules="", **tables):
        cast = f'name,skills,traits,effects,health\nann,jab,{ann}\nbob,jab,"elf, orc"\ncid,jab'
        folder = tmp_path_factory.mktemp("ward")
        table = Table(cli, folder, rules, characters=cast, skills="name,power\njab,2", **tables)
        return Ward(table.data, table.game)

    return open_with


def public_sum(ward):
    verdict = ward.referee.fights.judge(ward.begin("ann ann/jab vs bob"), Viewer.PUBLIC)
    return say(verdicts.score_line(ward.deck.game, verdict.sides[0].scores[0]), "en")


def doubts(referee):
    return [it.reason for it in referee.log.doubts()]


def test_a_sum_names_no_starting_effect_and_none_that_a_trait_set_off(ward):
    effects = 'name,duration,power,when\nrage,9,+2,"hit, elf"\ncurse,,-1,\npain,9,-1,hit'
    ward = ward("elf,curse,", effects=effects)
    ward.referee.people.change_health(ward.who("ann"), -1, "fight")
    line = public_sum(ward)
    assert [it in line for it in ("rage", "curse", "pain")] == [False, False, True]


def test_a_sum_does_not_tell_how_a_branch_on_health_went(ward):
    wards = [
        ward(drugs="name,duration,power,target,otherwise\nrage,9,+2,wounded,nothing") for _ in "ab"
    ]
    wards[0].change_health("ann", -1)
    for it in wards:
        it.use("rage#1", "ann")
    assert public_sum(wards[0]) == public_sum(wards[1])


def test_two_branches_that_cancel_out_do_not_lift_the_veil(ward):
    drugs = "name,duration,power,target,otherwise\nup,9,+1,elf,nothing\nlow,9,-1,orc,nothing"
    wards = [ward(f'"{it}",,', drugs=drugs) for it in ("", "elf", "orc", "elf, orc")]
    for it in wards:
        it.use("up#1", "ann")
        it.use("low#1", "ann")
    assert len({public_sum(it) for it in wards}) == 1


def test_doubts_land_an_overrules_blow_as_status_does(ward):
    ward = ward(",,1", effects="name,duration,until,changes\nvest,60,fought,wounds -1")
    ward.referee.people.give_effect(ward.who("ann"), ward.deck.game.effects["vest"])
    ward.referee.log.overrule(ward.record("ann ann/jab vs bob").id, "side_2")
    ward.wait(minutes=1)
    ward.record("ann ann/jab vs bob")
    assert (ward.health("ann"), doubts(ward.referee)) == (1, [])


def test_doubts_read_before_the_game_began_are_not_kept(ward):
    ward = ward(",sleep,", effects="name,duration,blocks\nsleep,5,all")
    ward.change_health("ann", -1)
    doubts(ward.referee)
    ward.record("bob bob/jab vs cid")
    ward.wait(minutes=30)
    ward.record("ann ann/jab vs bob")
    assert doubts(ward.referee) == []


def test_a_vouch_does_not_outlive_a_recovery(ward):
    ward = ward(
        rules="bleed_out = 10", drugs="name,delay,state,looks_like\ntea,,,\nbane,1,dead,tea"
    )
    ward.change_health("ann", -3)
    ward.referee.people.vouch_for(ward.who("ann"))
    ward.change_health("ann", 3)
    ward.use("bane#1", "ann")
    ward.wait(minutes=60)
    with pytest.raises(Refusal, match="dead"):
        ward.record("ann ann/jab vs bob")


def test_doses_that_never_end_do_not_pile_up(ward):
    tables = ward(effects="name,when,gives\nscar,fought,seasoned").deck.game.tables
    body = Body("ann", SetSheet(tables.sheets["ann"], tables.reactions))
    for minute in range(1, 150):
        body.undergo(Fought(), later(LONG_AGO, minute), str(minute))
    assert len(body.doses) == MOST_COUNTED
