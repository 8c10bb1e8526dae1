from dataclasses import replace
from datetime import datetime

import pypdfium2
import pytest

from terminal.codes import Deck
from terminal.printing.job import Job
from terminal.printing.sheets import Edition
from terminal.rules.game import Drug, Game, Settings, Weapon
from terminal.rules.power import Power
from terminal.wording import say
from terminal.wording.guide import strips
from terminal.wording.reactions import public_reactions
from tests.printing.paper import KEY, codes, text
from tests.tables import Table

CHANGED = Settings("defender", "side", Power(-1), 4, 7, 5, 6, 2.5, "outcome")


def sheet(game, paper="a4", language="en"):
    job = Job(Deck(game, KEY), paper, language)
    job.add_rules()
    return job.render(Edition("0a1b2c3d", datetime(2027, 3, 5)), lambda: None)["rules.pdf"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_sheet_takes_two_pages_with_nothing_cut(demo, paper, language):
    pdf = sheet(replace(demo, settings=CHANGED), paper=paper, language=language)
    assert len(pypdfium2.PdfDocument(pdf)) == 2
    assert "F1" in text(pdf)
    assert codes(pdf) == []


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
        (["Say “red” to stop {n} <b>play</b>.", "The cellar is out of play."], 2),
        ([f"Rule {n}: " + "ШИРЕ " * 13 + "END." for n in range(60)], 3),
        (["Ш" * 4990 + " END."], 3),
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
    assert "A dose" in words
    for absent in ("duel", "shot", "skill", "badge", "private card", "own state"):
        assert absent not in words


def steps(game):
    return {say(it.title, "en"): [step.picture for step in it.steps] for it in strips(game)}


@pytest.mark.parametrize("proof", ["private", "badge"])
def test_the_guide_shows_the_card_that_is_proof(demo, proof):
    game = replace(demo, settings=Settings(proof=proof))
    assert steps(game) == {
        "A duel": ["combat", "combat", "key", "menu"],
        "A surround": ["crowd", "menu", "key"],
        "A mass battle": ["crowd", "menu", "menu", "menu"],
        "A shot": [proof, "firearm", "badge", "menu"],
        "A dose": ["label", proof, "badge", "menu"],
        "A non-combat skill": ["noncombat", "badge", "menu"],
        "Your own state": [proof, "key", "screen"],
    }
    words = text(sheet(game))
    assert ("private card" in words, "I was not there" in words) == (proof == "private",) * 2


def test_the_guide_follows_the_games_cards(demo):
    search = replace(demo.skills["search"], copies=1)
    game = replace(demo, weapons={}, drugs={}, settings=Settings(max_side=1))
    found = steps(replace(game, skills={**demo.skills, "search": search}))
    assert list(found) == ["A duel", "A mass battle", "A non-combat skill", "Your own state"]
    assert found["A non-combat skill"] == ["noncombat", "private", "badge", "menu"]


CAST = "name,traits\nAnn,implant"
DRUGS = """
    name,looks_like,duration,gives,then,target,otherwise
    Tonic,,5,toxin,,,
    Bane,Tonic,5,cursed,Fever,,
    Mutagen,,5,,,implant,Sickness
"""
HIDDEN = "name,when,duration,power,until,target,otherwise\nFever,,5\nSickness,,5\n"


@pytest.mark.parametrize(
    ("rows", "sentences"),
    [
        ("Pain,wounded,,-1", ["If wounded: Pain (power -1), for as long as that holds."]),
        ("Rage,hit,2,+1", ["After a hit: Rage (power +1, for 2 min)."]),
        ('Boot,"implant, fell",2', ["After a fall, if implant: Boot (for 2 min)."]),
        ("Daze,toxin x2,2", ["If on 2 or more doses of “toxin”: Daze (for 2 min), for as long"]),
        ("Rage,hit,2\nGlow,Rage,1", ["After a hit: Rage", "If under “Rage”: Glow"]),
        ("Rage,wounded,2,,,implant,Sickness", ["If wounded, implant: Rage (for 2 min)."]),
        ("Chill,Bane,2\nShiver,Chill,2", []),
        ("Chill,Fever,2\nShiver,cursed,2\nShake,Bane x2,2\nSweat,cursed x2,2", []),
        ("Chill,Sickness,2", []),
        ("Rage,hit,2,,,cursed,nothing", []),
        ("Rage,hit,2,,,implant,Calm\nCalm,fell,2", ["After a hit, if implant: Rage (for 2 min)."]),
        ("Pain,wounded or Fever,2", ["If wounded: Pain (for 2 min),"]),
        (
            'Pain,"hit, not cursed",2,,Bane or down',
            ["After a hit: Pain (for 2 min, ended by: down)"],
        ),
    ],
)
def test_when_rows_are_told_without_their_secrets(cli, tmp_path, rows, sentences):
    game = Table(cli, tmp_path, characters=CAST, drugs=DRUGS, effects=HIDDEN + rows).game
    told = [say(it, "en") for it in public_reactions(game)]
    assert [it[: len(start)] for it, start in zip(told, sentences, strict=True)] == sentences


@pytest.mark.parametrize(("rows", "pages"), [(2, 2), (50, 4)])
def test_every_when_row_is_printed(demo, cli, tmp_path, rows, pages):
    effects = "name,when,power\n" + "".join(f"Боль {n},ранен,-1\n" for n in range(rows))
    game = Table(cli, tmp_path, characters=CAST, drugs="name\nTea", effects=effects).game
    pdf = sheet(replace(demo, effects={**demo.effects, **game.effects}), "letter", "ru")
    words = text(pdf)
    assert all(f"Пока ранен — Боль {n} (сила -1)." in words for n in range(rows))
    assert len(pypdfium2.PdfDocument(pdf)) == pages


def test_an_edited_when_row_makes_the_printed_sheet_stale(run, cli, game):
    (game / "effects.csv").write_text("name,when,power\nPain,wounded,-1\n")
    run()
    assert "rules sheet" not in cli("check", "--game", game).out
    (game / "effects.csv").write_text("name,when,power\nPain,wounded,-2\n")
    assert "rules sheet" in cli("check", "--game", game).out
