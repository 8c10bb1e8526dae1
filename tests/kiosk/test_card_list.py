"""A rehearsal's list of cards, for someone with a mouse."""

from textual.events import MouseScrollDown, MouseScrollUp

from terminal.station.engine.tray import tray_of
from terminal.ui.tray import TrayList
from terminal.wording import say
from tests.kiosk.driving import kiosk, rows_of

SIZE = (80, 24)


def place_of(player):
    return player.app.query_one(TrayList).content_region


def listed(player):
    place = place_of(player)
    rows = rows_of(player.app)[slice(*place.line_span)]
    return [row[slice(*place.column_span)].strip("▶ ") for row in rows]


async def turn_wheel(player, event):
    x, y = place_of(player).offset
    player.app.post_message(event(None, x, y, 0, 0, 0, False, False, False))
    await player.settle()


async def test_the_wheel_reaches_every_card_and_leaves_the_options_alone(ward):
    async with kiosk(ward, size=SIZE, tray=True) as player:
        await player.do("artem/sambo nikita/wrestling")
        first, cards, seen = listed(player), tray_of(ward.deck), set()
        notches = len(cards) // 2
        for event in [MouseScrollDown] * notches + [MouseScrollUp] * notches:
            await turn_wheel(player, event)
            seen |= {it[:15] for it in listed(player)}
            assert player.app.station.frame().selected == 0
        assert {say(it.label, "en")[:15] for it in cards} <= seen
        assert listed(player) == first


async def test_a_click_shows_that_card_and_does_not_move_the_list(ward):
    async with kiosk(ward, size=SIZE, tray=True) as player:
        shown = []
        player.app.scanner.show = shown.append
        await turn_wheel(player, MouseScrollDown)
        before, place = listed(player), place_of(player)
        for row in (-1, 0):
            await player.pilot.click(offset=(place.x + 3, place.line_range[row]))
            await player.settle()
            assert listed(player) == before
        labels = {it.text: say(it.label, "en") for it in tray_of(ward.deck)}
        assert [labels[it] for it in shown] == [before[-1], before[0]]


async def test_a_key_brings_the_mark_back_into_view(ward):
    async with kiosk(ward, size=SIZE, tray=True) as player:
        await turn_wheel(player, MouseScrollDown)
        await player.do("left")
        assert "▶ A stranger's QR code" in player.screen
