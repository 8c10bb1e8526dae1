import random
import re
import shutil
from datetime import timedelta

import pytest
from msgspec.structs import replace

from terminal.journal import Journal, SyncResult, sync
from terminal.rules.events import ClockSetting, Revocation
from terminal.wording import say
from tests.computer import Board
from tests.journal.playing import FIRST_FORMAT
from tests.journal.terminals import (
    EVENING,
    KEY,
    contents,
    edit,
    event_files,
    ids,
    in_order,
    open_journal,
    room_for,
    write,
)

HOUR = timedelta(hours=1)


@pytest.fixture
def at(cli, tmp_path):
    def run(terminal, *words):
        place = ("--data", tmp_path / terminal, "--name", terminal)
        return cli(*words, "--game", FIRST_FORMAT / "game", *place)

    return run


def test_the_counts_are_events_that_the_other_side_lacked(bar, gate, stick):
    write(bar, 3)
    write(gate, 2)
    assert sync(bar, stick) == SyncResult(0, 3)
    assert sync(gate, stick) == SyncResult(3, 2)
    write(bar)
    assert sync(bar, stick) == SyncResult(2, 1)
    before = [path.read_bytes() for path in event_files(stick)]
    assert sync(bar, stick) == SyncResult(0, 0)
    assert [path.read_bytes() for path in event_files(stick)] == before


@pytest.mark.parametrize("seed", range(12))
def test_merging_in_any_order_ends_with_the_same_events(tmp_path, seed):
    chance, written = random.Random(seed), []
    journals = [open_journal(tmp_path / name) for name in ("bar", "gate", "cellar")]
    places = [*(journal.folder for journal in journals), tmp_path / "red", tmp_path / "blue"]
    for place in places:
        place.mkdir()
    for _ in range(40):
        index, roll = chance.randrange(3), chance.random()
        if roll < 0.55:
            written += write(journals[index])
        elif roll < 0.9:
            sync(journals[index], chance.choice(places))
        else:
            journals[index] = open_journal(journals[index].folder)
    for journal in chance.sample(journals, 3) + chance.sample(journals, 3):
        sync(journal, places[-1])
    for journal in journals:
        assert in_order(journal) == in_order(open_journal(journal.folder))
        assert set(journal.events) == set(written)


def test_a_cloned_card_is_a_terminal_of_its_own(bar, stick, tmp_path):
    write(bar, 2)
    bar.announce("files")
    clone = Journal(shutil.copytree(bar.folder, tmp_path / "clone"), KEY, "bar")
    clone.announce("files")
    write(bar)
    write(clone)
    for journal in (bar, clone, bar):
        sync(journal, stick)
    assert len(ids(bar) & ids(clone)) == 4
    assert [(peer.name, peer.is_self) for peer in bar.peers()] == [("bar", True), ("bar", False)]


def test_diverged_copies_of_one_file_lose_nothing(bar, stick):
    written = write(bar)
    [path] = event_files(bar.folder)
    written += write(bar)
    sync(bar, stick)
    bar.files.folder.write(path.name, [written[0], replace(written[0], id="divergence")])
    journal = open_journal(bar.folder)
    assert sync(journal, stick) == SyncResult(1, 1)
    written += write(bar)
    assert ids(open_journal(bar.folder)) == {"divergence", *(event.id for event in written)}


def test_a_running_terminal_sees_a_sync_made_straight_with_its_folder(bar, gate):
    write(bar, 2)
    write(gate)
    assert sync(bar, gate.folder) == SyncResult(1, 2)
    gate.refresh()
    assert ids(gate) == ids(bar)


def test_a_sticks_own_files_are_left_alone_and_ours_suit_fat(bar, stick):
    shutil.copytree(FIRST_FORMAT / "game", stick / "game")
    for name in ("System Volume Information/x", "journal/._events-0123456789abcdef.json"):
        (stick / name).parent.mkdir()
        (stick / name).write_text("theirs")
    before = contents(stick)
    write(bar)
    bar.announce("files")
    assert sync(bar, stick) == SyncResult(0, 1)
    assert before.items() < contents(stick).items()
    assert all(re.fullmatch(r"[a-z0-9.-]+", it.name) for it in contents(stick).keys() - before)


def test_two_games_share_a_stick_without_mixing(bar, stick, tmp_path):
    other = open_journal(tmp_path / "other", b"another key")
    write(other)
    sync(other, stick)
    before = contents(stick)
    write(bar)
    result = sync(bar, stick)
    assert (result.received, result.sent) == (0, 1)
    assert {say(why, "en") for _, why in result.rejected} == {"it belongs to another game"}
    assert before.items() < contents(stick).items()


def test_nothing_is_sent_into_another_games_data_folder(bar, tmp_path):
    write(open_journal(tmp_path / "other", b"another key"))
    before = contents(tmp_path / "other")
    write(bar)
    assert sync(bar, tmp_path / "other").rejected
    assert contents(tmp_path / "other") == before


