from dataclasses import replace

import pypdfium2
import pytest

from terminal.rules.game import Drug, Game, Settings, Weapon
from terminal.rules.power import Power
from tests.printing.paper import printed, text

CHANGED = Settings("defender", "side", Power(-1), 4, 7, 5, 6, 2.5, "outcome")


def sheet(game, **how):
    return printed(game, **how)[1]["rules.pdf"]


@pytest.mark.parametrize(("paper", "language"), [("a4", "en"), ("letter", "ru")])
def test_the_rules_take_one_page_with_nothing_cut(demo, paper, language):
    pdf = sheet(replace(demo, settings=CHANGED), paper=paper, language=language)
    assert len(pypdfium2.PdfDocument(pdf)) == 1
    assert "F1" in text(pdf)


def test_the_sheet_follows_the_games_settings(demo):
    words = text(sheet(replace(demo, settings=CHANGED)))
    for part in (
        *("tie goes to the defender", "the whole side", "(-1 with no card)", "else 4."),
        *("7 health", "at most 5", "deals 6 damage", "2.5 s", "only the outcome"),
    ):
        assert part in words


def test_the_sheet_follows_the_games_firearms_and_names_no_rulebook():
    bow = Weapon("bow", "Bow", firearm=True, shot_damage=1, pierces=True)
    words = text(sheet(Game(weapons={"bow": bow})))
    assert "deals 1 damage" in words
    assert "pass armour" in words
    assert not any(it in words for it in ("run out", "give an effect", "rulebook", "◇"))
    gun = Weapon("gun", "Gun", firearm=True, uses=6)
    words = text(sheet(Game(weapons={"bow": bow, "gun": gun})))
    assert "deals 1 or 2 damage" in words
    assert "shots can run out" in words


@pytest.mark.parametrize(("language", "note"), [("en", "slip"), ("ru", "перепутаны")])
def test_players_are_not_told_of_the_books_misprint(demo, language, note):
    assert note not in text(sheet(demo, language=language))


@pytest.mark.parametrize(
    ("own", "pages"),
    [
        (["Say “red” to stop {n} <b>play</b>.", "The cellar is out of play."], 1),
        ([f"Rule {n}: " + "ШИРЕ " * 13 + "END." for n in range(60)], 2),
        (["Ш" * 4990 + " END."], 2),
    ],
    ids=["short", "most lines", "longest word"],
)
def test_the_masters_own_text_is_printed_whole(run, cli, game, out, own, pages):
    run("--rules")
    settings = 'language = "ru"\nrules_text = """\n' + "\n\n".join(own) + '\n"""\n'
    (game / "game.toml").write_text(settings, encoding="utf-8")
    assert "Лист правил устарел" in cli("check", "--game", game).out
    assert run("--rules", "--paper", "letter").status == 0
    pdf = (out / "rules.pdf").read_bytes()
    assert len(pypdfium2.PdfDocument(pdf)) == pages
    assert all(it.replace(" ", "") in text(pdf).replace(" ", "") for it in own)


@pytest.mark.parametrize("own", ["a\\n" * 61, "a" * 5001], ids=["lines", "letters"])
def test_too_much_own_text_is_an_error_at_its_line(cli, game, own):
    (game / "game.toml").write_text(f'blanks = 0\nrules_text = "{own}"\n')
    found = cli("check", "--game", game, "--json").json
    assert (found["level"], found["row"], found["column"]) == ("error", 2, "rules_text")


def test_a_game_of_drugs_alone_has_no_rules_for_fights():
    words = text(sheet(Game(drugs={"a": Drug("a", "A")})))
    assert "Drugs" in words
    assert "Shooting" not in words
    assert "A round" not in words
