"""Words that look the same are the same. `stray` shows where each wrong letter is."""

import json
import random
import shutil

import pytest

from terminal.gamefiles import load_game
from terminal.gamefiles.folder import DEMO_EDITIONS
from tests.tables import Table, time_of

LATIN, CYRILLIC = "ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху"
TWINS = dict(zip(LATIN + CYRILLIC, CYRILLIC + LATIN, strict=True))


def stray(word):
    """The word, with each letter that follows a * changed for its twin."""
    first, *rest = word.split("*")
    return first + "".join(TWINS[it[0]] + it[1:] for it in rest)


def duel(cli, tmp_path, has, asks):
    return Table(
        cli,
        tmp_path,
        skills=f"name;power;trait\nGrip;3;{asks}\nKick;1;",
        characters=f"name;skills;traits\nMira;Grip;{has}\nOleg;Grip, Kick;{asks}",
    )


def winner(table, minute=0):
    return table.at(minute, "fight Mira/Grip vs Oleg/Kick")["decider"]


@pytest.mark.parametrize(
    ("has", "asks"),
    [
        (stray("*солдат"), "солдат"),
        ("Солдат", stray("*с*олд*ат")),
        (stray("*Ветеран"), "ветеран"),
        (stray("*Н*АЁ*М*НИ*К"), "наёмник"),
        (stray("*Thief"), "thief"),
        (stray("*с*о*р"), "сор"),
        (stray("отряд *В"), "Отряд в"),
        ("на\u00ebмник", "наемник"),
        ("d\u03bfctor", "doctor"),
        ("king’s guard", "king's guard"),
        ("o\u02bcneil", "O`Neil"),
        ("клан «Рысь»", "клан „Рысь“"),
        ("the “Owls”", 'the "Owls"'),
        ("ex—con", "ex-con"),
        ("ex\u2011con", "ex\u2212con"),
        ("me\u200ddic\ufe0f", "medic"),
        ("сапо\u0301жник", "сапожник"),
        ("сап\u00f3жник", "сапожник"),
        ("ｍｅｄｉｃ２", "medic2"),
        ("\ufb01ghter", "fighter"),
    ],
    ids=ascii,
)
def test_traits_that_look_the_same_are_one(cli, tmp_path, has, asks):
    table = duel(cli, tmp_path, has, asks)
    assert (winner(table), table.problems()) == ("Mira", [])


@pytest.mark.parametrize(
    ("has", "asks"),
    [
        ("свой", "свои"),
        ("unit 1", "unit l"),
        ("Ian", "lan"),
        ("burn", "bum"),
        ("отряд 3", "отряд З"),
        ("type 0", "type O"),
        ("bot", "вот"),
        ("squad b", "squad в"),
        ("rope", "горе"),
        ("rosé", "rose"),
        ("Zoë", "Zoe"),
        ("за\u0301мок", "замо\u0301к"),
        ("m²", "m2"),
        ("ex con", "ex-con"),
    ],
    ids=ascii,
)
def test_traits_that_a_reader_tells_apart_stay_apart(cli, tmp_path, has, asks):
    table = duel(cli, tmp_path, has, asks)
    assert winner(table) == "Oleg"
    assert [(it["row"], it["column"]) for it in table.problems()] == [(2, "skills")]


@pytest.mark.parametrize("action", [stray("*с*он"), stray("*С*О*Н"), "со\u0301н"], ids=ascii)
def test_an_action_gives_the_effect_that_it_looks_like(cli, tmp_path, action):
    table = Table(
        cli,
        tmp_path,
        skills=f"name,power,actions\nГипноз,3,{action}",
        effects="name,duration,blocks\nсон,3,all",
        characters="name,skills\nМира,Гипноз\nОлег,",
    )
    table.at(0, stray("fight *Мира/Гипн*оз vs *Олег --record --act *сон"))
    assert table.refusal(1, "fight Олег vs Мира/Гипноз") == "blocked"


def test_tags_keywords_headings_and_files_go_by_their_look(folder):
    folder.write(
        stray("н*авыки.csv"),
        stray(
            "*Название;*Сила;Условия;У*р*он;Черта;Действия\n"
            "Рубка;3;*сталь или д*убинка;2;н*е р*анен *or h*ealth ＞ ２;*обезоружить\n"
            "Укол;1;*с оружием;;;\n"
        ),
    )
    folder.tables(weapons=stray("name,tags\nМеч,сталь\nНож,ст*аль\nДубинка,\nЛом,дубинк*а\n"))
    game = folder.game
    assert folder.places == []
    assert [it.tags for it in game.weapons.values()] == [("сталь",), ("сталь",), (), ("Дубинка",)]
    assert [it.weapon for it in game.skills.values()] == [("сталь", "Дубинка"), ("armed",)]
    cut = game.skills["Рубка"]
    assert (cut.damage, cut.actions, len(cut.trait[0].terms)) == (2, ("обезоружить",), 2)


