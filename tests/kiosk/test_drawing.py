"""What spares a slow board must not show."""

import pytest

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.gamefiles import load_demo
from terminal.ui.app import Presented
from terminal.ui.viewfinder import Viewfinder


def cells(strips):
    return [
        (letter, it.style.bgcolor, letter != " " and it.style.color)
        for strip in strips
        for it in strip
        for letter in it.text
    ]


@pytest.mark.parametrize("size", [(72, 20), (120, 34)])
async def test_a_view_is_painted_ahead_just_as_textual_then_draws_it(size, monkeypatch):
    kiosk, deck, painted = build_kiosk(Session(), "none"), load_demo("en").deck, []
    async with kiosk.run_test(size=size) as pilot:
        monkeypatch.setattr(kiosk, "_display", lambda _, update: painted.append(update))
        for card in ("morphine#1", "control/back", "artem/sambo", "nikita/wrestling"):
            await pilot.pause()
            kiosk.on_presented(Presented((deck.code(card),)))
            ahead, stage = painted[-1], kiosk._stage
            await pilot.pause()
            assert ahead.region == stage.region
            drawn = stage.render_lines(stage.region.reset_offset)
            assert cells(it for [it] in ahead.strips) == cells(drawn)


def test_the_viewfinder_ignores_noise_but_not_a_slow_drift(monkeypatch):
    viewfinder, drawn = Viewfinder(shades=False), []
    monkeypatch.setattr(viewfinder, "refresh", lambda: drawn.append(grey))
    for grey in (126, 130, 125, 131, 140, 150):
        viewfinder.show(bytes([grey] * 4))
    assert drawn == [126, 150]
