"""Pages as a printer and a camera see them."""

import numpy as np
import pypdfium2
import pytest

from terminal.codes import Deck, grouped, qr_matrix
from terminal.gamefiles import load_demo
from terminal.printing.sheets import PAPERS
from terminal.rules.game import Character, Game, Skill
from terminal.setup_codes import SIZES
from tests.printing.paper import KEY, MM, codes, pictures, printed, symbols, text

ONE_OF_EACH = {
    **dict.fromkeys(["nikita", "arseny/boxing", "knife#1", "control/back", "master"], 25),
    **dict.fromkeys(["morphine#1", "stimulant#1", "antidote#1", "blank#1"], 15),
}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("paper", PAPERS)
def test_every_code_reads_back_once_at_150_dpi_with_its_digits(paper, language):
    deck = Deck(load_demo(language).game, KEY)
    job, files = printed(deck.game, paper=paper, language=language)
    assert job.misfits == []
    found = []
    for pdf in files.values():
        words, read = text(pdf), codes(pdf)
        assert [code for code in read if grouped(code) not in words] == []
        found += read
        for page in pypdfium2.PdfDocument(pdf):
            assert [side / 72 * 25.4 for side in page.get_size()] == pytest.approx(PAPERS[paper])
    assert sorted(found) == sorted([*(deck.code(card.ref) for card in deck.cards), *SIZES])


@pytest.mark.parametrize(("ref", "size"), ONE_OF_EACH.items())
def test_a_code_has_its_size_a_quiet_zone_and_no_seams(demo, ref, size):
    _, files = printed(demo, ref)
    [picture] = pictures(files["reprint.pdf"], 300)
    [symbol] = symbols(picture)
    corner, far = symbol.position.top_left, symbol.position.bottom_right
    module = (far.x - corner.x) / 21
    assert module * 21 / (2 * MM) == pytest.approx(size, abs=0.25)

    # Every pixel that is not at the very edge between a dark module and a light one.
    modules = np.pad(np.array(qr_matrix(symbol.text)), 4)
    offsets = np.arange(round(-3.75 * module), round(24.75 * module))
    seen = np.array(picture)[np.ix_(corner.y + offsets, corner.x + offsets)]
    before, after = (((offsets + slack) // module).astype(int) + 4 for slack in (-2, 2))
    around = [modules[np.ix_(y, x)] for y in (before, after) for x in (before, after)]
    assert seen[np.all(around, axis=0)].max() == 0
    assert seen[~np.any(around, axis=0)].min() == 255


@pytest.mark.parametrize("paper", PAPERS)
def test_crop_marks_cut_nine_cards_of_63_by_88(paper):
    _, files = printed(Game(skills={"a": Skill("a", "A", copies=9)}), paper=paper)
    [picture] = pictures(files["cards.pdf"])
    ink = np.array(picture) < 220
    left, top = (PAPERS[paper].width - 189) / 2, (PAPERS[paper].height - 264) / 2
    for margin, start, step in (
        (ink[round((top - 2) * MM)], left, 63),
        (ink[:, round((left - 2) * MM)], top, 88),
    ):
        marks = np.flatnonzero(np.diff(margin.astype(int)) == 1) / MM
        assert marks == pytest.approx([start + step * n for n in range(4)], abs=0.4)


def test_pages_hold_no_pictures_and_rely_on_no_installed_font(demo):
    for pdf in printed(demo)[1].values():
        assert b"/Subtype /Image" not in pdf
        assert pdf.count(b"/BaseFont") == pdf.count(b"/FontFile2") > 0


def test_a_characters_cards_follow_the_checklist_for_their_envelope():
    skills = {f"s{n}": Skill(f"s{n}", f"Skill {n}.", copies=0) for n in range(12)}
    ada = Character("ada", "Ada", 5, ("vampire",), ("bow",), tuple(skills))
    game = Game(skills=skills, characters={"ada": ada, "bo": Character("bo", "Bo")})
    job, files = printed(game)
    pieces = [piece for page in job.files["characters.pdf"] for piece in page.pieces]
    order = [piece.card.ref if piece.card else "list" for piece in pieces]
    own = ["ada", "private/ada", *(f"ada/{it}" for it in skills)]
    assert order == ["list", "list", *own, "list", "bo", "private/bo"]
    words = text(files["characters.pdf"])
    assert "Health: 5 Traits: vampire Can shoot: bow" in words
    assert all(f"☐ {skill.name}" in words for skill in skills.values())
    checklist, _, badge = text(printed(game, "ada")[1]["reprint.pdf"]).rpartition("Ada")
    assert ("vampire" in checklist, "vampire" in badge) == (True, False)
