"""The data folder goes away under a running terminal."""

import shutil

import pytest

from terminal.journal import UnfinishedSync, sync
from terminal.wording import UserError, say
from tests.journal.terminals import event_files, ids, in_order, open_journal, write


def warning(journal):
    [only] = journal.warnings
    return say(only, "en")


def put_back_an_older_copy(folder):
    shutil.rmtree(folder)
    shutil.copytree(folder.with_name("older"), folder)


ACCIDENTS = {
    "the data folder": shutil.rmtree,
    "the journal folder": lambda folder: shutil.rmtree(folder / "journal"),
    "one file": lambda folder: event_files(folder)[0].unlink(),
    "moved": lambda folder: folder.rename(folder.with_name("elsewhere")),
    "an older copy": put_back_an_older_copy,
}


@pytest.mark.parametrize("noticed_by", ["looking", "writing"])
@pytest.mark.parametrize("accident", ACCIDENTS)
def test_what_vanishes_is_written_again_and_reported(bar, accident, noticed_by):
    written = write(open_journal(bar.folder)) + write(bar)
    shutil.copytree(bar.folder, bar.folder.with_name("older"))
    written += write(bar)
    ACCIDENTS[accident](bar.folder)
    if noticed_by == "looking":
        bar.refresh()
    else:
        written += write(bar)
    assert "written again from memory" in warning(bar)
    restarted = open_journal(bar.folder)
    assert in_order(restarted) == written
    assert {it.id for it in restarted.files.marks} == {it.id for it in bar.files.marks}


def test_it_is_written_again_as_soon_as_it_can_be(ward):
    ward.change_health("nikita", -1)
    shutil.rmtree(ward.folder)
    ward.folder.write_text("in the way")
    ward.referee.refresh()
    ward.folder.unlink()
    ward.wait(seconds=5)
    ward.referee.refresh()
    assert len(ward.on_disk("health")) == 1


def test_while_it_cannot_come_back_nothing_is_recorded_and_a_stick_saves_the_rest(bar, gate, stick):
    written = write(bar, 2)
    shutil.rmtree(bar.folder)
    bar.folder.write_text("in the way")
    bar.refresh()
    assert "cannot be written again" in warning(bar)
    with pytest.raises(UserError, match="Cannot write the journal"):
        write(bar)
    with pytest.raises(UnfinishedSync):
        sync(bar, stick)
    sync(gate, stick)
    assert ids(gate) == {event.id for event in written}

    bar.folder.unlink()
    written += write(bar)
    assert in_order(open_journal(bar.folder)) == written
