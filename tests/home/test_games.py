"""From the home screen's first start to a printed deck."""

import shlex
import shutil

import pytest

from terminal.gamefiles import load_game
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.wording import say
from tests.home.master import at_home


async def test_a_new_master_gets_a_deck_by_mouse(shelf, desktop):
    async with at_home() as master:
        await master.click("Print")
        assert "Try the demo" in master.told  # no game yet, so that line is off
        await master.click("New game")
        await master.type("Harbour")
        game = load_game(shelf / "Harbour")
        assert game.game.title == "Harbour"
        assert game.game.master_pin in master.told
        for line in ("Open the tables", "Open the settings", "Check the game"):
            await master.click(line)
        assert "All is well" in master.told
        await master.click("Print")
        assert "pdf/characters.pdf" in master.told
        assert master.app.query_one("ProgressBar").percentage == 1
    opened = [str(game.path / it) for it in ("game.xlsx", "game.toml", "pdf")]
    assert desktop.calls("xdg-open") == opened
    assert (game.path / "pdf" / "master-overview.html").exists()
    assert {it.name for it in game.path.iterdir()} == {
        *("game.xlsx", "game.toml", "secret.key", "printed.json", "pdf")
    }


@pytest.mark.parametrize(
    ("title", "folder"),
    [
        ('Ночь: "[b]1/2" \\1', "Ночь [b]1 2 1"),
        ("..", "game"),
        ("nul.txt", "game nul.txt"),
        ("../../up", "up"),
    ],
)
async def test_any_title_stays_text_and_gets_a_folder_on_the_shelf(shelf, title, folder):
    async with at_home() as master:
        await master.press("enter")
        await master.type(title)
        assert folder in master.rows[0]
    assert load_game(shelf / folder).game.title == title


async def test_a_taken_name_is_asked_again_and_escape_makes_nothing(cli, shelf):
    cli("new", shelf / "Harbour")
    key = (shelf / "Harbour" / "secret.key").read_text()
    async with at_home() as master:
        await master.click("New game")
        await master.type("Harbour")
        assert master.app.asked
        await master.press("escape")
        assert not master.app.dialogue
    assert [it.name for it in shelf.iterdir()] == ["Harbour"]
    assert (shelf / "Harbour" / "secret.key").read_text() == key


async def test_the_language_and_the_game_are_remembered(shelf):
    async with at_home() as master:
        await master.press("f2")
        await master.click("Новая игра")
        await master.type("Гавань")
    assert load_game(shelf / "Гавань").game.language == "ru"
    async with at_home() as master:
        assert "Гавань" in master.rows[0]
        await master.click("Проверить игру")
        await master.press("f2")
        assert "All is well" in "".join(master.rows)
    shutil.rmtree(shelf / "Гавань")
    async with at_home() as master:
        assert "Гавань" not in "".join(master.rows)


async def test_cards_are_printed_in_the_games_language_whatever_the_screens(cli, game):
    async with at_home(game=game, lang="ru") as master:
        await master.click("Печать")
    assert '"ru"' not in (game / "printed.json").read_text()
    assert cli("check", "--game", game, "--json").lines == []


async def test_a_problem_is_shown_with_its_cell_and_nothing_is_printed(game, desktop):
    skills = game / "skills.csv"
    skills.write_text(skills.read_text().replace("blade", "blades", 1))
    async with at_home(game=game) as master:
        for line in ("Check the game", "Print"):
            await master.click(line)
            assert "skills.csv, row " in master.told
            assert "Did you mean “blade”?" in master.told
        for line in ("Rehearse", "Play for real", "Prepare a stick"):
            await master.click(line)
            assert ("1 error" in master.told, master.app.asked) == (True, None)
    assert not (game / "pdf").exists()
    assert not desktop.calls("xdg-open")


async def test_a_game_is_found_by_walking_through_folders(game):
    async with at_home() as master:
        for line in ("Open a game", "Мои игры", "Tom's [b]night", "Open the game in this"):
            await master.click(line)
        assert game.name in master.rows[0]
        assert "All is well" in master.told


@pytest.mark.parametrize(
    "spelt", [str, '"{}"'.format, lambda it: shlex.quote(str(it / "game.toml"))]
)
async def test_a_game_is_found_by_a_pasted_or_dragged_path(game, spelt):
    async with at_home() as master:
        await master.click("Open a game")
        await master.click("Type or paste")
        await master.type("/no/such/folder")
        assert "There is no game in /no/such/folder" in master.told
        await master.click("Type or paste")
        await master.type(spelt(game))
        assert game.name in master.rows[0]


async def test_the_built_in_demo_is_never_opened_for_editing():
    async with at_home() as master:
        await master.click("Open a game")
        await master.click("Type or paste")
        await master.type(str(DEMO_EDITIONS["en"]))
        assert "built-in demo" in master.told
        assert master.laptop.game_name is None


async def test_a_file_that_nothing_opens_is_named(game, desktop):
    desktop.add("xdg-open", "exit 3")
    async with at_home(game=game) as master:
        await master.click("Open the tables")
        await master.click("skills.csv")
        assert f"No program here would open {game / 'skills.csv'}" in master.told


async def test_another_line_of_the_menu_drops_a_question(game):
    async with at_home(game=game) as master:
        await master.click("New game")
        await master.click("Check the game")
        await master.wait()
        assert "All is well" in master.told


async def test_a_fault_of_ours_is_logged_without_the_key(game, monkeypatch):
    key = (game / "secret.key").read_text().strip()

    def fail(*_):
        raise RuntimeError(key)

    monkeypatch.setattr("terminal.cli.home.tables.problems_in", fail)
    async with at_home(game=game) as master:
        await master.click("Check the game")
        log = master.app.findings[0].message.values["path"].read_text()
    assert "RuntimeError: [key]" in log


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_whole_menu_and_every_hint_fit_the_smallest_window(game, language):
    async with at_home(game=game, lang=language) as master:
        for chore in (it for group in master.laptop.menu for it in group):
            assert master.app.query_one("#menu").highlighted_option.id == chore.id
            seen = " ".join("".join(master.rows).split())
            for words in (chore.label, chore.hint):
                assert say(words, language) in seen
            await master.press("down")
        assert not master.app.query_one("#menu").max_scroll_y


async def test_a_message_is_shown_from_its_start(game):
    rows = "".join(f"Skill {n},many\n" for n in range(20))
    async with at_home(game=game) as master:
        await master.click("Print")
        assert "single-sided" in "".join(master.rows)
        await master.click("Open the debrief")
        assert "This laptop knows" in "".join(master.rows)
        (game / "weapons.csv").write_text(f"name,copies\n{rows}")
        await master.click("Check the game")
        assert "error: " in master.rows[2]
        assert say(master.app.findings[0].message, "en")[:30] in master.rows[2]
        await master.press(*["pagedown"] * 30)
        assert "Errors must" in "".join(master.rows)


async def test_an_edit_that_the_run_cannot_take_is_told_of_before_the_kiosk_starts(cli, game):
    cli("health", "yuri", "--wound", "1", "--game", game)
    characters = game / "characters.csv"
    characters.write_text(characters.read_text().replace("yuri,", "yury,"))
    async with at_home(game=game) as master:
        for line in ("Check the game", "Play for real"):
            await master.click(line)
            assert "still needs: yuri" in master.told


async def test_a_double_click_on_the_menu_leaves_the_keys_with_the_question(shelf):
    async with at_home() as master:
        await master.click("New game")
        await master.pilot.mouse_down("#menu", offset=(3, 1))
        await master.press(*"Dusk", "enter")
    assert load_game(shelf / "Dusk").game.title == "Dusk"
