import errno
import itertools
import os
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from terminal.journal import Journal, merging, sync
from terminal.rules.events import Revocation
from terminal.upkeep.sticks import auto_sync
from terminal.upkeep.sticks.auto_sync import (
    FAILED,
    LINGER,
    NOT_RELEASED,
    PARTLY_SYNCED,
    PULLED_TOO_SOON,
    REST,
    RETRY,
    SYNCED,
    WORKING,
    AutoSync,
)
from terminal.upkeep.sticks.syncing import sync_with_stick
from terminal.wording import UserError
from tests.deploy.scripts import wait_for
from tests.journal.terminals import edit
from tests.upkeep.games import write_game
from tests.upkeep.standins import Flash, Hub
from tests.upkeep.test_swap import before_each_disk_change


class Room:
    """A terminal: the kiosk's journal, and the watcher beside it."""

    def __init__(self, folder, *refs, key=b"key", in_use=()):
        def open_journal():
            return Journal(folder, key, folder.name, patience=0.5)

        self.journal, self.time, self.logged = open_journal(), 1000.0, []
        self.sticks = AutoSync(open_journal, "files", self.logged.append, in_use, lambda: self.time)
        self.record(*refs)

    def record(self, *refs):
        for ref in refs:
            self.journal.append(Revocation(ref))

    def wait(self, seconds=0):
        self.time += seconds
        self.sticks.look()
        self.sticks.look()
        return self.sticks.status

    @property
    def refs(self):
        self.journal.refresh()
        return {event.ref for event in self.journal.events}


@pytest.fixture
def hub(monkeypatch):
    return Hub(monkeypatch)


@pytest.fixture
def bar(tmp_path):
    return Room(tmp_path / "bar", "bar#1")


@pytest.fixture
def gate(tmp_path):
    return Room(tmp_path / "gate", "gate#1")


@pytest.fixture
def courier(tmp_path, gate):
    flash = Flash(tmp_path, "courier")
    sync(gate.journal, flash.files)
    return flash


def carried(flash):
    copy = shutil.copytree(flash.files, flash.files.with_name("copy"))
    try:
        return {event.ref for event in Journal(copy, b"key", "reader").events}
    finally:
        shutil.rmtree(copy)


def refuse(verb):
    def before(call):
        if call == verb:
            raise UserError("program", "refused")

    return before


def test_a_stick_carries_events_between_rooms_with_nobody_at_the_desk(hub, bar, gate, courier):
    for room in (bar, gate):
        hub.plug_in(courier)
        assert room.wait() == SYNCED
        assert not courier.is_mounted
        hub.pull_out()
        assert room.wait() is None
    assert bar.refs == gate.refs == {"bar#1", "gate#1"}
    assert {(it.name, it.fingerprint) for it in gate.journal.peers()} == {
        ("bar", "files"),
        ("gate", "files"),
    }


def test_it_goes_through_the_systems_programs_and_first_mounts_read_only(port, programs, bar, gate):
    sync(gate.journal, port.files)
    assert bar.wait() == SYNCED
    assert [call.split()[-1] for call in programs.calls("udisksctl")[::2]] == [
        "noexec,ro",
        "noexec",
    ]
    assert "gate#1" in bar.refs
    assert not port.is_mounted


def test_it_never_says_pull_while_the_stick_is_mounted(hub, bar, courier):
    said = set()
    hub.plug_in(courier)
    with before_each_disk_change(
        lambda: courier.is_mounted and said.add(bar.sticks.status is SYNCED)
    ):
        bar.wait()
        bar.record("bar#2")
        assert bar.wait(REST) == SYNCED
    assert said == {False}


def test_a_stick_left_in_takes_each_new_event_and_is_otherwise_not_touched(hub, bar, courier):
    hub.plug_in(courier)
    bar.wait()
    hub.calls.clear()
    assert bar.wait(3600) == SYNCED
    assert hub.calls == []
    bar.record("bar#2")
    bar.wait()
    assert "bar#2" in carried(courier)
    bar.record("bar#3")
    bar.wait(REST - 1)
    assert "bar#3" not in carried(courier)
    bar.wait(1)
    assert "bar#3" in carried(courier)


def test_an_event_recorded_in_the_middle_of_a_sync_is_not_forgotten(hub, bar, courier):
    hub.plug_in(courier)
    hub.before = lambda _: hub.calls[-2:] == ["write", "unmount"] and bar.record("late#1")
    bar.wait()
    hub.before = lambda _: None
    bar.wait(REST)
    assert "late#1" in carried(courier)


