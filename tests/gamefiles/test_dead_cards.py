"""A personal card that its owner can never play."""

import pytest

CAST = "name;health;traits;skills\nMira;2;cook;Grip\nOleg;5;soldier;Grip\n"
WINE = "name,duration,gives\nWine,5,brave\n"


def warned(folder, trait="", opponent="", drugs=WINE, kind="combat"):
    skills = f"name;type;power;trait;opponent_trait\nGrip;{kind};{'3' * (kind == 'combat')};"
    folder.tables(skills=f"{skills}{trait};{opponent}\n", characters=CAST, drugs=drugs)
    assert {level for level, *_ in folder.places} <= {"warning"}
    return [place[1:] for place in folder.places]


@pytest.mark.parametrize(
    "trait",
    [
        "soldier",
        "not cook",
        "soldier or not cook",
        "brave, soldier",
        "not brave, brave or soldier",
        "health > 2",
        "wounded, health = 2",
        "soldier or down",
    ],
)
def test_the_owner_who_cannot_meet_the_condition_is_named(folder, trait):
    assert warned(folder, trait) == [("characters.csv", 2, "skills")]
    assert "Mira could never legally play their card “Grip”. It needs: " in folder.said()


def test_nobody_is_their_own_opponent(folder):
    assert warned(folder, opponent="cook") == [("characters.csv", 2, "skills")]
    assert "No other character" in folder.said()


@pytest.mark.parametrize(
    "trait", ["brave, not brave", "health < 2, health > 2", "down", "dead", "armour > 0", "spy"]
)
def test_a_card_that_nobody_can_play_is_named_once(folder, trait):
    assert warned(folder, trait) == [("skills.csv", 2, "trait")]


@pytest.mark.parametrize(
    "case",
    [
        {"trait": "soldier or cook"},
        {"trait": "soldier or brave"},
        {"trait": "not brave"},
        {"trait": "wounded, Wine, at bar"},
        {"trait": "down", "kind": "noncombat"},
        {"trait": "soldier", "drugs": "name,duration,gives\nRum,5,soldier\n"},
        {"trait": "health > 5", "drugs": "name,duration,changes\nRum,5,full health +4\n"},
        {"trait": "armour > 0", "drugs": "name,duration,extra_health\nVest,5,1\n"},
        {"opponent": "not cook, not soldier"},
        {"opponent": "health > 5"},
        {"opponent": "brave"},
        {"opponent": "wounded"},
    ],
    ids=str,
)
def test_what_play_can_bring_about_is_no_fault(folder, case):
    assert warned(folder, **case) == []
