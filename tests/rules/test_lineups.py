import pytest

from tests.rules.refusing import refused


def cards(side):
    return [(f.character and f.character.id, f.skill_ref, f.weapon_ref) for f in side]


@pytest.mark.parametrize(
    ("line", "fighters"),
    [
        ("nikita/wrestling nikita", [("nikita", "nikita/wrestling", "")]),
        ("nikita brawl knife", [("nikita", "brawl", "knife")]),
        ("nikita brawl boxing", [("nikita", "brawl", ""), (None, "boxing", "")]),
        ("boxing boxing", [(None, "boxing", ""), (None, "boxing", "")]),
        ("artur yuri artur/brawl knife", [("artur", "artur/brawl", "knife"), ("yuri", "", "")]),
    ],
)
def test_cards_are_read_in_order(ward, line, fighters):
    assert cards(ward.sides(line)[0]) == fighters


def test_an_ownerless_card_never_crosses_the_vs(ward):
    assert list(map(cards, ward.sides("nikita vs boxing"))) == [
        [("nikita", "", "")],
        [(None, "boxing", "")],
    ]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("nikita nikita vs artur", "duplicate_fighter"),
        ("nikita vs nikita/wrestling", "duplicate_fighter"),
        ("brawl#1 vs brawl#1", "duplicate_fighter"),
        ("nikita/wrestling nikita/knifework vs artur", "second_card"),
        ("nikita knife pistol vs artur", "second_weapon"),
        ("nikita knife#1 vs artur knife#1", "duplicate_card"),
        ("nikita vs knife", "no_fighter"),
        ("nikita morphine#1 vs artur", "not_for_fights"),
    ],
)
def test_a_written_lineup_refuses_slips(ward, line, why):
    with refused(why):
        ward.sides(line)
