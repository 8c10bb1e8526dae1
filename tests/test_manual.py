"""Every page's links and pictures lead somewhere, and the master's reference is true and whole."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import polib
import pytest
from markdown_it import MarkdownIt

from terminal.gamefiles import keywords, limits
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS
from terminal.gamefiles.settings import GENERAL, RULES
from terminal.printing.out_folder import OVERVIEW
from terminal.rules.fight.choices import DISARM_WORDS
from terminal.wording import rulebook, say
from tests.kiosk.visiting import Visitor
from tests.masters_pages import LANGUAGES, ROOT, Plays, sections, text_of, typed
from tests.tables import Table, time_of
from tests.ward import GAME, Ward

FRONT_PAGE = ROOT / "README.md"
PAGES = [FRONT_PAGE] + [
    page for it in ("cards", "deploy", "terminal", "tests") for page in (ROOT / it).rglob("*.md")
]
MASTERS_PAGES = ("README", "recipes", "reference")
EXAMPLES = Plays()
KEYWORDS = [it for it in vars(keywords).values() if isinstance(it, keywords.Keywords)]

in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings, in order."""
    found, names = tokens(page), []
    for opening, heading in pairwise(found):
        if opening.type == "heading_open":
            text = "".join(it.content for it in heading.children)
            names.append(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-"))
    return [f"{it}-{names[:n].count(it)}" if it in names[:n] else it for n, it in enumerate(names)]


def links(page):
    """The file and the anchor of each link and picture, other than those on the web."""
    for token in (it for block in tokens(page) for it in block.children or ()):
        if token.type in ("link_open", "image"):
            url = urlsplit(token.attrs.get("href", token.attrs.get("src")))
            if not url.scheme:
                file = (page.parent / unquote(url.path)).resolve() if url.path else page
                yield file, unquote(url.fragment)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_picture_leads_to_a_file_and_a_heading(page):
    assert [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ] == []


def test_every_page_can_be_reached_from_the_front_page():
    reached = [FRONT_PAGE]
    for page in reached:
        reached += {file for file, _ in links(page) if file in PAGES and file not in reached}
    assert set(PAGES) - set(reached) == set()


def test_a_master_is_never_sent_to_a_developers_page():
    for page in (ROOT / "cards").glob("*.md"):
        pages = {file.relative_to(ROOT).parts[0] for file, _ in links(page) if file in PAGES}
        assert not pages & {"terminal", "tests"}, page


@pytest.mark.parametrize("page", MASTERS_PAGES)
def test_both_languages_have_the_same_examples_and_links(page):
    def places(name):
        """Each link's page, and the number of its heading."""
        return sorted(
            (file.name.split(".")[0], anchors(file).index(anchor) if anchor else 0)
            for file, anchor in links(ROOT / "cards" / name)
        )

    english, russian = ([it.figures for it in sections(page, code).values()] for code in LANGUAGES)
    assert english == russian
    assert places(f"{page}.md") == places(f"{page}.ru.md")


@pytest.mark.parametrize("page", MASTERS_PAGES)
def test_quoted_words_are_on_the_screen_in_both_languages(page):
    def bare(words):
        return words.rstrip(".…")

    catalogs = Path(rulebook.__file__).with_name("ru").glob("*.po")
    on_screen = {(bare(it.msgid), bare(it.msgstr)) for po in catalogs for it in polib.pofile(po)}
    english, russian = (
        [bare(words) for it in sections(page, code).values() for words in it.quotes]
        for code in LANGUAGES
    )
    assert english
    assert set(zip(english, russian, strict=True)) - on_screen == set()


@in_each_language
@pytest.mark.parametrize("table", COLUMNS)
def test_every_column_is_listed_with_both_its_headings(table, language):
    section = sections("reference", language)[table.title()]
    assert {keywords.TABLES.meaning(it) for it in typed(section.text)[:2]} == {table}
    listed = set()
    for row in section.rows:
        one, other = ([HEADINGS[table].meaning(it) for it in typed(cell)] for cell in row[:2])
        assert one == other
        listed.update(one)
    listed |= COLUMNS["effects"].keys() - {"when"} if table == "drugs" else set()
    assert listed == COLUMNS[table].keys()


@in_each_language
def test_every_setting_is_listed_with_its_default_and_takes_each_value_offered(
    cli, tmp_path, language
):
    table = Table(cli, tmp_path, skills="name,power\nKick,1")
    plain = table.game
    rows = {typed(name)[0]: it for name, *it in sections("reference", language)["Settings"].rows}
    assert rows.keys() == {*GENERAL, *RULES}

    def game_with(setting, value):
        line = f"{setting} = {value}"
        table.settings(*((line, "") if setting in RULES else ("", line)))
        return table.game

    for setting, (meaning, default) in rows.items():
        offered = re.findall(r'`("[^"]+")`', meaning)
        assert len({repr(game_with(setting, it)) for it in offered}) == len(offered)
        if re.fullmatch(r'`".*"`|\d+', default):
            assert game_with(setting, default.strip("`")) == plain


@in_each_language
def test_every_keyword_is_given_in_both_languages(language):
    text = text_of("reference", language)
    pairs = re.findall(r"`([^`]+)` \(`([^`]+)`\)", text)
    for one, other in pairs:
        meanings = [(it.meaning(one), it.meaning(other)) for it in KEYWORDS]
        assert any(a == b is not None for a, b in meanings) or {one, other} == {*DISARM_WORDS}
    pairs += re.findall(r"(?m)^\| `([^`]+)` \| `([^`]+)` \|", text)
    pairs += [pair[::-1] for pair in pairs]
    needed = (it for it in KEYWORDS if it is not keywords.FILLERS)
    assert [
        english
        for english, russian, *_ in (it for kind in needed for it in kind.spellings.values())
        if not any(a.startswith(english) and b.startswith(russian) for a, b in pairs)
    ] == []


@in_each_language
def test_every_term_and_change_is_understood_as_it_is_written(cli, tmp_path, language):
    reference = sections("reference", language)
    terms, changes = (
        [word for row in reference[it].rows for word in typed(row[0] + row[1])]
        for it in ("Conditions", "Changes")
    )
    rows = ["name,duration,gives,target,otherwise,until,changes"]
    rows += (f'{it},9,"medic,медик,toxin,токсин"' for it in ("Morphine", "Морфин", "Fever", "Жар"))
    for term in terms:
        is_moment = keywords.TERMS.meaning(term.split()[0]) in ("hit", "fought", "fell")
        cells = f",,{term}" if is_moment else f"{term} or wounded,nothing"
        rows.append(f"row {len(rows)},9,,{cells}")
    for change in changes:
        rows.append(f"row {len(rows)},9,,,,,{change}")
    weapons = 'name,tags\nAxe,"blade,клинок,pistol,пистолет"'
    table = Table(cli, tmp_path, "bleed_out = 9", drugs="\n".join(rows), weapons=weapons)
    assert table.problems() == []


@in_each_language
def test_every_rule_is_stated_once_and_marked_as_the_kiosk_marks_it(language):
    stated = re.findall(r"(?m)^- \*\*(\w+ (\d+) \(.*?\))\.\*\*", text_of("reference", language))
    never_cited = {1, 29, 51, 53, 54}
    cited = {*rulebook._BOOK, *rulebook._HOUSE, 28, 60}
    assert sorted(int(number) for _, number in stated) == sorted(cited | never_cited)
    for start, number in stated:
        if int(number) in cited:
            assert say(rulebook.rule(int(number), GAME), language).startswith(start[:-1])


@in_each_language
def test_every_option_of_the_desk_is_listed(ward, language):
    *options, _lock = Visitor(ward, language).do("master").options
    assert {it.rstrip("…") for it in options} <= {
        *sections("reference", language)["The desk"].quotes
    }


@in_each_language
def test_every_printed_file_is_listed(cli, tmp_path, language):
    assert cli("print", "--out", tmp_path, "--lang", language).status == 0
    rows = sections("reference", language)["What is printed"].rows
    assert {typed(row[0])[0] for row in rows} == {OVERVIEW, *(it.name for it in tmp_path.iterdir())}


@in_each_language
def test_the_limits_are_the_programs(language):
    last_line = sections("reference", language)["Limits"].text.strip().splitlines()[-1]
    stated = [int(it) for it in re.findall(r"\d+", re.sub(r"(?<=\d)[, ](?=\d)", "", last_line))]
    assert stated == [limits.CODES, limits.STANDING, limits.FILE_BYTES // limits.MEGABYTE]


def fighters(side):
    return [it["power"] for it in side["fighters"]]


@EXAMPLES.of("Cards and power")
def knife_against_fists(table, card, knife, bonus, total):
    skill = table.game.skills["knifework"]
    printed = (skill.power, table.game.weapons["knife"].power, skill.bonus)
    assert [str(it) for it in printed] == [str(it) for it in (card, knife, bonus)]
    nikita, arseny = table.at(0, "fight nikita/knifework knife vs arseny/boxing")["sides"]
    assert nikita["power"] == str(total)
    assert arseny["fighters"][0]["illegal"] == ["opponent_weapon"]


@EXAMPLES.of("A round")
def surround(table, *figures):
    *powers, total, damage = figures
    verdict = table.at(0, "fight artur/brawl arseny/boxing artem/sambo vs nikita/wrestling")
    many, one = verdict["sides"]
    assert fighters(many) + fighters(one) == [str(it) for it in powers]
    assert (many["power"], verdict["decider"], verdict["damage"]) == (str(total), "artem", damage)


@EXAMPLES.of("Mass battles")
def two_against_two(table, *powers):
    skills = (table.game.skills[it] for it in ("brawl", "ambush", "laststand", "wrestling"))
    assert [str(it.power) for it in skills] == [str(it) for it in powers]
    battle = table.at(0, "fight evgeny/brawl yuri/ambush vs varvara/laststand nikita/wrestling")
    assert battle["chooser"] == "side_1"


@EXAMPLES.of("Shooting")
def stray_shot(table, left):
    table.at(0, "shoot evgeny pistol#1 nikita --hit yuri")
    assert [table.status(0, it, "health") for it in ("nikita", "yuri")] == [3, left]


@EXAMPLES.of("Doses and effects")
def overdose(table, first, second, power, third, left):
    for copy, minute in enumerate((first, second, third), 1):
        table.at(minute, f"drug stimulant#{copy} --use --to yuri")
    assert table.at(second, "fight yuri vs artem")["sides"][0]["power"] == str(power)
    assert [table.status(it, "yuri", "health") for it in (second, third)] == [3, left]


def add(table, **rows):
    """Gives the demo's characters other weapons and effects, and no skills or drugs."""
    table.write(skills="name,power", drugs="name", **rows)
    table.write(characters="name,firearms\nevgeny,gun\nyuri")


@EXAMPLES.of("Effects that come and go by themselves")
def sleeping_dart(table, dart, shot):
    add(
        table,
        weapons="name,tags,firearm,shot_damage,effect\ndart,gun,yes,0,Sleep\npistol,gun,yes",
        effects="name,blocks,until\nSleep,all,hit",
    )
    table.at(dart, "shoot evgeny dart#1 yuri --hit yuri")
    table.at(shot, "shoot evgeny pistol#1 yuri --hit yuri")
    assert [table.status(it, "yuri", "effects") for it in (dart, shot)] == [["Sleep"], []]


@EXAMPLES.of("Effects that change numbers")
def potion(table, health, full, rise, *later):
    add(
        table,
        weapons="name,tags,firearm\npistol,gun,yes",
        effects=f"name,duration,changes\nPotion,10,full health +{rise}",
    )
    table.at(0, f"health yuri --wound {full - health}")
    table.at(1, "effect yuri --give Potion")
    assert sum((table.status(it, "yuri", "health", "full_health") for it in (1, 11)), ()) == later


@EXAMPLES.of("Conditions")
def second_wind(table, gain, falls, used, health):
    add(table, weapons="name,tags,firearm\npistol,gun,yes", effects=f"name,health\nUp,{gain}")
    table.write(skills="name,type,trait,effect\nwind,noncombat,down,Up\nother,noncombat,,Up")
    table.at(falls, "health yuri --wound 3")
    assert table.refusal(used, "skill other#1 --by yuri") == "incapacitated"
    table.at(used, "skill wind#1 --by yuri")
    assert table.status(used, "yuri", "health") == health


@EXAMPLES.of("Who is really there")
def shot_by_badge(table, shot, left):
    ward = Ward(table.data, table.game)
    ward.wait(minutes=shot)
    player = Visitor(ward).do("private/evgeny pistol#1 yuri enter down enter +61 +61")
    assert ward.health("yuri") == left
    player.do("private/yuri enter").pick("Done to me")
    assert f"{time_of(shot)[11:16]} {ward.who('evgeny').name} shot you" in player.screen


@EXAMPLES.of("Edits, pauses and runs")
def more_health(table, edited, old, new, unhurt, wounded):
    table.settings(f"health = {old}")
    table.at(0, f"health yuri --wound {old - wounded}")
    table.settings(f"health = {new}")
    table.at(edited, "drug stimulant#1 --use --to artem")
    assert [table.status(edited, it, "health") for it in ("nikita", "yuri")] == [unhurt, wounded]


@in_each_language
@pytest.mark.parametrize("heading", EXAMPLES)
def test_a_worked_example_comes_out_as_it_says(cli, tmp_path, heading, language):
    demo = {it.stem: it.read_text("utf-8-sig") for it in DEMO_EDITIONS[language].glob("*.csv")}
    table = Table(cli, tmp_path, **demo)
    EXAMPLES[heading](table, *sections("reference", language)[heading].figures)


def test_every_worked_example_is_played():
    assert {name for name, it in sections("reference", "en").items() if it.figures} == {*EXAMPLES}
