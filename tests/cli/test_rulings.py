"""The commands' JSON and exit statuses, which other people's scripts depend on."""

import io

import cv2
import pytest

from terminal.codes import grouped
from terminal.gamefiles import load_demo
from terminal.scanner.sources.pictures import frame_of

DECK = load_demo("en").deck
BOOK = "artur/brawl arseny/boxing artem/sambo vs nikita/wrestling"


@pytest.fixture
def ask(cli):
    return lambda line, *more: cli(*line.split(), *more, "--json")


def test_the_books_example(ask):
    def fighter(character, power):
        return {"character": character, "power": power, "illegal": []}

    three = [fighter("artur", "2+"), fighter("arseny", "3+"), fighter("artem", "5")]
    assert ask(f"fight {BOOK}").json == {
        "result": "side_1",
        "decider": "artem",
        "damage": 1,
        "may_shoot": [],
        "sides": [
            {"power": "7", "leader": "artem", "fighters": three},
            {"power": "3+", "leader": "nikita", "fighters": [fighter("nikita", "3+")]},
        ],
    }
    assert ask("log").lines == []


def test_a_verdict_reads_in_both_languages(cli):
    assert "Artem wins: 5 + 2 allies = 7 against 3+" in cli("fight", BOOK).out
    assert "5 + 2 союзника = 7 против 3+" in cli("fight", BOOK, "--lang", "ru").out


def test_a_card_is_a_code_a_reference_a_name_or_a_picture(ask, tmp_path):
    picture = tmp_path / "card.png"
    cv2.imwrite(str(picture), frame_of(DECK.code("artem/sambo")))
    for card in (
        picture,
        DECK.code("artem/sambo"),
        grouped(DECK.code("artem/sambo")),
        "Artem/SAMBO",
    ):
        assert ask(f"fight {card} vs Street brawl").json["decider"] == "artem"


def test_record_deals_the_damage_and_at_leaves_later_events_out(ask):
    ask("fight artem/sambo vs nikita artur --record --hit artur --at", "2027-03-06 19:30")
    times = ("2027-03-06 19:29", "2027-03-06 19:30")
    assert [ask("status artur --at", time).json["health"] for time in times] == [3, 2]
    [event] = ask("log").lines
    assert (event["kind"], event["at"]) == ("round", "2027-03-06T19:30:00")


def test_no_answers_a_cards_question(ask):
    [side, _] = ask("fight yuri/ambush vs nikita --no ambush").json["sides"]
    assert (side["power"], side["fighters"][0]["illegal"]) == (None, ["question"])


def test_every_split_of_a_mass_battle_is_a_lineup_that_fight_accepts(ask):
    ask("assign blank#1 artur --revoke")
    answer = ask("fight blank#1 artem/sambo boxing knife#1 vs nikita yuri").json
    assert (answer["result"], answer["chooser"], len(answer["splits"])) == (
        "must_split",
        "side_1",
        6,
    )
    for split in answer["splits"]:
        sides = [side for group in split for side in ask(f"fight {group}").json["sides"]]
        assert sum(len(side["fighters"]) for side in sides) == 5


def test_standard_input_gets_an_answer_for_every_line(ask, monkeypatch):
    lines = "sambo vs boxing\nnobody vs boxing\nboxing\n\nit's vs\nnikita vs nikita\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(lines))
    answer = ask("fight -")
    assert answer.status == 0
    assert [line.get("refused") or line["decider"] for line in answer.lines] == [
        *("sambo", "unknown", "no_opponent", "no_opponent", "no_opponent", "duplicate_fighter")
    ]


def test_a_dose_is_checked_used_and_then_spent(ask):
    assert ask("drug poison#1").json == {
        "status": "valid",
        "name": "Stimulant",
        "doses_left": 1,
        "used": False,
    }
    first, second = (ask("drug stimulant#1 --use --to artem").json for _ in range(2))
    assert (first["status"], first["doses_left"], first["used"]) == ("valid", 0, True)
    assert (second["status"], second["used"]) == ("spent", False)
    assert ask("status artem").json == {
        "state": "up",
        "dies_at": None,
        "extra_health": 0,
        "feels": [],
        "paused": False,
        "full_health": 3,
        "character": "artem",
        "health": 3,
        "capable": True,
        "effects": ["stimulant"],
    }


