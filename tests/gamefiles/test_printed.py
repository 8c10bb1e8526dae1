import json
import shutil
from pathlib import Path

import pytest

from terminal.gamefiles import check_game, limits, load_demo, load_game, record_printed
from terminal.gamefiles.printed import read_printed
from terminal.rules.refusal import Refusal
from terminal.wording import UserError

HERE = Path(__file__).parent
SKILLS = "name,power,copies\nBrawl,2,2\nSambo,5,1\n"


@pytest.fixture
def printed(folder):
    opened = load_game(folder.tables(skills=SKILLS).path)
    record_printed(opened, opened.deck.cards, "ru")
    return opened


def test_adding_and_reordering_rows_leaves_printed_cards_alone(folder, printed):
    folder.tables(skills="name,power,copies\nNew,1,1\nSambo,5,1\nBrawl,2,2\n")
    assert len(folder.problems) == 1
    assert "Never printed: New#1." in folder.said()
    assert load_game(folder.path).deck.read(printed.deck.code("Sambo#1")).subject == "Sambo"


def test_a_printed_card_that_is_gone_is_warned_of_and_reads_as_revoked(folder, printed):
    folder.tables(skills=SKILLS.replace("2,2", "2,1"))
    assert folder.places == [("warning", "printed.json", None, None)]
    assert "no longer in the game: Brawl#2." in folder.said()
    with pytest.raises(Refusal, match="revoked"):
        load_game(folder.path).deck.read(printed.deck.code("Brawl#2"))


def test_a_reprint_brings_only_its_own_cards_up_to_date(folder, printed):
    edited = load_game(folder.tables(skills=SKILLS.replace("2,2", "3,2")).path)
    assert "out of date: Brawl#1, Brawl#2." in folder.said()
    record_printed(edited, [edited.deck.find("Brawl#1")], "en")
    assert "out of date: Brawl#2." in folder.said()


def test_a_swapped_key_is_noticed(folder, printed):
    assert "another secret.key" in folder.write("secret.key", "77" * 32).said()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        ("\0" * 40, "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "cards": {"a": 1}}', "damaged"),
        ('{"format": 1, "cards": {}, "sheets": {"rules": {}}, "sheets_notes": []}', "damaged"),
        (json.dumps({"format": 4}), "newer"),
        ('{"format": 3, "cards": {}, "joinrpg": {"Guard": "9"}}', "damaged"),
    ],
)
def test_a_record_that_cannot_be_read_is_reported_and_kept(folder, printed, content, cause):
    folder.write("printed.json", content)
    assert folder.places == [("error", "printed.json", None, None)]
    with pytest.raises(UserError, match=cause):
        record_printed(printed, printed.deck.cards, "en")
    assert (folder.path / "printed.json").read_text() == content


def test_a_record_with_its_notes_apart_is_read_and_saved_as_whole_entries(tmp_path):
    """Never edit or regenerate this fixture: release 1.1 wrote it."""
    game = shutil.copytree(HERE / "format-1-notes", tmp_path / "game")
    before = read_printed(game)
    record_printed(load_game(game), [], "en")
    saved = json.loads((game / "printed.json").read_bytes())
    assert (saved["format"], list(saved)) == (3, ["format", "cards", "sheets", "joinrpg"])
    hooks = [saved["cards"][f"hook#{n}"] for n in (1, 2, 3)]
    assert [it["envelope"] for it in hooks] == ["anna", "", ""]
    assert [it["withdrawn"] for it in hooks] == [False, False, True]
    assert saved["sheets"]["checklist/anna"]["name"] == "Anna"
    assert read_printed(game) == before


def test_a_record_too_large_to_read_back_is_not_written(folder, printed, monkeypatch):
    before = (folder.path / "printed.json").read_bytes()
    monkeypatch.setattr(limits, "FILE_BYTES", len(before))
    with pytest.raises(UserError, match="too large"):
        record_printed(printed, [], "en", ["rules"])
    assert (folder.path / "printed.json").read_bytes() == before


def test_printing_the_demo_leaves_no_record():
    demo = load_demo("en")
    record_printed(demo, demo.deck.cards, "en")
    assert not (demo.path / "printed.json").exists()


def test_a_game_of_the_first_format_opens_with_the_same_codes():
    """Never edit or regenerate this fixture: it stands for folders and cards that people hold."""
    opened = load_game(HERE / "format-1")
    lines = (HERE / "format-1.codes").read_text(encoding="utf-8").splitlines()
    refs = dict(line.split(" ", 1) for line in lines)
    assert [opened.deck.code(ref) for ref in refs.values()] == list(refs)
    assert {card.ref for card in opened.deck.cards} >= set(refs.values()) - {"grog#3"}
    assert list(opened.deck.retired) == ["grog#3"]
    assert {problem.level for problem in check_game(HERE / "format-1")} == {"warning"}
    game = opened.game
    assert (game.master_pin, str(game.settings.unskilled_power)) == ("0451", "-1+")
    assert (game.skills["gaff"].weapon, game.drugs["bilge"].looks_like) == (("hook",), "grog")


def test_a_skill_s_first_owner_does_not_revoke_its_printed_card(folder):
    opened = load_game(folder.tables(skills="name,power\nBoxing,3\nSambo,5\n").path)
    record_printed(opened, [opened.deck.find("Boxing#1")], "en")
    owned = load_game(folder.tables(characters="name,skills\nAnna,Boxing|Sambo\n").path)
    assert "no longer" not in folder.said()
    assert owned.deck.read(opened.deck.code("Boxing#1")).subject == "Boxing"
    assert owned.game.skills["Sambo"].copies == 0

    folder.tables(skills="name,power,copies\nBoxing,3,1\nSambo,5\n")
    assert load_game(folder.path).fingerprint == owned.fingerprint
    folder.tables(skills="name,power,copies\nBoxing,3,0\nSambo,5\n")
    assert "no longer in the game: Boxing#1." in folder.said()
    assert load_game(folder.path).fingerprint != owned.fingerprint
