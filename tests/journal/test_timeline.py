"""One timeline, whatever the clocks say. `tests/venue` plays whole nights of the same."""

from datetime import timedelta
from random import Random

import pytest

from terminal.journal import Disagreement
from tests.ward import OPENING, Ward

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Venue:
    """Terminals on which time passes together."""

    def __init__(self, folder, stick):
        self.folder, self.stick, self.wards, self.time = folder, stick, [], OPENING

    def terminal(self, name, wrong_by=None):
        """With an error, a Pi whose clock is unconfirmed."""
        time = self.time + (wrong_by or timedelta())
        self.wards.append(
            Ward(self.folder / name, name=name, time=time, keeps_time=wrong_by is None)
        )
        return self.wards[-1]

    def wait(self, minutes):
        self.time += minutes * MINUTE
        for ward in self.wards:
            ward.wait(minutes=minutes)

    def carry(self, *wards):
        for ward in wards or self.wards * 3:
            ward.sync(self.stick)

    def everyone_says(self, character):
        [state] = {(it.health(character), *it.effects(character)) for it in self.wards}
        return state


@pytest.fixture
def venue(tmp_path, stick):
    return Venue(tmp_path, stick)


def move_clock(ward, step):
    ward.referee.clock.set(ward.referee.clock.now() + step)


def dated(ward, time):
    """The same terminal, as a command with --at uses it."""
    other = Ward(ward.folder, name=ward.name)
    other.referee = ward.reopened(time)
    return other


@pytest.mark.parametrize("other_is_wrong_by", [None, -HOUR, -DAY])
def test_a_cure_outlives_setting_the_slow_clock_that_recorded_its_wound(venue, other_is_wrong_by):
    slow, other = venue.terminal("bar", -HOUR), venue.terminal("gate", other_is_wrong_by)
    slow.change_health("nikita", -1)
    venue.wait(1)
    venue.carry(slow, other)
    other.use("morphine#1", "nikita", by="artem")
    venue.carry(other, slow)
    slow.referee.clock.set(venue.time)
    assert slow.health("nikita") == 3
    venue.carry()
    assert venue.everyone_says("nikita") == (3,)


@pytest.mark.parametrize("confirmed", [False, True])
def test_doses_keep_their_gaps_and_order_on_a_slow_terminal_and_after_it(venue, confirmed):
    right, slow = venue.terminal("bar"), venue.terminal("gate", -DAY)
    if confirmed:
        slow.referee.clock.confirm()
    right.use("antidote#1", "artur")
    for number in (1, 2, 3):
        venue.wait(30)
        right.use(f"stimulant#{number}", "nikita")
    right.use("poison#1", "artur")
    venue.carry(right, slow)
    assert (slow.health("nikita"), slow.effects("nikita")) == (3, ["stimulant"])
    slow.change_health("nikita", -1)
    slow.change_health("artur", +1)
    venue.carry()
    assert (venue.everyone_says("nikita"), venue.everyone_says("artur")) == ((2, "stimulant"), (3,))
    venue.wait(15)
    assert (venue.everyone_says("nikita"), venue.everyone_says("artur")) == ((2,), (1,))


def test_a_wound_on_a_slow_terminal_sets_off_no_poison_and_its_undo_leaves_no_trace(venue):
    right, slow = venue.terminal("bar"), venue.terminal("gate", -HOUR)
    right.use("poison#1", "nikita")
    venue.wait(2)
    venue.carry(right, slow)
    wound = slow.change_health("nikita", -1)
    venue.carry()
    assert venue.everyone_says("nikita") == (2,)
    slow.undo(wound)
    venue.carry()
    venue.wait(7)
    assert venue.everyone_says("nikita") == (3,)
    venue.wait(1)
    assert venue.everyone_says("nikita") == (1,)


@pytest.mark.parametrize("slip", [-DAY, -HOUR, HOUR, DAY])
def test_a_slip_in_the_first_setting_is_put_right_by_a_second(venue, slip):
    ward = venue.terminal("bar")
    ward.use("poison#1", "artur")
    ward.board.has_clock = False
    venue.wait(4)
    ward.reboot(OPENING - DAY)
    ward.use("stimulant#1", "nikita")
    ward.referee.clock.set(venue.time + slip)
    venue.wait(1)
    ward.referee.clock.set(venue.time)
    assert [ward.seen(who).doses[0].left for who in ("artur", "nikita")] == [
        5 * MINUTE,
        14 * MINUTE,
    ]


def test_an_overrule_lands_before_a_cure_given_since_its_round(ward):
    round_ = ward.record("artem/sambo vs nikita")
    ward.wait(minutes=1)
    ward.use("morphine#1", "artem")
    ward.wait(minutes=1)
    ward.referee.log.overrule(round_.id, "side_2")
    assert (ward.health("artem"), ward.health("nikita")) == (3, 3)


