from dataclasses import replace
from datetime import UTC, datetime

import pytest

from terminal.journal import sync
from terminal.wording import Finding, UserError
from tests.kiosk.driving import kiosk
from tests.kiosk.visiting import Visitor
from tests.ward import GAME, Ward

PINNED = replace(GAME, master_pin="4821")
OPEN = "Undo or overrule"


def test_the_desk_opens_to_the_masters_card_and_locks_itself(ward):
    player = Visitor(ward)
    player.do("master down enter")
    assert "Nikita: health 3 of 3" in player.screen
    player.do("+11 +21")
    assert "Drug label" in player.screen
    assert [event.act for event in ward.on_disk("desk")] == ["opened"]


async def test_the_pin_is_masked_and_wrong_tries_are_slowed_even_across_a_restart(tmp_path):
    ward = Ward(tmp_path, PINNED)
    async with kiosk(ward) as player:
        await player.do("master")
        await player.pilot.press(*"111")
        await player.wait(0.2)
        assert "Code: •••" in player.screen
        for wrong in ("1", "2222"):
            await player.type(wrong)
    async with kiosk(ward) as player:
        await player.do("master")
        await player.type("4821")
        assert "Wait 2 s" in player.screen
        await player.wait(2)
        await player.type("4821")
        assert OPEN in player.screen


async def test_the_pin_can_be_touched_in(tmp_path):
    async with kiosk(Ward(tmp_path, PINNED)) as player:
        await player.do("master")
        for button in (*"487", "Erase", *"21"):
            await player.touch(button)
        await player.touch("Done")
        assert OPEN in player.screen


