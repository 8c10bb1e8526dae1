import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tinydb import TinyDB

from terminal.journal import Journal
from terminal.journal.files import RECORDS_PER_FILE
from terminal.rules.events import Assignment
from terminal.wording import UserError
from tests.journal.terminals import (
    KEY,
    contents,
    event_files,
    ids,
    in_order,
    open_journal,
    write,
)

AWKWARD = st.text() | st.sampled_from(['","data":{', '"},\n"2":{', "\\", "\u2028"])


def test_any_text_reads_back_as_it_was_written(tmp_path_factory):
    @given(AWKWARD, AWKWARD, AWKWARD | st.none())
    def check(terminal, ref, revokes):
        folder = tmp_path_factory.mktemp("journal")
        event = Journal(folder, KEY, terminal).append(Assignment("blank#1", ref, None, revokes))
        assert (event.terminal, event.ref, event.revokes) == (terminal, ref, revokes)
        assert list(open_journal(folder).events) == [event]

    check()


def test_plain_tinydb_reads_a_file(bar):
    [event] = write(bar)
    with TinyDB(*event_files(bar.folder), access_mode="r") as database:
        [document] = database.table("events")
    assert (document["id"], document["ref"]) == (event.id, "card#0")


def test_files_stay_small_and_events_of_one_instant_keep_their_order(bar):
    written = write(bar, RECORDS_PER_FILE + 1)
    sizes = [len(json.loads(path.read_bytes())["events"]) for path in event_files(bar.folder)]
    assert sorted(sizes) == [1, RECORDS_PER_FILE]
    assert in_order(open_journal(bar.folder)) == written


def test_processes_see_each_others_events_once_each_in_order_of_arrival(bar):
    other, written = open_journal(bar.folder), []
    for _ in range(20):
        written += write(bar) + write(other)
    bar.refresh()
    assert list(bar.events) == list(other.events) == written


def test_a_file_copied_in_by_hand_is_noticed(bar, gate):
    write(bar)
    [event] = write(gate)
    [path] = event_files(gate.folder)
    path.rename(bar.folder / "journal" / path.name)
    bar.refresh()
    assert event.id in ids(bar)


def test_reading_creates_nothing(bar):
    bar.refresh()
    assert (list(bar.events), bar.peers(), bar.warnings) == ([], [], [])
    assert not bar.folder.exists()


def test_a_held_lock_is_a_refusal_to_write_but_not_to_read(bar):
    with bar.locked():
        written = write(bar)
        other = open_journal(bar.folder, patience=0.02)
        with pytest.raises(UserError, match="Another program"):
            write(other)
        assert list(other.events) == written
    assert write(other)[0].serial > written[0].serial


def test_a_file_in_place_of_the_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="it is a file, not a folder"):
        open_journal(tmp_path / "file")


def test_another_games_journal_is_refused_untouched(bar):
    write(bar)
    before = contents(bar.folder)
    with pytest.raises(UserError, match="another game's journal"):
        open_journal(bar.folder, b"another key")
    assert contents(bar.folder) == before


def test_a_newer_format_is_refused_untouched(bar):
    write(bar)
    [path] = event_files(bar.folder)
    path.write_bytes(path.read_bytes().replace(b'"format":3', b'"format":4'))
    before = contents(bar.folder)
    with pytest.raises(UserError, match="newer version"):
        open_journal(bar.folder)
    assert contents(bar.folder) == before