@pytest.mark.parametrize("keeps_time", [True, False])
@pytest.mark.parametrize("steps", [[-60], [10], [7200, -60], [1440, -1440], [-1440, 1440]])
def test_a_boots_own_timers_run_on_through_any_setting(tmp_path, keeps_time, steps):
    ward = Ward(tmp_path, keeps_time=keeps_time)
    ward.use("stimulant#1", "artur")
    ward.wait(minutes=16)
    ward.use("poison#1", "nikita")
    ward.wait(minutes=4)
    for step in steps:
        move_clock(ward, step * MINUTE)
    ward.wait(minutes=5, seconds=59)
    assert (ward.health("nikita"), ward.effects("artur")) == (3, [])
    ward.wait(seconds=1)
    assert ward.health("nikita") == 1


@pytest.mark.parametrize("step", [-HOUR, HOUR])
def test_a_step_of_the_systems_own_clock_moves_no_timer(ward, step):
    ward.use("poison#1", "nikita")
    ward.board.time += step
    ward.wait(minutes=3)
    assert ward.seen("nikita").doses[0].left == 7 * MINUTE


def test_no_series_of_settings_and_reboots_changes_the_order_of_wounds_and_cures(tmp_path):
    for seed in range(24):
        random, health = Random(seed), 3
        ward = Ward(tmp_path / str(seed), keeps_time=bool(seed % 2))
        for _ in range(20):
            roll, step = random.random(), random.choice((-1440, -60, -1, 1, 60, 1440)) * MINUTE
            if roll < 0.3:
                move_clock(ward, step)
            elif roll < 0.45:
                ward.reboot(ward.board.time + step)
            else:
                change = random.choice((-3, -1, 1, 3))
                ward.change_health("nikita", change)
                health = max(0, min(3, health + change))
            ward.wait(seconds=random.choice((0, 1, 600)))
            assert ward.health("nikita") == health


def test_a_dose_from_before_a_power_cut_ages_by_the_time_without_power(tmp_path):
    ward = Ward(tmp_path, keeps_time=False)
    ward.referee.clock.confirm()
    ward.use("poison#1", "nikita")
    ward.reboot(OPENING)
    assert ward.health("nikita") == 3
    ward.referee.clock.set(OPENING + 10 * MINUTE)
    assert ward.health("nikita") == 1


def test_an_unconfirmed_clock_shows_a_confirmed_time_that_it_hears_until_that_is_corrected(venue):
    right, slow = venue.terminal("bar"), venue.terminal("gate", -DAY)
    move_clock(right, HOUR)
    venue.carry(right, slow)
    assert (slow.referee.clock.now(), slow.referee.clock.confirmed) == (venue.time + HOUR, False)
    move_clock(right, -HOUR)
    venue.carry(right, slow)
    assert slow.referee.clock.now() == venue.time


def test_confirmed_clocks_that_differ_keep_their_own_time_and_expiry_and_both_warn(venue):
    right, fast = venue.terminal("bar"), venue.terminal("gate")
    move_clock(fast, 5 * HOUR)
    fast.use("poison#1", "nikita")
    venue.carry()
    venue.wait(9)
    assert venue.everyone_says("nikita") == (3,)
    assert [it.referee.clock.now() - venue.time for it in (right, fast)] == [0 * HOUR, 5 * HOUR]
    assert [it.status("antidote#1") for it in (right, fast)] == ["valid", "expired"]
    assert right.referee.clock.disagreements() == [Disagreement("gate", 5 * HOUR)]
    assert fast.referee.clock.disagreements() == [Disagreement("bar", -5 * HOUR)]
    fast.referee.clock.set(venue.time)
    venue.carry()
    venue.wait(1)
    assert venue.everyone_says("nikita") == (1,)
    assert [it.referee.clock.disagreements() for it in (right, fast)] == [[], []]


def test_crystals_that_drift_apart_keep_the_order_of_a_wound_and_its_cure(venue):
    bar, gate = venue.terminal("bar"), venue.terminal("gate")
    for _ in range(5):
        venue.carry()
        bar.change_health("nikita", -1)
        venue.wait(1)
        venue.carry(bar, gate)
        gate.change_health("nikita", +1)
        venue.wait(60)
        gate.wait(seconds=0.4)
    venue.carry()
    assert venue.everyone_says("nikita") == (3,)
    assert bar.referee.log.entries() == gate.referee.log.entries()


