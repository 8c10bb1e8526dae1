"""Another process, or the disk, changes things while the kiosk is showing them."""

import shutil

import pytest

from tests.kiosk.visiting import Visitor

CHANGED = "A master has undone or changed this round"


def undo_last(ward, kind):
    ward.reopened().log.undo(ward.on_disk(kind)[-1].id)


@pytest.mark.parametrize("keys", ["", "enter", "enter f1"])
@pytest.mark.parametrize("overruled", [False, True])
def test_a_verdict_is_withdrawn_when_its_round_is_undone_or_overruled(ward, keys, overruled):
    player = Visitor(ward)
    player.do(f"artem/sambo nikita enter {keys}")
    assert "1 damage" in player.screen
    if overruled:
        ward.reopened().log.overrule(ward.on_disk("round")[0].id, "draw")
    else:
        undo_last(ward, "round")
    player.wait(0)
    assert (CHANGED in player.screen, "damage" in player.screen) == (True, False)
    player.do("f5")
    assert "Artem wins" in player.screen
    assert ward.health("nikita") == 3


def test_enter_just_after_the_undo_deals_and_shows_no_damage(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter")
    undo_last(ward, "round")
    player.do("enter")
    assert "A master has changed this ruling" in player.screen
    assert "damage" not in player.screen
    assert ward.on_disk("choice") == []


def test_someone_whom_the_undone_blow_felled_is_back_in_the_fight(ward):
    ward.change_health("nikita", -2)
    player = Visitor(ward)
    player.do("artem/sambo nikita enter enter")
    assert "Same cards again" not in player.screen
    undo_last(ward, "choice")
    player.wait(0)
    assert "Same cards again" in player.screen


def test_an_ally_is_not_offered_a_shot_in_an_undone_round(ward):
    player = Visitor(ward)
    player.do("nikita artem/sambo artur pistol#1 down enter enter enter")
    assert "Artur may shoot" in player.screen
    undo_last(ward, "round")
    player.wait(0)
    assert (CHANGED in player.screen, "may shoot" in player.screen) == (True, False)


@pytest.mark.parametrize(
    ("steps", "kind", "shown"),
    [
        ("stimulant#1 nikita enter", "dose", "Stimulant: Used"),
        ("artur pistol#1 enter nikita down enter", "shot", "takes 2 damage"),
    ],
)
def test_an_undone_dose_or_shot_leaves_the_screen(ward, steps, kind, shown):
    player = Visitor(ward)
    player.do(steps)
    assert shown in player.screen
    undo_last(ward, kind)
    player.wait(0)
    assert (shown in player.screen, "A master has changed" in player.screen) == (False, True)


def test_an_idle_kiosk_rewrites_a_vanished_data_folder_and_says_so(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter enter enter")
    shutil.rmtree(ward.folder)
    player.wait(0)
    assert "needs a master's attention" in player.screen
    assert len(ward.on_disk("round")) == 1
    player.do("artem/sambo nikita enter enter master")
    player.pick("This terminal", "Terminals and conflicts")
    assert "vanished" in player.screen
    assert len(ward.on_disk("choice")) == 2
