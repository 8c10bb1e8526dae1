"""Rules 52 to 54."""

from tests.tables import time_of

NIGHT = 600


def test_rule_52_no_timer_runs_in_a_pause(bar):
    bar.at(0, "health bob --wound 3")
    bar.at(0, "drug poison#1 --use --to cid")
    bar.at(0, "fight ann rest#1 vs hit --record")
    assert [bar.refusal(4, it) for it in ("resume", "pause", "pause")] == [
        "not_paused",
        None,
        "paused",
    ]
    assert bar.status(NIGHT, "bob", "state", "dies_at", "paused") == ("down", None, True)
    bar.at(NIGHT, "resume")
    assert bar.status(NIGHT, "bob", "dies_at", "paused") == (time_of(NIGHT + 6), False)
    assert [bar.status(NIGHT + it, "cid", "health") for it in (5, 6)] == [3, 1]
    fights = [bar.at(NIGHT + it, "fight ann rest#1 vs cid")["result"] for it in (5, 6)]
    assert fights == ["side_2", "side_1"]


def test_rule_52_play_is_refused_and_checks_and_rulings_go_on(bar):
    bar.at(0, "pause")
    play = (
        "fight ann hit vs cid --record",
        "shoot ann pistol cid",
        "drug milk#1 --use",
        "skill ann/aid",
    )
    assert {bar.refusal(1, it) for it in play} == {"paused"}
    others = (
        "fight ann hit vs cid",
        "drug milk#1",
        "health bob --wound 1",
        "effect bob --give stun",
    )
    assert {bar.refusal(1, it) for it in others} == {None}


def test_rule_52_a_pause_dated_back_saves_the_dying_until_it_is_undone(bar):
    bar.at(0, "health bob --wound 3")
    assert bar.status(NIGHT, "bob", "state") == "dead"
    pause = bar.at(5, "pause")["id"]
    assert bar.status(NIGHT, "bob", "state") == "down"
    bar.at(NIGHT, f"undo {pause}")
    assert bar.status(NIGHT, "bob", "state") == "dead"


def test_rule_52_play_that_had_not_heard_of_the_pause_stands_and_is_a_dispute(bar, gate):
    pause = bar.at(0, "pause")["id"]
    dose = gate.at(5, "drug poison#1 --use --to bob")["event"]
    bar.at(NIGHT, "resume")
    bar.sync(gate)
    assert [gate.status(NIGHT + it, "bob", "health") for it in (9, 10)] == [3, 1]
    assert bar.sync(gate)["disputes"] == [[pause, dose]]


def test_rule_53_what_is_dated_ahead_does_nothing_for_the_present(bar):
    bar.run("health", "bob", "--wound", 1)
    for command in ("pause", "start"):
        bar.run(command, "--at", "2099-01-01 02:00")
    now = bar.run("status", "bob", "--json").json
    assert (now["health"], now["paused"]) == (2, False)


def test_rule_53_a_new_run_has_everything_whole_but_lost_cards(bar, tmp_path):
    for line in (
        "health bob --wound 3",
        "drug salve#1 --use --to bob --by ann",
        "fight ann/once vs cid --record",
        "revoke salve#2",
        "pause",
    ):
        bar.at(0, line)
    bar.at(NIGHT, "start")
    assert bar.status(NIGHT, "bob", "health", "paused") == (3, False)
    assert [bar.at(NIGHT, f"drug salve#{n}")["status"] for n in (1, 2)] == ["valid", "revoked"]
    assert bar.at(NIGHT, "fight ann/once vs cid --record")["result"] == "side_1"
    assert bar.status(NIGHT - 1, "bob", "health") == 1
    assert bar.kinds("--run", 2) == ["start", "round"]
    assert bar.kinds("--run", 1) == ["health", "dose", "round", "revoke", "pause"]
    assert bar.run("log", "--run", 3, "--json").json["refused"] == "no_such_run"
    bar.run("report", "--run", 2, "--out", tmp_path / "second.csv")
    assert len((tmp_path / "second.csv").read_text().splitlines()) == 3


def test_rule_53_an_old_stick_adds_only_to_the_old_run(bar, gate):
    gate.at(0, "health bob --wound 3")
    gate.at(0, "drug milk#1 --use")
    bar.at(NIGHT, "start")
    bar.at(NIGHT, "drug milk#1 --use")
    merged = bar.sync(gate)
    assert (merged["conflicts"], merged["doubts"], merged["disputes"]) == ([], [], [])
    assert [bar.status(it, "bob", "state") for it in (NIGHT - 1, NIGHT)] == ["dead", "up"]