def test_settings_go_by_their_look_and_keep_their_text(folder):
    (folder.path / "game.toml").unlink()
    title = stray("Bob’s “*Сад” — 2")
    lines = stray(
        'l*anguage = "*en"\ntimezone = "*Europe/Paris"\n[rul*es]\nillegal_c*ard = «ст*орона»'
    )
    folder.write(stray("g*ame.toml"), f"title = “{title}” # why\n{lines}\nhealth = ５\n")
    game = folder.game
    assert (game.title, game.timezone, game.settings.health) == (title, "Europe/Paris", 5)
    assert game.settings.illegal_card == "side"


def test_a_terminal_goes_by_its_look(cli, tmp_path):
    table = Table(
        cli,
        tmp_path,
        drugs=stray("name,terminal,giver_trait,health\nPill,*Санчасть,at с*анчасть,+1"),
        characters="name\nMira",
    )
    give = "drug Pill#1 --use --to Mira --by Mira --name"
    assert [table.at(0, f"{give} {it}")["used"] for it in ("Бар", "Санчасть")] == [False, True]


def test_a_given_trait_trains_with_the_firearm_that_it_looks_like(cli, tmp_path):
    table = Table(
        cli,
        tmp_path,
        weapons="name,tags,firearm\nMauser,обрез,yes",
        drugs=stray("name,duration,gives\nLesson,30,*обрез"),
        characters="name,traits\nMira,смелая\nOleg,",
    )
    table.at(0, stray("effect --all --where *смелая --give L*esson"))
    assert table.refusal(1, "shoot Oleg Mauser Mira") == "untrained"
    assert table.refusal(1, "shoot Mira Mauser Oleg") is None


TWO_SAMBOS = stray("name,power\nСамбо,5\n*Самбо,1\n")


def test_rows_that_look_the_same_stay_two_and_the_exact_one_wins(folder):
    folder.tables(skills=TWO_SAMBOS, characters=stray("name,skills\nMira,самбо\nOleg,*самбо\n"))
    game = folder.game
    assert [it.skills for it in game.characters.values()] == [("Самбо",), (stray("*Самбо"),)]
    assert folder.places == [("warning", "skills.csv", 3, "name")]
    assert "has a Latin “C” where “Самбо” has a Cyrillic “С”" in folder.said()


@pytest.mark.parametrize(
    ("file", "content", "column"),
    [
        ("characters", "name,effects\nMira,яд*а", "effects"),
        ("characters", "name,items\nMira,яд*а x2", "items"),
        ("skills", "name,power,trait\nGrip,1,не яд*а", "trait"),
        ("skills", "name,power,actions\nGrip,1,с*он", "actions"),
        ("skills", "name,power,effect\nGrip,1,с*он", "effect"),
    ],
)
def test_a_word_that_looks_like_two_rows_is_an_error(folder, file, content, column):
    folder.tables(
        drugs="name,duration\nяда,1\nяда\u0301,1\n", effects=stray("name,duration\nсон,1\n*сон,1\n")
    )
    folder.tables(**{file: stray(content)})
    assert [it for it in folder.places if it[0] == "error"] == [("error", f"{file}.csv", 2, column)]
    assert "Copy the one that you mean" in folder.said()


def test_a_typed_name_that_looks_like_two_rows_is_refused(cli, tmp_path):
    table = Table(cli, tmp_path, skills=TWO_SAMBOS, characters="name\nMira")
    answer = table.run("fight", stray("С*амбо"), "vs", "Mira")
    assert answer.status == 1
    assert "a Cyrillic “С” where" in answer.err
    sides = table.at(0, stray("fight Самбо vs *Самбо"))["sides"]
    assert [it["power"] for it in sides] == ["5", "1"]


@pytest.mark.parametrize(
    ("row", "typed", "letters"),
    [
        ("Захват", "3ахват", "has the digit 3 where “захват” has a Cyrillic “з”"),
        ("Block", "BIock", "has a Latin “i” where “block” has a Latin “l”"),
        ("Storm", "Storrn", "has a Latin “r” where “storm” has a Latin “m”"),
        ("Boxing", "B0xing", "has the digit 0 where “boxing” has a Latin “o”"),
    ],
)
def test_a_guess_that_is_hard_to_tell_from_the_word_names_the_letter(folder, row, typed, letters):
    folder.tables(skills=f"name,power\n{row},1\n", characters=f"name,skills\nMira,{typed}\n")
    assert letters in folder.said()


