"""`overview`, read as a master reads it, and checked against the commands that rule in play."""

import io
import os
import re
from collections import Counter
from html.parser import HTMLParser
from itertools import permutations
from xml.etree.ElementTree import TreeBuilder

import pytest

from terminal.rules.power import Power
from tests.printing.casts import PLAGUE, crowd
from tests.tables import Table


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self._tree = TreeBuilder()
        self.feed(path.read_text(encoding="utf-8").strip())
        self.root = self._tree.close()

    def handle_starttag(self, tag, attrs):
        self._tree.start(tag, dict(attrs))
        if tag == "meta":
            self._tree.end(tag)

    def handle_endtag(self, tag):
        self._tree.end(tag)

    def handle_data(self, data):
        self._tree.data(data)

    def section(self, name):
        return self.root.find(f".//section[@id='{name}']")

    def rows(self, section, table=-1):
        """By the first cell."""
        found = self.section(section).findall(".//table")[table].findall("tr")
        return {text(first): [*map(text, rest)] for first, *rest in found}

    def grid(self):
        return [[*row][1:] for row in self.section("duels").find(".//table").findall("tr")]

    def lanes(self, name):
        [found] = (it for it in self.root.iter("article") if text(it[0]) == name)
        return [(text(words), text(picture)) for words, picture in found.findall("div")]


def text(element):
    return re.sub(" ([:;])", r"\1", " ".join(" ".join(element.itertext()).split()))


def overview(table, *options):
    out = table.folder.with_name("overview.html")
    answer = table.run("overview", "--out", out, *options)
    assert answer.status == 0, answer.err
    return Page(out)


@pytest.fixture
def plague(cli, tmp_path):
    return Table(cli, tmp_path, "bleed_out = 10", **PLAGUE)


