import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from terminal.journal.machine import Computer, keeps_time
from tests.journal.test_clock import PI_5, RTC, lay_out

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("rtc", "system", "trusted"),
    [
        pytest.param(NOW, NOW + 1, True, id="set"),
        pytest.param(86_400, NOW, False, id="never set"),
        pytest.param(86_400, 86_400, False, id="never set, and the system believes it"),
        pytest.param(NOW - 3600, NOW, False, id="behind the last saved time"),
    ],
)
def test_a_clock_with_a_battery_is_believed_only_once_it_is_set(
    tmp_path, monkeypatch, rtc, system, trusted
):
    monkeypatch.setattr(time, "time", lambda: system)
    files = {**PI_5, f"{RTC}/battery_voltage": "2950000\n", f"{RTC}/since_epoch": f"{rtc}\n"}
    assert keeps_time(lay_out(tmp_path, files)) is trusted


def test_setting_the_systems_clock_makes_no_new_boot(monkeypatch):
    before = Computer().boot_id()
    monkeypatch.setattr(time, "time", lambda: NOW)
    assert Computer().boot_id() == before


def test_windows_boots_differ_by_their_count_and_their_machine(monkeypatch):
    def boot_id(**registry):
        winreg = SimpleNamespace(
            HKEY_LOCAL_MACHINE=None,
            OpenKey=lambda *_: nullcontext(),
            QueryValueEx=lambda _, name: (registry[name], None),
        )
        with monkeypatch.context() as windows:
            windows.setitem(sys.modules, "winreg", winreg)
            windows.setattr(sys, "platform", "win32")
            return Computer().boot_id()

    boots = [(7, "mine"), (7, "mine"), (8, "mine"), (7, "yours")]
    first, *others = (boot_id(BootId=count, MachineGuid=guid) for count, guid in boots)
    assert [it == first for it in others] == [True, False, False]