def test_no_word_is_offered_for_itself(folder):
    folder.tables(
        skills=stray("name,power,trait\nGrip,1,h*ealth\n"),
        weapons="name,effect\nLens,identify\n",
        effects="name,duration\nSleep,1\n",
    )
    assert len(folder.problems) == 2
    assert "Did you mean" not in folder.said()


def test_a_plain_slip_gets_a_plain_guess(folder):
    folder.tables(skills="name,power\nBoxing,1\n", characters="name,skills\nMira,Boxng\n")
    assert folder.said().endswith("Did you mean “Boxing”?")


def test_a_code_follows_the_id_as_it_is_typed(folder):
    deck = load_game(folder.tables(skills=TWO_SAMBOS).path).deck
    refs = [it.ref for it in deck.cards if it.kind == "skill"]
    assert refs == ["Самбо#1", stray("*Самбо#1")]
    assert [deck.read(deck.code(it)).ref for it in refs] == refs


@pytest.mark.parametrize(("before", "after"), [(stray("*Смел"), "смел"), ("смел", stray("*смел"))])
def test_a_trait_that_is_corrected_in_play_goes_on_working(cli, tmp_path, before, after):
    def tables(trait):
        return {
            "skills": f"name,power,trait\nGrip,3,{trait} x1\nKick,1,",
            "drugs": f"name,duration,gives,until\nWine,30,{trait},\nFear,30,afraid,{trait}",
            "effects": f"name,when,power\nGlow,{trait},+1",
        }

    cast = "name,skills\nMira,Grip\nOleg,Kick"
    table = Table(cli, tmp_path, characters=cast, **tables(before))
    table.at(0, "effect Mira --give Wine")
    table.at(0, "effect Oleg --give Fear")
    table.write(**tables(after))
    table.at(1, "health Mira --wound 1")
    sides = table.at(2, "fight Mira/Grip vs Oleg/Kick")["sides"]
    assert [it["power"] for it in sides] == ["4", "1"]
    assert "Fear" in str(table.at(2, "status Oleg"))
    table.at(3, "effect Oleg --give Wine")
    assert "Fear" not in str(table.at(4, "status Oleg"))


SCRIPT = (
    "fight evgeny/arrest vs arseny/boxing --record",
    "fight nikita/knifework knife#1 vs artem/sambo --record",
    "drug morphine#1 --use --to nikita --by artem",
    "drug courage#1 --use --to yuri --by yuri",
    "fight yuri frenzy#1 vs anastasia/fencing crowbar#1 --record",
    "shoot artur pistol#1 varvara",
    "effect varvara --give poisoning",
    "skill artem/firstaid --to varvara",
    "status varvara",
    "status nikita",
)


def _swapped(text, dice):
    return "".join(TWINS[it] if it in TWINS and dice.random() < 0.3 else it for it in text)


def _as_seen(facts):
    text = json.dumps(facts, ensure_ascii=False, default=repr)
    return text.translate(str.maketrans(LATIN, CYRILLIC)).casefold()


def _play(cli, folder, spell):
    def answer(minute, line):
        command, *words = line.split()
        words = [it if it.startswith("--") or it == "vs" else spell(it) for it in words]
        where = ("--game", folder, "--data", folder.with_suffix(".data"), "--at", time_of(minute))
        done = cli(command, *words, *where, "--json", "--name", "bar")
        assert done.status == 0, (line, done)
        return {key: it for key, it in done.json.items() if key not in ("event", "id")}

    game = load_game(folder).game
    rows = (game.settings, game.characters, game.skills, game.weapons, game.effect_rows)
    return [_as_seen(it) for it in (*rows, *map(answer, range(len(SCRIPT)), SCRIPT))]


@pytest.mark.parametrize("language", DEMO_EDITIONS)
def test_the_demo_with_stray_letters_plays_as_the_clean_one(cli, tmp_path, language):
    def copy(name, spell):
        folder = tmp_path / name
        folder.mkdir()
        shutil.copy(DEMO_EDITIONS[language] / "secret.key", folder)
        for file in sorted(DEMO_EDITIONS[language].iterdir()):
            if file.suffix in (".csv", ".toml"):
                text = spell(file.read_text(encoding="utf-8"))
                (folder / (spell(file.stem) + file.suffix)).write_text(text, encoding="utf-8")
        return folder

    clean = _play(cli, copy("clean", str), str)
    for seed in range(4):
        dice = random.Random(seed)

        def spell(text, dice=dice):
            return _swapped(text, dice)

        assert _play(cli, copy(f"seed-{seed}", spell), spell) == clean
