"""The night before the game: `print --changed`, and `prepare`."""

import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

from terminal.gamefiles import load_game, record_printed
from terminal.gamefiles.changes import changes_since, packing_lists, settled
from terminal.gamefiles.printed import NOTHING_PRINTED, read_printed
from terminal.wording import say
from tests.printing.paper import codes, text

SKILLS = "id,name,power\nbox,Boxing,3\nsambo,Sambo,5\n"
PEOPLE = "name,skills,items\nAnna,box|sambo,knife\nBoris,box|sambo,\n"
DRUGS = "id,name,text,looks_like\ntonic,Tonic,Fizzy,\nbane,Wolfsbane,,tonic\n"


@pytest.fixture
def game(game):
    (game / "game.toml").write_text('blanks = 0\n[rules]\nproof = "badge"\n')
    edit(game, skills=SKILLS, characters=PEOPLE, drugs=DRUGS, weapons="name,copies\nknife,2\n")
    return game


@pytest.fixture
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr("terminal.cli.prepare.show", lambda path: paths.append(path) or True)
    return paths


@pytest.fixture
def prepare(cli, game, opened):
    return lambda: cli("prepare", "--game", game)


def edit(game, **tables):
    for table, content in tables.items():
        (game / f"{table}.csv").write_text(content, encoding="utf-8")


def refs_in(game, *pdfs):
    deck = load_game(game).deck
    return sorted(deck.read(code).ref for pdf in pdfs for code in codes(pdf.read_bytes()))


def warnings(cli, game):
    return " ".join(it["message"] for it in cli("check", "--game", game, "--json").lines)


def test_with_nothing_printed_yet_the_whole_deck_has_changed(run, cli, game, out):
    assert warnings(cli, game) == ""
    run("--changed")
    files = {path.name for path in out.iterdir()}
    assert {"characters.pdf", "master-register.pdf"} < files
    again = run("--changed")
    assert (again.status, again.out) == (0, "Nothing has changed since the last print.\n")
    assert {path.name for path in out.iterdir()} == files


def test_only_what_is_new_or_stale_is_printed_and_check_falls_silent(run, cli, game, out):
    run()
    withdrawn = load_game(game).deck.code("Boris/box")
    people = PEOPLE.replace("Boris,box|", "Boris,") + "Vera,box\n"
    edit(game, skills=SKILLS.replace("Sambo,5", "Judo,6"), characters=people)
    assert "Never printed: Vera, Vera/box." in warnings(cli, game)
    answer = run("--changed")
    assert refs_in(game, out / "changes-1.pdf") == ["Anna/sambo", "Boris/sambo", "Vera", "Vera/box"]
    assert (
        "Envelope: Boris ☐ Take out: Checklist (out of date) ☐ Take out: Sambo (out of date) "
        "☐ Take out: Boxing (no longer in the game) ☐ Put in: Checklist ☐ Put in: Judo "
        "Envelope: Vera"
    ) in text((out / "changes-1.pdf").read_bytes())
    assert "Take out: Boxing [Boris/box]" in answer.out
    assert warnings(cli, game) == ""
    assert "Take out" not in run("--changed").out
    assert cli("drug", "--game", game, withdrawn, "--json").json["status"] == "revoked"


def test_a_withdrawn_card_that_returns_is_printed_again(run, game, out):
    run()
    edit(game, weapons="name,copies\nknife,1\n")
    assert "Take out: knife, No. 2" in run("--changed").out
    assert refs_in(game, out / "changes-1.pdf") == []
    edit(game, weapons="name,copies\nknife,2\n")
    run("--changed")
    assert refs_in(game, out / "changes-2.pdf") == ["knife#2"]


def test_a_fake_is_reprinted_with_its_model_and_the_paper_does_not_name_it(run, game, out):
    run()
    edit(game, drugs=DRUGS.replace("Fizzy", "Flat"))
    assert "[bane#1]" in run("--changed").out
    assert refs_in(game, out / "changes-1.pdf") == ["bane#1", "tonic#1"]
    assert "bane" not in text((out / "changes-1.pdf").read_bytes())


def test_a_changed_rules_sheet_is_among_the_changes(run, cli, game, out):
    run()
    (game / "game.toml").write_text('blanks = 0\n[rules]\nproof = "badge"\nmax_side = 5\n')
    run("--changed")
    assert all("at most 5" in text(out / name) for name in ("changes-1.pdf", "rules.pdf"))
    assert warnings(cli, game) == ""


def test_an_old_card_stays_in_its_envelope_while_the_new_one_does_not_fit(run, cli, game):
    run()
    edit(game, skills=f"id,name,power,special\nbox,Boxing,3,{'jab ' * 480}\nsambo,Sambo,6,\n")
    answer = run("--changed")
    assert (answer.status, "Sambo" in answer.out, "Boxing" in answer.out) == (1, True, False)
    assert "out of date: Anna/box, Boris/box." in warnings(cli, game)


def test_a_whole_print_names_the_cards_that_have_left_the_game(run, cli, game):
    run()
    edit(game, characters=PEOPLE.partition("Boris")[0])
    assert "Envelope: Boris\n  Take out: Checklist" in run().out
    assert warnings(cli, game) == ""


