"""An id stays with its JoinRPG number, and the players' contacts stay in the export."""

import errno
import json
import random
import shutil
from pathlib import Path

import click
import pytest

from terminal.gamefiles import folder as opening
from terminal.gamefiles import load_game
from terminal.upkeep.swap import replace_game
from terminal.wording import UserError, say
from tests.gamefiles.folders import SKILL
from tests.printing.paper import text

HERE = Path(__file__).parent
GUARDS = {9: "Guard", 12: "Guard", 5: "Anna"}


def export(game, names, typed=None):
    """Each character's health is its number, which lets a test tell namesakes apart."""
    rows = (
        f"{name},https://example.org/7/character/{n}/,{n},{(typed or {}).get(n, '')}\n"
        for n, name in names.items()
    )
    content = "Персонаж,Персонаж,health,id\n" + "".join(rows)
    (game / "characters.csv").write_text(content, encoding="utf-8")


def ids(game):
    return {it.health: it.id for it in load_game(game).game.characters.values()}


@pytest.fixture
def game(folder):
    export(folder.path, GUARDS)
    return folder.write("game.toml", "blanks = 0\n").path


@pytest.fixture
def ask(cli, game):
    return lambda *args: cli(*args, "--game", game, "--lang", "en")


@pytest.fixture
def old_game(game):
    """Never edit or regenerate this fixture: it was printed before numbers were noted."""
    shutil.copytree(HERE / "format-2", game, dirs_exist_ok=True)
    return game


@pytest.mark.parametrize("use", ["print", "health", "codes"])
@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ({12: "Guard"}, {12: "Guard-12"}),
        ({20: "Guard", 21: "Anna"}, {20: "Guard-20", 21: "Anna-21"}),
        ({2: "Guard", 12: "Guard", 9: "Guard"}, {2: "Guard-2", 9: "Guard", 12: "Guard-12"}),
        ({9: "Anna", 12: "Sentry", 5: "Guard"}, {9: "Guard", 12: "Guard-12", 5: "Anna"}),
    ],
    ids=["deleted", "replaced", "added", "renamed"],
)
def test_an_id_once_used_stays_with_its_number(ask, game, tmp_path, use, edited, expected):
    more = {"print": ("--out", tmp_path / "pdf", "Anna"), "health": ("Anna", "--wound", 1)}
    assert ask(use, *more.get(use, ())).status == 0
    export(game, edited)
    assert ids(game) == expected


def test_a_namesake_inherits_neither_badge_nor_wounds(ask, game, tmp_path):
    ask("print", "--out", tmp_path / "pdf")
    first, second = map(load_game(game).deck.code, ("Guard", "Guard-12"))
    ask("health", first, "--wound", 4)
    ask("health", second, "--wound", 1)
    export(game, {12: "Guard"})
    assert ask("status", second, "--json").json["health"] == 11
    assert ask("status", first, "--json").json["refused"] == "revoked"
    export(game, GUARDS)
    assert ask("status", first, "--json").json["health"] == 5


def test_checking_a_draft_fixes_no_id(ask, game):
    ask("check")
    export(game, {12: "Guard"})
    assert (ids(game), (game / "printed.json").exists()) == ({12: "Guard"}, False)


def test_a_game_that_was_only_played_is_still_unprinted(ask, tmp_path):
    ask("health", "Anna", "--wound", 1)
    assert "printed.json" not in ask("check").out
    assert "characters.pdf" in ask("print", "--out", tmp_path / "pdf", "--changed").out


