"""Sticks between the home screen and the terminals, and the debrief."""

import shutil

import pytest

from terminal.gamefiles import load_game
from terminal.journal import Journal
from terminal.upkeep.sticks.loading import load_into
from terminal.upkeep.sticks.syncing import holds_journal
from tests.home.master import at_home
from tests.upkeep.standins import Flash, Hub


@pytest.fixture
def stick(tmp_path, monkeypatch):
    Hub(monkeypatch).plug_in(flash := Flash(tmp_path, "stick"))
    return flash


@pytest.fixture
def bar(cli, game, tmp_path):
    """Runs a command on a terminal."""
    return lambda *words: cli(*words, "--game", game, "--data", tmp_path / "bar", "--name", "bar")


async def prepare(master, purpose):
    for line in ("Prepare a stick", purpose, "NO NAME"):
        await master.click(line)


async def test_a_prepared_stick_brings_back_the_debrief(game, stick, bar, desktop, tmp_path):
    async with at_home(game=game) as master:
        await master.click("Open the debrief")
        assert "no play yet" in master.told
        await prepare(master, "To carry results")
        assert "can be pulled out" in master.told
    assert holds_journal(Journal(tmp_path / "bar", load_game(game).key, "bar"), stick.files)
    assert not list(stick.files.rglob("secret.key"))
    bar("health", "nikita", "--wound", "1")
    assert bar("sync", stick.files).status == 0
    before = bar("log", "--json").lines
    async with at_home() as master:
        await master.click("Read a stick")
        await master.click("NO NAME")
    page = game / "debrief" / "run-1.html"
    assert desktop.calls("xdg-open") == [str(page)]
    assert "Nikita" in page.read_text()
    assert "Nikita" in page.with_suffix(".csv").read_text()
    # A laptop that only reads is no terminal: it adds nothing, and nobody waits to hear from it.
    bar("sync", stick.files)
    assert bar("log", "--json").lines == before
    assert [it.is_self for it in Journal(tmp_path / "bar", load_game(game).key, "bar").peers()] == [
        True
    ]


async def test_each_run_has_a_debrief_of_its_own(cli, game):
    for line in ("start", "health nikita --wound 1", "start", "health artem --wound 1"):
        assert cli(*line.split(), "--game", game).status == 0
    async with at_home(game=game) as master:
        await master.click("Open the debrief")
        assert master.options == ["Run 2", "Run 1"]
        await master.click("Run 1")
    table = (game / "debrief" / "run-1.csv").read_text()
    assert ("Nikita" in table, "Artem" in table) == (True, False)


async def test_reading_writes_nothing_to_a_strange_stick(game, stick):
    (stick.files / "photo.jpg").write_text("mine")
    before = stick.contents()
    async with at_home(game=game) as master:
        await master.click("Read a stick")
        await master.click("NO NAME")
        assert "holds no results" in master.told
    assert (stick.contents(), stick.is_mounted) == (before, False)


async def test_a_stick_takes_the_game_and_then_its_edits_to_a_terminal(game, stick, tmp_path):
    (game / "pdf").mkdir()
    (game / "pdf" / "master-register.pdf").write_text("secrets")
    async with at_home(game=game) as master:
        for setting in ("shot_damage", "melee_damage"):
            await prepare(master, "To load this game")
            assert load_into(tmp_path / "pi")[0]
            assert load_game(tmp_path / "pi").fingerprint == load_game(game).fingerprint
            with (game / "game.toml").open("a") as settings:
                settings.write(f"{setting} = 4\n")
        assert not list(stick.files.rglob("*.pdf"))
        before = stick.contents()
        await prepare(master, "To carry results")
        assert "could forge cards" in master.told
        assert stick.contents() == before


@pytest.mark.parametrize("folder", ["larp-terminal-game", "backup"])
async def test_no_other_game_on_a_stick_is_overwritten(cli, game, stick, folder):
    if folder == "backup":
        shutil.copytree(game, stick.files / folder)
    else:
        cli("new", stick.files / folder)
    before = stick.contents()
    async with at_home(game=game) as master:
        await prepare(master, "To load this game")
        assert "already holds a game" in master.told
    assert stick.contents() == before


async def test_with_no_stick_the_master_is_told_to_plug_one_in(game, monkeypatch):
    Hub(monkeypatch)
    async with at_home(game=game) as master:
        await master.click("Read a stick")
        assert "Plug one in" in master.told


@pytest.mark.parametrize("folder", [".Trashes/501/night", "Games/night", ".larp-terminal-game.tmp"])
async def test_no_stick_with_a_key_anywhere_on_it_is_sent_round(game, stick, folder):
    shutil.copytree(game, stick.files / folder)
    async with at_home(game=game) as master:
        await prepare(master, "To carry results")
        assert "could forge cards" in master.told
    assert not (stick.files / "journal").exists()


async def test_work_in_a_sticks_copy_of_the_game_is_kept(game, stick):
    async with at_home(game=game) as master:
        await prepare(master, "To load this game")
        (stick.files / "larp-terminal-game" / "notes.txt").write_text("mine")
        await prepare(master, "To load this game")
    assert [it.read_text() for it in stick.files.rglob("notes.txt")] == ["mine"]


async def test_a_double_click_answers_one_question(game, stick):
    async with at_home(game=game) as master:
        await master.click("Prepare a stick")
        await master.click("To carry results", times=2)
        assert master.options[0].startswith("NO NAME")
    assert stick.contents() == {}


async def test_the_debrief_opens_though_its_table_cannot_be_saved(cli, game, desktop):
    cli("health", "nikita", "--wound", "1", "--game", game)
    (game / "debrief" / "run-1.csv").mkdir(parents=True)
    async with at_home(game=game) as master:
        await master.click("Open the debrief")
        assert "Cannot save" in master.told
    assert desktop.calls("xdg-open") == [str(game / "debrief" / "run-1.html")]