def test_the_backup_gets_what_a_second_stick_brings(hub, bar, courier, tmp_path):
    backup = Flash(tmp_path, "backup")
    sync(bar.journal, backup.files)
    hub.plug_in(backup)
    bar.wait()
    hub.plug_in(courier, "b")
    assert bar.wait(REST) == bar.wait(REST) == SYNCED
    assert carried(backup) == carried(courier) == {"bar#1", "gate#1"}


def blank(top):
    pass


def photos(top):
    (top / "journal").write_text("Dear diary")


def this_games_files(top):
    write_game(top)
    (top / "journal").mkdir()


def another_games_journal(top):
    sync(Room(top.parent / "elsewhere", "other#1", key=b"other").journal, top)


def a_forged_journal(top):
    sync(Room(top.parent / "elsewhere", "cheat#1").journal, top)
    for file in (top / "journal").iterdir():
        file.write_bytes(edit(file.read_bytes()))


@pytest.mark.parametrize("desktop", [False, True])
@pytest.mark.parametrize(
    "fill", [blank, photos, this_games_files, another_games_journal, a_forged_journal]
)
def test_any_other_stick_is_looked_at_once_and_left_as_it_was(hub, bar, tmp_path, fill, desktop):
    flash = Flash(tmp_path, "stranger")
    fill(flash.files)
    before = flash.contents()
    hub.plug_in(flash)
    bar.sticks.look()
    if desktop:
        flash.files.rename(flash.folder)
    assert bar.wait() is None
    bar.record("bar#2")
    assert bar.wait(3600) is None
    assert hub.calls == ([] if desktop else ["read", "unmount"])
    assert (flash.contents(), flash.is_mounted) == (before, desktop)
    assert bar.refs == {"bar#1", "bar#2"}


def test_a_stick_that_is_not_fat_is_not_even_mounted(hub, bar, courier):
    courier.format = "other"
    hub.plug_in(courier)
    assert (bar.wait(), hub.calls) == (None, [])


def test_a_stick_that_the_game_runs_from_is_left_alone(hub, courier, tmp_path):
    courier.files.rename(courier.folder)
    hub.plug_in(courier)
    assert Room(tmp_path / "laptop", in_use=[courier.folder / "game"]).wait() is None
    assert hub.calls == []


@pytest.mark.parametrize("serial", ["courier", "another"])
def test_a_stick_slipped_into_the_same_port_is_not_written_to(hub, bar, courier, tmp_path, serial):
    hub.plug_in(courier)
    bar.wait()
    stranger = Flash(tmp_path, "stranger")
    stranger.name = serial
    hub.plug_in(stranger)
    bar.record("bar#2")
    assert bar.wait(REST) != SYNCED
    assert stranger.contents() == {}


def test_a_blank_stick_that_the_desk_has_synced_is_kept_up_to_date(hub, bar, tmp_path):
    flash = Flash(tmp_path, "new")
    hub.plug_in(flash)
    bar.wait()
    with bar.sticks.paused():
        sync_with_stick(bar.journal)
    bar.record("bar#2")
    hub.calls.clear()
    assert (bar.wait(REST - 1), hub.calls) == (None, [])  # the master may be pulling it out
    assert bar.wait(1) == SYNCED
    assert carried(flash) == {"bar#1", "bar#2"}


def test_a_stick_pulled_at_any_step_loses_nothing_and_is_never_called_synced(hub, tmp_path):
    said = []
    for step in itertools.count():
        home = tmp_path / str(step)
        bar, gate = Room(home / "bar", "bar#1"), Room(home / "gate", "gate#1")
        flash, steps = Flash(home, "courier"), itertools.count()
        sync(gate.journal, flash.files)
        hub.plug_in(flash)

        def pull(steps=steps, step=step, flash=flash):
            if flash.is_mounted and hub.calls[-1] == "write" and next(steps) == step:
                hub.pull_out()

        with before_each_disk_change(pull):
            status = bar.wait()
        if hub.plugged:
            break
        said.append(status)
        assert not flash.folder.exists()  # nothing was written where the stick had been
        assert "gate#1" in carried(flash)
        hub.plug_in(flash)
        assert bar.wait() == SYNCED
        assert bar.refs == carried(flash) == {"bar#1", "gate#1"}
        assert not list(flash.files.rglob("*.tmp"))
    assert step > 20
    assert said == [PULLED_TOO_SOON] * step