def test_a_folder_that_cannot_be_written_is_played_with_a_warning(ask, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(opening, "write_printed", refuse)
    answer = ask("health", "Anna", "--wound", 1)
    assert (answer.status, "Cannot note the characters' ids" in answer.err) == (0, True)


def test_a_typed_id_wins_and_outlives_the_next_export(ask, game, tmp_path):
    ask("print", "--out", tmp_path / "pdf")
    export(game, {20: "Guard", 5: "Anna"}, typed={20: "Guard", 5: "doctor"})
    ask("print", "--out", tmp_path / "pdf", "--changed")
    export(game, GUARDS | {20: "Guard"})
    assert ids(game) == {20: "Guard", 5: "doctor", 9: "Guard-9", 12: "Guard-12"}


def test_a_new_row_that_wants_a_noted_id_is_the_one_to_change(ask, game, folder):
    ask("codes")
    folder.tables(skills="name,power\nAnna,3\n")
    assert folder.places == [("error", "skills.csv", 2, "name")]


def test_a_row_copied_with_its_link_is_another_character(ask, game):
    ask("codes")
    header, *rows = (game / "characters.csv").read_text(encoding="utf-8").splitlines(keepends=True)
    copied = "".join([header, rows[-1].replace("Anna", "Abel"), *rows])
    (game / "characters.csv").write_text(copied, encoding="utf-8")
    for _ in range(2):
        characters = load_game(game).game.characters
        assert [characters[it].name for it in ("Abel", "Anna")] == ["Abel", "Anna"]
        ask("codes")


def test_without_links_only_a_namesake_is_in_doubt(ask, folder):
    ask("codes")
    folder.tables(skills=SKILL, characters="name\nAnna\nGuard\n")
    assert folder.places == [("error", "characters.csv", 3, "name")]
    assert "“Guard” or “Guard-12”" in folder.said()


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_exports_moves_an_id(ask, game, seed):
    chance, given = random.Random(seed), {}
    for _ in range(15):
        numbers = chance.sample(range(1, 13), chance.randint(1, 5))
        names = ["Guard", "GUARD", "Guard-3", "Guard/3", "Anna", "master"]
        export(game, {n: chance.choice(names) for n in numbers})
        assert ask("codes").status == 0
        for number, id in ids(game).items():
            assert given.setdefault(number, id) == id
    assert len({id.casefold() for id in given.values()}) == len(given)


def test_a_game_of_format_2_keeps_its_codes_and_gains_its_numbers(ask, old_game, tmp_path):
    lines = (HERE / "format-2.codes").read_text(encoding="utf-8").splitlines()
    for _ in range(2):
        assert [f"{it['code']} {it['ref']}" for it in ask("codes", "--json").lines] == lines
    noted = json.loads((old_game / "printed.json").read_bytes())["joinrpg"]
    assert noted == {"Стражник": 9, "Стражник-12": 12, "Анна": 5, "Иван-Ваня-3": 3}
    on_paper = [
        it["message"] for it in ask("check", "--json").lines if it["file"] == "printed.json"
    ]
    assert [it for it in on_paper if "rules sheet" not in it] == []  # its wording may move on


def test_a_namesake_printed_in_format_2_keeps_their_id_with_no_number_noted(
    ask, old_game, tmp_path
):
    export(old_game, {12: "Стражник", 20: "Стражник"})
    assert ids(old_game) == {12: "Стражник-12", 20: "Стражник-20"}
    export(old_game, {12: "Стражник"})
    ask("codes")
    export(old_game, {30: "Стражник"})
    assert ids(old_game) == {30: "Стражник-30"}
    ask("print", "--out", tmp_path / "pdf", "--changed")
    export(old_game, {31: "Анна"})
    assert ids(old_game) == {31: "Анна-31"}


def test_an_id_that_had_passed_on_in_format_2_stays_where_it_is(old_game):
    record = json.loads((old_game / "printed.json").read_bytes())
    record["cards"]["Стражник-12"]["withdrawn"] = True
    (old_game / "printed.json").write_text(json.dumps(record))
    export(old_game, {12: "Стражник"})
    assert ids(old_game) == {12: "Стражник"}


def test_old_and_new_terminals_give_a_loaded_game_the_same_ids(ask, game, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    ask("codes")
    replace_game(old, game)
    export(game, {12: "Guard", 5: "Anya", 2: "Guard"})
    for terminal in (old, new):
        replace_game(terminal, game)
        assert ids(terminal) == {12: "Guard-12", 5: "Anna", 2: "Guard-2"}


def test_a_copy_that_gave_an_id_to_another_number_is_not_loaded(cli, ask, game, tmp_path):
    terminal = tmp_path / "terminal"
    replace_game(terminal, game)
    cli("health", "Guard", "--wound", 1, "--game", terminal)
    export(game, {12: "Guard"})
    ask("codes")
    with pytest.raises(UserError) as refusal:
        replace_game(terminal, game)
    assert "“Guard” belongs to JoinRPG's character 9" in say(refusal.value.message, "en")
    assert ids(terminal)[9] == "Guard"
    export(game, {12: "Guard"}, typed={12: "Guard-12"})
    replace_game(terminal, game)
    assert ids(terminal) == {12: "Guard-12"}


def test_players_contacts_reach_nothing_that_is_made_or_said(ask, game, tmp_path, monkeypatch):
    monkeypatch.setattr(click, "launch", lambda path, wait: 0)
    contacts = {
        "Игрок": "Playerson",
        "Имя": "Realname",
        "Игрок.Email": "someone@mail.example",
        "Игрок.Extra.PhoneNumber": "+1 202 555-0147",
        "Телеграм": "@handle",
        "Телефон": "202 555-0188",
        "E-mail": "other@mail.example",
    }
    rows = [["Персонаж", "Персонаж", "Навыки", *contacts]]
    for n in (9, 12):
        rows.append(["Guard", f"https://example.org/7/character/{n}/", "Box", *contacts.values()])
    (game / "characters.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    (game / "skills.csv").write_text("name,power\nBox,3\n")
    data = "--data", tmp_path / "journal"
    answers = [
        ask("check"),
        ask("prepare"),
        ask("codes"),
        ask("fight", "Guard/Box", "vs", "Guard-12/Box", "--record", *data),
        ask("health", "Guard-12", "--wound", 1, *data),
        ask("log", *data),
        ask("report", "--out", tmp_path / "debrief.html", *data),
        ask("report", "--out", tmp_path / "debrief.csv", *data),
    ]
    assert {it.status for it in answers} == {0}
    made = {"screen": "".join(it.out + it.err for it in answers)}
    for path in tmp_path.rglob("*"):
        if path.is_file() and path.name != "characters.csv":
            content = text(path) if path.suffix == ".pdf" else path.read_text(encoding="utf-8")
            made[path.relative_to(tmp_path).as_posix()] = content
    naming = " ".join(name for name, content in made.items() if "Guard" in content)
    for kind in ("characters.pdf", "register", "overview", "printed.json", "journal/", "debrief"):
        assert kind in naming
    for private in (*contacts.values(), "555-01", "example.org"):
        assert [name for name, content in made.items() if private in content] == []