def fought_out(table, monkeypatch):
    """Every pair's round by `fight` alone, after trying each weapon and card on both sides."""
    game = table.game
    people = game.characters.values()
    weapons = {
        who.id: ["", *(it for it in game.envelopes.of(who.id) if it.split("#")[0] in game.weapons)]
        for who in people
    }
    cards = {who.id: [who.id, *(f"{who.id}/{it}" for it in who.skills)] for who in people}
    lines = [
        f"{one} {held} vs {other} {answer}"
        for a, b in permutations(cards, 2)
        for held in weapons[a]
        for answer in weapons[b]
        for one in cards[a]
        for other in cards[b]
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    said = dict(zip(lines, table.run("fight", "-", "--json").lines, strict=True))

    def strength(verdict, side):
        written = verdict["sides"][side]["power"]
        power = Power.parse(written) if written else Power(-99)
        return power.value + power.plus / 2

    def round_of(a, held, b, answer):
        tried = [
            said[f"{one} {held} vs {other} {answer}"] for one in cards[a] for other in cards[b]
        ]
        return max(tried, key=lambda it: (strength(it, 0), strength(it, 1)))

    def margin(verdict):
        return strength(verdict, 0) - strength(verdict, 1)

    return {
        (game.characters[a].name, game.characters[b].name): max(
            (min((round_of(a, w, b, it) for it in weapons[b]), key=margin) for w in weapons[a]),
            key=margin,
        )
        for a, b in permutations(cards, 2)
        if "refused" not in said[f"{a}  vs {b} "]
    }


@pytest.mark.parametrize(
    ("tables", "tie"),
    [(PLAGUE, "draw"), (PLAGUE, "defender"), (crowd(8, 1), "attacker"), (crowd(8, 2), "both_hit")],
)
def test_the_grid_and_the_standings_agree_with_the_fight_command(
    cli, tmp_path, monkeypatch, tables, tie
):
    table = Table(cli, tmp_path, f'tie = "{tie}"', **tables)
    page, rounds = overview(table), fought_out(table, monkeypatch)
    number = {name: row[-1] for name, row in page.rows("cast").items()}
    grid, records = page.grid(), Counter()
    assert len(rounds) >= 42
    for (first, second), verdict in rounds.items():
        sign = {"side_1": "▲", "side_2": "·"}.get(verdict["result"], "=")
        powers = " : ".join(side["power"] for side in verdict["sides"])
        cell = grid[int(number[first]) - 1][int(number[second]) - 1]
        assert (cell.text, cell[0].text) == (sign, powers), (first, second)
        records.update([(first, sign), (second, {"▲": "·", "·": "▲"}.get(sign, sign))])
    standings = page.rows("duels")
    for name, _ in rounds:
        assert standings[number[name]][1:] == [str(records[name, it]) for it in "▲=·"]


def test_those_who_fight_alike_share_a_row_and_keep_their_own_cards(plague):
    page = overview(plague)
    assert page.rows("duels")["3"][0] == "Finn: Boxing; no card Gus: Kicking; no card"
    assert page.grid()[0][1].get("title") == (
        "Bram (Fencing + Sabre = 5+) against Cleo (Ambush (on a yes) = 4)"
    )
    assert text(page.section("duels")).endswith("Cannot fight as the game begins: Edda")


def test_a_large_cast_has_a_grid_of_sixty_and_everyone_in_the_standings(cli, tmp_path):
    page = overview(Table(cli, tmp_path, **crowd(100)))
    standings = page.rows("duels").values()
    assert [len(row) for row in page.grid()] == [60] * 60
    assert f"shows 60 of the {len(standings)} numbers" in text(page.section("duels"))
    assert sum(row[0].count("Character") for row in standings) == 100
    assert {sum(map(int, row[1:])) for row in standings} == {2 * 99}


def test_cards_that_cannot_be_played_or_cannot_win_are_named(plague):
    found = {name: row[0].split()[:4] for name, row in overview(plague).rows("cards").items()}
    assert {name: " ".join(words) for name, words in found.items()} == {
        "Slap": "Never wins a duel",
        "Hex": "Can never be played",
        "Rage": "Not playable at the",
        "Lost art": "Can never be played",
    }


def test_stages_are_drawn_when_they_happen_in_play(plague):
    lanes = overview(plague).lanes("Fever")
    assert [when for _, when in lanes] == ["0–20 min", "▼ 25–40 min", "✕ at 40 min"]
    assert lanes[0][0].endswith("Feels: You shiver. Cured by: Serum")
    plague.write(effects=re.sub(r"\n *bleeding.*", "", PLAGUE["effects"]))
    plague.at(0, "start")
    assert [plague.status(it, "dirk", "health") for it in (24, 25, 39, 40)] == [3, 2, 2, 0]


def test_a_branch_is_drawn_both_ways(plague):
    assert overview(plague).lanes("Mutagen") == [
        ("if: gene or a 10% chance comes up Mutagen: after 2 min, then: Mutation", "● at 2 min"),
        ("Mutation: full health +2, until it is ended", "→ from 2 min on"),
        ("otherwise Sickness: after 5 min, health -2", "▼ at 5 min"),
    ]


def test_poisons_with_no_cure_come_first(plague):
    assert [(name, row[0]) for name, row in overview(plague).rows("poisons").items()] == [
        ("Wolfsbane", "No cure Cures that players cannot come by: Charm"),
        ("Cyanide", "No cure It does its harm at once, before any cure."),
        ("Mutagen", "No cure"),
        ("Fever", "Serum"),
        ("Venom", "under “Stitched”"),
        ("Bleeding", "its cause passing (wounded, not sewn)"),
        ("Asleep", "a hit"),
    ]


@pytest.mark.parametrize(
    ("drug", "effects", "cure"),
    [
        ("1,,,,bane", "", "Tea"),
        ("0,,,,bane", "", None),
        ("1,1986-04-30,,,bane", "", None),
        ("1,,witch,,bane", "", None),
        ("1,,medic,,bane", "", "Tea"),
        ("1,,,calm,", "calm,,,,,,,bane", "calm"),
        ("0,,,calm,", "calm,,,,,,,bane", None),
        ("1,,,,", "calm,,,,,,,bane", None),
        ("1,,,,", "calm,fell,,,,,,bane", "calm"),
        ("1,,,safe,", "safe,,,,,immune,,", "immune"),
        ("0,,,safe,", "safe,,,,,immune,,", None),
    ],
)
def test_a_cure_counts_only_if_players_can_come_by_it(cli, tmp_path, drug, effects, cure):
    table = Table(
        cli,
        tmp_path,
        characters="name,traits\nAda,medic",
        drugs=f"name,copies,expires,giver_trait,then,cures\nTea,{drug}",
        effects=f"name,when,until,delay,health,gives,then,cures\nbane,,immune,5,-1,,,\n{effects}",
    )
    found, source = overview(table).rows("poisons")["bane"]
    assert source == "only a master"
    assert found == cure if cure else found.startswith("No cure")


@pytest.mark.parametrize(
    ("cures", "expected"),
    [
        ("bite", {"bite": "Tea Nothing prevents: bite", "rot": "its cause passing (sick)"}),
        ("rot", {"bite": "No cure", "rot": "No cure"}),
    ],
)
def test_a_cure_must_come_in_time_and_hold(cli, tmp_path, cures, expected):
    effects = """
        name,when,delay,duration,health,gives,then,state
        bite,,,30,-1,sick,end,
        end,,,,,,,dead
        rot,sick,10,,-1,,,
    """
    table = Table(cli, tmp_path, drugs=f"name,cures\nTea,{cures}", effects=effects)
    assert {name: row[0] for name, row in overview(table).rows("poisons").items()} == expected


def test_only_a_real_way_out_is_a_cure(cli, tmp_path):
    effects = """
        name,when,duration,blocks,until,then,state,extra_health,cures,gives
        Exhausted,fell,,fight,Dying,,,,,
        Dying,"hit, Exhausted",15,all,,Killed,,,,
        Killed,,,,,,dead,,,
        Mail,,,,,,,2,,
        Repaired,,,,,Mail,,,Mail,
        Tired,wounded,,,,,,,,weary
    """
    table = Table(
        cli,
        tmp_path,
        characters="name\nKay\nLee\nMo",
        skills="name,type,effect\nkill,noncombat,Killed\nsmith,noncombat,Repaired",
        drugs="name,health\nTea,1",
        effects=effects,
    )
    page = overview(table)
    assert {name: row[0] for name, row in page.rows("poisons").items()} == {
        **dict.fromkeys(("Exhausted", "Dying"), "No cure"),
        "Killed": "It kills at once.",
    }
    assert page.lanes("Exhausted")[0][0].endswith("until it is ended Ended by: under “Dying”")
    assert page.lanes("Repaired")[1][0].endswith("Ended by: Repaired")
    assert page.lanes("Tired")[0][0].endswith("Ended by: its cause passing (wounded)")
    kinds = {text(it[0]): it.findall(".//svg")[-1].get("class") for it in page.root.iter("article")}
    assert [kinds[it] for it in ("Tired", "Repaired", "Exhausted")] == ["plain", "help", "harm"]
    assert "1. Kay and 2 more" in text(page.section("duels"))


def test_the_cast_in_russian(plague):
    page = overview(plague, "--lang", "ru")
    cast = page.rows("cast")
    assert cast["Ada"] == [
        *("3", "medic Распознаёт подделки: Wolfsbane", "Boxing, Surgery", "Serum ×2", "", "4")
    ]
    assert cast["Dirk"] == ["3", "undead", "Boxing", "", "Fever", "6"]
    assert page.root.get("lang") == "ru"


def test_the_page_keeps_text_as_text_and_fetches_nothing(cli, tmp_path):
    name = "<script>'{0}&amp;"
    table = Table(
        cli,
        tmp_path,
        general=f'title = "</title>{name}"',
        characters=f"id,name,skills\na,{name},s\nb,Bo,s",
        skills=f"id,name,power\ns,{name},1",
        drugs=f"id,name,health\nd,{name},-1",
    )
    page = overview(table)
    assert name in page.rows("cast").keys() & page.rows("poisons").keys()
    assert page.root.find(".//script") is None
    assert not any("src" in it.attrib for it in page.root.iter())
    ids = {f"#{it.get('id')}" for it in page.root.iter()}
    assert {it.get("href") for it in page.root.iter("a")} <= ids
    assert "For masters" in text(page.root.find(".//header"))


def test_a_game_with_next_to_nothing_has_a_page(cli, tmp_path):
    page = overview(Table(cli, tmp_path, skills="name,power\nboxing,3"))
    assert [text(it[1]) for it in page.root.iter("section")] == ["This game has none."] * 5


def test_the_page_is_the_owners_alone_and_replaces_no_game_file(plague, tmp_path):
    overview(plague)
    assert os.name != "posix" or (tmp_path / "overview.html").stat().st_mode & 0o077 == 0
    skills = plague.folder / "skills.csv"
    before = skills.read_bytes()
    os.link(skills, tmp_path / "link.html")
    outs = (skills, tmp_path / "link.html", skills / "page.html")
    assert [plague.run("overview", "--out", it).status for it in outs] == [2, 1, 1]
    assert skills.read_bytes() == before


def test_prepare_renews_it_beside_the_register(cli, game, monkeypatch):
    monkeypatch.setattr("terminal.cli.prepare.show", bool)
    out = game / "pdf" / "master-overview.html"
    assert f"{out}: the master's overview" in cli("prepare", "--game", game).out
    (game / "drugs.csv").write_text("name,health\ntonic,-1\n")
    assert cli("prepare", "--game", game).status == 0
    assert Page(out).rows("poisons") == {"tonic": ["No cure", "1 label"]}
    assert out.stat().st_mode == out.with_name("master-register.pdf").stat().st_mode
    assert [*out.parent.glob(".*")] == []
    out.write_text("mine")
    assert (cli("prepare", "--game", game).status, out.read_text()) == (1, "mine")
