"""Nothing acknowledged is ever lost."""

import functools
import itertools
import json
import os
import random
import shutil
from contextlib import redirect_stdout, suppress

import pytest

from terminal.cli import main
from terminal.journal import UnfinishedSync, sync
from terminal.wording import UserError
from tests.journal.playing import FIRST_FORMAT
from tests.journal.terminals import (
    FailingDisk,
    event_files,
    fork,
    ids,
    in_order,
    killed_during,
    open_journal,
    room_for,
    write,
)


@pytest.mark.parametrize("seed", range(10))
def test_thirty_kills_while_writing_and_syncing_lose_nothing(bar, stick, seed):
    def work(say):
        journal = open_journal(bar.folder)
        while True:
            for _ in range(3):
                say(write(journal)[0].id)
            sync(journal, stick)

    chance, acknowledged = random.Random(seed), {write(bar)[0].id}
    for kills in range(1, 31):
        acknowledged.update(killed_during(work, chance.uniform(0, 0.01)))
        with bar.locked():
            assert acknowledged <= ids(bar)
            assert len(bar.events) <= len(acknowledged) + kills
    restarted = open_journal(bar.folder)
    assert (ids(restarted), restarted.warnings) == (ids(bar), [])
    assert sync(restarted, stick).rejected == []
    assert not list(bar.folder.rglob("*.tmp"))


def test_an_event_is_synced_then_renamed_then_its_folder_is_synced(bar, monkeypatch):
    write(bar)
    disk = FailingDisk(monkeypatch, step=None)
    write(bar)
    steps = [call for call in disk.calls if call in ("fsync", "replace")]
    assert steps[:3] == ["fsync", "replace", "fsync"]


@pytest.mark.parametrize("earlier", [0, 2])
@pytest.mark.parametrize("for_good", [False, True])
def test_after_a_fault_at_any_step_memory_and_disk_agree(tmp_path, earlier, for_good):
    refused = 0
    for step in itertools.count(1):
        journal = open_journal(tmp_path / str(step))
        written = write(journal, earlier)
        with pytest.MonkeyPatch.context() as patch:
            disk = FailingDisk(patch, step, for_good)
            try:
                written += write(journal)
            except UserError:
                refused += 1
        assert list(journal.events) == in_order(open_journal(journal.folder))
        # A disk that dies just after the rename cannot take the event back.
        assert list(journal.events)[: len(written) if for_good else None] == written
        write(journal)
        assert list(journal.events) == in_order(open_journal(journal.folder))
        if not disk.failed:
            break
    assert refused >= 5


def test_a_write_cut_short_at_any_point_changes_nothing(bar):
    written = write(bar, 2)
    for size in range(0, 250, 7):
        with room_for(size), pytest.raises(UserError, match="takes no more data"):
            write(bar)
        assert list(bar.events) == list(open_journal(bar.folder).events) == written
    written += write(bar)
    assert in_order(open_journal(bar.folder)) == written


def test_a_stick_pulled_at_any_step_damages_nothing(bar, gate, stick, tmp_path):
    write(bar, 2)
    sync(bar, stick)
    write(bar)
    write(gate, 2)
    sync(gate, stick)
    everything, unfinished = ids(bar) | ids(gate), 0
    for step in itertools.count(1):
        pulled = shutil.copytree(stick, tmp_path / f"stick{step}")
        journal = open_journal(shutil.copytree(bar.folder, tmp_path / f"bar{step}"))
        with pytest.MonkeyPatch.context() as patch:
            disk = FailingDisk(patch, step, for_good=True)
            try:
                sync(journal, pulled)
            except UnfinishedSync:
                unfinished += 1
        assert sync(journal, pulled).rejected == []
        newcomer = open_journal(tmp_path / f"newcomer{step}")
        sync(newcomer, pulled)
        assert ids(newcomer) == ids(journal) == everything
        if not disk.failed:
            break
    assert unfinished >= 10


def test_a_full_stick_takes_the_files_that_fit(bar, gate, stick):
    for _ in range(5):
        write(open_journal(bar.folder), 40)
        write(open_journal(bar.folder))
    write(gate)
    sync(gate, stick)
    with room_for(6000), pytest.raises(UnfinishedSync, match="takes no more data") as stop:
        sync(bar, stick)
    assert (stop.value.result.received, stop.value.result.sent) == (1, 5)
    assert len(event_files(stick)) == 6
    assert sync(bar, stick).sent == 200


def test_of_several_processes_using_the_last_dose_exactly_one_succeeds(cli, tmp_path):
    options = ["--game", str(FIRST_FORMAT / "game"), "--data", str(tmp_path / "bar"), "--json"]
    cli("drug", "morphine#1", *options)  # so that no child is held up by imports
    for label in (f"morphine#{n}" for n in range(1, 9)):
        start, go = os.pipe()

        def use(answer, label=label, start=start):
            os.read(start, 1)
            with answer.open("w") as file, redirect_stdout(file), suppress(SystemExit):
                main(["drug", label, "--use", "--to", "anna", *options])

        answers = [tmp_path / f"answer{n}" for n in range(3)]
        children = [fork(functools.partial(use, answer)) for answer in answers]
        os.write(go, b"...")
        for child in children:
            os.waitpid(child, 0)
        os.close(start)
        os.close(go)
        told = [json.loads(answer.read_text()) for answer in answers]
        assert sorted((it["status"], it["used"]) for it in told) == [
            ("spent", False),
            ("spent", False),
            ("valid", True),
        ]
    assert len(cli("log", *options).lines) == 8