def test_what_is_dated_ahead_is_past_for_the_present_and_keeps_its_date_for_at(ward):
    night = OPENING + 100 * DAY
    ward.change_health("nikita", -1)
    dated(ward, night).use("morphine#1", "nikita", by="artem")
    for number in (1, 2, 3):
        dated(ward, night + number * 30 * MINUTE).use(f"stimulant#{number}", "nikita")
    assert (ward.health("nikita"), ward.effects("nikita")) == (3, ["stimulant"])
    ward.wait(minutes=15)
    assert ward.effects("nikita") == []
    asked = [dated(ward, night + minutes * MINUTE) for minutes in (-1, 44, 45)]
    states = [(it.health("nikita"), it.effects("nikita")) for it in asked]
    assert states == [(2, []), (3, ["stimulant"]), (3, [])]


def test_a_wound_dated_ahead_disturbs_no_timer_and_comes_before_a_later_cure(ward):
    ward.use("poison#1", "nikita")
    dated(ward, OPENING + 20 * MINUTE).change_health("nikita", -1)
    assert ward.health("nikita") == 2
    ward.use("antidote#1", "nikita")
    ward.change_health("nikita", +1)
    ward.wait(minutes=60)
    assert ward.health("nikita") == 3


def test_a_date_ahead_moves_nobody_elses_timers(ward):
    dated(ward, OPENING + HOUR).use("stimulant#1", "nikita")
    dated(ward, OPENING + DAY).change_health("yuri", -1)
    assert ward.seen("nikita").doses[0].left == 15 * MINUTE


def test_a_date_ahead_does_not_move_one_that_has_since_passed(ward):
    dated(ward, OPENING + MINUTE).use("poison#1", "nikita")
    ward.wait(minutes=3)
    ward.use("antidote#1", "nikita")
    ward.wait(minutes=60)
    dated(ward, OPENING + DAY).change_health("nikita", -1)
    assert ward.health("nikita") == 2


def test_a_slip_that_was_only_heard_of_does_not_outlive_its_correction(venue):
    bar, gate = venue.terminal("bar"), venue.terminal("gate", -HOUR)
    bar.referee.clock.set(OPENING + DAY)
    bar.sync(venue.stick), gate.sync(venue.stick)
    assert gate.referee.clock.now() >= OPENING + DAY
    gate.reboot(OPENING - HOUR)
    gate.referee.clock.now()
    bar.referee.clock.set(OPENING)
    bar.sync(venue.stick), gate.sync(venue.stick)
    assert gate.referee.clock.now() < OPENING + HOUR


def test_an_undone_event_dated_ahead_moves_no_other(ward):
    dated(ward, OPENING + HOUR).use("poison#1", "nikita")
    slip = dated(ward, OPENING + 365 * DAY).change_health("nikita", +1)
    assert ward.health("nikita") == 2
    ward.undo(slip)
    assert ward.seen("nikita").doses[0].left == 10 * MINUTE


def test_a_question_about_a_time_before_an_undo_or_overrule_still_sees_the_round(ward):
    first, second = (ward.record(f"artem/sambo vs {who}") for who in ("nikita", "artur"))
    ward.wait(minutes=5)
    ward.undo(first)
    ward.referee.log.overrule(second.id, "draw")
    asked = [dated(ward, OPENING + minutes * MINUTE) for minutes in (4, 5)]
    assert [(it.health("nikita"), it.health("artur")) for it in asked] == [(2, 2), (3, 3)]


def test_files_copied_in_by_hand_are_past_with_their_timers_running(venue):
    right, slow = venue.terminal("bar"), venue.terminal("gate", -DAY)
    slow.change_health("yuri", -1)
    right.use("poison#1", "nikita")
    for path in (right.folder / "journal").glob("*.json"):
        (slow.folder / "journal" / path.name).write_bytes(path.read_bytes())
    assert slow.health("nikita") == 3
    venue.wait(10)
    assert dated(slow, None).health("nikita") == 1


def test_events_whose_marks_are_lost_go_by_their_own_dates(ward):
    ward.use("poison#1", "nikita")
    for path in (ward.folder / "journal").glob("marks-*"):
        path.unlink()
    ward.reboot(OPENING + 4 * MINUTE)
    assert ward.seen("nikita").doses[0].left == 6 * MINUTE


def test_anothers_slip_does_not_take_a_clock_below_its_own_last_confirmed_time(venue):
    bar, gate = venue.terminal("bar", timedelta()), venue.terminal("gate", timedelta())
    bar.referee.clock.confirm()
    venue.wait(10)
    bar.change_health("nikita", -1)
    bar.reboot(venue.time)
    venue.wait(1)
    venue.carry(bar, gate)
    move_clock(gate, -365 * DAY)
    venue.carry()
    assert bar.referee.clock.now() >= OPENING + 10 * MINUTE
