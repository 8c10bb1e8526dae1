"""The `scan` command, and the pictures that people really have."""

import os
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from terminal.scanner.sources import pictures
from terminal.scanner.sources.pictures import frame_of, load_picture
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


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["a.png", "a.tiff"])
def test_a_phones_rotation_is_obeyed(tmp_path, name, orientation):
    image = Image.fromarray(GREY)
    image.getexif()[0x0112] = orientation
    path = saved(tmp_path / name, exif=image.getexif())
    assert np.array_equal(load_picture(path), ImageOps.exif_transpose(image))


def exif(*tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


TURNED = (0x0112, 3, 1, b"\6")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
@pytest.mark.parametrize(
    ("tags", "turned"),
    [
        (exif(TURNED, (0x011A, 2, 3, b"72")), True),  # a resolution as text
        (exif((0x010F, 3, 1, b"\1"), TURNED), True),  # the maker's name as a number
        (exif(TURNED, (0x8769, 4, 1, b"\xff\xff")), True),  # a pointer to nowhere
        (exif((0x0112, 2, 2, b"6")), False),
        (b"Exif\0\0junk", False),
    ],
    ids=range(5),
)
def test_a_cameras_faulty_exif_does_not_spoil_the_photo(cli, tmp_path, name, tags, turned):
    path = saved(tmp_path / name, exif=tags)
    assert load_picture(path).shape == (GREY.T if turned else GREY).shape
    assert cli("scan", "--json", path).json["texts"] == [CODE]


@pytest.mark.parametrize(
    ("name", "mode", "settings", "reads"),
    [
        ("a.jpg", "RGB", {}, True),
        ("a.png", "RGB", {}, True),
        ("a.png", "RGBA", {}, True),
        ("a.jpg", "RGB", {"progressive": True}, False),
        ("a.webp", "RGB", {"method": 0}, False),
        ("a.tiff", "RGB", {}, False),
    ],
)
def test_a_picture_is_read_only_if_its_kind_fits_the_memory(
    cli, tmp_path, monkeypatch, name, mode, settings, reads
):
    monkeypatch.setattr(pictures, "_MEMORY", 3 * 10**6)
    image = Image.fromarray(np.pad(GREY, 300, "edge")).convert(mode)
    answer = cli("scan", "--json", saved(tmp_path / name, image, **settings)).json
    assert answer.get("texts", answer.get("refused")) == ([CODE] if reads else "too_large")


def test_a_webp_of_a_phones_twelve_megapixels_is_read(tmp_path):
    photo = Image.new("RGB", (4032, 3024), "white")
    photo.paste(Image.fromarray(GREY))
    frame = load_picture(saved(tmp_path / "a.webp", photo, method=0))
    assert frame.shape == (3024, 4032)
    assert np.abs(frame[: len(GREY), : GREY.shape[1]].astype(int) - GREY).mean() < 5


def test_a_code_is_read_from_the_far_corner_of_a_large_picture(cli, tmp_path):
    small = 255 * np.uint8(label(CODE, 21).paper > 0.5).repeat(2, 0).repeat(2, 1)
    picture = np.pad(small, ((4400, 30), (4400, 30)), constant_values=255)
    assert cli("scan", "--json", saved(tmp_path / "a.png", picture)).json["texts"] == [CODE]


@pytest.mark.parametrize("text", ["Яд", "a\r\nb\x1b[2J[/]\u202e"])
def test_a_strangers_text_is_exact_in_json_and_harmless_on_screen(cli, tmp_path, text):
    path = saved(tmp_path / "a.png", frame_of(text))
    assert cli("scan", "--json", path).json["texts"] == [text]
    assert cli("scan", path).out.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (b"", "bad_picture", "is not a PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "bad_picture", "HEIC format"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heix", "bad_picture", "Save the photo as JPEG"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1miaf", "bad_picture", "AVIF format"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "bad_picture", "MOV"),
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
