import io
import zipfile

import pytest

from terminal.gamefiles import limits
from tests.gamefiles.folders import SKILL, xlsx
from tests.gamefiles.workbooks import written_ods

ODS = """<office:document-content
    xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
    xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
  <table:table table:name="drugs"><table:table-row table:number-rows-repeated="{rows}">
    <table:table-cell office:value-type="string" table:number-columns-repeated="1000"
    ><text:p>{text}</text:p></table:table-cell>
  </table:table-row></table:table></office:document-content>"""

SPACES = '<text:s text:c="1000000"/>'


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("copies", ["49990", "1000000000000"])
def test_too_many_copies_are_refused_at_their_cell(folder, copies):
    folder.tables(drugs=f"name,copies\nTea,1\nRum,{copies}\n")
    assert folder.places == [("error", "drugs.csv", 3, "copies")]
    assert "50000" in folder.said()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("drugs.csv", lambda: "name\n" + " " * limits.FILE_BYTES, "20 MB"),
        ("drugs.csv", lambda: "name\n" + "a\n" * 60_000, "50000 rows"),
        ("drugs.csv", lambda: "name,text\n" + "a," * (limits.COLUMNS + 1) + "a", "200000 cells"),
        ("drugs.csv", lambda: "name,text\n" + '"\n",' * (limits.COLUMNS + 1), "200000 cells"),
        ("drugs.csv", lambda: 'name,text\nTea,"open\n' + "Rum,x\n" * 40_000, "not closed"),
        ("game.toml", lambda: "#" * (limits.SETTINGS_BYTES + 1), "1 MB"),
        ("game.ods", lambda: zipped("content.xml", ODS.format(rows=1, text=SPACES)), "20 MB"),
        ("game.ods", lambda: zipped("content.xml", ODS.format(rows=1, text=SPACES * 999)), "20 MB"),
        ("game.ods", lambda: written_ods({"drugs": [["name"], *[["a"]] * 50_001]}), "50000 rows"),
        ("game.ods", lambda: zipped("content.xml", "<a>" * 200_000), "cannot be opened"),
        ("drugs.csv", lambda: "name,text\nTea," + "a" * 6000, "too long"),
        ("game.xlsx", lambda: zipped("xl/workbook.xml", b" " * (limits.FILE_BYTES + 1)), "20 MB"),
        ("game.xlsx", lambda: xlsx(drugs={"A1": "name", "XFD1048576": "x"}), "column XFD"),
        ("game.ods", lambda: zipped("content.xml", ODS.format(rows=10**9, text="x")), "cells"),
        ("game.ods", lambda: zipped("content.xml", ODS.format(rows=999, text="x" * 99)), "20 MB"),
        ("game.xlsx", lambda: xlsx(drugs=[["name"]])[:2000], "cannot be opened"),
        ("game.ods", lambda: "name\nTea\n", "cannot be opened"),
    ],
)
def test_a_huge_or_broken_file_gets_one_error_with_its_cause(folder, name, content, cause):
    folder.tables(skills=SKILL).write(name, content())
    assert [place[:2] for place in folder.places] == [("error", name)]
    assert cause in folder.said()


def test_a_note_far_below_the_table_is_only_a_warning(folder):
    folder.write("game.xlsx", xlsx(drugs={"A1": "name", "A2": "Tea", "C90000": "note"}))
    assert folder.places == [("warning", "game.xlsx", 90000, "C")]


def test_any_number_of_empty_cells_may_end_a_row(folder):
    commas = "," * 2 * limits.COLUMNS
    folder.tables(drugs=f"name,copies{commas}\n{commas}\nTea,2{commas}\n")
    assert (folder.problems, folder.game.drugs["Tea"].copies) == ([], 2)


def test_the_list_of_problems_stops_at_its_limit_and_says_so(folder, monkeypatch):
    monkeypatch.setattr(limits, "PROBLEMS", 3)
    folder.tables(drugs="name,copies,a,b,c,d,e\n" + "".join(f"d{n},x\n" for n in range(9)))
    assert [place[0] for place in folder.places] == ["warning"] * 4 + ["error"] * 4
    assert folder.said().count("The list stops here") == 2


def test_guessing_stops_before_reporting_does(folder):
    folder.tables(
        skills="name,power\n" + "".join(f"skill {n},1\n" for n in range(300)),
        characters="name,skills\n" + "".join(f"c{n},skil {n}\n" for n in range(300)),
    )
    lines = folder.said().splitlines()
    assert len(lines) == 300
    assert "Did you mean “skill 0”?" in lines[0]
    assert "Did you mean" not in lines[-1]
