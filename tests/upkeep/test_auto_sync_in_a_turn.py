"""A stick's news arrives at the station in the middle of a turn."""

from functools import partial

import pytest

from terminal.journal import Journal
from terminal.upkeep.sticks.auto_sync import SYNCED, AutoSync
from tests.kiosk.visiting import Visitor
from tests.upkeep.standins import Flash, Hub
from tests.ward import KEY, Ward


@pytest.fixture
def gate(tmp_path):
    return Ward(tmp_path / "gate", name="gate")


@pytest.fixture
def bring_news(tmp_path, gate, monkeypatch):
    def bring_news(visitor):
        ward, hub = visitor.ward, Hub(monkeypatch)
        flash = Flash(tmp_path, f"for {ward.folder.name}")
        gate.sync(flash.files)
        hub.plug_in(flash)
        sticks = AutoSync(partial(Journal, ward.folder, KEY, "bar", computer=ward.board), "", print)
        sticks.look()
        sticks.look()
        assert sticks.status == SYNCED
        visitor.wait(0)

    return bring_news


@pytest.mark.parametrize(
    "turn",
    [
        "artem/sambo nikita enter enter",
        "stimulant#1 nikita enter",
        "artur pistol#1 enter nikita down enter",
    ],
)
def test_a_turn_plays_the_same_whichever_step_a_sync_comes_at(tmp_path, gate, bring_news, turn):
    gate.change_health("yuri", -1)

    def play(sync_at):
        visitor, screens = Visitor(Ward(tmp_path / f"bar {sync_at}")), []
        for number, step in enumerate(turn.split()):
            visitor.do(step)
            if number == sync_at:
                bring_news(visitor)
            screens.append((visitor.screen, visitor.marked))
        assert visitor.ward.health("yuri") == (3 if sync_at is None else 2)
        return screens, visitor.sounds, visitor.ward.health("nikita")

    undisturbed = play(None)
    for number in range(len(turn.split())):
        assert play(number) == undisturbed


def test_a_label_spent_in_another_room_is_not_used_again(tmp_path, gate, bring_news):
    gate.use("stimulant#1", to="yuri")
    visitor = Visitor(Ward(tmp_path / "bar")).do("stimulant#1 nikita")
    bring_news(visitor)
    visitor.do("enter")
    assert visitor.sounds[-1] is False
    assert len(visitor.ward.on_disk("dose")) == 1


def test_someone_felled_in_another_room_cannot_win_the_fight_being_lined_up(
    tmp_path, gate, bring_news
):
    gate.change_health("artem", -3)
    visitor = Visitor(Ward(tmp_path / "bar")).do("artem/sambo nikita")
    bring_news(visitor)
    visitor.do("enter enter")
    assert visitor.sounds[-1] is False
    assert "Artem wins" not in visitor.screen
    assert visitor.ward.health("nikita") == 3
