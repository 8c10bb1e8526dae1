import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.printing.paper import codes, pictures, text

DECK = {
    "cards.pdf",
    "labels.pdf",
    "controls.pdf",
    "rules.pdf",
    "master-register.pdf",
    "test-sheet.pdf",
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def recorded(game):
    return set(json.loads((game / "printed.json").read_text())["cards"])


def test_the_deck_is_written_listed_and_recorded(run, cli, game, out):
    answer = run("--paper", "letter")
    assert (answer.status, answer.err) == (0, "")
    assert set(contents(out)) == DECK
    assert all(name in answer.out for name in DECK)
    assert recorded(game) == {it["ref"] for it in cli("codes", "--game", game, "--json").lines}


def test_check_notices_an_edit_until_the_card_is_reprinted(run, cli, game):
    run()
    (game / "skills.csv").write_text("name,power\nboxing,4\nsambo,5\n")
    assert "boxing#1" in cli("check", "--game", game).out
    assert "earlier version of the game: cards.pdf" in run("boxing#1").err
    assert "boxing#1" not in cli("check", "--game", game).out


def test_a_reprint_is_a_new_file_that_leaves_the_others_alone(run, out):
    run()
    deck = contents(out)
    assert run("boxing#1", "BOXING#1", "tonic#1").err == ""
    run("sambo#1")
    files = contents(out)
    assert len(codes(files.pop("reprint-1.pdf"))) == 2
    assert len(codes(files.pop("reprint-2.pdf"))) == 1
    assert files == deck


def test_a_card_is_named_by_its_code_or_its_picture_too(run, game, out, tmp_path):
    run("sambo#1")
    [code] = codes(out / "reprint-1.pdf")
    pictures(out / "reprint-1.pdf")[0].save(tmp_path / "card.png")
    assert "sambo#1" in run(code, tmp_path / "card.png").out
    assert codes(out / "reprint-2.pdf") == [code]
    assert recorded(game) == {"sambo#1"}


def test_a_new_deck_removes_what_earlier_prints_left_and_nothing_else(run, game, out):
    run()
    run("tonic#1")
    (out / "reprint-7.pdf").write_text("the master's own")
    (out / "kept.pdf").write_bytes((out / "labels.pdf").read_bytes())
    (game / "drugs.csv").unlink()
    assert run().out.count("Removed") == 2
    assert set(contents(out)) == DECK - {"labels.pdf"} | {"reprint-7.pdf", "kept.pdf"}


def test_a_masters_own_file_of_the_same_name_is_never_replaced(run, game, out):
    out.mkdir(parents=True)
    (out / "rules.pdf").write_text("the rulebook")
    answer = run()
    assert answer.status == 1
    assert "rules.pdf was not made by" in answer.err
    assert contents(out) == {"rules.pdf": b"the rulebook"}
    assert not (game / "printed.json").exists()


def test_nothing_is_recorded_when_the_files_cannot_be_written(run, game, out):
    out.parent.write_text("")
    answer = run()
    assert answer.status == 1
    assert f"Cannot save {out}: " in answer.err
    assert not (game / "printed.json").exists()


@pytest.fixture
def hold_open(monkeypatch):
    """As a viewer does. Only Windows minds, so elsewhere its refusal is imitated."""
    held, rename = {}, Path.rename

    def refusing(path, to):
        if path in held:
            raise PermissionError(errno.EACCES, "in use")
        return rename(path, to)

    if os.name != "nt":
        monkeypatch.setattr(Path, "rename", refusing)
    yield lambda path: held.setdefault(path, path.open("rb"))
    for file in held.values():
        file.close()


@pytest.mark.parametrize("names", [["labels.pdf"], ["cards.pdf", "rules.pdf"], ["reprint-1.pdf"]])
def test_a_pdf_that_is_open_is_named_and_nothing_is_replaced(run, game, out, hold_open, names):
    run()
    run("tonic")
    before = contents(out), (game / "printed.json").read_bytes()
    (game / "skills.csv").write_text("name,power\nboxing,4\n")
    for name in names:
        hold_open(out / name)
    answer = run()
    assert answer.status == 1
    assert [name for name in sorted(before[0]) if name in answer.err] == names
    assert os.name != "nt" or "it is open in another program" in answer.err
    assert (contents(out), (game / "printed.json").read_bytes()) == before


@pytest.mark.parametrize("failing", ["labels.pdf", "master-register.pdf", "printed.json"])
def test_a_disk_that_fails_half_way_leaves_the_old_deck(run, game, out, monkeypatch, failing):
    run()
    before, replace = contents(out), Path.replace

    def full(path, to):
        if to.name == failing:
            raise OSError(errno.ENOSPC, "full")
        return replace(path, to)

    monkeypatch.setattr(Path, "replace", full)
    (game / "skills.csv").write_text("name,power\nboxing,4\n")
    assert "the disk is full" in run().err
    assert contents(out) == before


def test_a_rows_name_reprints_all_its_cards_and_a_characters_only_the_badge(run, game):
    (game / "skills.csv").write_text("id,name,power,copies\nbox,Boxing,3,2\nsambo,Sambo,5,\n")
    (game / "characters.csv").write_text("name,skills\nAnna,box|sambo\nBoris,box\n")
    run("Anna")
    assert recorded(game) == {"Anna"}
    run("BOXING")
    assert recorded(game) == {"Anna", "Anna/box", "Boris/box", "box#1", "box#2"}


def test_the_paper_is_the_games_unless_the_command_names_one(run, game, out):
    (game / "game.toml").write_text('paper = "Letter"\n')
    run("sambo")
    run("sambo", "--paper", "a4")
    heights = [pictures(out / f"reprint-{n}.pdf", 72)[0].height for n in (1, 2)]
    assert heights == [792, 842]


def test_an_unknown_card_prints_nothing(run, out):
    answer = run("sambo#1", "judo#1")
    assert answer.status == 1
    assert "judo#1" in answer.err
    assert not out.exists()


def test_a_card_that_cannot_fit_is_left_out_and_the_rest_are_printed(run, game, out):
    (game / "skills.csv").write_text(f"name,power,special\nboxing,3,{'jab ' * 480}\nsambo,5,\n")
    answer = run()
    assert answer.status == 1
    assert "skills.csv, row 2, column “special”: boxing: “Special” does not fit" in answer.err
    assert "Not printed: boxing#1" in answer.err
    assert len(codes(out / "cards.pdf")) == 1
    assert recorded(game) & {"boxing#1", "sambo#1"} == {"sambo#1"}


def test_the_demos_public_key_is_warned_of(cli, out):
    answer = cli("print", "--out", out, "nikita")
    assert answer.status == 0
    assert "public key" in answer.err


def test_a_terminal_gets_a_progress_bar(run, monkeypatch):
    class Screen(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", screen := Screen())
    run()
    assert "100%" in screen.getvalue()


@pytest.mark.parametrize("row", ["Anna,5,,", "Anna,,medic,", "Anna,,,gun"])
def test_a_stale_checklist_is_noticed_and_reprinted_with_the_badge(run, cli, game, out, row):
    header = "name,health,traits,firearms\nBoris\n"
    (game / "weapons.csv").write_text("name,firearm\ngun,yes\n")
    (game / "characters.csv").write_text(header + "Anna")
    run()
    (game / "characters.csv").write_text(header + row)
    assert (
        "checklist is out of date: Anna." in cli("check", "--game", game, "--json").json["message"]
    )
    run("Anna")
    assert "Health" in text(out / "reprint-1.pdf")
    assert cli("check", "--game", game, "--json").out == ""


def test_a_stale_rules_sheet_is_noticed_and_reprinted_alone(run, cli, game, out):
    run()
    deck = contents(out)
    (game / "game.toml").write_text("blanks = 0\n[rules]\nmax_side = 5\n")
    assert "rules sheet" in cli("check", "--game", game, "--json").json["message"]
    assert run("--rules").status == 0
    assert "at most 5" in text(out / "rules.pdf")
    assert {name for name, pdf in contents(out).items() if pdf != deck.get(name)} == {"rules.pdf"}
    assert cli("check", "--game", game, "--json").out == ""


@pytest.mark.parametrize(
    ("file", "content", "cell"),
    [
        ("skills.csv", f"name,power,Особое\nboxing,3,{'jab ' * 450}", (2, "Особое")),
        ("weapons.csv", f"name,tags\nknife,\n{'long ' * 39},blade", (3, "name")),
        ("drugs.csv", f"name,text,copies\ntonic,{'fizz ' * 300},3", (2, "text")),
        ("characters.csv", f"name,traits\nAnna,{'tall ' * 900}", (2, "traits")),
    ],
    ids=["special", "name", "text", "traits"],
)
def test_check_names_the_cell_that_print_would_refuse(run, cli, game, file, content, cell):
    (game / file).write_text(content, encoding="utf-8")
    found = cli("check", "--game", game, "--json").json
    assert (found["level"], found["file"], found["row"], found["column"]) == (
        "warning",
        file,
        *cell,
    )
    assert run().status == 1


@pytest.mark.parametrize("language", ["en", "ru"])
def test_checking_an_ordinary_game_lays_nothing_out(language):
    command = [sys.executable, "-X", "importtime", "-m", "terminal", "check", "--lang", language]
    imported = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    assert "terminal.printing.fit_check" in imported
    assert "reportlab" not in imported
