"""Letters that the typefaces lack, and marks that stand on a letter."""

import sys

import numpy
import pytest

from terminal.printing.artwork import Artwork
from terminal.printing.letters import USUAL
from terminal.printing.sheets import PAPERS, Page, Piece, render
from terminal.printing.typeset import BOLD, ITALIC, SANS, TITLE, Box, Style, Text, fit, lacking
from tests.printing.paper import EDITION, pictures, text

STRESS = "\u0301"
TABLES = {
    "skills": {"name": "Box", "power": "3", "hint": "Jab", "special": "Duck", "actions": "shame"}
    | {"question": "Ready?", "opponent_trait": "not giant", "weapon": "blade", "effect": "daze"},
    "weapons": {"id": "knife", "name": "Knife", "tags": "blade, sharp"},
    "characters": {"name": "Anna", "traits": "medic, old", "skills": "Box", "items": "knife"},
    "drugs": {"name": "Tonic", "text": "Fizzy", "giver_trait": "medic", "feels": "Warm"},
    "effects": {"id": "daze", "name": "Dazed", "duration": "5", "power": "-1", "feels": "Sick"},
}


def write_game(game, word):
    """The game of TABLES, with a Chinese character after `word` wherever it stands."""
    files = {
        f"{table}.csv": f"{';'.join(row)}\n{';'.join(row.values())}\n"
        for table, row in TABLES.items()
    }
    files["game.toml"] = 'title = "Siege"\nblanks = 0\nrules_text = "Be kind."\n'
    for name, content in files.items():
        (game / name).write_text(content.replace(word, f"{word}剣"), encoding="utf-8")


@pytest.mark.parametrize(
    ("word", "cells"),
    [
        ("Box", ["skills.csv, row 2, column “name”"]),
        ("Duck", ["skills.csv, row 2, column “special”"]),
        ("shame", ["skills.csv, row 2, column “actions”"]),
        ("Ready", ["skills.csv, row 2, column “question”"]),
        ("giant", ["skills.csv, row 2, column “opponent_trait”"]),
        ("sharp", ["weapons.csv, row 2, column “tags”"]),
        ("knife", ["weapons.csv, row 2, column “id”"]),
        ("old", ["characters.csv, row 2, column “traits”"]),
        ("Fizzy", ["drugs.csv, row 2, column “text”"]),
        ("Dazed", ["effects.csv, row 2, column “name”"]),
        ("Siege", ["game.toml, setting “title”"]),
        ("kind", ["game.toml, setting “rules_text”"]),
        ("Warm", []),
        ("daze", []),
    ],
)
def test_check_and_print_name_the_cell_of_each_stand_in(cli, run, game, out, word, cells):
    write_game(game, word)
    said = (
        "{}: These characters cannot be printed, and come out as □: 剣 (U+5263). "
        "Replace or delete them."
    )
    expected = [said.format(cell) for cell in cells]
    checked, printed = cli("check", "--game", game), run()
    warnings = (line.removeprefix("warning: ") for line in checked.out.splitlines())
    assert [it for it in warnings if "□" in it] == printed.err.splitlines() == expected
    assert checked.status == printed.status == 0
    assert any("□" in text(pdf) for pdf in out.iterdir()) == bool(cells)


def test_a_script_that_would_come_out_backwards_is_warned_of(cli, game):
    (game / "drugs.csv").write_text("name,text\ntonic,Say שלום\n", encoding="utf-8")
    warning = cli("check", "--game", game, "--json").json
    assert (warning["row"], warning["column"], "U+05E9" in warning["message"]) == (2, "text", True)


def test_a_reprint_warns_only_of_its_own_cards(run, game):
    write_game(game, "Fizzy")
    assert (run("knife").err, "□" in run("Tonic").err) == ("", True)


def test_the_letters_that_are_taken_on_trust_all_print():
    assert lacking("".join(filter(USUAL.fullmatch, map(chr, range(sys.maxunicode))))) == ""


def ink(words, style):
    """Where the text is black, when it stands on a baseline that never moves."""
    art, box = Artwork(60, 40, "ru"), Box(0, 0, 60, 40)
    texts = (art.text("", words, style),)
    [line] = fit(texts, box).lines
    assert line.font == style.font
    art.write(box._replace(x=10, y=25 - line.baseline), texts, sink=0)
    pages = [Page([Piece(art)], cut=False)]
    [page] = pictures(render(pages, PAPERS["a4"], "", EDITION, "ru", lambda: None), 100)
    return numpy.array(page.crop((290, 500, 540, 670))) < 128


def bands(dark):
    """From the top down, the left and right edges of each part with white above and below it."""
    rows = numpy.flatnonzero(dark.any(axis=1))
    parts = numpy.split(rows, numpy.flatnonzero(numpy.diff(rows) > 1) + 1)
    return [numpy.flatnonzero(dark[it].any(axis=0))[[0, -1]] for it in parts]


@pytest.mark.parametrize("font", [SANS, BOLD, TITLE, ITALIC])
@pytest.mark.parametrize("spacing", [0, 0.12], ids=["as typed", "in spaced capitals"])
def test_a_mark_stands_clear_of_its_letter_and_over_or_under_it(font, spacing):
    style = Style(font, 48, spacing=spacing)
    above = (f"{letter}{STRESS}" for letter in "ЮЫЁІяё")
    for marked in (*above, "Я\u0304\u0301", "Ф\u0303", "Щ\u0323", "р\u0331"):
        letter, both = bands(ink(marked[0], style)), bands(ink(marked, style))
        assert len(both) == len(letter) + len(marked) - 1, marked
        left, right = numpy.min(letter), numpy.max(letter)
        assert all(left < it.mean() < right + 4 for it in both), marked


def test_a_mark_moves_no_letter_and_never_starts_a_line():
    style = Style(TITLE, 20, spacing=0.1)
    assert not (ink("юлия", style) & ~ink(f"ю{STRESS}лия", style)).any()
    lines = fit((Text("", f"Ю{STRESS}" * 40, style),), Box(0, 0, 20, 80)).lines
    assert len(lines) > 1
    assert {line.text[0] for line in lines} == {"Ю"}


def test_on_a_badge_a_stress_mark_touches_neither_its_capital_nor_the_line_above(run, game, out):
    def name_on_badge(name):
        (game / "characters.csv").write_text(f"id,name\nher,{name}\n", encoding="utf-8")
        assert run().err == ""
        [page] = pictures(out / "characters.pdf", 254)
        return bands(numpy.array(page.crop((795, 365, 1305, 549))) < 128)

    assert len(name_on_badge("Друцуруд Юлиана")) == 2
    assert len(name_on_badge(f"Друцуруд Ю{STRESS}лиана")) == 3


def test_a_tower_of_marks_stops_no_page(run, game):
    (game / "game.toml").write_text(f'title = "Ю{STRESS * 20}"\n', encoding="utf-8")
    assert run().status == 0