def test_a_round_is_undone_or_overruled_in_a_few_keys(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter master")
    assert ward.health("nikita") == 2
    player.do("enter enter enter")
    assert ward.health("nikita") == 3
    player.do("enter down enter")
    player.pick("victory to: Nikita")
    player.pick("Deal 2 damage → Artem")
    assert (ward.health("artem"), ward.health("nikita")) == (1, 3)


def test_enter_held_down_at_the_desk_undoes_one_thing_and_no_more(ward):
    for who in ("nikita", "artur"):
        ward.record(f"artem/sambo vs {who}")
    player = Visitor(ward)
    player.do("master" + " enter" * 12 + " master master" + " enter" * 12)
    assert (len(ward.on_disk("undo")), ward.health("nikita"), ward.health("artur")) == (1, 2, 3)
    player.do("enter enter")
    player.pick("Restore it")
    assert "Restored: Artem" in player.screen
    assert ward.health("artur") == 2


def test_enter_held_down_does_not_undo_what_the_master_has_just_recorded(ward):
    player = Visitor(ward)
    player.do("master knife#1 down enter down" + " enter" * 12)
    assert (len(ward.on_disk("revoke")), ward.on_disk("undo")) == (1, [])


def test_the_desk_warns_of_a_confirmed_clock_that_differs(tmp_path):
    bar, gate = Ward(tmp_path / "bar"), Ward(tmp_path / "gate", name="gate")
    gate.referee.clock.set(datetime(2027, 3, 6, 21, 5, tzinfo=UTC))
    bar.sync(gate.folder)
    player = Visitor(bar)
    player.do("master")
    assert "The clock at gate is at least 2 h 5 min ahead" in player.screen
    assert f"{player.station.frame().time:%H:%M}" == "19:00"


def test_a_badge_shows_the_true_state_and_can_be_wounded_or_healed(ward):
    ward.use("poison#1", "nikita")
    player = Visitor(ward)
    player.do("master nikita enter nikita down enter enter")
    assert "Nikita: health 1 of 3 Slow poison: acts in 10 min" in player.screen
    player.pick("Heal 1")
    player.do("poison#1")
    assert "after 10 min, health -2 Players see it as: Stimulant" in player.screen
    assert ward.health("nikita") == 2


def test_what_happened_elsewhere_is_recorded(ward):
    player = Visitor(ward)
    player.do("master")
    player.pick("happened elsewhere")
    player.pick("A shot")
    player.do("evgeny artur")
    assert ward.health("evgeny") == 3
    player.pick("happened elsewhere")
    player.pick("A dose")
    player.do("morphine#1 evgeny")
    assert (ward.health("evgeny"), ward.status("morphine#1")) == (4, "spent")


def test_a_lost_card_is_revoked_from_a_list(ward):
    player = Visitor(ward)
    player.do("master")
    for option in ("lost card", "Weapon", "knife#2", "Revoke it", "Yes", "Lock the desk"):
        player.pick(option)
    player.do("nikita knife#2")
    assert "withdrawn" in player.screen


def test_the_list_of_lost_cards_is_sorted_and_asks_before_it_revokes(ward):
    player = Visitor(ward).do("master").pick("lost card", "Badge")
    assert player.options == sorted(player.options)
    player.pick("Artem", "Revoke it").do("enter enter")
    assert ("Revoke it? Badge: Artem (artem)" in player.screen, ward.on_disk("revoke")) == (
        True,
        [],
    )


def test_a_blank_becomes_a_replacement_or_a_new_dose(ward):
    player = Visitor(ward)
    player.do("master blank#1")
    for option in ("A replacement", "Skill card", "Artem: Sambo"):
        player.pick(option)
    player.do("blank#2 enter")
    player.pick("Adrenaline")
    player.do("master artem/sambo")
    assert "withdrawn" in player.screen
    player.do("blank#2 artem enter enter blank#1 nikita enter")
    assert "Artem wins: 7 against 0" in player.screen


def test_the_clock_is_confirmed_typed_or_nudged(tmp_path):
    ward = Ward(tmp_path, keeps_time=False)
    player = Visitor(ward)
    player.do("master enter enter")
    assert player.station.frame().time_confirmed
    player.pick("the clock")
    player.type("2561")
    assert "not a time" in player.screen
    player.type("2130")
    player.pick("+ 1 day")
    player.pick("Yes")
    assert ward.reopened().clock.now().replace(second=0) == datetime(2027, 3, 7, 21, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("minutes", "typed", "meant"),
    [
        (298, "0005", datetime(2027, 3, 7, 0, 5, tzinfo=UTC)),
        (305, "2355", datetime(2027, 3, 6, 23, 55, tzinfo=UTC)),
    ],
)
def test_a_typed_time_is_the_nearest_one_across_midnight(ward, minutes, typed, meant):
    ward.wait(minutes=minutes)
    player = Visitor(ward)
    player.do("master")
    player.pick("the clock")
    player.type(typed)
    player.pick("Yes")
    assert ward.reopened().clock.now().replace(second=0) == meant


def test_a_sync_reports_conflicts_and_the_other_terminals(tmp_path):
    bar, gate = Ward(tmp_path / "bar"), Ward(tmp_path / "gate", name="gate")
    stick = tmp_path / "stick"
    stick.mkdir()
    gate.use("rush#1", "yuri")
    gate.journal.announce("theirs")
    sync(gate.journal, stick)
    bar.wait(minutes=75)
    bar.use("rush#1", "nikita")

    def errand():
        return [Finding("ok", f"received {sync(bar.journal, stick).received}")]

    player = Visitor(bar, sync=errand)
    player.do("master")
    player.pick("Sync")
    player.wait(0)
    assert "received 1" in player.screen
    assert "Yuri at gate, 2027-03-06 19:00; Nikita at bar" in player.screen
    assert "gate: last heard from 1 h 15 min ago; its game files differ" in player.screen
    player.do("enter")
    assert "1 label gave too many doses." in player.screen


def test_the_doctor_and_a_failed_power_off_say_what_to_do(ward):
    def power_off():
        raise UserError("power", "not allowed")

    findings = [Finding("error", "no camera", "plug one in")]
    player = Visitor(ward, doctor=lambda: findings, power_off=power_off)
    player.do("master")
    player.pick("This terminal", "Doctor")
    player.wait(0)
    assert "→ plug one in" in player.screen
    player.do("enter")
    player.pick("This terminal", "Power off")
    player.pick("Yes", "No")
    player.wait(0)
    assert "not allowed" in player.screen


async def test_a_loaded_game_reopens_the_kiosk(ward):
    async with kiosk(ward, load_game=lambda: (True, [Finding("ok", "swapped")])) as player:
        await player.do("master")
        await player.pick("This terminal")
        await player.pick("Load a game")
        await player.pick("Yes")
        await player.until("swapped")
        await player.do("enter")
        await player.wait(0)
    assert player.app.return_value == "reload"


async def test_only_the_master_leaves_a_locked_kiosk(ward):
    async with kiosk(ward, locked=True) as player:
        await player.do("ctrl+q")
        assert "Only a master can leave: show the master's card" in player.screen
        await player.do("ctrl+p ctrl+c master")
        assert player.app.return_value is None
        await player.pick("This terminal")
        await player.pick("Exit the kiosk")
        await player.pick("Yes")
    assert player.app.return_value == "exit"
