"""Lists joined by words, bullets and slashes, ditto marks, and words for "all" and "no limit"."""

import pytest

from tests.gamefiles.folders import SKILL
from tests.gamefiles.test_typed_cells import table


def errors(folder):
    return [it[1:] for it in folder.places if it[0] == "error"]


def cast(folder, traits, asked="undead", others="undead, noble, нежить, маг"):
    return folder.tables(
        skills=table(("name", "power", "opponent_trait"), ("Smite", 3, asked)),
        characters=table(("name", "traits"), ("Mira", traits), ("Oleg", others)),
    )


def acting(folder, actions, *effects):
    names = ("knock out", "оглушить", *effects)
    return folder.tables(
        skills=table(("name", "power", "actions"), ("Boxing", 3, actions)),
        effects=table(("name", "duration", "blocks"), *((it, 1, "all") for it in names)),
    )


@pytest.mark.parametrize(
    "cell",
    [
        *("undead and noble", "undead & noble", "undead + noble", "undead, and noble"),
        *("undead / noble", "undead/noble", "Undead AND noble.", '"undead" and "noble"'),
        *("• undead\n• noble", "•undead •noble", "- undead\n- noble", "1. undead\n2) noble"),
    ],
)
def test_known_traits_are_a_list_however_they_are_joined(folder, cell):
    assert set(map(str.lower, cast(folder, cell).game.characters["Mira"].traits)) == {
        "undead",
        "noble",
    }


@pytest.mark.parametrize(
    ("cell", "traits"),
    [
        ("нежить и маг", ("нежить", "маг")),
        ("• нежить\n• гуль", ("нежить", "гуль")),
        ("1. нежить", ("нежить",)),
    ],
)
def test_russian_traits_are_a_list_too(folder, cell, traits):
    assert cast(folder, cell, "нежить").game.characters["Mira"].traits == traits


@pytest.mark.parametrize(
    ("cell", "asked"),
    [
        ("undead and rich", "undead"),
        ("undead or noble", "undead"),
        ("rich/undead", "not undead"),
        ("нежить и богач", "маг или не нежить"),
        ("undead and rich", "undead x2"),
    ],
)
def test_a_trait_that_a_rule_would_miss_is_an_error_with_two_mends(folder, cell, asked):
    assert errors(cast(folder, cell, asked)) == [("characters.csv", 2, "traits")]
    assert "write commas" in folder.said()
    assert "в кавычки" in folder.said("ru")
    commas = folder.said().partition("write commas: ")[2].partition(".")[0]
    assert len(cast(folder, commas, asked).game.characters["Mira"].traits) == 2
    assert len(cast(folder, f'"{cell}"', asked).game.characters["Mira"].traits) == 1


@pytest.mark.parametrize(
    ("trait", "asked"),
    [
        ("rock and roll", "undead"),
        ("search and rescue", "search and rescue, search"),
        ("do or die", "not do or die"),
        ("Огонь и вода", "Огонь и вода или огонь"),
        ("down and out", "down"),
        ("hit-and-run", "run"),
        ("N/A-7", "undead"),
        ("A+", "A"),
        ("1. Armee", "1. Armee"),
    ],
)
def test_a_name_that_holds_a_joiner_stays_whole(folder, trait, asked):
    cast(folder, trait, asked, "undead, search, огонь, run, A")
    folder.tables(weapons="name\nRock\nRoll\n")
    assert folder.game.characters["Mira"].traits == (trait,)


def test_a_whole_name_may_stand_in_a_joined_list(folder):
    cast(folder, "search and rescue and undead", "search and rescue, undead")
    assert folder.game.characters["Mira"].traits == ("search and rescue", "undead")


def test_tags_and_given_traits_follow_the_same_rule(folder):
    folder.tables(
        skills=table(("name", "power", "weapon", "trait"), ("Cut", 3, "blade", "fearless")),
        weapons=table(("name", "tags"), ("Axe", "blade / heavy"), ("Pin", "sharp / small")),
        drugs=table(("name", "gives", "until"), ("Rum", "fearless and drunk", "hit by sharp")),
    )
    assert errors(folder) == [
        ("drugs.csv", 2, "gives"),
        ("weapons.csv", 2, "tags"),
        ("weapons.csv", 3, "tags"),
    ]


@pytest.mark.parametrize(
    ("cell", "actions"),
    [
        ("knock out or disarm", ("knock out", "disarm")),
        ("knock out / disarm", ("knock out", "disarm")),
        ("оглушить или обезоружить", ("оглушить", "обезоружить")),
        ("«knock out»", ("knock out",)),
        ("tie up and gag", ("tie up and gag",)),
        ("disarm and run", ("disarm and run",)),
    ],
)
def test_actions_are_a_choice(folder, cell, actions):
    assert acting(folder, cell, "disarm and run").game.skills["Boxing"].actions == actions