def test_rule_53_starts_on_two_terminals_are_one_and_are_undone_together(bar, gate):
    bar.at(0, "health cid --wound 1")
    bar.at(10, "start")
    bar.at(20, "health bob --wound 1")
    second = gate.at(40, "start")["id"]
    bar.sync(gate)
    assert [gate.status(50, it, "health") for it in ("bob", "cid")] == [2, 3]
    bar.at(60, f"undo {second}")
    assert bar.status(60, "cid", "health") == 2
    assert [it["undone"] for it in bar.run("log", "--json").lines if it["kind"] == "start"] == [
        True
    ] * 2


def test_rule_53_a_start_that_knew_of_the_last_is_another_run(bar, gate):
    bar.at(10, "start")
    bar.at(20, "health bob --wound 1")
    gate.sync(bar)
    gate.at(40, "start")
    assert gate.status(50, "bob", "health") == 3


def test_rule_53_a_time_of_day_expires_once_in_each_run(bar):
    bar.at(0, "drug salve#1 --use --to bob --elsewhere")
    assert [bar.at(it, "drug milk#1")["status"] for it in (389, 390, 1440)] == [
        "valid",
        "expired",
        "expired",
    ]
    bar.at(1440, "start")
    assert [bar.at(1440 + it, "drug milk#1")["status"] for it in (389, 390)] == ["valid", "expired"]


def test_rule_54_a_silence_counts_as_game_time_until_it_is_called_a_pause(bar):
    bar.at(0, "health bob --wound 3")
    bar.at(4, "drug milk#1 --use")
    assert bar.refusal(183, "silence") == "no_silence"
    assert bar.at(NIGHT, "silence") == {
        "since": time_of(4),
        "until": time_of(NIGHT),
        "dying": ["bob"],
    }
    assert "silence" in bar.run("status", "--at", time_of(NIGHT)).err
    bar.run("silence", "pause", "--at", time_of(NIGHT))
    assert bar.status(NIGHT, "bob", "dies_at") == time_of(NIGHT + 6)
    assert bar.refusal(NIGHT, "silence") == "no_silence"


def test_rule_54_the_question_outlasts_the_mornings_first_play(bar):
    bar.at(0, "health bob --wound 3")
    bar.at(NIGHT, "fight ann hit vs cid --record")
    bar.run("silence", "start", "--at", time_of(NIGHT + 5))
    assert [bar.status(NIGHT + 5, it, "health") for it in ("bob", "cid")] == [3, 2]
    assert bar.status(NIGHT - 5, "bob", "state") == "down"


def test_rule_54_game_time_is_an_answer_too(bar):
    bar.at(0, "health bob --wound 3")
    assert bar.at(NIGHT, "silence game")["kind"] == "game_time"
    assert (bar.refusal(NIGHT + 1, "silence"), bar.status(NIGHT, "bob", "state")) == (
        "no_silence",
        "dead",
    )


def test_rule_54_nothing_is_asked_if_everyone_was_whole(bar):
    bar.at(0, "drug milk#1 --use --to bob")
    assert bar.refusal(NIGHT, "silence") == "no_silence"


def test_rule_54_calling_a_silence_a_pause_does_not_end_the_pause_that_followed_it(bar):
    bar.at(0, "health bob --wound 3")
    bar.at(600, "pause")
    bar.at(605, "silence pause")
    assert bar.status(630, "bob", "paused", "state") == (True, "down")


def test_rule_54_a_silence_can_follow_a_start(bar):
    bar.write(
        characters="name,effects\nann,doom",
        skills="name,power\nhit,1",
        effects="name,delay,state\ndoom,240,dead",
    )
    bar.run("start", "--at", "2020-01-01 22:00")
    assert bar.run("silence", "--json").json["dying"] == ["ann"]
    debrief = bar.run("report", "--out", bar.data / "debrief.html")
    assert "Nothing was played" in debrief.err
    assert "Nothing was played" in (bar.data / "debrief.html").read_text()


def test_rule_53_an_old_stick_does_not_draw_this_runs_chances_again(bar):
    cast = [f"c{number}" for number in range(30)]
    bar.write(
        characters="name,effects\n" + "\n".join(f"{it},plague" for it in cast),
        skills="name,power\nhit,1",
        effects="name,state,target,otherwise\nplague,dead,chance 50%,nothing",
    )
    gate, month = bar.other("gate"), 30 * 24 * 60
    gate.at(-month, "start")
    bar.at(0, "start")
    before = [bar.status(1, it, "state") for it in cast]
    bar.sync(gate)
    assert [bar.status(1, it, "state") for it in cast] == before
    assert [gate.status(1 - month, it, "state") for it in cast] != before
