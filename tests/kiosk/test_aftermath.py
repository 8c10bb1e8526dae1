"""What follows a fight, as players and a master meet it at the kiosk."""

from dataclasses import replace

import pytest

from terminal.rules.body.conditions import DOWN
from terminal.rules.game import Drug, EffectRow, Settings, Skill
from tests.kiosk.visiting import Visitor, lineups
from tests.ward import GAME, P, Ward, by_id

DOWN = (DOWN,)
AFTER = replace(
    GAME,
    settings=Settings(proof="private", bleed_out=10),
    effects=by_id(
        EffectRow("stun", "Stunned", duration=1, blocks=("all",), then=("daze",), feels="Dark."),
        EffectRow("daze", "Dazed", duration=10, power=P("-1"), feels="Your ears ring."),
        EffectRow("lame", "Lame", blocks=("fight",)),
        EffectRow("finish", "Finished", state="dead", target=DOWN),
        EffectRow("bandage", "Bandaged", duration=30, state="stable", target=DOWN),
        EffectRow("vest", "Vest", extra_health=2),
        EffectRow("palsy", "Palsy", duration=5, blocks=("all",), feels="You cannot move."),
    ),
    skills=GAME.skills
    | by_id(
        Skill("sambo", "Sambo", power=P("5"), actions=("disarm", "stun", "finish"), uses=2),
        Skill("aid", "First aid", combat=False, effect="bandage", cooldown=5),
        Skill("assay", "Assay", combat=False, reveals="identify"),
        Skill("exam", "Exam", combat=False, reveals="diagnose"),
    ),
    characters=GAME.characters
    | {"artem": replace(GAME.characters["artem"], skills=("sambo", "aid", "assay"))},
    drugs=GAME.drugs
    | by_id(
        Drug("tonic", "Tonic", duration=15, power=P("+1")),
        Drug("venom", "Venom", duration=15, power=P("+1"), then=("palsy",), looks_like="tonic"),
    ),
)


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path, AFTER)


def give(ward, who, effect):
    ward.referee.people.give_effect(ward.who(who), AFTER.effects[effect])


def test_a_knock_out_is_told_ends_the_fight_and_outlasts_a_power_cut(ward):
    player = Visitor(ward).do("artem/sambo nikita/wrestling enter")
    assert player.options == ["Deal 1 damage → Nikita", "Stun → Nikita", "Show mercy"]
    player.pick("Stun").do("artem/sambo")
    assert "Nikita: Stunned (cannot act, for 1 min)." in player.screen
    assert player.options == ["End the fight"]
    ward.reboot(ward.referee.clock.now())
    player = Visitor(ward).do("nikita/wrestling")
    assert "Nikita cannot fight for" in player.screen
    player.do("+60 private/nikita enter")
    assert "Your ears ring." in player.screen
    assert "Dazed" not in player.screen


def test_the_disarmed_fight_on_without_the_weapon_until_it_is_shown_again(ward):
    player = Visitor(ward).do("artem/sambo nikita/wrestling knife#1 enter enter")
    player.pick("Disarm").do("artem/sambo f5 enter nikita/wrestling knife#1")
    player.do("artem/sambo enter enter")
    assert lineups(ward) == ["artem vs nikita+knife", "artem vs nikita", "artem vs nikita+knife"]
    assert "Sambo does not work. No uses are left." in player.screen


def test_the_own_screen_shows_armour_uses_and_the_time_to_live(ward):
    give(ward, "artem", "vest")
    ward.record("artem/sambo vs yuri")
    ward.change_health("artem", -3)
    screen = Visitor(ward).do("+120 private/artem enter").screen
    for words in ("armour 2", "bleeds out in 8 min", "Sambo: 1 use left", "First aid: ready"):
        assert words in screen


def test_first_aid_takes_the_medics_word_and_is_journalled(ward):
    player = Visitor(ward).do("artem/aid yuri")
    assert player.marked is None
    assert player.options[1:] == ["Do not use it"]
    player.pick("Artem: First aid → Yuri, who is here and does not resist")
    assert "Bandaged works only on someone who is down." in player.screen
    ward.change_health("yuri", -3)
    player.do("enter")
    assert "Yuri: Bandaged (stops bleeding out, for 30 min)." in player.screen
    assert [(it.to, it.confirmed_by) for it in ward.on_disk("skill")] == [("yuri", "artem")]
    assert "First aid: ready again in 5 min" in player.do("artem/aid").screen


def test_a_card_with_no_owner_needs_its_users_proof_and_stale_proof_is_asked_again(ward):
    player = Visitor(ward).do("exam#1 yuri")
    assert player.options == ["Done"]
    player.do("private/nikita +11").pick("Nikita: Exam → Yuri")
    assert "health" not in player.screen
    assert "health 3 of 3" in player.do("private/nikita").screen


