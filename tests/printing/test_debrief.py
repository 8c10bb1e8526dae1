import csv
import io
from dataclasses import replace
from datetime import timedelta
from html.parser import HTMLParser

import pytest

from terminal.printing.debrief import csv_report, html_report
from terminal.printing.debrief.chart import LEFT, RIGHT, TimeAxis
from terminal.rules.events import kind_of
from terminal.rules.game import Game
from terminal.wording import say
from tests.printing.nights import DUSK, Table, long_night

DUEL = "artem/sambo vs nikita/wrestling"


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)


def rows(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def story(night, name):
    return next(it for it in night.stories if it.name == name)


def renamed(game, name):
    nikita = replace(game.characters["nikita"], name=name)
    sambo = replace(game.skills["sambo"], name=name)
    characters, skills = {**game.characters, "nikita": nikita}, {**game.skills, "sambo": sambo}
    return replace(game, title=name, characters=characters, skills=skills)


@pytest.fixture
def table(demo, tmp_path):
    return Table(tmp_path / "bar", demo)


def test_every_story_of_a_long_night_ends_as_the_referee_says(demo, tmp_path):
    table = long_night(tmp_path, demo)
    night = table.summary()
    bodies = map(table.seen, table.deck.game.characters)
    assert [it.health for it in night.stories] == [body.health for body in bodies]
    assert len({it.health for it in night.stories}) > 2
    assert len(rows(csv_report(night, "en"))) == 1 + len(table.journal.events)


def test_the_page_runs_nothing_fetches_nothing_and_links_each_lane_to_a_story(demo, tmp_path):
    page = Page(html_report(long_night(tmp_path, demo).summary(), "en"))
    assert not {tag for tag, _ in page.tags} & {"script", "link", "img", "iframe", "object"}
    assert not any("url(" in it or "@import" in it for it in page.texts)
    links = {attrs["href"] for _, attrs in page.tags if "href" in attrs}
    assert links == {f"#{attrs['id']}" for _, attrs in page.tags if "id" in attrs}
    assert sum(link.startswith("#story") for link in links) == 40


def test_a_slow_poison_is_named_and_strikes_at_its_own_time(table):
    table.dose("poison#1", "artur")
    table.wait(minutes=60)
    [change] = story(table.summary(), "Artur").changes
    assert change[:3] == (DUSK + timedelta(minutes=15), 3, 1)
    texts = Page(html_report(table.summary(), "en")).texts
    assert "Health 3 → 1: Poisoning" in texts
    assert (
        "20:15:00 · Artur · Health 3 → 1 · Poisoning" in rows(csv_report(table.summary(), "en"))[1]
    )


def test_undone_rounds_are_marked_and_count_for_nothing(table):
    table.undo(table.record(DUEL))
    night = table.summary()
    assert [row[3] for row in rows(csv_report(night, "en"))] == ["Mark", "undone", ""]
    assert ("mark", {"class": "undone"}) in Page(html_report(night, "en")).tags
    assert story(night, "Nikita").changes == []
    assert [kind_of(entry.event) for entry in story(night, "Nikita").entries] == ["round", "undo"]
    assert not any(tally for _, tally in night.skills)


def test_a_skill_fares_as_the_master_finally_ruled(table):
    table.record(DUEL)
    table.record("artem/sambo knife#1 vs nikita/wrestling")
    table.referee.log.overrule(table.record(DUEL).id, "draw")
    skills = dict(table.summary().skills)
    assert skills["Sambo"] == {"won": 1, "illegal": 1, "even": 1}
    assert skills["Wrestling"] == {"lost": 1, "won": 1, "even": 1}
    assert skills["Boxing"] == {}
    assert [entry.mark for entry in table.summary().entries] == [None, None, "overruled", None]


@pytest.mark.parametrize(
    ("result", "artem", "nikita"),
    [("side_1", "won", "lost"), ("side_2", "lost", "won"), ("draw", "even", "even")],
)
def test_an_overrule_counts_as_ruled_though_a_card_was_illegal(table, result, artem, nikita):
    round_ = table.record("artem/sambo knife#1 vs nikita/wrestling")
    overrule = table.referee.log.overrule(round_.id, result)
    night = table.summary()
    assert story(night, "Artem").rounds == dict(night.skills)["Sambo"] == {artem: 1}
    assert story(night, "Nikita").rounds == dict(night.skills)["Wrestling"] == {nikita: 1}
    table.undo(overrule)
    assert story(table.summary(), "Artem").rounds == {"illegal": 1}


@pytest.mark.parametrize(
    ("line", "language", "told"),
    [
        (DUEL, "en", "Overruled: Artem wins (damage dealt: Nikita 1)"),
        (DUEL, "ru", "Пересмотрено: Artem побеждает (нанесён урон: Nikita 1)"),
        (f"artur/brawl {DUEL}", "en", "Overruled: Artur, Artem win (damage dealt: Nikita 1)"),
    ],
)
def test_an_overrule_names_the_winner_and_the_damage_even_once_undone(table, line, language, told):
    overrule = table.referee.log.overrule(table.record(line).id, "side_1")
    texts = Page(html_report(table.summary(), language)).texts
    assert told in texts
    assert any(it.endswith(f": {told}") for it in texts)  # as the cause of Nikita's wound
    table.undo(overrule)
    assert say(table.summary().entries[-1].story, language).endswith(told)


def test_a_blow_away_from_the_terminal_is_damage_since_armour_may_take_it(table):
    table.referee.people.change_health(table.who("artur"), -1, "fight")
    assert say(table.summary().entries[-1].story, "en").endswith("(damage dealt: Artur 1)")


def test_a_conflict_says_who_where_and_when(table, demo, tmp_path):
    table.dose("morphine#1", "artur")
    gate = Table(tmp_path / "gate", demo, "gate")
    for terminal in (table, gate):
        terminal.wait(minutes=5)
    gate.dose("morphine#1", "nikita")
    table.sync(gate.folder)
    assert [entry.mark for entry in table.summary().entries] == ["conflict", "conflict"]
    facts = ("morphine#1", "Artur", "bar", "20:00", "Nikita", "gate", "20:05")
    texts = Page(html_report(table.summary(), "en")).texts
    assert any(all(fact in it for fact in facts) for it in texts)


def test_characters_and_cards_that_left_the_tables_go_by_their_ids(table):
    table.record("frenzy#1 vs nikita/knifework knife#1")
    table.dose("stimulant#1", "artur")
    night = table.summary(Game())
    assert [(it.name, it.departed) for it in night.stories] == [("nikita", True), ("artur", True)]
    assert set(dict(night.skills)) == {"frenzy", "knifework"}
    for report in (html_report, csv_report):
        assert b"nikita: knifework, knife" in report(night, "en")


def test_a_name_is_text_on_the_page(demo, tmp_path):
    name = "</title></style><script>\"'&amp;\x1b[1m\u202e"
    plain, odd = (
        Table(tmp_path / "1", renamed(demo, "Plain")),
        Table(tmp_path / "2", renamed(demo, name)),
    )
    for table in (plain, odd):
        table.record(DUEL)
    content = html_report(odd.summary(), "en")
    assert Page(content).tags == Page(html_report(plain.summary(), "en")).tags
    assert "</title></style><script>\"'&amp;?[1m?" in Page(content).texts


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", "a;=1", "a,=1", 'a;"=1'])
def test_a_name_is_never_a_formula_whichever_separator_is_assumed(demo, name, language, tmp_path):
    table = Table(tmp_path, renamed(demo, name), name)
    table.record("nikita/wrestling vs artem/sambo")
    content = csv_report(table.summary(), language)
    cells = [cell for mark in ",;" for row in rows(content, mark) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []
    assert b"\t" not in content


def test_a_russian_table_is_as_russian_excel_expects(demo, tmp_path):
    table = Table(tmp_path, renamed(demo, "Никита"))
    table.record(DUEL)
    content = csv_report(table.summary(), "ru")
    assert content.startswith("\ufeffВремя;Терминал;".encode())
    assert rows(content, ";")[1][4] == "Artem, Никита"


def test_a_rehearsal_a_week_before_does_not_squash_the_night():
    night = [DUSK + timedelta(minutes=20 * n) for n in range(19)]
    axis = TimeAxis([DUSK - timedelta(days=7), *night])
    assert axis.x(night[-1]) - axis.x(night[0]) > 0.9 * (RIGHT - LEFT)
    assert night[3] in axis.ticks()


@pytest.mark.parametrize("name", ["debrief.html", "new/DEBRIEF.CSV"])
def test_the_command_writes_an_empty_journal_and_then_a_played_one(cli, tmp_path, name):
    common, out = ("--data", tmp_path / "data"), tmp_path / name
    assert cli("report", "--out", out, *common).status == 0
    assert "Sambo" not in out.read_text()
    cli("fight", *DUEL.split(), "--record", "--at", "2099-01-01 10:00", *common)
    assert "1 event" in cli("report", "--out", out, *common).out
    assert "Artem: Sambo" in out.read_text()


def test_another_format_is_wrong_usage(cli, tmp_path):
    answer = cli("report", "--out", tmp_path / "debrief.pdf")
    assert answer.status == 2
    assert ".html or .csv" in answer.err


def test_the_report_never_replaces_one_of_the_games_tables(cli, game_folder):
    skills = game_folder / "skills.csv"
    before = skills.read_bytes()
    assert cli("report", "--game", game_folder, "--out", skills).status == 1
    assert skills.read_bytes() == before


def test_a_place_that_cannot_be_written_is_named_with_the_cause(cli, tmp_path):
    (tmp_path / "debrief.html").mkdir()
    answer = cli("report", "--out", tmp_path / "debrief.html")
    assert answer.status == 1
    assert "debrief.html: it is a folder" in answer.err


def test_the_winners_choice_is_in_the_story_of_everyone_with_a_badge(table):
    table.record("artem/sambo vs shove#1", action="disarm")
    assert [entry.people for entry in table.summary().entries] == [("artem",), ("artem",)]
    assert "disarm" in rows(csv_report(table.summary(), "en"))[2][5]


@pytest.mark.parametrize("name", ["навыки.csv", "Weapons.CSV", "pdf/../drugs.csv"])
def test_the_report_takes_no_name_that_the_game_would_read(cli, game_folder, name):
    for table in ("weapons.csv", "drugs.csv", "skills.csv", "characters.csv", "effects.csv"):
        (game_folder / table).unlink()
    before = set(game_folder.iterdir())
    assert "as a table" in cli("report", "--game", game_folder, "--out", game_folder / name).err
    assert set(game_folder.iterdir()) == before
    elsewhere = game_folder.parent / name
    assert cli("report", "--game", game_folder, "--out", elsewhere).status == 0


def test_the_page_says_when_part_of_the_journal_is_damaged(cli, tmp_path):
    common, out = ("--data", tmp_path / "data"), tmp_path / "debrief.html"
    cli("fight", *DUEL.split(), "--record", *common)
    cli("report", "--out", out, *common)
    assert "incomplete" not in out.read_text()
    [file] = (it for it in (tmp_path / "data").rglob("*.json") if b"sambo" in it.read_bytes())
    file.write_bytes(b"\0" * 40)
    cli("report", "--out", out, *common)
    assert "may be incomplete" in out.read_text()
    assert "events are missing" in out.read_text()
