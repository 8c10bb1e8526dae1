"""Power, the heartbeat and the crash log."""

import pytest

from terminal.upkeep.machine import crashlog
from terminal.upkeep.machine.crashlog import log_crash
from terminal.upkeep.machine.power import power_off
from terminal.upkeep.machine.programs import run
from terminal.upkeep.machine.watchdog import Watchdog
from terminal.wording import UserError

KEY = bytes(range(100, 132))


def test_powering_off_asks_systemd_and_reports_a_refusal(programs):
    programs.add("systemctl", "echo Access denied >&2; exit 1")
    with pytest.raises(UserError, match="Cannot power off: Access denied"):
        power_off()
    assert programs.calls("systemctl") == ["--no-ask-password poweroff"]


def test_a_stuck_program_is_given_up():
    with pytest.raises(UserError, match="sleep does not answer"):
        run("sleep", "60", patience=0.05)


def test_a_beat_touches_the_file_and_is_harmless_elsewhere(tmp_path):
    for environment in ({}, {"LARP_HEARTBEAT": str(tmp_path / "gone" / "beat")}):
        Watchdog(environment).beat()
    Watchdog({"LARP_HEARTBEAT": str(tmp_path / "beat")}).beat()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["beat", "bin"]


def crash(message):
    pin = "".join(["48", "21"])
    try:
        raise ValueError(message if pin else "")
    except ValueError as error:
        return error


@pytest.mark.parametrize(
    "secret", [KEY.hex(), KEY.hex().upper(), repr(KEY)[2:-1], "1234 5678 9012 3456", "\x1b"]
)
def test_the_crash_log_has_the_traceback_but_no_secret_or_local(tmp_path, secret):
    log_crash(tmp_path / "data", crash(f"bad <{secret}>"), KEY)
    log = (tmp_path / "data" / crashlog.NAME).read_text()
    assert "in crash" in log
    assert "ValueError: bad <" in log
    assert secret not in log
    assert "'4821'" not in log


def test_the_crash_log_drops_its_oldest_entries(tmp_path):
    for number in range(20):
        log_crash(tmp_path, crash(f"{'я' * 50_000} number {number}."), KEY)
    log = (tmp_path / crashlog.NAME).read_bytes()
    assert len(log) <= crashlog.LIMIT
    assert log.startswith(b"=== ")
    assert b"number 19." in log
    assert b"number 0." not in log


def test_a_crash_log_that_cannot_be_written_is_no_second_crash(tmp_path):
    (tmp_path / "data").write_text("a file")
    log_crash(tmp_path / "data", crash("bad"), KEY)
    assert (tmp_path / "data").read_text() == "a file"
