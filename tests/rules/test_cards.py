from dataclasses import replace

import pytest

from terminal.codes import Deck, grouped, qr_matrix, with_check_digit
from terminal.rules.fight.rounds import judge
from terminal.wording.faces import face_text
from tests.rules.refusing import refused
from tests.ward import GAME, KEY, faults, powers


def test_rule_1_a_skill_card_shows_its_anatomy(ward):
    text = face_text(GAME, ward.card("nikita/knifework"), "en").lower()
    for part in ("knife work", "combat", "3", "steel beats skin.", "blade"):
        assert part in text


def test_rule_2_a_noncombat_card_is_an_automatic_defeat(ward):
    verdict = ward.fight("artur/search knife vs anastasia/stumble")
    assert (faults(verdict), verdict.result) == (["noncombat"], "side_2")


def test_rule_3_traits_bind_the_player_and_every_opponent(ward):
    assert faults(ward.fight("evgeny/arrest vs arseny yuri")) == []
    assert faults(ward.fight("evgeny/arrest vs arseny artem")) == ["opponent_trait"]
    assert faults(ward.fight("artur arrest vs artem")) == ["trait", "opponent_trait"]


def test_rule_4_a_fighter_with_an_illegal_card_still_counts_for_conditions(ward):
    verdict = ward.fight("arseny/boxing vs nikita artem/sambo knife")
    assert (faults(verdict), faults(verdict, 1, 1)) == (["opponent_weapon"], ["weapon"])
    assert powers(ward.fight("varvara/wall vs nikita artur/search")) == ["6", "0"]


def test_rule_4_a_question_answered_no_makes_the_card_illegal(ward):
    [yuri], nikita = ward.sides("yuri/ambush vs nikita")
    assert faults(judge(GAME.settings, (yuri,), nikita)) == []
    assert faults(judge(GAME.settings, (replace(yuri, answer=False),), nikita)) == ["question"]


def test_rule_5_each_kind_of_bad_code_is_told_apart(ward):
    code = ward.deck.code("knife#1")
    bad = {
        "https://example.org": "unknown",
        "knife#1": "unknown",
        code[:-1]: "unknown",
        "١" * 16: "unknown",
        Deck(GAME, b"another game").code("knife#1"): "foreign",
        ward.deck.code("knife#3"): "forged",
        ward.deck.code("morphine#9"): "revoked",
    }
    for text, why in bad.items():
        with refused(why):
            ward.deck.read(text)
    assert ward.deck.read(grouped(code)).ref == "knife#1"


def test_rule_5_every_wrong_digit_and_every_swap_is_a_typo_not_a_forgery(ward):
    code = ward.deck.code("nikita")
    typos = {code[:i] + digit + code[i + 1 :] for i in range(16) for digit in "0123456789"}
    typos |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(15)}
    for typo in typos - {code}:
        with refused("unknown"):
            ward.deck.read(typo)


@pytest.mark.parametrize(
    ("line", "power"),
    [
        ("nikita/knifework knife vs artur", "5"),
        ("nikita/knifework knife vs artur artem knife", "4"),
        ("varvara/wall vs artur", "1"),
        ("varvara/wall vs artur artem", "6"),
        ("yuri/pack vs artur", "1"),
        ("yuri/pack artem vs artur", "4"),
    ],
)
def test_rule_6_a_bonus_counts_only_where_it_holds(ward, line, power):
    assert powers(ward.fight(line))[0] == power


def test_a_code_depends_only_on_the_key_and_the_reference(ward):
    edited = replace(GAME, skills={}, characters={}, drugs={})
    assert Deck(edited, KEY).code("KNIFE#1") == ward.deck.code("knife#1")
    assert ward.deck.code("Артём") == ward.deck.code(" артем")


def test_a_code_is_a_version_1_symbol_with_a_damm_check_digit(ward):
    assert with_check_digit("572") == "5724"
    assert {len(qr_matrix(ward.deck.code(card.ref))) for card in ward.deck.cards} == {21}
