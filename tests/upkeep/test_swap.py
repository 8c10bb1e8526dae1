import errno
import itertools
import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from terminal.gamefiles import load_game, record_printed
from terminal.rules.refusal import Refusal
from terminal.upkeep.swap import replace_game
from terminal.wording import UserError
from tests.upkeep.games import KEY, OTHER_KEY, told, write_game


@pytest.fixture
def place(tmp_path):
    return write_game(tmp_path / "terminal" / "game")


@pytest.fixture
def update(tmp_path):
    return write_game(tmp_path / "stick", "Second", drugs="name\nMorphine\n")


def title(folder):
    return load_game(folder).game.title


def print_all(path):
    folder = load_game(path)
    record_printed(folder, folder.deck.cards, "en")


@contextmanager
def before_each_disk_change(action):
    changes = (os.mkdir, os.open, os.fsync, os.rename, os.replace, os.unlink, os.rmdir)
    sys.setprofile(lambda _, event, called: event == "c_call" and called in changes and action())
    try:
        yield
    finally:
        sys.setprofile(None)


def test_every_replaced_game_is_kept(place, update):
    replace_game(place, update)
    _, findings = replace_game(place, write_game(update, "Third"))
    shelf = place.with_name("game.old")
    assert [title(it) for it in (shelf / "1", shelf / "2", place)] == ["First", "Second", "Third"]
    assert str(shelf / "2") in told(findings)


def test_the_same_game_is_not_loaded_twice(place, update):
    print_all(update)
    replace_game(place, update)
    swapped, findings = replace_game(place, update)
    assert not swapped
    assert "already loaded" in told(findings)


def test_a_card_printed_here_and_dropped_by_the_update_reads_as_revoked(place, update):
    print_all(place)
    print_all(update)
    code = load_game(place).deck.code("Morphine#2")
    replace_game(place, update)
    with pytest.raises(Refusal) as refusal:
        load_game(place).deck.read(code)
    assert refusal.value.code == "revoked"


def test_another_key_is_announced_and_inherits_no_printed_cards(place, update):
    print_all(place)
    _, findings = replace_game(place, write_game(update, "Second", OTHER_KEY))
    assert "another key" in told(findings, "warning")
    assert not (place / "printed.json").exists()
    assert (place.with_name("game.old") / "1" / "secret.key").read_text() == KEY


def test_old_tables_go_and_a_masters_other_files_stay(place, update):
    (place / "weapons.csv").write_text("name\nKnife\n")
    (place / "notes").mkdir()
    (place / "notes" / "game.toml").write_text("a draft")
    replace_game(place, update)
    assert not load_game(place).game.weapons
    assert (place / "notes" / "game.toml").read_text() == "a draft"


def test_a_game_opened_as_the_current_folder_is_the_new_one_afterwards(place, update, monkeypatch):
    monkeypatch.chdir(place)
    replace_game(Path(), update)
    assert title(Path()) == "Second"


def test_a_power_cut_at_any_step_leaves_a_whole_game_and_the_old_one(place, update):
    seen = []

    def look():
        seen.append(title(place))
        if seen[-1] == "Second":
            assert [title(it) for it in place.with_name("game.old").iterdir()] == ["First"]

    with before_each_disk_change(look):
        replace_game(place, update)
    assert [name for name, _ in itertools.groupby(seen)] == ["First", "Second"]


def test_a_full_disk_at_any_step_is_reported_truthfully(tmp_path, update):
    outcomes = set()
    for step in itertools.count():
        place = write_game(tmp_path / str(step) / "game")
        steps = itertools.count()

        def fill(steps=steps, step=step):
            if next(steps) == step:
                raise OSError(errno.ENOSPC, "full")

        try:
            with before_each_disk_change(fill):
                outcome = told(replace_game(place, update)[1])[:6]
        except UserError as trouble:
            outcome = str(trouble)
        outcomes.add((outcome, title(place)))
        if next(steps) <= step:
            break
    assert outcomes == {
        ("Loaded", "Second"),
        ("The game is not loaded: the disk is full.", "First"),
    }


def test_a_draft_left_by_a_power_cut_is_never_reused_or_deleted(place, update):
    left = write_game(place.with_name("game.old") / "1.tmp", "Earlier")
    replace_game(place, update)
    assert (title(left), title(left.with_name("2"))) == ("Earlier", "First")


def test_an_ownerless_card_printed_here_outlives_an_update_that_gives_its_skill_an_owner(
    place, update
):
    for folder in (place, update):
        (folder / "skills.csv").write_text("name,power\nBoxing,3\n")
    print_all(place)
    (update / "characters.csv").write_text("name,skills\nAnna,Boxing\n")
    swapped, findings = replace_game(place, update)
    loaded = load_game(place)
    assert (swapped, loaded.deck.find("Boxing#1").subject) == (True, "Boxing")
    assert loaded.fingerprint in told(findings)
    assert not replace_game(place, update)[0]
