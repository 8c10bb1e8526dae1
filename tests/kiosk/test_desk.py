from dataclasses import replace
from datetime import datetime

import pytest

from terminal.journal import sync
from terminal.wording import Finding, UserError
from tests.kiosk.driving import kiosk
from tests.ward import GAME, Ward

PINNED = replace(GAME, master_pin="4821")
OPEN = "Undo or overrule"


async def test_the_desk_opens_to_the_masters_card_and_locks_itself(ward):
    async with kiosk(ward) as player:
        await player.do("master down enter")
        assert "Nikita: health 3 of 3" in player.screen
        await player.wait(31)
        assert "MASTER" not in player.screen
    assert [event.act for event in ward.on_disk("desk")] == ["opened"]


async def test_the_pin_is_masked_and_wrong_tries_are_slowed_even_across_a_restart(tmp_path):
    ward = Ward(tmp_path, PINNED)
    async with kiosk(ward) as player:
        await player.do("master")
        await player.pilot.press(*"111")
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
        for digit in "4821":
            await player.touch(f"   {digit}   ")
        await player.touch("Open the desk")
        assert OPEN in player.screen


async def test_a_round_is_undone_or_overruled_in_a_few_keys(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita enter master")
        assert ward.health("nikita") == 2
        await player.do("enter enter enter")
        assert ward.health("nikita") == 3
        await player.do("enter down enter")
        await player.pick("victory to: Nikita")
        await player.pick("Deal 2 damage → Artem")
    assert (ward.health("artem"), ward.health("nikita")) == (1, 3)


async def test_enter_held_down_at_the_desk_undoes_one_thing_and_no_more(ward):
    for who in ("nikita", "artur"):
        ward.record(f"artem/sambo vs {who}")
    async with kiosk(ward) as player:
        await player.do("master" + " enter" * 12 + " master master" + " enter" * 12)
        assert (len(ward.on_disk("undo")), ward.health("nikita"), ward.health("artur")) == (1, 2, 3)
        await player.do("enter enter")
        await player.pick("Restore it")
        assert "Restored: Artem" in player.screen
    assert ward.health("artur") == 2


async def test_enter_held_down_does_not_undo_what_the_master_has_just_recorded(ward):
    async with kiosk(ward) as player:
        await player.do("master knife#1 down" + " enter" * 12)
    assert (len(ward.on_disk("revoke")), ward.on_disk("undo")) == (1, [])


async def test_the_desk_warns_of_a_confirmed_clock_that_differs(tmp_path):
    bar, gate = Ward(tmp_path / "bar"), Ward(tmp_path / "gate", name="gate")
    gate.referee.clock.set(datetime(2027, 3, 6, 21, 5))
    bar.sync(gate.folder)
    async with kiosk(bar, size=(140, 30)) as player:
        await player.do("master")
        assert "The clock at gate is at least 2 h 5 min ahead" in player.screen
        assert "19:00" in player.screen


async def test_a_badge_shows_the_true_state_and_can_be_wounded_or_healed(ward):
    ward.use("poison#1", "nikita")
    async with kiosk(ward) as player:
        await player.do("master nikita enter nikita down enter enter")
        assert "Nikita: health 1 of 3 Slow poison: acts in 10 min" in player.screen
        await player.pick("Heal 1")
        await player.do("poison#1")
        assert "after 10 min, health -2 Players see it as: Stimulant" in player.screen
    assert ward.health("nikita") == 2


async def test_what_happened_elsewhere_is_recorded(ward):
    async with kiosk(ward) as player:
        await player.do("master")
        await player.pick("happened elsewhere")
        await player.pick("A shot")
        await player.do("evgeny artur")
        assert ward.health("evgeny") == 3
        await player.pick("happened elsewhere")
        await player.pick("A dose")
        await player.do("morphine#1 evgeny")
    assert (ward.health("evgeny"), ward.status("morphine#1")) == (4, "spent")


async def test_a_lost_card_is_revoked_from_a_list(ward):
    async with kiosk(ward) as player:
        await player.do("master")
        for option in ("lost card", "Weapon", "knife#2", "Revoke it", "Lock the desk"):
            await player.pick(option)
        await player.do("nikita knife#2")
        assert "withdrawn" in player.screen


async def test_a_blank_becomes_a_replacement_or_a_new_dose(ward):
    async with kiosk(ward) as player:
        await player.do("master blank#1")
        for option in ("A replacement", "Skill card", "Artem: Sambo"):
            await player.pick(option)
        await player.do("blank#2 enter")
        await player.pick("Adrenaline")
        await player.do("master artem/sambo")
        assert "withdrawn" in player.screen
        await player.do("blank#2 artem enter enter blank#1 nikita enter")
        assert "Artem wins: 7 against 0" in player.screen


async def test_the_clock_is_confirmed_typed_or_nudged(tmp_path):
    ward = Ward(tmp_path, keeps_time=False)
    async with kiosk(ward) as player:
        await player.do("master enter enter")
        assert "unconfirmed" not in player.screen
        await player.pick("the clock")
        await player.type("2561")
        assert "not a time" in player.screen
        await player.type("2130")
        await player.pick("+ 1 day")
        await player.pick("Yes")
    assert ward.reopened().clock.now() == datetime(2027, 3, 7, 21, 30)


@pytest.mark.parametrize(
    ("minutes", "typed", "meant"),
    [(298, "0005", datetime(2027, 3, 7, 0, 5)), (305, "2355", datetime(2027, 3, 6, 23, 55))],
)
async def test_a_typed_time_is_the_nearest_one_across_midnight(ward, minutes, typed, meant):
    ward.wait(minutes=minutes)
    async with kiosk(ward) as player:
        await player.do("master")
        await player.pick("the clock")
        await player.type(typed)
        await player.pick("Yes")
    assert ward.reopened().clock.now() == meant


async def test_a_sync_reports_conflicts_and_the_other_terminals(tmp_path):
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

    async with kiosk(bar, sync=errand, size=(140, 30)) as player:
        await player.do("master")
        await player.pick("Sync")
        await player.until("received 1")
        assert "Yuri at gate, 2027-03-06 19:00; Nikita at bar" in player.screen
        assert "gate: last heard from 1 h 15 min ago; its game files differ" in player.screen
        await player.do("enter")
        assert "1 label gave too many doses." in player.screen


async def test_the_doctor_and_a_failed_power_off_say_what_to_do(ward):
    def power_off():
        raise UserError("power", "not allowed")

    findings = [Finding("error", "no camera", "plug one in")]
    async with kiosk(ward, doctor=lambda: findings, power_off=power_off) as player:
        await player.do("master")
        await player.pick("Doctor")
        await player.until("→ plug one in")
        await player.do("enter")
        await player.pick("Power off")
        await player.pick("Yes")
        await player.until("not allowed")


async def test_a_loaded_game_reopens_the_kiosk(ward):
    async with kiosk(ward, load_game=lambda: (True, [Finding("ok", "swapped")])) as player:
        await player.do("master")
        await player.pick("Load a game")
        await player.pick("Yes")
        await player.until("swapped")
        await player.do("enter")
        await player.wait(0)
    assert player.app.return_value == "reload"


async def test_only_the_master_leaves_a_locked_kiosk(ward):
    async with kiosk(ward, locked=True) as player:
        await player.do("ctrl+q ctrl+p ctrl+c master")
        assert player.app.return_value is None
        await player.pick("Exit the kiosk")
        await player.pick("Yes")
    assert player.app.return_value == "exit"
