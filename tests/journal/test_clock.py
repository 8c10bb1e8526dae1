import random
from datetime import timedelta

import pytest

from terminal.journal import Journal
from terminal.journal.machine import keeps_time, machine_id
from terminal.referee.timekeeper import Timekeeper
from terminal.rules.refusal import Refusal
from terminal.rules.zones import Zone
from terminal.wording import UserError
from tests.computer import Board
from tests.journal.terminals import EVENING, KEY, contents, room_for

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


class Pi(Board):
    def __init__(self, folder):
        super().__init__(EVENING, has_clock=False)
        self.folder = folder

    def clock(self):
        """As a new process sees it."""
        return Timekeeper(Journal(self.folder, KEY, "bar", computer=self), Zone())

    def wait(self, span):
        super().wait(seconds=span.total_seconds())

    def reboot(self, time, uptime=0.0):
        super().reboot(time, uptime)
        return self.clock()


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_it_follows_the_system_forward_in_whole_seconds(pi):
    clock = pi.clock()
    pi.time += HOUR + SECOND / 2
    assert clock.now() == EVENING + HOUR


def test_it_ticks_on_when_the_system_steps_back(pi):
    clock = pi.clock()
    clock.now()
    pi.time -= HOUR
    pi.wait(5 * SECOND)
    assert clock.now() == pi.clock().now() == EVENING + 5 * SECOND


def test_it_ticks_on_after_a_boot_with_a_stale_time(pi):
    pi.clock().now()
    clock = pi.reboot(EVENING - HOUR)
    assert clock.now() == EVENING + MINUTE  # the latest that it can have shown
    pi.wait(10 * MINUTE)
    assert clock.now() == EVENING + 11 * MINUTE


def test_a_masters_setting_reaches_other_processes_even_backwards(pi):
    journal = Journal(pi.folder, KEY, "bar", computer=pi)
    kiosk = Timekeeper(journal, Zone())
    kiosk.now()
    pi.clock().set(EVENING - HOUR)
    pi.wait(MINUTE)
    journal.refresh()
    assert kiosk.now() == pi.clock().now() == EVENING - HOUR + MINUTE
    assert kiosk.confirmed
    assert pi.reboot(pi.time + HOUR).now() == EVENING + MINUTE


def test_with_no_real_time_clock_a_confirmation_lasts_one_boot(pi):
    clock = pi.clock()
    assert not clock.confirmed
    clock.confirm()
    assert (clock.confirmed, pi.clock().confirmed, clock.now()) == (True, True, EVENING)
    assert not pi.reboot(EVENING).confirmed


def test_a_real_time_clock_is_trusted_until_it_is_contradicted(pi):
    pi.has_clock = True
    pi.clock().now()
    assert pi.reboot(EVENING + MINUTE).confirmed
    assert not pi.reboot(EVENING - HOUR).confirmed


def test_a_setting_is_not_added_to_a_system_clock_that_has_been_corrected(pi):
    clock = pi.clock()
    clock.set(EVENING + 5 * HOUR)
    pi.time += 5 * HOUR
    assert clock.now() == EVENING + 5 * HOUR
    assert pi.reboot(EVENING + 6 * HOUR).now() == EVENING + 6 * HOUR


@pytest.mark.parametrize("year", [27, 9999])
def test_a_mistyped_year_is_refused(pi, year):
    with pytest.raises(Refusal, match="wrong_year"):
        pi.clock().set(EVENING.replace(year=year))


def test_the_floor_is_saved_once_a_minute(pi):
    clock, saved = pi.clock(), set()
    for _ in range(180):
        clock.now()
        pi.clock().now()
        saved.update(contents(pi.folder).values())
        pi.wait(SECOND)
    assert len(saved) == 3


def test_a_full_disk_stops_a_setting_but_not_the_time(pi):
    clock = pi.clock()
    with room_for(0):
        with pytest.raises(UserError, match="Cannot write the journal"):
            clock.set(EVENING + HOUR)
        assert (clock.now(), clock.confirmed) == (EVENING, False)


@pytest.mark.parametrize("content", [b"", b"\0\0", b"\xff", b"[]", b'{"time": 3}'])
def test_with_a_damaged_floor_it_resumes_from_the_journal(pi, content):
    pi.clock().set(EVENING + HOUR)
    (pi.folder / "clock-floor.json").write_bytes(content)
    clock = pi.reboot(EVENING)
    assert (clock.now(), clock.confirmed) == (EVENING + HOUR, False)


@pytest.mark.parametrize("seed", range(5))
def test_it_never_runs_backwards_by_itself(pi, seed):
    chance, clock = random.Random(seed), pi.clock()
    last = clock.now()
    for _ in range(150):
        roll, step = chance.random(), chance.randint(-90, 90) * MINUTE
        if roll < 0.6:
            pi.wait(chance.randint(0, 50) * SECOND)
        elif roll < 0.75:
            pi.time += step
        elif roll < 0.85:
            clock = pi.clock()
        elif roll < 0.95:
            clock = pi.reboot(pi.time + step, uptime=chance.uniform(5, 90))
        else:
            clock.set(last := last + step)
        assert last <= clock.now()
        last = clock.now()


BOARD = {"sys/firmware/devicetree/base/model": "Raspberry Pi 5 Model B\0"}
RTC = "sys/class/rtc/rtc0"
PI_5 = {**BOARD, f"{RTC}/name": "rpi-rtc soc:rpi_rtc\n", f"{RTC}/hctosys": "1\n"}


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    ("files", "trusted"),
    [
        pytest.param({}, True, id="laptop"),
        pytest.param(BOARD, False, id="no clock"),
        pytest.param({**BOARD, "run/systemd/timesync/synchronized": ""}, True, id="synchronised"),
        pytest.param({**PI_5, f"{RTC}/battery_voltage": "4273\n"}, False, id="no battery"),
        pytest.param({**PI_5, f"{RTC}/battery_voltage": "2950000\n"}, True, id="battery"),
        pytest.param({**PI_5, f"{RTC}/name": "rtc-ds1307 1-0068\n"}, True, id="add-on clock"),
    ],
)
def test_which_machines_keep_time(tmp_path, files, trusted):
    assert keeps_time(lay_out(tmp_path, files)) is trusted


def test_a_cloned_card_goes_by_the_serial_number_of_its_board(tmp_path):
    files = {"etc/machine-id": "cloned\n", "sys/firmware/devicetree/base/serial-number": "10af\0"}
    assert machine_id(lay_out(tmp_path, files)) == "10af"
