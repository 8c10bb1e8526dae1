"""Redraws the tutorial's pictures from the real screens. The debrief's needs Chromium."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import pytest
from PIL import Image, ImageDraw, ImageFont

from terminal.cli.home.menu import MENU
from terminal.gamefiles import load_demo
from terminal.printing.debrief import GameSummary, html_report
from terminal.wording import LANGUAGES, say
from tests.home.master import at_home
from tests.printing.paper import pictures, printed
from tests.snapshots.staging import Actor, Scene
from tests.snapshots.test_snapshots import SIZE, StillKiosk, at_rest

PICTURES = Path(__file__).parents[1] / "cards" / "pictures"
CELL = (9, 17)  # pixels: DejaVu Sans Mono at 15, whose frame lines then meet
FONTS = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
DUEL = "artem/sambo nikita/wrestling enter"
SCENES = {"verdict": Scene(DUEL), "desk": Scene("master")}
EVENING = " +30 +30 +30 +900 ".join(  # each turn times out before the next
    (
        f"{DUEL} enter",
        "private/evgeny pistol#1 yuri enter [Hit: {yuri}]",
        "stimulant#1 private/nikita enter enter",
        "arseny/boxing artur/brawl enter enter",
        "",
    )
)
TYPOS = {"en": ("Harbour", "blade", "blades"), "ru": ("Гавань", "клинок", "клинки")}
LABELS = {chore.id: chore.label for group in MENU for chore in group}


def draw(app, path):
    fonts = {bold: ImageFont.truetype(name, 15) for bold, name in FONTS.items()}
    picture = Image.new("RGB", (app.size.width * CELL[0], app.size.height * CELL[1]))
    pen = ImageDraw.Draw(picture)
    for y, strip in enumerate(app.screen._compositor.render_strips()):
        for x, (letter, style) in enumerate((c, it.style) for it in strip for c in it.text):
            ink, paper = (it and it.get_truecolor() for it in (style.color, style.bgcolor))
            if style.reverse:
                ink, paper = paper, ink
            left, top = x * CELL[0], y * CELL[1]
            pen.rectangle((left, top, left + CELL[0], top + CELL[1]), paper)
            pen.text((left, top - 1), letter, ink, fonts[bool(style.bold)])
    picture.quantize(64).save(path, optimize=True)


async def home(language, out):
    title, right, wrong = TYPOS[language]
    async with at_home(lang=language) as master:
        draw(master.app, out / "home.png")
        await master.click(say(LABELS["new"], language))
        await master.type(title)
        [file] = Path.home().rglob(f"{title}/game.xlsx")
        book = openpyxl.load_workbook(file)
        next(it for row in book.worksheets[0] for it in row if it.value == right).value = wrong
        book.save(file)
        await master.click(say(LABELS["check"], language))
        draw(master.app, out / "check.png")


async def kiosk(language, out):
    for name, scene in SCENES.items():
        app = StillKiosk(Actor(Path.home() / name, language, scene))
        async with app.run_test(size=SIZE) as pilot:
            await at_rest(pilot)
            draw(app, out / f"{name}.png")


def sheet(language, out):
    demo = load_demo(language)
    shown = "arseny", "private/arseny", "arseny/boxing", "knife#1", "master"
    [page] = pictures(
        printed(demo.game, *shown, language=language, key=demo.key)[1]["reprint.pdf"], 100
    )
    top = page.crop((0, 30, page.width, round(198.5 * 100 / 25.4)))  # two rows of cards
    top.quantize(16).save(out / "sheet.png", optimize=True)


def debrief(language, out):
    referee = Actor(Path.home() / "evening", language, Scene(EVENING)).ward.referee
    summary = GameSummary(referee.log.ending_of(referee.runs.numbered(1)), [], None)
    (page := Path.home() / "debrief.html").write_bytes(html_report(summary, language))
    quiet = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    quiet += ["--disable-component-update", "--disable-sync", "--hide-scrollbars"]
    quiet += ["--no-sandbox"] * (os.geteuid() == 0)
    shot = [f"--screenshot={out / 'debrief.png'}", "--window-size=1100,700", page.as_uri()]
    subprocess.run([shutil.which("chromium"), *quiet, *shot], check=True, capture_output=True)
    Image.open(out / "debrief.png").convert("RGB").quantize(64).save(out / "debrief.png")


if __name__ == "__main__":
    for language in LANGUAGES:
        (out := PICTURES / language).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            for name in ("HOME", "XDG_DATA_HOME"):
                patch.setenv(name, folder)
            patch.setenv("COLORTERM", "truecolor")
            asyncio.run(home(language, out))
            asyncio.run(kiosk(language, out))
            sheet(language, out)
            debrief(language, out)
