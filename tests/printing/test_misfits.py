import pytest

from terminal.codes import Deck
from terminal.printing.fit_check import SAFE_CARD, SAFE_LABEL, SAFE_NAME, SAFE_POWER, misfits
from terminal.rules.game import Character, Drug, Game, Skill
from terminal.rules.power import Power
from tests.printing.paper import KEY, printed


def capitals(length):
    return ("ШИРОКАЯ ЖИЗНЬ ЮЖНОГО МЫСА " * 40)[:length]


@pytest.mark.parametrize("form", ["syringe", "liquid", "pill"])
def test_text_too_short_to_be_checked_always_fits(form):
    name, text = capitals(SAFE_NAME), capitals(SAFE_CARD - 2 * SAFE_NAME)
    game = Game(
        title=name,
        blanks=0,
        skills={"s": Skill("s", name, power=Power(10**SAFE_POWER - 1), hint="-", special=text)},
        characters={"c": Character("c", name, traits=(text,), skills=("s",))},
        drugs={"d": Drug("d", name, form, capitals(SAFE_LABEL - SAFE_NAME))},
    )
    assert printed(game, "c", "c/s", "d#1", "master")[0].misfits == []


def test_a_title_too_long_for_a_badge_is_blamed_and_not_the_character():
    game = Game(title=capitals(200), characters={"c": Character("c", "Anna")})
    assert {misfit[:2] for misfit in misfits(Deck(game, KEY), "en")} == {("", "title")}
