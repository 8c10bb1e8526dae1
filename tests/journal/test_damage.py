import pytest

from terminal.journal import sync
from terminal.wording import say
from tests.journal.terminals import (
    FailingDisk,
    contents,
    edit,
    event_files,
    ids,
    in_order,
    open_journal,
    write,
)

DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[:-20],
    "cut at a line": lambda content: b"".join(content.splitlines(keepends=True)[:-2]),
    "NULs": lambda content: bytes(len(content)),
    "edited": lambda content: (
        content.replace(b"card#1", b"card#7") if b"card#1" in content else edit(content)
    ),
    "not text": lambda content: b"\xff" * 100 + content,
    "game's mark": lambda content: content[:36] + b"0" * 16 + content[52:],
}


@pytest.fixture(params=DAMAGE)
def spoil(request):
    def spoil(path):
        path.write_bytes(DAMAGE[request.param](path.read_bytes()))
        return path.read_bytes()

    return spoil


def test_a_damaged_file_is_kept_and_reported_until_a_stick_restores_it(bar, stick, spoil):
    lost = write(bar, 3)
    [path] = event_files(bar.folder)
    rest = write(open_journal(bar.folder))
    sync(bar, stick)
    evidence = spoil(path)

    for _ in range(2):
        journal = open_journal(bar.folder)
        [warning] = journal.warnings
        assert path.name in say(warning, "en")
        assert list(journal.events) == rest
        assert not path.exists()

    assert sync(journal, stick).received == 3
    for restored in (journal, open_journal(bar.folder)):
        assert (in_order(restored), restored.warnings) == (lost + rest, [])
    assert list(contents(bar.folder / "journal/damaged").values()) == [evidence]


def test_an_older_copy_restores_what_it_can_and_the_warning_stays(bar, stick):
    write(bar, 2)
    sync(bar, stick)
    write(bar)
    [path] = event_files(bar.folder)
    path.write_bytes(path.read_bytes()[:-20])
    journal = open_journal(bar.folder)
    assert sync(journal, stick).received == 2
    assert len(journal.warnings) == 1


def test_a_damaged_copy_on_the_stick_is_rejected_then_healed_and_kept(bar, gate, stick, spoil):
    write(bar, 3)
    sync(bar, stick)
    [path] = event_files(stick)
    evidence = spoil(path)

    result = sync(gate, stick)
    assert (result.received, [name for name, _ in result.rejected]) == (0, [path.name])
    assert path.read_bytes() == evidence

    result = sync(bar, stick)
    assert (result.sent, [name for name, _ in result.rejected]) == (3, [path.name])
    assert (sync(gate, stick).rejected, ids(gate)) == ([], ids(bar))
    assert list(contents(stick / "journal/damaged").values()) == [evidence]


def test_a_running_terminal_rewrites_a_file_that_is_damaged_under_it(bar, spoil):
    written = write(bar, 3)
    evidence = spoil(*event_files(bar.folder))
    assert open_journal(bar.folder).warnings
    written += write(bar)
    restarted = open_journal(bar.folder)
    assert (in_order(restarted), restarted.warnings) == (written, [])
    assert list(contents(bar.folder / "journal/damaged").values()) == [evidence]


def test_on_a_disk_that_cannot_be_written_damage_is_reported_in_place(bar, monkeypatch):
    write(bar)
    [path] = event_files(bar.folder)
    rest = write(open_journal(bar.folder))
    path.write_bytes(b"")
    FailingDisk(monkeypatch, 1, for_good=True)
    journal = open_journal(bar.folder)
    assert (list(journal.events), len(journal.warnings), path.exists()) == (rest, 1, True)


def test_one_stray_file_of_another_game_does_not_stop_play(bar, tmp_path):
    own = write(bar)
    write(open_journal(tmp_path / "other", b"another key"))
    [path] = event_files(tmp_path / "other")
    stray = path.rename(bar.folder / "journal" / path.name)
    journal = open_journal(bar.folder)
    own += write(journal)
    assert (list(journal.events), stray.exists()) == (own, True)
    assert "another game" in say(*journal.warnings, "en")