@pytest.mark.parametrize(
    ("card", "status"),
    [("x" * 999, "unknown"), (DECK.code("nothing"), "forged"), ("nikita", "not_a_drug")],
)
def test_a_bad_label_is_an_answer_not_a_refusal(ask, card, status):
    answer = ask(f"drug {card} --use")
    assert (answer.status, answer.json["status"], answer.json["used"]) == (0, status, False)


def test_a_shot_is_recorded_and_can_be_undone(ask):
    shot = ask("shoot artur pistol nikita --hit yuri").json
    assert (shot["hit"], shot["damage"], shot["may_close_in"]) == ("yuri", 2, True)
    assert ask("status yuri").json["health"] == 1
    ask(f"undo {shot['event']}")
    assert ask("status yuri").json["health"] == 3
    assert [event["undone"] for event in ask("log").lines] == [True, False]


def test_a_revoked_card_is_refused_and_a_blank_takes_its_place(ask):
    ask("revoke artem/sambo")
    ask("assign blank#1 artem/sambo")
    assert ask("fight artem/sambo vs nikita").json["refused"] == "revoked"
    assert ask("fight blank#1 vs nikita").json["decider"] == "artem"


def test_the_register_lists_every_kind_of_card(ask):
    lines = ask("codes").lines
    kinds = {"badge", "private", "skill", "weapon", "drug", "blank", "control", "master"}
    assert {line["kind"] for line in lines} == kinds
    assert {
        "ref": "knife#1",
        "kind": "weapon",
        "name": "Knife",
        "code": DECK.code("knife#1"),
    } in lines


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("fight artur arseny artem yuri vs nikita", "side_too_large"),
        ("drug morphine#1 --use --to nikita", "giver_trait"),
        ("shoot artur pistol nikita --covered", "covered"),
        ("status knife#1", "not_a_badge"),
        ("undo nothing", "no_such_event"),
        ("assign knife#1 nikita", "not_a_blank"),
    ],
)
def test_a_refusal_exits_1_with_a_code_and_a_message_in_the_language(ask, line, why):
    answer = ask(f"{line} --lang ru")
    assert (answer.status, answer.json["refused"]) == (1, why)
    assert "о" in answer.json["message"]
    assert ask("log").lines == []


def test_names_may_share_words_and_hold_apostrophes(cli, ask, tmp_path):
    cli("new", tmp_path / "game")
    rows = "name,skills\nAnna,\nMaria,\nAnna Maria,sambo\nO'Brien,\nD'Arcy,boxing\n"
    (tmp_path / "game" / "characters.csv").write_text(rows)
    lines = ("Anna Maria vs Anna", '"Anna Maria/sambo" vs boxing', "O'Brien vs D'Arcy/Boxing")
    answers = [ask("fight", line, "--game", tmp_path / "game").json for line in lines]
    assert [[f["character"] for f in it["sides"][0]["fighters"]] for it in answers] == [
        *(["Anna Maria"], ["Anna Maria"], ["O'Brien"])
    ]


def test_a_reference_may_use_names_and_a_bare_one_asks_which_copy(ask):
    assert ask("fight Артём/Самбо vs Никита --lang ru").json["decider"] == "artem"
    assert ask("drug Морфин#1 --lang ru").json["status"] == "valid"
    assert "such as knife#1" in ask("revoke knife").json["message"]


def test_a_drugs_trait_holds_in_both_editions_of_the_demo(cli):
    assert cli("drug", "courage#1", "--use", "--to", "yuri", "--lang", "en").status == 0
    for language in ("en", "ru"):
        ruling = cli("fight", "yuri", "frenzy", "vs", "artur", "--lang", language, "--json")
        assert ruling.json["result"] == "side_1"