def test_a_record_from_release_1_0_gives_its_changes(cli, tmp_path, out):
    game = shutil.copytree(Path(__file__).parent.parent / "gamefiles/format-1", tmp_path / "old")
    answer = cli("print", "--game", game, "--out", out, "--changed", "--lang", "en")
    digits = load_game(game).deck.code("grog#3")[-4:]
    assert f"{digits} [grog#3] (no longer in the game)" in answer.out
    assert "printed.json" not in cli("check", "--game", game).out
    assert list(load_game(game).deck.retired) == ["grog#3"]


def test_a_click_makes_and_opens_the_deck(prepare, game, opened):
    assert prepare().status == 0
    assert opened == [game.resolve() / "pdf"]
    deck = sorted(card.ref for card in load_game(game).deck.cards)
    cards = (it for it in (game / "pdf").glob("*.pdf") if it.name != "test-sheet.pdf")
    assert refs_in(game, *cards) == deck


def test_many_clicks_lose_no_card_from_the_deck_or_the_changes(prepare, game):
    pdf = game / "pdf"
    prepare()
    edit(game, weapons="name,copies\nknife,3\n")
    prepare()
    prepare()
    edit(game, weapons="name,copies\nknife,4\n")
    prepare()
    assert "changes-1.pdf, changes-2.pdf. If any is not on paper" in prepare().out
    changes = [refs_in(game, path) for path in sorted(pdf.glob("changes-*"))]
    assert changes == [["knife#3"], ["knife#4"]]
    assert "Earlier changes are in changes-1.pdf." in text(pdf / "changes-2.pdf")
    assert refs_in(game, pdf / "cards.pdf") == [f"knife#{n}" for n in (1, 2, 3, 4)]
    assert "changes" not in text(pdf / "master-register.pdf")


def test_a_click_on_a_game_with_an_error_shows_it_and_opens_nothing(prepare, game, opened):
    edit(game, characters=PEOPLE.replace("knife", "knive"))
    answer = prepare()
    assert (answer.status, opened, (game / "pdf").exists()) == (1, [], False)
    assert "row 2, column “items”" in answer.out


def test_a_deck_that_lacks_a_card_is_not_opened(prepare, game, opened):
    edit(game, drugs=f"name,text\ntonic,{'fizz ' * 300}\n")
    answer = prepare()
    assert (answer.status, opened) == (1, [])
    assert "Not printed: tonic#1" in answer.err


@pytest.mark.parametrize("seed", range(4))
def test_following_the_lists_gives_every_envelope_exactly_its_cards(game, seed):
    chance, on_paper = random.Random(seed), Counter()

    def redraft():
        rows = [
            f"{name},{'|'.join(chance.sample(['box', 'sambo'], chance.randint(0, 2)))},"
            + "|".join(chance.choices(["knife", "tonic", "bane"], k=chance.randint(0, 2)))
            for name in chance.sample(["Anna", "Boris", "Vera"], chance.randint(1, 3))
        ]
        proof = chance.choice(["badge", "private"])
        (game / "game.toml").write_text(f'blanks = 0\n[rules]\nproof = "{proof}"\n')
        edit(
            game,
            characters="\n".join(["name,skills,items", *rows]),
            skills=SKILLS.replace("Sambo", chance.choice(["Sambo", "Judo"])),
            weapons=f"name,copies\nknife,{chance.randint(6, 8)}\n",
            drugs=f"id,name,copies,looks_like\ntonic,{chance.choice('TU')},6,\nbane,B,6,tonic\n",
        )

    def steps(record, deck, way):
        lists = packing_lists(changes_since(record, deck, "en"), deck, record)
        found = ((it.character, step) for it in lists for step in getattr(it, way))
        return Counter((who, step.ref, say(step.name, "en")) for who, step in found)

    for _ in range(12):
        redraft()
        folder, record = load_game(game), read_printed(game)
        deck = folder.deck
        assert steps(record, deck, "take_out") <= on_paper
        on_paper = on_paper - steps(record, deck, "take_out") + steps(record, deck, "put_in")
        assert on_paper == steps(NOTHING_PRINTED, deck, "put_in")

        changes = changes_since(record, deck, "en")
        due = [it for it in changes if it.needs_printing]
        cards = [deck.find(it.key) for it in due if not it.is_sheet]
        record_printed(folder, cards, "en", [it.key for it in due if it.is_sheet], settled(changes))
        assert changes_since(read_printed(game), load_game(game).deck, "en") == []


def test_a_switch_to_private_cards_needs_only_them_and_the_sheets(run, cli, game, out):
    run()
    (game / "game.toml").write_text('blanks = 0\n[rules]\nproof = "private"\n')
    assert "Never printed: private/Anna, private/Boris." in warnings(cli, game)
    answer = run("--changed")
    assert refs_in(game, out / "changes-1.pdf") == ["private/Anna", "private/Boris"]
    assert (
        "Envelope: Anna\n  Take out: Checklist (out of date)\n"
        "  Put in: Checklist\n  Put in: Private card [private/Anna]\nEnvelope: Boris"
    ) in answer.out
    checklist = "☐ Badge ☐ Private card ☐ Boxing ☐ Sambo ☐ knife, No. 1"
    assert checklist in text(out / "changes-1.pdf")
    assert warnings(cli, game) == ""