def test_a_stick_pulled_too_soon_is_asked_for_for_a_while(hub, bar, courier):
    hub.plug_in(courier)
    hub.before = lambda call: call == "write" and hub.pull_out()
    assert bar.wait() == bar.wait(LINGER - 1) == PULLED_TOO_SOON
    assert bar.wait(1) is None


def test_a_file_torn_by_a_pull_is_mended_by_a_terminal_that_has_it(hub, bar, gate, courier):
    [file] = courier.files.rglob("events*")
    file.write_bytes(file.read_bytes()[:150])
    hub.plug_in(courier)
    assert bar.wait() == PARTLY_SYNCED
    gate.wait()
    assert carried(courier) == {"bar#1", "gate#1"}


def test_a_full_stick_still_gives_its_events_and_is_tried_again(hub, bar, courier, monkeypatch):
    def replace(draft, path, rename=os.replace):
        if Path(path).is_relative_to(courier.folder):
            raise OSError(errno.ENOSPC, "full")
        rename(draft, path)

    hub.plug_in(courier)
    with monkeypatch.context() as full:
        full.setattr(os, "replace", replace)
        assert bar.wait() == FAILED
    assert "gate#1" in bar.refs
    assert not courier.is_mounted
    assert bar.wait(RETRY - 1) == FAILED
    assert bar.wait(1) == SYNCED


@pytest.mark.parametrize(
    ("verb", "status"), [("read", None), ("write", FAILED), ("unmount", NOT_RELEASED)]
)
def test_a_refusal_by_the_system_is_told_truthfully_and_tried_again(
    hub, bar, courier, verb, status
):
    hub.plug_in(courier)
    hub.before = refuse(verb)
    assert bar.wait() == status
    hub.before = lambda _: None
    assert bar.wait(RETRY) == SYNCED
    assert not courier.is_mounted


def test_the_kiosk_can_record_at_every_touch_of_the_stick(hub, bar, courier, monkeypatch):
    """So however slow the stick is, no turn waits for it."""
    touches = itertools.count()

    def meanwhile(action):
        def act(*arguments, **settings):
            if any(str(courier.folder) in str(it) for it in arguments):
                bar.record(f"turn#{next(touches)}")
            return action(*arguments, **settings)

        return act

    monkeypatch.setattr(os, "replace", meanwhile(os.replace))
    monkeypatch.setattr(Path, "open", meanwhile(Path.open))
    hub.plug_in(courier)
    assert bar.wait() == SYNCED
    assert next(touches) >= 6


def test_the_kiosk_can_record_between_any_two_files_that_arrive(hub, bar, tmp_path, monkeypatch):
    """So however much a stick brings, a turn waits for one file at most."""
    flash, received = Flash(tmp_path, "courier"), []
    for number in range(3):
        sync(Room(tmp_path / f"room {number}", f"room#{number}").journal, flash.files)

    def pause(seconds):
        bar.record(f"turn#{len(received)}")
        received.append(sum(ref.startswith("room") for ref in bar.refs))

    monkeypatch.setattr(merging, "time", SimpleNamespace(sleep=pause))
    hub.plug_in(flash)
    assert bar.wait() == SYNCED
    assert set(received) == {0, 1, 2, 3}


def test_a_stuck_stick_holds_up_neither_play_nor_leaving(hub, bar, courier, monkeypatch):
    monkeypatch.setattr(auto_sync, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(auto_sync, "_LAST_SYNC", 0.01)
    freed = threading.Event()
    hub.before = lambda call: call == "write" and freed.wait(60)
    hub.plug_in(courier)
    bar.sticks.start()
    wait_for(lambda: "write" in hub.calls)
    bar.record("bar#2")
    bar.sticks.stop()
    assert bar.sticks.status == WORKING
    freed.set()
    wait_for(lambda: bar.sticks.status == SYNCED)
    assert "bar#2" in carried(courier)


def test_an_unexpected_error_is_logged_and_the_watch_goes_on(hub, bar, courier, monkeypatch):
    monkeypatch.setattr(auto_sync, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(auto_sync, "RETRY", 0)
    hub.before = lambda call: 1 / len(bar.logged)
    hub.plug_in(courier)
    bar.sticks.start()
    wait_for(lambda: bar.sticks.status == SYNCED)
    bar.sticks.stop()
    assert [type(error) for error in bar.logged] == [ZeroDivisionError]


def test_a_machine_that_cannot_list_sticks_says_nothing(bar, programs):
    programs.add("lsblk", "exit 1")
    assert bar.wait() is None
