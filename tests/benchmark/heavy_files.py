"""Files at the edge of the limits, and past it.

Each case makes its files and returns a command. Beside it stands what the answer must hold:
nothing for a game that is read, the code for a picture that is, and the cause for a refusal.
"""

import json

import numpy as np
from PIL import Image

from terminal.scanner.sources.pictures import frame_of
from tests.gamefiles.folders import SKILL, Folder, xlsx
from tests.gamefiles.workbooks import Formatted, edited, ods_content, written_xlsx, zipped

CODE = "4096123412341234"
FULL = 19 * 2**20
TABLES = ("skills", "weapons", "characters", "drugs")
HEADER = "id,name,type,power,hint,special,weapon,trait,opponent_trait,question,bonus,damage,copies"


def game(**files):
    """`skills_csv` is skills.csv. Each value is a function that gives the content."""

    def make(scratch):
        folder = Folder(scratch / "game")
        for name, content in files.items():
            folder.write(name.replace("_", "."), content())
        return "check", "--game", str(folder.path)

    return make


def picture(name, mode, megapixels, **settings):
    def make(scratch):
        side = int((megapixels * 10**6) ** 0.5)
        grain = np.random.default_rng(0).integers(110, 150, (side // 40, side // 40), np.uint8)
        image = Image.fromarray(grain).resize((side, side), Image.Resampling.BICUBIC)
        image.paste(Image.fromarray(frame_of(CODE)), (side // 2, side // 2))
        image.convert(mode).save(scratch / name, **settings)
        return "scan", str(scratch / name)

    return make


def filling(row, size=FULL):
    """As many numbered rows as fit."""
    rows, total = [], 0
    while total < size:
        rows.append(row(len(rows) + 3))
        total += len(rows[-1].encode())
    return "".join(rows)


def sheet_with(row, table="skills", header=("name", "power")):
    book = written_xlsx({table: [header, [f"One of the {table}", Formatted(2, "0.00")]]})
    more = f"{filling(row)}</sheetData>".encode()
    return edited(book, "xl/worksheets/sheet1.xml", b"</sheetData>", more)


def coloured(row):
    cells = "".join(f'<c r="{column}{row}" s="1"/>' for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return f'<row r="{row}">{cells}</row>'


def numbered_drugs():
    header = [
        "name",
        "copies",
        "doses",
        "delay",
        "duration",
        "health",
        "power",
        "overdose",
        "overdose_damage",
        "text",
    ]

    def row(n):
        numbers = "".join(f'<c s="1"><v>{n * 9 + k}</v></c>' for k in range(15))
        return f"<row><c><v>{n}</v></c><c><v>0</v></c>{numbers}</row>"

    return sheet_with(row, "drugs", header)


def prose(columns, cells):
    return lambda: (
        f"name,{columns}\n" + filling(lambda n: f"{columns.rpartition(',')[2]} {n},{cells}\n")
    )


def repeated_ods():
    def row(text, rows=1, columns=1):
        return (
            f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
            f'office:value-type="string" table:number-columns-repeated="{columns}">'
            f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        )

    tables = {"drugs": row("name") + row("Tea"), "#notes": row("заметка", 49_000, 40)}
    content = "".join(f'<table:table table:name="{k}">{v}</table:table>' for k, v in tables.items())
    return zipped({"content.xml": ods_content(content)})


def skills(rows=49_000, copies=1):
    words = "Удар наотмашь и шаг назад"
    return f"{HEADER}\n" + "".join(
        f"s{n},Навык {n},боевой,3+,{words} {n},{words * 3} {n},без оружия,,,{words}?,,2,{copies}\n"
        for n in range(rows)
    )


def named(prefix, header, rest):
    return lambda: f"{header}\n" + "".join(f"{prefix} {n},{rest(n)}\n" for n in range(49_000))


def all_printed():
    entry = {"game": "0" * 12, "language": "en", "text": "0" * 16}
    return json.dumps({"format": 1, "cards": {f"s {n}#1": entry for n in range(49_000)}})


def exif_turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return exif


def skill():
    return SKILL


CASES = {
    "The usual game": (game(skills_csv=lambda: skills(40, 3)), ""),
    "xlsx, coloured far beyond its table": (game(game_xlsx=lambda: sheet_with(coloured)), ""),
    "xlsx, a cell at XFD1048576": (game(game_xlsx=lambda: xlsx(drugs={"XFD1048576": 1})), "XFD"),
    "ods, two million cells": (game(game_ods=repeated_ods), ""),
    "CSV, a 19 MB line of commas": (game(skills_csv=lambda: SKILL + "," * FULL), ""),
    "CSV, a 19 MB line of cells": (game(skills_csv=lambda: SKILL + "ab," * (FULL // 3)), "long"),
    "CSV, a 19 MB cell": (game(skills_csv=lambda: SKILL + "😀" + "a " * (FULL // 2)), "long"),
    "CSV, a quote open for 19 MB": (
        game(skills_csv=lambda: SKILL + '"' + "a,\n" * (FULL // 3)),
        "not closed",
    ),
    "TSV, a quote open in every row": (
        game(drugs_tsv=lambda: "name\t#\n" + filling(lambda n: f'd{n}\t"{"a" * 500}\n')),
        "",
    ),
    "CSV, two million cells": (
        game(
            drugs_csv=named(
                "d", "name" + ",#" * 39, lambda n: ",".join(f"я{n + k}" for k in range(39))
            )
        ),
        "",
    ),
    "CSV, 400,000 errors": (
        game(
            skills_csv=named(
                "s",
                "name,type,power,bonus,damage,copies,weapon,bonus_when,opponent_weapon",
                lambda _: "x,x,x,x,x,x,x,x",
            )
        ),
        "not understood",
    ),
    "CSV, 147,000 different traits": (
        game(
            game_toml=lambda: '[rules]\nproof = "badge"',
            skills_csv=skill,
            characters_csv=named("c", "name,traits", lambda n: ";".join(f"ч{n}{k}" for k in "abc")),
        ),
        "",
    ),
    "xlsx, 49,000 rows of formatted numbers": (game(game_xlsx=numbered_drugs), ""),
    "Four coloured workbooks": (
        game(**{f"{it}_xlsx": lambda it=it: sheet_with(coloured, it) for it in TABLES}),
        "",
    ),
    "Two tables of 19 MB of text": (
        game(
            drugs_csv=prose("copies,text", "0," + "Горько. " * 300),
            skills_csv=prose("copies,power,hint", "0,1," + "Горько. " * 300),
        ),
        "",
    ),
    "2,000 cards that must be laid out": (
        game(skills_csv=lambda: skills(2_000).replace("шаг", "шаг " * 12)),
        "",
    ),
    "49,000 skills with long texts": (game(skills_csv=skills), ""),
    "49,000 skills, all printed, and 49,000 weapons": (
        game(
            skills_csv=named("s", "name,power", lambda _: "1"),
            weapons_csv=named("w", "name,copies", lambda _: "0"),
            printed_json=all_printed,
        ),
        "",
    ),
    "PNG, grey, 64 megapixels": (
        picture("a.png", "L", 64, compress_level=1, exif=exif_turned()),
        CODE,
    ),
    "PNG, with transparency, 64 megapixels": (picture("a.png", "RGBA", 64, compress_level=1), CODE),
    "PNG, with transparency, 36.9 megapixels": (
        picture("a.png", "RGBA", 36.9, compress_level=1),
        CODE,
    ),
    "JPEG, turned, 64 megapixels": (picture("a.jpg", "RGB", 64, exif=exif_turned()), CODE),
    "JPEG, progressive, 45.9 megapixels": (picture("a.jpg", "RGB", 45.9, progressive=True), CODE),
    "JPEG, progressive, 64 megapixels": (
        picture("a.jpg", "RGB", 64, progressive=True),
        "is 45 mega",
    ),
    "WebP, 11.9 megapixels": (picture("a.webp", "RGB", 11.9, method=0), CODE),
    "WebP, 16.9 megapixels": (picture("a.webp", "RGB", 16.9, method=0), CODE),
    "WebP, lossless, 15.9 megapixels": (
        picture("a.webp", "RGBA", 15.9, method=0, quality=0, lossless=True),
        CODE,
    ),
    "TIFF, 32 megapixels": (picture("a.tiff", "RGB", 32, compression="tiff_lzw"), CODE),
}
