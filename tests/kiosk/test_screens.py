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
    "nikita/knifework knife#1 artur/brawl arseny/boxing artem/sambo down enter enter f1 escape "
    "enter enter antidote#1 nikita artem down enter enter knife#9 pistol#1 artur/search escape "
    "artur yuri tab artem evgeny varvara anastasia enter master down enter escape up up enter"
)
# What the Linux console's CyrKoi fonts can all draw.
CONSOLE = re.compile(r"[ -~А-яЁё─│┌┐└┘═║╔╗╚╝▀▄█░▒▓▶▲▼←↑→↓·•●■×√…—“”«»]*")


@pytest.mark.parametrize(
    ("size", "language"), [((60, 20), "en"), ((60, 20), "ru"), ((200, 60), "ru")]
)
async def test_every_screen_shows_its_choice_and_keys_in_console_glyphs(ward, size, language):
    async with kiosk(ward, size=size, language=language, camera="/no/such/camera") as player:
        for step in TOUR.split():
            await player.do(step)
            rows, frame = rows_of(player.app), player.app.station.frame()
            assert CONSOLE.fullmatch("".join(rows)), step
            assert "19:00" in rows[0]
            assert "F2" in rows[-1]
            for button in player.buttons:
                drawn = (row[slice(*button.region.column_span)] for row in rows)
                drawn = " ".join(list(drawn)[slice(*button.region.line_span)]).replace("▄", "")
                assert drawn.split() == str(button.label).split(), step
            if frame.options and frame.selected is not None:
                marked = say(frame.options[frame.selected][0], language)
                assert f"▶ {marked[:20]}" in player.screen


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_after_a_surround_every_option_is_a_button_three_rows_high(ward, language):
    async with kiosk(ward, size=(60, 20), language=language) as player:
        await player.do("artur/brawl arseny/boxing artem/sambo nikita/wrestling up up enter enter")
        options = [it for it in player.buttons if it.touch[0] == "option"]
        assert [it.region.height for it in options] == [3] * 5


@pytest.mark.parametrize("size", [(60, 20), (240, 67)])
async def test_who_won_and_who_is_hurt_are_in_big_letters_on_the_fullest_verdict(ward, size):
    async with kiosk(ward, size=size) as player:
        await player.do("nikita/knifework knife#1 artur/brawl arseny/boxing artem/sambo")
        await player.do("down enter enter enter")
        rows = "\n".join(rows_of(player.app))
    for words in ("Artem", "Nikita -1"):
        sizes = (lettered(words, 999, height) for height in (3, 6, 9))
        assert any(all(row in rows for row in banner) for banner in sizes)


@pytest.mark.parametrize("name", ["[/][b]x[/b]", "[@click=app.quit]{n} \\[東"])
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
        assert player.screen.count(f"{name}?[2J?") >= 2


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
        await player.pick("This terminal")
        await player.pick("Terminals and conflicts")
        assert "↓" not in player.screen


async def test_the_marked_option_is_shown_whole(tmp_path):
    long = "Knight Commander of the Most Ancient Order of the Ward, "
    people = {id_: replace(who, name=long + who.name) for id_, who in GAME.characters.items()}
    async with kiosk(Ward(tmp_path, replace(GAME, characters=people)), size=(60, 20)) as player:
        await player.do("artem/sambo nikita artur down enter down")
        assert f"Deal 1 damage → {long}Artur" in re.sub("[│▲▼] ", "", player.screen)
