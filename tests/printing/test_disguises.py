"""Rule 36: only the register tells a fake from the real thing."""

from dataclasses import replace
from datetime import datetime

import pypdfium2
import pytest
from PIL import ImageChops

from terminal.codes import Deck, grouped
from terminal.rules.game import Drug, Game
from tests.printing.paper import KEY, MM, pictures, printed, text

TONIC = Drug("tonic", "Tonic", "pill", "Perks you up.", 5, 2, datetime(2027, 3, 6, 23), "bar")
VENOM = Drug("venom", "Venom", "liquid", "Kills.", 3, health=-3, looks_like="tonic")
SALVE = Drug("salve", "Salve", "pill")
GAME = Game(blanks=0, drugs={"venom": VENOM, "salve": SALVE, "tonic": TONIC})


@pytest.mark.parametrize("form", ["syringe", "pill", "liquid", "other"])
def test_a_fake_differs_from_the_real_label_only_in_its_code(form):
    game = replace(GAME, drugs={"venom": VENOM, "tonic": replace(TONIC, form=form)})
    [real], [fake] = (
        pictures(printed(game, it)[1]["reprint.pdf"]) for it in ("tonic#1", "venom#1")
    )
    left, top, right, bottom = ImageChops.difference(real, fake).getbbox()
    assert right - left < 23 * MM
    assert bottom - top < 21 * MM


def test_labels_go_by_the_drug_they_seem_to_be_and_then_by_code():
    job, _ = printed(GAME)
    salve, *tonics = [piece for page in job.files["labels.pdf"] for piece in page.pieces]
    assert salve.card.subject == "salve"
    assert len(tonics) == 8
    assert [it.code for it in tonics] == sorted(it.code for it in tonics)


def test_only_the_register_names_the_fake_and_says_where_it_is():
    job, files = printed(GAME)
    register = text(files.pop("master-register.pdf"))
    for pdf in files.values():
        everything = f"{text(pdf)} {pypdfium2.PdfDocument(pdf).get_metadata_dict()}".lower()
        assert not any(secret in everything for secret in ("venom", "kills", "#"))
    code = Deck(GAME, KEY).code("venom#2")
    place = 1 + [piece.code for piece in job.files["labels.pdf"][0].pieces].index(code)
    assert f"{grouped(code)} Venom, labelled as “Tonic” venom#2 labels.pdf, 1, {place} " in register