@pytest.mark.parametrize("cell", ["knock out and disarm", "оглушить и связать", "rob or disarm"])
def test_an_action_that_would_lose_its_effect_is_an_error(folder, cell):
    assert errors(acting(folder, cell)) == [("skills.csv", 2, "actions")]


def skilled(folder, cell):
    names = ("Boxing", "Sambo", "Бокс", "Огонь и вода", "Огонь", "Вода", "1. Basics", "Same")
    return folder.tables(
        skills=table(("name", "power"), *((it, 1) for it in names)),
        characters=table(("name", "skills"), ("Mira", cell)),
    )


@pytest.mark.parametrize(
    ("cell", "skills"),
    [
        ("Boxing and Sambo", ("Boxing", "Sambo")),
        ("Boxing / Sambo", ("Boxing", "Sambo")),
        ("1. Boxing\n2. Sambo", ("Boxing", "Sambo")),
        ("Огонь и вода", ("Огонь и вода",)),
        ("Бокс и Огонь и вода", ("Бокс", "Огонь и вода")),
        ("1. Basics\n2. Sambo", ("1. Basics", "Sambo")),
        ("Same", ("Same",)),
    ],
)
def test_names_are_a_list_if_every_part_names_a_row(folder, cell, skills):
    assert skilled(folder, cell).game.characters["Mira"].skills == skills


@pytest.mark.parametrize("cell", ["Boxing or Sambo", "Boxing and Judo"])
def test_an_unclear_list_of_names_asks_for_commas(folder, cell):
    assert errors(skilled(folder, cell)) == [("characters.csv", 2, "skills")]
    assert "write commas: Boxing, " in folder.said()


def test_joined_items_keep_their_counts(folder):
    def game(items):
        drugs = "name,copies\nTea,3\nRum,3\n"
        return folder.tables(drugs=drugs, characters=table(("name", "items"), ("Mira", items))).game

    assert game("Tea x2 and Rum") == game("Tea, Tea, Rum")


def armed(folder, column, cell):
    return folder.tables(
        skills=table(("name", "power", "bonus", column), ("Cut", 3, 1, cell)),
        weapons="name,tags\nМеч,blade\nAxe,heavy\n",
        characters='name,traits\nMira,"medic, cop"\n',
    )


def test_a_slash_between_weapons_is_a_choice(folder):
    assert (
        armed(folder, "weapon", "Axe / unarmed").game
        == armed(folder, "weapon", "Axe, unarmed").game
    )


@pytest.mark.parametrize(
    ("column", "cell", "mend"),
    [
        ("weapon", "blade and heavy", "write commas"),
        ("weapon", "с мечом", "Did you mean “Меч”?"),
        ("weapon", "with an axe", "Did you mean “Axe”?"),
        ("weapon", "against blade", "“opponent_weapon”"),
        ("opponent_weapon", "против безоружного", "Did you mean “безоруж"),
        ("bonus_when", "attacking and wounded", "“attacking” cannot be part of a list"),
        ("bonus_when", "ранен и окружён", "“окружён” cannot be part of a list"),
        ("trait", "medic / cop", "Write “or” if one is enough"),
    ],
)
def test_a_condition_in_plain_speech_gets_its_mend(folder, column, cell, mend):
    assert errors(armed(folder, column, cell)) == [("skills.csv", 2, column)]
    assert mend in folder.said()


@pytest.mark.parametrize("cell", ["-//-", '"', "— » —", "〃", "То же", "same", "Same as above."])
@pytest.mark.parametrize("column", ["gives", "target", "text", "terminal", "cures"])
def test_a_ditto_mark_is_an_error(folder, column, cell):
    folder.tables(drugs=table(("name", column), ("Tea", cell)))
    assert errors(folder) == [("drugs.csv", 2, column)]
    assert "“as above”" in folder.said()


def at(folder, cell):
    return folder.tables(drugs=table(("name", "terminal"), ("Tea", cell)))


@pytest.mark.parametrize(
    ("cell", "terminal"),
    [
        *((it, "") for it in ("all", "Все", "any terminal", "на любом терминале", "везде")),
        *((it, it) for it in ("N/A-7", "ward 3/4", "hit-and-run", "«Бар»")),
        ('"Rose and Crown"', "Rose and Crown"),
        ("«все»", "все"),
    ],
)
def test_a_drug_is_for_one_terminal_or_all(folder, cell, terminal):
    assert (at(folder, cell).game.drugs["Tea"].terminal or "") == terminal


