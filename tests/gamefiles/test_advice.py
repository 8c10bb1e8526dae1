import pytest

from terminal.gamefiles.spelling import nearest_spelling


def test_a_firearms_damage_is_not_its_shots(folder):
    weapons = "name,firearm,damage\nRifle,yes,5\nPistol,yes,\nAxe,no,2\n"
    folder.tables(skills="name,power\nBrawl,2\n", weapons=weapons)
    assert folder.places == [("warning", "weapons.csv", 2, "damage")]
    assert "A shot deals 2" in folder.said()


def test_check_offers_no_opposite(folder):
    folder.tables(
        skills="name,power,trait\nBrawl,2,unarmed\n", characters="name,traits\nAnna,armed\n"
    )
    assert "the trait “unarmed”. Give it to someone" in folder.said()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("unarmed", "armed"),
        ("unarmd", "armed"),
        ("un-armed", "armed"),
        ("disarmed", "armed"),
        ("non combat", "combat"),
        ("uninjured", "injured"),
        ("invisible", "visible"),
        ("fearless", "fear"),
        ("female", "male"),
        ("without weapon", "with weapon"),
        ("невооружен", "вооружен"),
        ("не боевой", "боевой"),
        ("безоружен", "вооружен"),
        ("без оружием", "с оружием"),
        ("бессмертный", "смертный"),
    ],
)
def test_an_opposite_is_never_a_spelling(one, other):
    assert (nearest_spelling(one, [other]), nearest_spelling(other, [one])) == (None, None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("unarmd", "unarmed"),
        ("uarmed", "unarmed"),
        ("not armed", "unarmed"),
        ("armd", "armed"),
        ("nfirmary", "infirmary"),
        ("вез оружия", "без оружия"),
        ("безоружия", "без оружия"),
        ("небоевои", "небоевой"),
    ],
)
def test_a_slip_still_gets_its_word(typed, meant):
    known = ["armed", "unarmed", "infirmary", "без оружия", "с оружием", "боевой", "небоевой"]
    assert nearest_spelling(typed, known) == meant
