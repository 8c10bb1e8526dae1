"""Every kind of screen, at the smallest and largest size, in both languages."""

import re
from dataclasses import replace

import pytest

from terminal.station.views import Line, TextView
from terminal.ui import screens
from terminal.ui.canvas import Canvas
from terminal.ui.lettering import lettered
from terminal.ui.theme import NIGHT
from terminal.wording import say
from tests.kiosk.driving import kiosk, rows_of
from tests.ward import GAME, Ward

TOUR = (
    "nikita/knifework knife#1 artur/brawl arseny/boxing artem/sambo enter f1 escape enter escape "
    "antidote#1 nikita enter enter knife#9 pistol#1 artur/search escape "
    "artur yuri tab artem evgeny varvara anastasia enter escape escape master down enter"
)
# What the Linux console's CyrKoi fonts can all draw.
CONSOLE = re.compile(r"[ -~А-яЁё─│┌┐└┘═║╔╗╚╝▀▄█░▒▓▶▲▼←↑→↓·•●■×√…—“”«»]*")


@pytest.mark.parametrize("size", [(60, 20), (80, 25), (240, 67)])
@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_screen_shows_its_choice_and_keys_in_console_glyphs(ward, size, language):
    async with kiosk(ward, size=size, language=language, camera="/no/such/camera") as player:
        for step in TOUR.split():
            await player.do(step)
            rows, frame = rows_of(player.app), player.app.station.frame()
            assert CONSOLE.fullmatch("".join(rows)), step
            assert "19:00" in rows[0]
            assert "F2" in rows[-1]
            if frame.options:
                assert f"▶ {say(frame.options[frame.selected][0], language)[:20]}" in "".join(rows)


@pytest.mark.parametrize("size", [(60, 20), (240, 67)])
async def test_the_winner_is_in_big_letters_even_on_the_fullest_verdict(ward, size):
    async with kiosk(ward, size=size) as player:
        await player.do("nikita/knifework knife#1 artur/brawl arseny/boxing artem/sambo enter")
        rows = "\n".join(rows_of(player.app))
    sizes = (lettered("Artem", 999, height) for height in (3, 6, 9, 12))
    assert any(all(row in rows for row in banner) for banner in sizes)


@pytest.mark.parametrize("name", ["[/]", "[b]x[/b]", "[@click=app.quit]x", "{n} \\[", "東京"])
async def test_names_are_plain_text_everywhere(tmp_path, name):
    text = f"{name}\x1b[2J\x07"
    game = replace(
        GAME,
        title=text,
        **{
            table: {id_: replace(row, name=text) for id_, row in getattr(GAME, table).items()}
            for table in ("characters", "skills", "weapons", "drugs")
        },
    )
    async with kiosk(Ward(tmp_path, game, name=text)) as player:
        for step in TOUR.split():
            await player.do(step)
            assert not set("\x1b\x07") & set(player.screen)
        await player.do("master nikita")
        assert player.screen.count(f"{name}?[2J?") >= 3


def test_pages_hold_every_line_once_and_wrap_round():
    lines = tuple(Line(f"line-{n}.") for n in range(25))
    canvas = Canvas(58, 12, "en", NIGHT)
    pages = [
        " ".join(row.plain for row in screens.draw(TextView("Title", lines, page), canvas))
        for page in range(4)
    ]
    assert re.findall(r"line-\d+\.", "".join(pages[:3])) == [line.words for line in lines]
    assert pages[3] == pages[0]


async def test_more_is_offered_only_when_there_is_another_page(ward):
    async with kiosk(ward, size=(60, 20)) as player:
        await player.do("artem/sambo nikita/wrestling enter f1")
        await player.touch("↓ more")
        assert "page 2 of" in player.screen
        await player.do("master")
        await player.pick("Terminals and conflicts")
        assert "↓" not in player.screen


async def test_the_marked_option_is_shown_whole(tmp_path):
    long = "Knight Commander of the Most Ancient Order of the Ward, "
    people = {id_: replace(who, name=long + who.name) for id_, who in GAME.characters.items()}
    async with kiosk(Ward(tmp_path, replace(GAME, characters=people)), size=(60, 20)) as player:
        await player.do("sambo#1 nikita artur enter down")
        assert f"Deal 1 damage → {long}Artur" in re.sub("[│▲▼] ", "", player.screen)