@pytest.mark.parametrize(
    "cell", ["bar or gate", "бар и ворота", "bar/gate", "A / B", "«бар» или «ворота»"]
)
def test_several_terminals_are_an_error(folder, cell):
    assert errors(at(folder, cell)) == [("drugs.csv", 2, "terminal")]


@pytest.mark.parametrize("word", ["∞", "Unlimited", "без ограничений"])
def test_unlimited_is_read_only_where_empty_means_no_limit(folder, word):
    def filled(cell):
        return folder.tables(
            weapons=f"name,firearm,uses\nGun,yes,{cell}\n",
            drugs=f"name,gives,Duration (sec),expires,overdose\nTea,calm,{cell},{cell},{cell}\n",
        )

    assert filled(word).game == filled("").game
    folder.tables(skills=f"name,power,cooldown,copies\nKick,1,{word},{word}\n")
    assert {column for *_, column in errors(folder)} == {"cooldown", "copies"}


def test_a_cross_is_no_and_damage_may_say_so(folder):
    folder.tables(weapons="name,firearm,pierces,damage\nAxe,✗,❌,2 урона\nPin,✘,✖️,3 dmg\n")
    weapons = folder.game.weapons.values()
    assert [(it.firearm, it.pierces, it.damage) for it in weapons] == [
        (False, False, 2),
        (False, False, 3),
    ]
    assert errors(folder.tables(drugs="name,health\nTea,2 урона\n")) == [("drugs.csv", 2, "health")]


def test_russian_lists_only_the_russian_choices(folder):
    folder.tables(skills="name,type\nKick,loud\n")
    assert "этих: боевой, небоевой." in folder.said("ru")


def test_a_problem_in_the_settings_names_a_setting(folder):
    folder.tables(skills=SKILL).write("game.toml", 'timezone = "Nowhere"\n')
    assert "setting “timezone”" in folder.said()
    assert "настройка «timezone»" in folder.said("ru")
    assert errors(folder) == [("game.toml", 1, "timezone")]


@pytest.mark.parametrize(
    ("cell", "asked", "meant"),
    [
        ("polise", "police", "police"),
        ("Poilce", "not police", "police"),
        ("medics", "medic or police", "medic"),
        ("medic veteran", "medic", "medic"),
        ("old night watch", "night watch", "night watch"),
        ("полицейская", "полицейский", "полицейский"),
        *((it, "маг", "маг") for it in ("маги", "маг?", "маг-охотник", "маг (огонь)")),
        *((it, "ранг 2", "ранг 2") for it in ("ранг2", "2 ранг")),
        *((it, "маг или тёмный маг", "тёмный маг") for it in ("тёмные маги", "маг тёмный")),
        ("night", "night watch", "night watch"),
    ],
)
def test_a_trait_that_narrowly_misses_a_rule_is_pointed_out(folder, cell, asked, meant):
    others = "police, medic, night watch, полицейский, маг, тёмный маг, ранг 2"
    assert cast(folder, cell, asked, others).places == [("warning", "characters.csv", 2, "traits")]
    assert f"does not count as “{meant}”" in folder.said()
    assert f"не считается за «{meant}»" in folder.said("ru")
    for mended in (f'"{cell}"', f"{cell}, {meant}"):
        assert cast(folder, mended, asked, others).places == []


@pytest.mark.parametrize(
    ("trait", "asked"),
    [
        *(("cap", "cop"), ("night", "might"), ("female", "male"), ("undead", "dead man")),
        *(("squad 1", "squad 2"), ("level1", "level2"), ("group A", "group B")),
        *(("level10", "level1"), ("magistrate", "mag")),
    ],
)
def test_a_trait_that_only_resembles_another_is_left_in_peace(folder, trait, asked):
    assert cast(folder, trait, asked, others=asked).places == []


def test_traits_with_only_a_space_between_them_are_an_error_if_rules_ask_for_each(folder):
    assert errors(cast(folder, "undead noble", "undead or noble")) == [
        ("characters.csv", 2, "traits")
    ]
    assert "write commas: undead, noble." in folder.said()
    assert cast(folder, "undead noble", "undead or noble or undead noble").places == []


def test_a_slip_in_a_tag_is_pointed_out(folder):
    folder.tables(
        skills=table(("name", "power", "weapon"), ("Cut", 3, "blade")),
        weapons="name,tags\nSword,blade\nAxe,blaed\n",
    )
    assert folder.places == [("warning", "weapons.csv", 3, "tags")]


def test_one_warning_names_every_row_with_the_same_slip(folder):
    folder.tables(
        skills="name,power,trait\nHeal,1,medic\n",
        characters='name,traits\nA,medics\nB,"medics, medic"\nC,medics\nD,medics\n',
    )
    assert folder.places == [("warning", "characters.csv", 2, "traits")]
    assert "Other rows with it: 4, 5." in folder.said()
