"""Programs that stand in for the system's own, first on the PATH."""

import json
import os
import shlex

from terminal.upkeep.sticks import usb
from terminal.upkeep.sticks.usb import Stick
from terminal.wording import UserError


class Programs:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.log = folder / "calls"
        folder.mkdir()
        self.log.touch()
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def add(self, name, script=""):
        path = self.folder / name
        note = f'echo "{name} $*" >>{shlex.quote(str(self.log))}'
        path.write_text(f"#!/bin/bash\n{note}\n{script}\n")
        path.chmod(0o755)
        return path

    def calls(self, name):
        lines = self.log.read_text().splitlines()
        return [line.partition(" ")[2] for line in lines if line.partition(" ")[0] == name]


def volume(path, fstype="vfat", label=None, **more):
    blank = {"tran": None, "uuid": None, "parttype": None, "mountpoint": None}
    return blank | {"path": path, "fstype": fstype, "label": label} | more


def disk(path, *volumes, tran="usb"):
    return volume(path, None, tran=tran, children=volumes)


SD_CARD = disk(
    "/dev/mmcblk0",
    volume("/dev/mmcblk0p1", mountpoint="/boot/firmware"),
    volume("/dev/mmcblk0p2", "ext4", mountpoint="/"),
    tran=None,
)


class UsbPort:
    """One stick. Its files are in `folder` while it is mounted, and otherwise in `files`."""

    def __init__(self, programs, home):
        self.programs = programs
        self.files = home / "flash"
        self.folder = home / "media" / "ИГРА 1"
        self.files.mkdir()
        self.folder.parent.mkdir()
        self.plug_in()
        self.refuse(None)

    def plug_in(self, *others):
        def listing(mountpoint):
            stick = volume("/dev/stand-in1", label="ИГРА 1", mountpoint=mountpoint)
            disks = [SD_CARD, disk("/dev/stand-in", stick), *others]
            return shlex.quote(json.dumps({"blockdevices": disks}))

        mounted, unmounted = listing(str(self.folder)), listing(None)
        self.programs.add("lsblk", f"[ -e '{self.folder}' ] && echo {mounted} || echo {unmounted}")

    def hold_only(self, *disks):
        self.programs.add("lsblk", f"echo {shlex.quote(json.dumps({'blockdevices': disks}))}")

    def refuse(self, verb, why=""):
        self.programs.add(
            "udisksctl",
            f"""case $1 in
            {verb}) echo '{why}' >&2; exit 1;;
            mount) mv '{self.files}' '{self.folder}';;
            unmount) mv '{self.folder}' '{self.files}';;
            esac""",
        )

    @property
    def is_mounted(self):
        return self.folder.exists()


class Flash:
    """A stick. Its files are in `folder` while it is mounted, and otherwise in `files`."""

    def __init__(self, home, name, format="fat"):
        self.name, self.format = name, format
        self.files, self.folder = home / f"flash {name}", home / f"mounted {name}"
        self.files.mkdir()

    @property
    def is_mounted(self):
        return self.folder.exists()

    def contents(self):
        top = self.folder if self.is_mounted else self.files
        return {it.relative_to(top): it.is_file() and it.read_bytes() for it in top.rglob("*")}


class Hub:
    """Stands in for the system's ports, in this process. Each port is one device."""

    def __init__(self, monkeypatch):
        self.plugged, self.calls = {}, []
        self.before = lambda call: None
        monkeypatch.setattr(usb, "ports", self)

    def plug_in(self, flash, port="a"):
        self.plugged[port] = flash

    def pull_out(self, port="a"):
        flash = self.plugged.pop(port)
        if flash.is_mounted:
            flash.folder.rename(flash.files)

    def sticks(self):
        return [
            Stick(port, "NO NAME", it.name, it.format, it.folder if it.is_mounted else None)
            for port, it in list(self.plugged.items())
        ]

    def mount(self, stick, *, read_only):
        flash = self._asked("read" if read_only else "write", stick)
        flash.files.rename(flash.folder)

    def unmount(self, stick):
        flash = self._asked("unmount", stick)
        flash.folder.rename(flash.files)

    def _asked(self, call, stick):
        self.calls.append(call)
        self.before(call)
        if stick.device not in self.plugged:
            raise UserError("program", "no such device")
        return self.plugged[stick.device]