def test_a_newer_format_on_the_stick_is_rejected_and_never_overwritten(bar, stick):
    write(bar)
    sync(bar, stick)
    [path] = event_files(stick)
    path.write_bytes(path.read_bytes().replace(b'"format":3', b'"format":4'))
    before = contents(stick)
    [(_, why)] = sync(bar, stick).rejected
    assert "newer version" in say(why, "en")
    assert path.read_bytes() == before[path]


def test_an_unknown_kind_of_event_is_rejected_and_never_taken_in(bar, gate, stick):
    class Later(Revocation, tag="teleport"):
        pass

    gate.append(Later("knife#1"))
    [path] = event_files(gate.folder)
    shutil.copytree(path.parent, stick / "journal", ignore=shutil.ignore_patterns(".*"))
    for place in (gate.folder, stick, stick):
        [(name, why)] = sync(bar, place).rejected
        assert (name, event_files(bar.folder)) == (path.name, [])
        assert "newer version" in say(why, "en")


def test_word_of_a_terminal_travels_second_hand_and_the_latest_wins(stick, tmp_path):
    bar, gate, cellar = (
        open_journal(tmp_path / name, computer=Board()) for name in ("bar", "gate", "cellar")
    )
    bar.announce("old files")
    sync(bar, stick)
    bar.append(ClockSetting(EVENING), date=EVENING - HOUR)
    bar.announce("new files")
    sync(gate, bar.folder)
    cellar.announce("new files")
    sync(cellar, gate.folder)
    sync(cellar, stick)
    assert [(it.name, it.last_heard, it.fingerprint) for it in cellar.peers()] == [
        ("cellar", EVENING, "new files"),
        ("bar", EVENING - HOUR, "new files"),
    ]


def test_edited_word_of_a_terminal_is_rejected(bar, gate, stick):
    bar.announce("files")
    sync(bar, stick)
    [path] = stick.glob("journal/peer-*")
    path.write_bytes(edit(path.read_bytes()))
    assert (len(sync(gate, stick).rejected), gate.peers()) == (1, [])


def test_a_dose_used_on_two_terminals_is_flagged_with_who_where_and_when(at, stick):
    at("bar", "drug", "morphine#1", "--use", "--to", "anna", "--at", "2027-03-06 19:30")
    at("gate", "drug", "morphine#1", "--use", "--to", "boris", "--at", "2027-03-06 19:40")
    first = at("bar", "sync", stick, "--json")
    nothing = {key: [] for key in ("conflicts", "doubts", "disputes", "tables", "rejected")}
    assert first.json == {"received": 0, "sent": 1, **nothing}
    [conflict] = at("gate", "sync", stick, "--json").json["conflicts"]
    assert conflict["ref"] == "morphine#1"
    assert [(use["to"], use["terminal"], use["at"]) for use in conflict["uses"]] == [
        ("anna", "bar", "2027-03-06T19:30:00"),
        ("boris", "gate", "2027-03-06T19:40:00"),
    ]
    assert "Boris at gate, 2027-03-06 19:40" in at("bar", "sync", stick).out


def test_the_command_says_that_it_restored_a_damaged_file(at, stick, tmp_path):
    at("bar", "drug", "morphine#1", "--use")
    at("bar", "sync", stick)
    event_files(tmp_path / "bar")[0].write_bytes(b"")
    assert "is set aside" in at("bar", "log").err
    assert "files restored: 1" in at("bar", "sync", stick).out
    answer = at("bar", "drug", "morphine#1", "--json")
    assert (answer.json["status"], answer.err) == ("spent", "")


def test_a_missing_folder_is_refused_and_not_made(at, tmp_path):
    answer = at("bar", "sync", tmp_path / "unplugged", "--json")
    assert (answer.status, answer.json["refused"]) == (1, "no_folder")
    assert not (tmp_path / "unplugged").exists()


def test_a_stick_that_takes_nothing_still_gives_and_the_command_fails(at, stick):
    at("gate", "drug", "morphine#1", "--use")
    at("gate", "sync", stick)
    at("bar", "fight", "anna/sambo", "vera/brawl", "vs", "boris/boxing", "--record")
    with room_for(2000):
        answer = at("bar", "sync", stick, "--json")
    assert answer.status == 1
    assert answer.json.items() >= {"received": 1, "sent": 0, "refused": "disk"}.items()


def test_the_sticks_journal_folder_may_be_named_itself_and_a_renamed_file_is_reported(
    bar, gate, stick
):
    write(bar, 2)
    sync(bar, stick)
    [original] = (stick / "journal").glob("events-*")
    copy = shutil.copy(original, original.with_stem(f"{original.stem} (1)"))
    result = sync(gate, stick / "journal")
    assert (result.received, [name for name, _ in result.rejected]) == (2, [copy.name])