def test_a_chemist_is_shown_the_truth_briefly(ward):
    player = Visitor(ward).do("artem/assay venom#1")
    assert "Venom" not in player.screen
    assert "It really is: Venom" in player.do("enter").screen
    assert "Venom" not in player.do("+8.1").screen


def test_someone_who_cannot_fight_can_still_shoot(ward):
    give(ward, "artur", "lame")
    Visitor(ward).do("private/artur pistol#1 yuri enter").pick("Hit: Yuri")
    assert ward.health("yuri") == 1


@pytest.mark.parametrize(
    ("labels", "minutes", "shown"),
    [
        (("tonic#1", "venom#1"), 1, "Nikita: Wrestling 3+, Tonic +1 = 4+"),
        (("stimulant#1", "poison#1"), 1, "Nikita: Wrestling 3+, and a part that stays secret"),
        (("stimulant#1", "poison#1"), 15, "Nikita: Wrestling 3+ "),
    ],
)
def test_a_sum_is_veiled_only_where_look_alikes_differ(tmp_path, labels, minutes, shown):
    screens = []
    for label in labels:
        ward = Ward(tmp_path / label, AFTER)
        ward.use(label, "nikita")
        ward.wait(minutes=minutes)
        screens.append(Visitor(ward).do("nikita/wrestling artem/sambo enter").screen)
    assert screens[0] == screens[1]
    assert shown in screens[0]


def test_a_perfect_fake_blocks_under_the_real_drugs_name(tmp_path):
    pill = Drug("pill", "Pill", duration=10, blocks=("fight",))
    fake = replace(pill, id="fake", name="Fake", looks_like="pill")
    screens = []
    for label in ("pill#1", "fake#1"):
        ward = Ward(tmp_path / label, replace(AFTER, drugs=by_id(pill, fake)))
        ward.use(label, "nikita")
        screens.append(Visitor(ward).do("artem/sambo nikita/wrestling").screen)
    assert screens[0] == screens[1]
    assert "Nikita cannot fight for 10 min, until 19:10:00: Pill." in screens[0]


def test_many_doses_that_may_be_fakes_veil_nothing_once_they_are_over(ward):
    for _ in range(9):
        ward.use("poison#1", "nikita")
    ward.wait(minutes=60)
    ward.change_health("nikita", 3)
    assert "5 against 3+" in Visitor(ward).do("nikita/wrestling artem/sambo enter").screen


def test_what_follows_from_a_fake_is_felt_but_never_named(ward):
    ward.use("venom#1", "nikita")
    player = Visitor(ward).do("+900 private/nikita")
    refusal, own = player.screen, player.do("enter").screen
    assert "cannot fight for 5 min" in refusal
    assert "You cannot move." in own
    assert not [word for word in ("Palsy", "Venom") if word in refusal + own]


def test_the_board_is_by_urgency_and_a_master_gives_ends_and_brings_back(ward):
    ward.change_health("anastasia", -3)
    ward.wait(minutes=10)
    ward.change_health("yuri", -3)
    ward.use("poison#1", "varvara")
    give(ward, "nikita", "stun")
    master = Visitor(ward).do("master").pick("Characters")
    names = [label.partition(":")[0] for label in master.options]
    assert (names[:3], names[-2]) == (["Yuri", "Varvara", "Nikita"], "Anastasia")
    master.pick("Anastasia", "Bring back", "Give an effect", "Vest")
    master.do("nikita").pick("End an effect", "Stunned")
    assert (ward.health("anastasia"), ward.effects("anastasia")) == (1, ["vest"])
    assert ward.effects("nikita") == []


def test_the_desk_flags_a_fight_by_someone_who_was_down(ward, tmp_path):
    gate = Ward(tmp_path / "gate", AFTER, name="gate")
    ward.change_health("yuri", -3)
    for terminal in (ward, gate):
        terminal.wait(minutes=1)
    gate.record("yuri/pack vs nikita")
    ward.sync(gate.folder)
    master = Visitor(ward).do("master")
    assert "1 event is in doubt" in master.screen
    assert "someone was down" in master.pick("This terminal", "Terminals and conflicts").screen


@pytest.mark.parametrize(("game", "is_told"), [(AFTER, True), (GAME, False)])
def test_f1_explains_only_the_rules_that_the_game_uses(tmp_path, game, is_told):
    screen = Visitor(Ward(tmp_path, game)).do("artem/sambo nikita/wrestling f1").screen
    assert ("Rule 47 (house rule)" in screen) is is_told
    assert "Rule 49" not in screen
