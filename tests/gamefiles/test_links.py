import pytest

from tests.gamefiles.folders import SKILL


def test_a_row_is_named_by_its_id_or_its_name_in_any_case(folder):
    folder.tables(
        skills="id,name,power,weapon\nThrow,Приём,3,НОЖ | Blade\n",
        weapons="id,name,tags\nknife,Нож,blade\nsabre,Sabre,BLADE\n",
        characters="name,skills\nArtem,прием; THROW\n",
    )
    game = folder.game
    assert game.characters["Artem"].skills == ("Throw",)
    assert game.skills["Throw"].weapon == ("knife", "blade")
    assert game.weapons["sabre"].tags == ("blade",)


def test_a_trait_has_one_spelling_throughout(folder):
    folder.tables(characters="name,traits\nA,Сапёр\n", drugs="name,giver_trait\nTea,САПЕР\n")
    assert folder.game.drugs["Tea"].giver_trait == ("Сапёр",)


def test_a_name_with_a_comma_can_stand_in_a_list(folder):
    folder.tables(
        skills='name,power\n"Hit, then run",2\nHit,1\n',
        characters='name,skills\nA,"Hit, then run, Hit"\n',
    )
    assert folder.game.characters["A"].skills == ("Hit, then run", "Hit")


def test_only_a_skill_that_nobody_has_gets_an_ownerless_copy(folder):
    folder.tables(skills="name,power\nOwned,1\nFree,1\n", characters="name,skills\nA,Owned\n")
    assert [skill.copies for skill in folder.game.skills.values()] == [0, 1]


def test_a_dangling_reference_gets_the_nearest_name(folder):
    folder.tables(skills="name,power,Условия\nA,3,нож\n", weapons="name,tags\nФинка,ножи\n")
    assert folder.said("ru") == (
        "skills.csv, строка 2, столбец «Условия»: Нет оружия или метки «нож». Может быть, «ножи»?"
    )


def test_an_unreadable_table_does_not_make_every_reference_to_it_dangle(folder):
    folder.tables(skills='name,power\n"Brawl,2\n', characters="name,skills\nA,Brawl\n")
    assert folder.places == [("error", "skills.csv", 2, None)]


def test_a_fake_may_share_the_name_of_what_it_imitates(folder):
    folder.tables(drugs="id,name,looks_like\nreal,Tea,\nfake,Tea,Tea\n")
    assert (folder.problems, folder.game.drugs["fake"].looks_like) == ([], "real")


def test_a_name_that_two_rows_share_is_not_guessed_at(folder):
    folder.tables(drugs="id,name,cures\na,Tea,\nb,Tea,\nc,Coffee,tea\n")
    assert folder.places == [("error", "drugs.csv", 4, "cures")]
    assert "a, b" in folder.said()


def test_a_drug_cannot_look_like_itself_or_like_a_fake(folder):
    folder.tables(drugs="name,looks_like\nA,\nB,A\nC,B\nD,D\n")
    assert folder.places == [("error", "drugs.csv", row, "looks_like") for row in (4, 5)]


@pytest.mark.parametrize(
    "id", ["Master", "blank", "vs", "UNARMED", "Без оружия", "окружен", "a/b", "a#1", "1234 " * 4]
)
def test_an_id_cannot_clash_with_a_keyword_a_reference_or_a_code(folder, id):
    assert folder.tables(drugs=f"id,name\n{id},Tea\n").places == [("error", "drugs.csv", 2, "id")]
    assert "add an id" in folder.tables(drugs=f"name\n{id}\n").said()
    assert folder.tables(drugs=f"id,name\ntea,{id}\n").problems == []


def test_ids_are_unique_across_tables(folder):
    folder.tables(skills="name,power\nЁж,1\n", characters="name\nеж\n")
    assert folder.places == [("error", "characters.csv", 2, "name")]
    assert "skills.csv, row 2" in folder.said()


def test_keywords_stand_only_where_they_mean_something(folder):
    folder.tables(
        skills='name,power,weapon,bonus,bonus_when\nA,1,surrounded,1,"surrounded, armed"\n',
        weapons="name,tags\nClub,armed\n",
    )
    assert [place[3] for place in folder.places] == ["weapon", "bonus_when", "tags"]


@pytest.mark.parametrize(
    ("column", "cell", "why"),
    [
        ("trait", "medik", "Did you mean “medic”?"),
        ("trait", "thief", "None of its owners"),
        ("opponent_trait", "medic; thief", "No one character"),
        ("weapon", "Relic", "No such weapon has a card"),
    ],
)
def test_a_skill_that_nobody_could_play_is_a_warning(folder, column, cell, why):
    folder.tables(
        skills=f"name,power,{column}\nCut,3,{cell}\n",
        weapons="name,copies\nRelic,0\n",
        characters="name,traits,skills\nA,medic,Cut\nB,thief,\n",
    )
    assert folder.places == [("warning", "skills.csv", 2, column)]
    assert why in folder.said()
    assert "Cut" in folder.game.skills


def test_a_trait_that_only_a_drug_gives_is_within_reach(folder):
    folder.tables(skills="name,power,trait\nRage,3,wild\n", drugs="name,gives\nTea,wild\n")
    assert folder.problems == []


@pytest.mark.parametrize(
    ("tables", "column"),
    [
        ({"skills": "name,power,copies\nA,1,0\n"}, "copies"),
        ({"skills": "name,power,bonus_when\nA,1,unarmed\n"}, "bonus"),
        ({"drugs": "name,giver_trait\nTea,medic\n"}, "giver_trait"),
        ({"drugs": "name,form,doses,looks_like\nA,pill,,\nB,pill,2,A\n"}, "doses"),
        ({"weapons": "name\nClub\n", "characters": "name,firearms\nA,club\n"}, "firearms"),
    ],
)
def test_a_cell_that_can_have_no_effect_is_a_warning(folder, tables, column):
    folder.tables(**{"skills": SKILL, **tables})
    assert [place[0::3] for place in folder.places] == [("warning", column)]
