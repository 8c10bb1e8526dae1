"""The manual's examples and links are true."""

import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

from terminal.cli.main import COMMANDS
from terminal.gamefiles import keywords
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS
from terminal.gamefiles.settings import GENERAL, RULES
from terminal.rules.events import Event
from terminal.rules.fight.choices import DISARM_WORDS
from tests.tables import Table

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md"] + [
    page for folder in ("terminal", "cards", "deploy") for page in (ROOT / folder).rglob("*.md")
]
GUIDES = ["cards/README.md", "cards/README.ru.md"]


def page_text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_every_link_leads_somewhere_and_every_page_is_listed():
    links = {
        page: {
            (page.parent / to).resolve() for to in re.findall(r"\]\(([^)#:]+)[)#]", page_text(page))
        }
        for page in PAGES
    }
    assert [target for targets in links.values() for target in targets if not target.exists()] == []
    assert {page.resolve() for page in PAGES[1:]} <= links[PAGES[0]]


def test_the_commands_page_shows_real_output(cli):
    text = page_text("terminal/cli/README.md")
    examples = re.findall(r"^\$ larp-terminal (.*)\n([^$`]*)", text, re.MULTILINE)
    assert examples
    for line, output in examples:
        assert cli(*shlex.split(line)).out == output


@pytest.mark.parametrize("page", ["README.md", "terminal/printing/README.md", *GUIDES])
def test_a_pages_commands_work_in_the_order_given(cli, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    lines = re.findall(
        r"(?m)^(?:larp-terminal|deploy/run) +([a-z].*?)(?: +# .*)?$", page_text(page)
    )
    assert len(lines) >= 3
    for line in lines if lines[0].startswith("new") else ["new mygame", *lines]:
        answer = cli(*shlex.split(line))
        assert answer.status == 0, (line, answer.err)


@pytest.mark.parametrize(("page", "language"), list(zip(GUIDES, ("en", "ru"), strict=True)))
def test_the_guides_commands_for_the_night_work(cli, tmp_path, monkeypatch, page, language):
    monkeypatch.chdir(tmp_path)
    cli("new", tmp_path / "game", "--lang", language)
    chapter = re.search(r"(?ms)^## 6\. .*?^## ", page_text(page))[0]
    lines = re.findall(
        r"`((?:clock|status|health|effect|fight|log|overrule|undo|pause|resume|start|report)\b[^`]*)`",
        chapter,
    )
    assert len(lines) >= 10
    options, event = ("--game", tmp_path / "game"), ""
    for line in lines:
        words = shlex.split(re.sub("ID|НОМЕР", event, line))
        answer = cli(*words, *options, *["--json"] * (words[0] != "report"))
        assert answer.status == 0, (line, answer.out)
        event = answer.json["event"] if line.startswith("fight") else event


@pytest.mark.parametrize("page", GUIDES)
def test_the_guides_headings_are_read_as_the_columns_that_they_describe(page):
    described = {}
    for names, body in re.findall(
        r"(?ms)^## \w+: (`\w+` \w+ `\w+`)$(.*?)(?=^## )", page_text(page)
    ):
        [table] = {keywords.TABLES.meaning(name) for name in re.findall(r"`(\w+)`", names)}
        for cells in re.findall(r"(?m)^\| (`.*?) \| (`.*?) \|", body):
            one, other = (
                {HEADINGS[table].meaning(it) for it in re.findall("`(.*?)`", cell)}
                for cell in cells
            )
            assert one == other, cells
            described.setdefault(table, set()).update(one)
    described["drugs"] |= described["effects"] - {"when"}
    assert described == {table: set(columns) for table, columns in COLUMNS.items()}


@pytest.mark.parametrize("page", GUIDES)
def test_each_of_the_guides_settings_is_taken_with_each_value_that_it_offers(cli, tmp_path, page):
    cli("new", tmp_path)
    chapter = page_text(page).rpartition(": `game.toml`")[2]
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \|(.*)$", chapter))
    assert rows.keys() == {*GENERAL, *RULES}
    for setting, words in rows.items():
        for value in dict.fromkeys(
            re.findall(r'`("[^"]+")`', words) + re.findall(r"\| (\d+) \|$", words)
        ):
            section = "[rules]\n" if setting in RULES else ""
            (tmp_path / "game.toml").write_text(f"{section}{setting} = {value}\n", encoding="utf-8")
            assert cli("fight", "boxing", "vs", "brawl", "--game", tmp_path).status == 0, (
                setting,
                value,
            )


@pytest.mark.parametrize("page", GUIDES)
def test_a_keyword_and_its_translation_in_the_guide_mean_the_same(page):
    kinds = [it for it in vars(keywords).values() if isinstance(it, keywords.Keywords)]
    pairs = re.findall(
        r"`([\w ]+)` \(`([\w ]+)`\)", page_text(page).partition("\n## 6. ")[2].partition("\n## ")[2]
    )
    assert len(pairs) >= 25
    for one, other in pairs:
        meanings = [(it.meaning(one), it.meaning(other)) for it in kinds]
        assert any(a == b is not None for a, b in meanings) or {one, other} == {*DISARM_WORDS}


@pytest.mark.parametrize("page", GUIDES)
def test_the_guide_gives_every_term_and_change_in_both_languages(cli, tmp_path, page):
    chapters = re.search(
        r"(?ms)^## (?:Conditions|Условия)$(.*?)^## (.*?)^## ", page_text(page)
    ).groups()
    terms, changes = (re.findall(r"(?m)^\| `([^`]*)` \| `([^`]*)` \|", it) for it in chapters)
    for pairs, kinds in (
        (terms, (keywords.TERMS, keywords.STATUSES)),
        (changes, (keywords.ALTERED,)),
    ):
        for english, russian, *_ in (it for kind in kinds for it in kind.spellings.values()):
            assert any(
                one.startswith(english) and other.startswith(russian)
                for pair in pairs
                for one, other in (pair, pair[::-1])
            ), english

    rows = ["name,duration,gives,target,otherwise,until,changes"]
    rows += (f'{it},9,"medic,медик,toxin,токсин"' for it in ("Morphine", "Морфин", "Fever", "Жар"))
    for term in (it for pair in terms for it in pair):
        is_moment = keywords.TERMS.meaning(term.split()[0]) in ("hit", "fought", "fell")
        cells = f",,{term}" if is_moment else f"{term} or wounded,nothing"
        rows.append(f"row {len(rows)},9,,{cells}")
    for change in (it for pair in changes for it in pair):
        rows.append(f"row {len(rows)},9,,,,,{change}")
    weapons = 'name,tags\nAxe,"blade,клинок,pistol,пистолет"'
    table = Table(cli, tmp_path, "bleed_out = 9", drugs="\n".join(rows), weapons=weapons)
    assert table.problems() == []


def test_every_command_and_kind_of_event_is_listed():
    def listed(page):
        cells = re.findall(r"(?m)^\| (`.*?) \| ", page_text(page))
        return {word for cell in cells for word in re.findall(r"(?:^|, )`(\w+)", cell)}

    assert set(COMMANDS) <= listed("terminal/cli/README.md")
    kinds = {it.__struct_config__.tag for it in get_args(Event)}
    assert kinds <= listed("terminal/journal/README.md")
