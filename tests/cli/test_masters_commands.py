"""What the desk does, by command."""

import json
from datetime import datetime, timedelta

import pytest

from terminal.gamefiles import load_demo
from terminal.journal import Journal
from terminal.rules.events import Undo

DUEL = "fight artem/sambo vs nikita artur --record"


@pytest.fixture
def ask(cli):
    return lambda line, *more: cli(*line.split(), *more, "--json")


@pytest.fixture
def health(ask):
    return lambda *people: [ask(f"status {who}").json["health"] for who in people]


def test_health_wounds_and_heals_even_with_the_badge_revoked(ask, health):
    ask("revoke nikita")
    event = ask("health nikita --wound 2").json
    assert event == ask("log").lines[-1]
    assert (event["kind"], event["cause"], event["by"]) == ("health", "master", None)
    assert event["wounds"] == [{"character": "nikita", "damage": 2}]
    assert health("nikita") == [1]
    ask("health nikita --heal 99")
    assert health("nikita") == [3]


@pytest.mark.parametrize(
    ("ruling", "healths"),
    [
        ("side_2", [2, 3, 3]),
        ("side_1 --hit artur --damage 3", [3, 3, 0]),
        ("side_2 --damage 0", [3, 3, 3]),
        ("DRAW", [3, 3, 3]),
    ],
)
def test_overrule_replaces_the_rounds_wounds(ask, health, ruling, healths):
    round_ = ask(DUEL).json["event"]
    event = ask(f"overrule {round_} {ruling}").json
    assert (event["kind"], event["round"], event) == ("overrule", round_, ask("log").lines[-1])
    assert health("artem", "nikita", "artur") == healths


def test_overrule_needs_a_round_in_force_and_a_loser_from_it(ask):
    round_, wound = ask(DUEL).json["event"], ask("health yuri --wound 1").json["id"]
    lines = ["nothing draw", f"{wound} draw", f"{round_} side_2 --hit nikita"]
    refusals = [ask(f"overrule {line}").json["refused"] for line in lines]
    ask(f"undo {round_}")
    refusals.append(ask(f"overrule {round_} draw").json["refused"])
    assert refusals == ["no_such_event", "not_a_round", "not_a_loser", "already_undone"]
    assert len(ask("log").lines) == 3


@pytest.mark.parametrize(
    ("act", "choice"),
    [
        ("Disarm --hit artur", ("action", "disarm", "artur")),
        ("disarm", ("action", "disarm", "nikita")),
        ("mercy", ("mercy", None, None)),
        ("пощада", ("mercy", None, None)),
    ],
)
def test_act_records_the_winners_choice_in_place_of_damage(ask, health, act, choice):
    plain = ask(DUEL.removesuffix(" --record")).json
    answer = ask(f"{DUEL} --act {act}").json
    round_, chosen = ask("log").lines
    assert answer == plain | {"event": round_["id"]}
    assert (chosen["round"], chosen["act"], chosen["action"], chosen["target"]) == (
        round_["id"],
        *choice,
    )
    assert health("nikita", "artur") == [3, 3]


def test_an_action_that_the_card_lacks_records_nothing(ask):
    answer = ask(f"{DUEL} --act dance")
    assert (answer.status, answer.json["refused"]) == (1, "no_such_action")
    assert "disarm" in answer.json["message"]
    assert ask("log").lines == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2027-03-06 19:30", "2027-03-06T19:30:00"),
        ("06.03.2027 19:30:15", "2027-03-06T19:30:15"),
        ("202703061930", "2027-03-06T19:30:00"),
        ("0:05", "2027-03-02T00:05:00"),
        ("2345", "2027-03-01T23:45:00"),
    ],
)
def test_clock_is_set_as_at_the_desk(ask, typed, meant):
    ask("clock 2027-03-01 23:55")
    assert ask("clock", typed).json == {"time": meant, "confirmed": True}
    assert ask("clock").json["time"][:15] == meant[:15]
    assert ask("log").lines[-1]["at"] == meant


def test_clock_now_returns_to_the_systems_time_and_moves_no_timer(cli, ask):
    ask("clock 2031-01-01 12:00")
    ask("drug poison#1 --use --to nikita")
    before = datetime.now() - timedelta(seconds=2)
    assert before <= datetime.fromisoformat(ask("clock now").json["time"]) <= datetime.now()
    assert "Slow poison: 15 min more" in cli("status", "nikita").out
    dose = ask("log").lines[1]
    assert (dose["at"][:4], dose["corrected"][:4]) == ("2031", str(before.year))


def test_sync_and_clock_warn_of_a_clock_that_differs(ask, tmp_path):
    bar, gate = (f"--data {tmp_path / name} --name {name}" for name in ("bar", "gate"))
    ask(f"clock 2027-03-06 19:00 {bar}")
    ask(f"clock 2027-03-06 22:01 {gate}")
    assert "clocks" not in ask(f"sync {tmp_path} {gate}").json
    [other] = ask(f"sync {tmp_path} {bar}").json["clocks"]
    assert (other["terminal"], other["ahead"] // 3600) == ("gate", 3)
    assert "The clock at gate is at least 3 h" in ask(f"clock {bar}").err


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("health nikita", "either --heal or --wound"),
        ("health nikita --heal 1 --wound 1", "either --heal or --wound"),
        ("health nikita --heal 0", "a whole number from 1"),
        ("health nikita --wound 99999999999999999999", "a whole number from 1"),
        ("overrule x draw --damage 1", "A draw wounds nobody"),
        ("overrule x both_hit", "side_1, side_2, draw"),
        ("fight sambo vs boxing --act disarm", "--act needs --record"),
        ("clock 2027-03-06", "no time of day"),
        ("clock 25:61", "not a time"),
        ("clock teatime", "not a time"),
    ],
)
def test_wrong_usage_names_the_cause_and_records_nothing(ask, line, why):
    answer = ask(line)
    assert (answer.status, why in answer.err, ask("log").lines) == (2, True, [])


@pytest.mark.parametrize("typed", ["1927-03-06 19:30", "020703061930"])
def test_a_mistyped_year_is_refused(ask, typed):
    assert ask("clock", typed).json["refused"] == "wrong_year"


def test_a_chain_of_a_thousand_undos_is_read_like_any_other(cli, ask, health, tmp_path):
    data = tmp_path / "data"
    last = ask(f"{DUEL} --data {data}").json["event"]
    journal = Journal(data, load_demo("en").key, "bar")
    chain = [Undo("", id=journal.new_id()) for _ in range(1201)]
    targets = [last, *(undo.id for undo in chain)]
    journal.append(*(Undo(target, id=it.id) for target, it in zip(targets, chain, strict=False)))
    assert ask(f"status nikita --data {data}").json["health"] == 3
    *_, restored, undone = cli("log", "--data", data).out.splitlines()
    assert ("Restored: Artem" in restored, "Undone: Artem" in undone) == (True, True)
    assert cli("report", "--out", tmp_path / "debrief.html", "--data", data).status == 0
    assert json.loads(ask(f"undo {chain[-1].id} --data {data}").out)["kind"] == "undo"
    assert ask(f"status nikita --data {data}").json["health"] == 2
