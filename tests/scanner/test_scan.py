"""The `scan` command, and the pictures that people really have."""

import os
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from terminal.scanner.pictures import frame_of, load_picture
from tests.scanner.scenes import PAIRS, code_for, label, render

CODE = code_for(0)
GREY = frame_of(CODE)
INK = np.uint8(255 * (GREY < 50))


def saved(path, pixels=GREY, **settings):
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(path, **settings)
    return path


def png_header(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_every_file_gets_a_line_and_a_bad_one_fails_the_run(cli, tmp_path, live):
    good, empty = saved(tmp_path / "карта.png"), saved(tmp_path / "empty.png", GREY * 0)
    answer = cli("scan", "--json", *live, good, tmp_path / "gone", good, empty)
    assert answer.status == 1
    assert [line.get("texts") for line in answer.lines] == [[CODE], None, [CODE], []]
    assert answer.lines[0] == {"file": str(good), "texts": [CODE]}
    assert answer.lines[1].keys() == {"file", "refused", "message"}


def test_a_picture_with_no_code_is_an_answer(cli, tmp_path):
    answer = cli("scan", "--lang", "ru", saved(tmp_path / "a.png", GREY * 0))
    assert (answer.status, answer.out) == (0, f"{tmp_path}/a.png: код не найден\n")


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("deep.png", GREY.astype(np.uint16) * 257),
        ("float.tiff", np.float32(GREY) / 255),
        ("black on clear.png", np.dstack([INK * 0, INK])),
        ("white on clear.png", np.dstack([INK * 0 + 255] * 3 + [INK])),
        ("cmyk.jpg", Image.fromarray(GREY).convert("CMYK")),
        ("a.webp", GREY),
        ("a.gif", GREY),
        ("one pixel a module.png", label(CODE, 21).paper[3:-3, 3:-3] > 0.5),
        ("large.jpg", np.pad(GREY, ((2500, 0), (0, 3300)), "edge")),
        ("hard.png", render([label(CODE)], PAIRS["motion+dim"])),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_any_kind_of_picture_reads(cli, tmp_path, name, pixels):
    assert cli("scan", "--json", saved(tmp_path / name, pixels)).json["texts"] == [CODE]


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (3000, 2), (3, 3), (22, 22)])
@pytest.mark.parametrize("live", [[], ["--live"]])
def test_a_sliver_of_a_picture_has_no_code(cli, tmp_path, shape, live):
    noise = np.random.default_rng(0).integers(0, 255, shape, np.uint8)
    assert cli("scan", "--json", *live, saved(tmp_path / "a.png", noise)).json["texts"] == []


def test_a_phones_rotation_is_obeyed(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert load_picture(saved(tmp_path / "a.jpg", exif=exif)).shape == GREY.shape[::-1]


@pytest.mark.parametrize("text", ["Яд", "a\r\nb\x1b[2J[/]\u202e"])
def test_a_strangers_text_is_exact_in_json_and_harmless_on_screen(cli, tmp_path, text):
    path = saved(tmp_path / "a.png", frame_of(text))
    assert cli("scan", "--json", path).json["texts"] == [text]
    assert cli("scan", path).out.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (b"", "bad_picture", "is not a PNG"),
        (png_header(100, 100), "bad_picture", "damaged"),
        (png_header(9000, 9000), "too_large", "64 megapixels"),
        (png_header(10**5, 10**5), "too_large", "64 megapixels"),
        (png_header(10**6, 1), "too_large", "a side"),
    ],
)
def test_a_broken_or_huge_picture_is_refused_from_its_header(cli, tmp_path, content, code, cause):
    (tmp_path / "a.png").write_bytes(content)
    answer = cli("scan", "--json", tmp_path / "a.png")
    assert (answer.status, answer.json["refused"], answer.err) == (1, code, "")
    assert cause in answer.json["message"]


def test_a_pipe_is_refused_rather_than_waited_for(cli, tmp_path):
    os.mkfifo(tmp_path / "a.png")
    assert cli("scan", "--json", tmp_path / "a.png").json["refused"] == "bad_picture"
